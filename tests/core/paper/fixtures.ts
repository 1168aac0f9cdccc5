import { linksOf } from "../../../core/paper/links/links.ts";
import { openPaper, paperFrom } from "../../../core/paper/open.ts";
import { pdfOf } from "../../support/pdf.ts";
import { scratch } from "../../support/scratch.ts";
import { utf8 } from "../package/fixtures.ts";

export const TITLE = "Tides of the Northern Harbours";
export const PROSE = "We measure the height of the water in each of the harbours, and it is the same as in the bay.";
export const prose = (sentences) => Array(sentences).fill(PROSE).join(" ");

export const pdfPaper = async (pages, options = {}) =>
  paperFrom("paper.pdf", await pdfOf({ title: TITLE, authors: "Ada Lovelace and Emile Borel", pages, ...options }));

export const textPaper = (name, text) => paperFrom(name, utf8(text));

/** Opens the first of `files`, with the others beside it. */
export async function paperAmong(files) {
  using folder = scratch(files);
  return await openPaper(folder.path(Object.keys(files)[0]));
}

export const latex = (body, preamble = "") =>
  `\\documentclass{article}\n${preamble}\n\\begin{document}\n${body}\n\\end{document}\n`;

export const textsOf = (paper, kind = "paragraph") =>
  paper.blocks.filter((block) => block.kind === kind).map(({ text }) => text);
export const urlsOf = (paper) => linksOf(paper).map(({ url }) => url);
export const ownUrlsOf = (paper) => linksOf(paper).filter(({ role }) => role === "artifact").map(({ url }) => url);
