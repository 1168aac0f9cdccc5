import { lastIndexWhile } from "../../../core/system/sorted.ts";
import { cached } from "../lookups.ts";
import type { Passage } from "./passages.ts";

interface Sentence {
  text: string;
  /** Where in its passage the full stop before it stands, or -1. */
  stopBefore: number;
  /** It tells of what is yet to come. */
  isPromise: boolean;
}

const FULL_STOP = /(?<!\b(?:e\.g|i\.e|al|Fig|approx|vs|[A-Z]))[.!?] +(?=[A-Z`*"[])/g;
const PROMISE =
  /\b(?:coming soon|to be (?:added|released|announced|done)|will be (?:added|released|uploaded|made (?:\w+ )?available|available (?:soon|upon|after))|TODO|TBD|TBA)\b/i;

const sentencesOf = cached((passage: Passage): Sentence[] => {
  const stops = [...passage.text.matchAll(FULL_STOP)];
  return [undefined, ...stops].map((stop, index) => {
    const start = stop ? stop.index + stop[0].length : 0;
    const text = passage.text.slice(start, (stops[index]?.index ?? Infinity) + 1);
    return { text, stopBefore: stop?.index ?? -1, isPromise: PROMISE.test(text) };
  });
}, new WeakMap());

/** The sentence around `offset`. */
export function sentenceAt(passage: Passage, offset: number): Sentence {
  const sentences = sentencesOf(passage);
  return sentences[lastIndexWhile(sentences, ({ stopBefore }) => stopBefore < offset)]!;
}
