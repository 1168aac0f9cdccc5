import { mean, ratio, sum, tally } from "./descriptive.ts";

/** A score and the groups that it lies in, widest first. */
export interface Nested {
  path: readonly string[];
  value: number;
}

/** The share of the ratings that are the commonest one. */
export function modalShare(ratings: readonly string[]): number | null {
  return ratio(Math.max(0, ...tally(ratings).values()), ratings.length);
}

/** A macro-average from the bottom up: at each level the groups weigh alike, whatever their size. */
export function nestedMean(scores: readonly Nested[], depth = 0): number | null {
  if (scores.every(({ path }) => path.length <= depth)) return mean(scores.map(({ value }) => value));
  const groups = Map.groupBy(scores, ({ path }) => path[depth]);
  return mean([...groups.values()].map((group) => nestedMean(group, depth + 1)!));
}

/** Jaccard's index, averaged over all pairs of the sets. Two empty sets say nothing, and are left out. */
export function meanJaccard(sets: readonly ReadonlySet<string>[]): number | null {
  const pairs = sets.flatMap((a, index) => sets.slice(index + 1).map((b) => [a, b] as const));
  return mean(pairs.flatMap(([a, b]) => ratio(a.intersection(b).size, a.union(b).size) ?? []));
}

/**
 * How many independent voters a panel is worth: its size over Kish's design effect, which is n / (1 + (n - 1) r) for
 * errors of equal variance and mean correlation r. A row has one case's errors, voter by voter. Null if their sum
 * never varies.
 */
export function effectiveVoters(errors: readonly (readonly number[])[]): number | null {
  const voters = (errors[0] ?? []).map((_, voter) => errors.map((row) => row[voter]!));
  return ratio(voters.length * sum(voters.map(squaredDeviations)), squaredDeviations(errors.map(sum)));
}

function squaredDeviations(values: readonly number[]): number {
  const centre = mean(values) ?? 0;
  return sum(values.map((value) => (value - centre) ** 2));
}
