import type { Hit, Search } from "../docs/docs.ts";
import { phraseOf, sentenceAt } from "../docs/sentences.ts";
import { denies } from "../text/stance.ts";
import type { Place } from "../tree.ts";
import { NUMBER_WORDS } from "../words.ts";

/** A few words on something that a reviewer needs, and the place that shows it. */
export interface Sign {
  text: string;
  place: Place;
}

const REACH = 80;

/** A table's cell shows so little that the first hits are enough. */
export const FIRST_HITS: Search = { most: 200 };

/** The sentence's text just before a match. */
export function before({ passage, match }: Hit): string {
  return passage.text.slice(Math.max(sentenceAt(passage, match.index).start, match.index - REACH), match.index);
}

export function after({ passage, match }: Hit): string {
  const end = match.index + match[0].length;
  return passage.text.slice(end, Math.min(sentenceAt(passage, end - 1).end, end + REACH));
}

/** "No GPU is needed", "Stata is not required", or a template's box that was left unticked. */
export function isDenied(hit: Hit): boolean {
  return denies(phraseOf(hit)) || isUnticked(hit);
}

export function isUnticked({ passage }: Hit): boolean {
  return /^(?:[-*+•] )?(?:\[ ?\]|☐|□)/.test(passage.text);
}

/** The number that `text` starts with, in digits or as a word. Otherwise 1. */
export function countOf(text: string): number {
  return parseInt(text) || (NUMBER_WORDS.get(/^[a-z]*/.exec(text.toLowerCase())![0]) ?? 1);
}
