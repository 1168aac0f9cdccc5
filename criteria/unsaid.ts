/** The one way to fail for want of a sentence: never settled while there is prose, and with the nearest one quoted. */
import { isReadme } from "../core/package/names.ts";
import { type Conclusion, fail } from "./detector.ts";
import { OTHER_WORDING } from "./doubts.ts";
import type { Docs } from "./facts/docs/docs.ts";
import { phrases } from "./facts/text/word-lists.ts";
import type { Readings, Sentence } from "./facts/text/sentences.ts";
import { shorten } from "./facts/words.ts";

interface Search extends Partial<Conclusion> {
  headline: string;
  /** Reads on from "Searched": "README.md for a duration". */
  searched: string;
  /** What a sentence lacks that only has the question's cues. It reads on from "which". */
  lacks: string;
}

type Cited = Sentence & Conclusion["places"][number];
type Nearest = Pick<Readings<Cited>, "near" | "mayBeSaid">;

const MAX_QUOTED = 200;
const MAX_QUOTED_IN_HEADLINE = 100;

export function unsaid(
  readings: Nearest,
  { headline, searched, lacks, doubts = [], places = [], ...details }: Search,
): Conclusion {
  // Only a near miss in a README, or in the paper, is a place to send the author to.
  const { misses = [], others = [] } = Object.groupBy(
    readings.near.slice(0, 20),
    ({ sentence, lacks }) => lacks && ("block" in sentence || isReadme(sentence.path)) ? "misses" : "others",
  );
  const [nearest] = [...misses, ...others];
  const quoted = (length: number): string =>
    `"${shorten(nearest!.sentence.text.replace(/^[-*+•|\s]+/, ""), length)}", which ${nearest!.lacks ?? lacks}`;
  const cited = (near: typeof misses): Conclusion["places"] => near.slice(0, 2).map(({ sentence }) => sentence);
  return fail({
    ...details,
    doubts: [...doubts, readings.mayBeSaid && OTHER_WORDING],
    byAbsence: true,
    headline: misses.length > 0 ? `${headline}; the nearest is ${quoted(MAX_QUOTED_IN_HEADLINE)}` : headline,
    reason: `Searched ${searched}, and found none.${nearest ? ` The nearest sentence is ${quoted(MAX_QUOTED)}.` : ""}`,
    places: [...cited(misses), ...places, ...cited(others)],
  });
}

/** For `unsaid`, where a paper's criterion asks no question of single sentences. */
export function nearestOf(sentences: readonly Cited[]): Nearest {
  const near = sentences.filter(({ kind }) => kind === "prose").map((sentence) => ({ sentence, yes: false }));
  return { near, mayBeSaid: true };
}

/** The doubt of a failure that rests mainly on files, where the README's prose has any of these phrases. */
export function mayBeSaid(docs: Docs, ...cues: string[]): string | false {
  return docs.find(phrases(...cues), { within: docs.readmes, most: 1 }).length > 0 && OTHER_WORDING;
}
