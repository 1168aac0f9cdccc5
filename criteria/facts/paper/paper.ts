import { type WeighedLink, weighLinks } from "../../../core/paper/links/links.ts";
import type { Paper } from "../../../core/paper/types.ts";
import { type PaperStudy, profilePaper } from "./study.ts";
import { PaperText } from "./text.ts";

/** All that detectors know of a paper. Each thing is worked out once, here. */
export interface PaperFacts {
  readonly text: PaperText;
  readonly links: readonly WeighedLink[];
  readonly study: PaperStudy;
}

export function gatherPaperFacts(paper: Paper): PaperFacts {
  const text = new PaperText(paper);
  return { text, links: weighLinks(paper), study: profilePaper(text) };
}
