import type { Span } from "../sensitive/span.ts";

/** What follows may also open with Markdown's code, emphasis or link. */
const STOP =
  /[.!?]["”’)]?(?:\[\^[^\]\s]{1,40}\]| ?\^[\d,–-]{1,20}){0,20} +(?=["“(]?[\p{Lu}•]|[`*"]|\[[^\d^]|\d+[.)] )/gu;
const ABBREVIATION = /\b(?:e\.g|i\.e|al|Figs?|Eqs?|Secs?|Tab|Thm|Alg|App|Refs?|approx|vs|cf|resp|No|Dr|Prof|St|[A-Z])$/;
const MAX_SENTENCE_LENGTH = 900;

/** A footnote's mark stays with the sentence that it follows. */
export function sentenceSpans(text: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  const close = (end: number): void => {
    while (end - start > MAX_SENTENCE_LENGTH) {
      const space = text.slice(start, start + MAX_SENTENCE_LENGTH + 1).lastIndexOf(" ");
      spans.push({ start, end: start += space > 0 ? space + 1 : MAX_SENTENCE_LENGTH });
    }
    if (end > start) spans.push({ start, end: start = end });
  };
  for (const stop of text.matchAll(STOP)) {
    const isAbbreviation = ABBREVIATION.test(text.slice(Math.max(0, stop.index - 8), stop.index));
    if (!isAbbreviation) close(stop.index + stop[0].length);
  }
  close(text.length);
  return spans;
}

export function sentencesOf(text: string): string[] {
  return sentenceSpans(text).map(({ start, end }) => text.slice(start, end).trim());
}
