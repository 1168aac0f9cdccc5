import type { Warning } from "../package/types.ts";

export type PaperForm = "pdf" | "latex" | "markdown" | "word";

/** Where a block's text comes from, from `offset` on: a PDF's page, or a line of a text file. */
export interface Mark {
  offset: number;
  page?: number;
  path?: string;
  line?: number;
}

export interface PaperFile {
  path: string;
  sha256: string;
  size: number;
  /** As stored, where the file is text. */
  lines?: readonly string[];
  /** `lines` are only its start. */
  isCut?: true;
}

/** Opens a file that the paper names, by any of these paths from the main file's folder. */
export type Includer = (...paths: string[]) => PaperFile | undefined;

/** A block as a format's reader gives it. */
export interface Draft {
  /** A `display` is a table's row, a formula or a label in a figure: text that is no prose. */
  kind: "title" | "heading" | "paragraph" | "footnote" | "caption" | "reference" | "display";
  /** On one line. A footnote's place in it is written `[^label]`, and a link's address follows the words that hide it. */
  text: string;
  /** A heading's, from 1. */
  level?: number;
  /** What the text calls a footnote or a reference by. */
  label?: string;
  marks: Mark[];
}

/** `front` holds the title and the authors. `checklist` is a venue's form, whose questions are not the authors' words. */
export type Part = "front" | "abstract" | "body" | "references" | "appendix" | "checklist";

export interface Block extends Draft {
  part: Part;
  /** The headings above it, joined by " / ". A heading's includes itself. */
  section: string;
  /** In the paper's Markdown, from 1. */
  line: number;
}

/** Why a paper's text cannot be judged. */
export interface Illegibility {
  kind: "scanned" | "garbled" | "not-english";
  /** A whole sentence that names the file and the next step. */
  message: string;
}

export interface Paper {
  /** The main file first, then those that it includes. */
  files: readonly PaperFile[];
  form: PaperForm;
  /** Only a PDF has any. */
  pages: number | null;
  /** False when the limits cut it short. */
  complete: boolean;
  title: string;
  abstract: string;
  /** The abstract's own sentences on what was done and found. */
  summary: string;
  blocks: readonly Block[];
  illegible?: Illegibility;
  warnings: Warning[];
}

/** What reports and plans say of a paper. Its text is masked. */
export interface PaperOutline {
  name: string;
  sha256: string;
  form: PaperForm;
  pages: number | null;
  title: string;
  abstract: string;
  summary: string;
  sections: { title: string; level: number; page: number | null }[];
  illegible: Illegibility["kind"] | null;
}

/** A row of `links --format json`. */
export interface PaperLink {
  url: string;
  /** `artifact` for the authors' own material. */
  role: "artifact" | "other";
  page: number | null;
  /** The words around it, and for a footnote or a reference, the sentence that points there. */
  context: string;
}
