import { sentenceSpans } from "../../../core/paper/sentences.ts";
import { lastIndexWhile } from "../../../core/system/sorted.ts";
import { cached } from "../lookups.ts";
import type { Passage } from "./passages.ts";

interface Sentence {
  text: string;
  /** Offsets in its passage. */
  start: number;
  end: number;
  /** It tells of what is yet to come. */
  isPromise: boolean;
}

const PROMISE =
  /\b(?:coming soon|to be (?:added|released|announced|done)|will be (?:added|released|uploaded|made (?:\w+ )?available|available (?:soon|upon|after))|TODO|TBD|TBA)\b/i;

const sentencesIn = cached((passage: Passage): Sentence[] =>
  sentenceSpans(passage.text).map(({ start, end }) => {
    const text = passage.text.slice(start, end).trimEnd();
    return { text, start, end: start + text.length, isPromise: PROMISE.test(text) };
  }), new WeakMap());

/** The sentence around `offset`. */
export function sentenceAt(passage: Passage, offset: number): Sentence {
  const sentences = sentencesIn(passage);
  return sentences[lastIndexWhile(sentences, ({ start }) => start <= offset)] ??
    { text: "", start: 0, end: 0, isPromise: false };
}
