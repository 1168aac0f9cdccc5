import { extensionOf } from "../package/names.ts";
import type { PaperForm } from "./types.ts";

const FORMS: Record<string, PaperForm> = {
  pdf: "pdf",
  tex: "latex",
  ltx: "latex",
  md: "markdown",
  markdown: "markdown",
  rmd: "markdown",
  qmd: "markdown",
  docx: "word",
  odt: "word",
  doc: "word",
  rtf: "word",
};

/** What a file of this name holds, if it can be a paper. */
export function paperFormOf(path: string): PaperForm | undefined {
  return Object.hasOwn(FORMS, extensionOf(path)) ? FORMS[extensionOf(path)] : undefined;
}
