/** The one way to fail for want of a sentence: never settled while there is prose, and with the nearest one quoted. */
import { type Conclusion, fail } from "./detector.ts";
import { OTHER_WORDING } from "./doubts.ts";
import type { Readings, Sentence } from "./facts/text/sentences.ts";
import { shorten } from "./facts/words.ts";

interface Search extends Partial<Conclusion> {
  headline: string;
  /** Reads on from "Searched": "README.md for a duration". */
  searched: string;
  /** What a sentence lacks that only has the question's cues. It reads on from "which". */
  lacks: string;
}

const MAX_QUOTED = 140;
const MAX_QUOTED_IN_HEADLINE = 60;

export function unsaid(
  readings: Readings<Sentence & Conclusion["places"][number]>,
  { headline, searched, lacks, doubts = [], places = [], ...details }: Search,
): Conclusion {
  const near = readings.near.slice(0, 2);
  const [nearest] = near;
  const quoted = (length: number): string =>
    `"${shorten(nearest!.sentence.text.replace(/^[-*+•|\s]+/, ""), length)}", which ${nearest!.lacks ?? lacks}`;
  // A sentence with mere cues is worth quoting, but is no place to send the author to.
  const [misses, cued] = [true, false].map((isMiss) =>
    near.filter(({ lacks }) => Boolean(lacks) === isMiss).map(({ sentence }) => sentence)
  );
  return fail({
    ...details,
    doubts: [...doubts, readings.mayBeSaid && OTHER_WORDING],
    byAbsence: true,
    headline: nearest?.lacks ? `says ${quoted(MAX_QUOTED_IN_HEADLINE)}` : headline,
    reason: `Searched ${searched}, and found none.${nearest ? ` The nearest sentence is ${quoted(MAX_QUOTED)}.` : ""}`,
    places: [...misses!, ...places, ...cued!],
  });
}
