import { type Duration, durationsIn } from "../docs/durations.ts";
import type { Facts } from "../facts.ts";
import { uniqueBy } from "../words.ts";
import { before, isUnticked, type Sign } from "./sign.ts";

const QUALIFIERS: readonly (readonly [RegExp, string])[] = [
  [/(?:less than|under|within|<|≤)[ *_]*$/i, "under "],
  [/(?:more than|over|at least|>|≥)[ *_]*$/i, "over "],
  [/(?:up to|at most)[ *_]*$/i, "up to "],
  [/(?:about|around|approx\S{0,7}|roughly|ca\.|~|≈)[ *_]*$/i, "about "],
];

/** The durations that the docs give for running the package, the longest first. */
export function runTimes({ docs, study }: Facts): Sign[] {
  if (!study.hasCode) return [];
  const durations = durationsIn(docs).filter((hit) => hit.about === "run" && !isUnticked(hit));
  return uniqueBy(durations, ({ minutes }) => minutes).sort((a, b) => b.minutes - a.minutes).map((hit) => ({
    text: textOf(hit),
    place: hit,
  }));
}

function textOf(hit: Duration): string {
  const stated = hit.match[0].toLowerCase().replace(/[ *_]+/g, " ").replace(/^takes? /, "")
    .replace(/^(?=few|couple)/, "a ").replace(/^(\w+)-(?=[a-z])/, "$1 ");
  const qualifier = QUALIFIERS.find(([pattern]) => pattern.test(before(hit).slice(-20)))?.[1] ?? "";
  return qualifier + stated;
}
