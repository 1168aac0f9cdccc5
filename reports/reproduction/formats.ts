import { jsonText } from "../escape.ts";
import type { StoredReproduction } from "./page.tsx";

interface Format {
  title: string;
  /** What its file is called, or ends in after a dot. */
  fileName: string;
  render(run: StoredReproduction): string | Promise<string>;
}

/** Every format but text, which needs a screen. Each loads only when it is asked for. */
export const REPRODUCTION_EXPORTS: Record<string, Format> = {
  json: { title: "JSON", fileName: ".json", render: ({ report }) => jsonText(report) },
  markdown: {
    title: "Markdown",
    fileName: ".md",
    render: async ({ report }) => (await import("./markdown.ts")).reproductionMarkdown(report),
  },
  html: { title: "HTML", fileName: ".html", render: async (run) => (await import("./page.tsx")).reproductionPage(run) },
  codecheck: {
    title: "CODECHECK",
    fileName: "codecheck.yml",
    render: async ({ report }) => (await import("./codecheck.ts")).codecheckFile(report),
  },
  "ro-crate": {
    title: "RO-Crate",
    fileName: "ro-crate-metadata.json",
    render: async ({ report }) => (await import("./ro-crate.ts")).roCrateMetadata(report),
  },
};
