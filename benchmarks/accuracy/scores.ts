import type { Outcome } from "../../core/model/finding.ts";
import { mean, ratio, sum, tally } from "../../core/statistics/descriptive.ts";
import { clusteredRateInterval, type Interval, studentT95 } from "../../core/statistics/intervals.ts";
import type { Choice } from "../../core/model/verdict.ts";

/** The least that scoring needs of a judgement. */
export interface Scored {
  package: string;
  topic: string;
  subtopic: string;
  criterion: string;
  label: Choice;
  outcome: Outcome;
}

export interface Rate {
  value: number | null;
  /** Clustered by package. */
  interval: Interval | null;
  hits: number;
  total: number;
}

const HIERARCHY: (keyof Scored)[] = ["topic", "subtopic", "criterion"];

/** No label is `undecided`, so that outcome is always wrong. */
export function isRight({ label, outcome }: Scored): boolean {
  return label === outcome;
}

export function groupsOf<T>(rows: readonly T[], key: keyof T): T[][] {
  return [...Map.groupBy(rows, (row) => row[key]).values()];
}

export function rateOf<T extends { package: string }>(rows: readonly T[], isHit: (row: T) => boolean): Rate {
  const clusters = groupsOf(rows, "package").map((group) => group.map((row) => Number(isHit(row))));
  const hits = sum(clusters.flat());
  return { value: ratio(hits, rows.length), interval: clusteredRateInterval(clusters), hits, total: rows.length };
}

/** From the bottom up: criteria weigh alike in a subtopic, subtopics in a topic, and topics in the whole. */
export function macroAccuracy(rows: readonly Scored[], levels: (keyof Scored)[] = HIERARCHY): number | null {
  const [level, ...below] = levels;
  if (level === undefined) return ratio(rows.filter(isRight).length, rows.length);
  return mean(groupsOf(rows, level).map((group) => macroAccuracy(group, below)!));
}

export function precisionOf(rows: readonly Scored[], choice: Choice): Rate {
  return rateOf(rows.filter(({ outcome }) => outcome === choice), isRight);
}

export function recallOf(rows: readonly Scored[], choice: Choice): Rate {
  return rateOf(rows.filter(({ label }) => label === choice), isRight);
}

export function f1Of(rows: readonly Scored[], choice: Choice): number | null {
  const labelled = rows.filter(({ label }) => label === choice);
  return ratio(
    2 * labelled.filter(isRight).length,
    labelled.length + rows.filter((row) => row.outcome === choice).length,
  );
}

/** The same rows, had each been answered with its criterion's commonest label. */
export function commonestGuesses<T extends Scored>(rows: readonly T[]): T[] {
  const guesses = new Map(
    groupsOf(rows, "criterion").map((group) => {
      const counts = [...tally(group.map(({ label }) => label))].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
      return [group[0]!.criterion, counts[0]![0]];
    }),
  );
  return rows.map((row) => ({ ...row, outcome: guesses.get(row.criterion)! }));
}

/**
 * A 95% interval for a statistic that is not a plain rate, from how it moves as each package is left out in turn.
 * Null with fewer than two packages, and where it does not move, since no width would then be honest.
 */
export function jackknifeInterval<T extends { package: string }>(
  rows: readonly T[],
  statistic: (rows: readonly T[]) => number | null,
  { lowest = 0 } = {},
): Interval | null {
  const whole = statistic(rows);
  const names = [...new Set(rows.map((row) => row.package))];
  const values = names.map((name) => statistic(rows.filter((row) => row.package !== name)));
  if (whole === null || names.length < 2 || !values.every((value) => value !== null)) return null;
  const centre = mean(values)!;
  const error = Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) * (names.length - 1) / names.length);
  if (error < 1e-12) return null;
  const reach = studentT95(names.length - 1) * error;
  return { low: Math.max(lowest, whole - reach), high: Math.min(1, whole + reach) };
}

/** Whether a cited file is a labelled one, or lies in a labelled folder or archive. */
export function citesLabelled(cited: readonly string[], labelled: readonly string[]): boolean {
  const places = labelled.map((path) => path.normalize().replace(/^\.\/|\/$|:\d+(?:-\d+)?$/g, ""));
  return cited.some((path) =>
    places.some((place) => path === place || path.startsWith(`${place}/`) || path.startsWith(`${place}!/`))
  );
}
