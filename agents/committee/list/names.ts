/** What a file's name tells of the submission that it belongs to. */

import { composed, isReadme } from "../../../core/package/names.ts";
import { paperFormOf } from "../../../core/paper/source.ts";

/** A name as a conference system gives it to a download. */
export interface NumberedName {
  /** What stands before the kind of file: `conf26-`, `CONF_2026_`. */
  venue: string;
  number: string;
}

const HOTCRP = /^(?<venue>(?:.*[-_])?)(?:paper|final)(?<number>\d{1,6})(?:-.+)?$/;
const EASYCHAIR = /^(?<venue>.+_)(?:paper|submission)_(?<number>\d{1,6})$/i;

export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** A file's name without its ending, of which `.tar.gz` is one. */
export function stemOf(name: string): string {
  return composed(name).replace(/(?<=.)(?:\.tar)?\.[^.]+$/i, "");
}

/** Without what a browser adds to a second download. */
export function withoutCopyMark(stem: string): string {
  return stem.replace(/ ?\(\d+\)$/, "");
}

export function isNamedAsPaper(name: string): boolean {
  return paperFormOf(name) !== undefined && !isReadme(name) && !/^(?:notes?|todo|licen[cs]e|changelog)\./i.test(name);
}

/** The stems that a conference system numbered. `smith-paper2` is not one, unless `smith-paper3` is there too. */
export function numberedAmong(stems: readonly string[]): Map<string, NumberedName> {
  const found = stems.flatMap((stem) => {
    const name = withoutCopyMark(stem);
    const groups = (HOTCRP.exec(name) ?? EASYCHAIR.exec(name))?.groups;
    return groups ? [[stem, { venue: groups.venue!, number: String(Number(groups.number)) }] as const] : [];
  });
  const venues = [...Map.groupBy(found, ([, { venue }]) => venue)]
    .filter(([venue, named]) => /\d|^$/.test(venue) || named.some(([, { number }]) => number !== named[0]![1].number))
    .map(([venue]) => venue);
  const known = new Set(venues);
  const numbered = new Map<string, NumberedName>(found.filter(([, { venue }]) => known.has(venue)));
  // EasyChair names any other upload after its field in the form: `CONF_2026_artifact_12`.
  for (const stem of stems.filter((stem) => !numbered.has(stem))) {
    const name = withoutCopyMark(stem);
    const number = /_(\d{1,6})$/.exec(name)?.[1];
    const venue = venues.find((venue) => venue.endsWith("_") && name.startsWith(venue));
    if (number && venue) numbered.set(stem, { venue, number: String(Number(number)) });
  }
  return numbered;
}
