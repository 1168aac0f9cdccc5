import { mean, sum } from "./descriptive.ts";

/** Scores that are not independent within a group, such as the runs of one task. */
export type Clusters = readonly (readonly number[])[];

/** A 95% confidence interval. */
export interface Interval {
  low: number;
  high: number;
}

const Z_95 = 1.959963984540054;
/** Where the expansion in `studentT95` is too coarse: 1 to 4 degrees of freedom. */
const SMALL_T_95 = [12.706205, 4.302653, 3.182446, 2.776445];

/**
 * The standard error of the mean of all scores (Miller 2024, "Adding Error Bars to Evals"), with the small-sample
 * correction G / (G - 1). Null with fewer than two clusters.
 */
export function clusteredStandardError(clusters: Clusters): number | null {
  const filled = clusters.filter((cluster) => cluster.length > 0);
  if (filled.length < 2) return null;
  const scores = filled.flat();
  const centre = mean(scores)!;
  const squares = sum(filled.map((cluster) => (sum(cluster) - centre * cluster.length) ** 2));
  return Math.sqrt(squares * filled.length / (filled.length - 1)) / scores.length;
}

/** Wilson's score interval for a `rate` seen in `size` independent trials. */
export function wilsonInterval(rate: number, size: number): Interval | null {
  if (!(size > 0)) return null;
  const pull = Z_95 ** 2 / size;
  const centre = (rate + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * rate * (1 - rate) + pull ** 2 / 4) / (1 + pull);
  return { low: rate === 0 ? 0 : Math.max(0, centre - reach), high: rate === 1 ? 1 : Math.min(1, centre + reach) };
}

/**
 * An interval for the rate of clustered 0/1 scores: Wilson's, at the number of independent trials that the clustered
 * standard error amounts to. Unlike rate ± 1.96 errors, it stays within 0 to 1 and keeps its width when all scores are
 * equal. Null with fewer than two clusters.
 */
export function clusteredRateInterval(clusters: Clusters): Interval | null {
  const error = clusteredStandardError(clusters);
  if (error === null) return null;
  const sizes = clusters.map((cluster) => cluster.length).filter((size) => size > 0);
  const total = sum(sizes);
  const rate = mean(clusters.flat())!;
  // What the scores would be worth if each cluster were one score repeated.
  const fewest = total ** 2 / sum(sizes.map((size) => size ** 2));
  if (rate === 0 || rate === 1) return wilsonInterval(rate, fewest);
  // The error is itself estimated from few clusters, which Student's t pays for.
  const effective = Math.min(total, rate * (1 - rate) / error ** 2) * (Z_95 / studentT95(sizes.length - 1)) ** 2;
  return wilsonInterval(rate, Math.max(fewest, effective));
}

/** The 97.5th percentile of Student's t, to three decimals (Cornish-Fisher expansion). */
export function studentT95(degreesOfFreedom: number): number {
  const z = Z_95;
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    (79 * z ** 9 + 776 * z ** 7 + 1482 * z ** 5 - 1920 * z ** 3 - 945 * z) / 92160,
  ];
  return SMALL_T_95[degreesOfFreedom - 1] ?? sum(terms.map((term, power) => term / degreesOfFreedom ** power));
}

/**
 * An interval for the mean of paired differences between -1 and 1. As in Bonett and Price (2012), a win and a loss are
 * added, so that it keeps its width when all differences are equal. Student's t takes the place of z, or four wins in
 * four would count as proof. Null with fewer than two pairs.
 */
export function pairedInterval(differences: readonly number[]): Interval | null {
  if (differences.length < 2) return null;
  const size = differences.length + 2;
  const centre = sum(differences) / size;
  const variance = (sum(differences.map((difference) => difference ** 2)) + 2) / size - centre ** 2;
  const reach = studentT95(differences.length - 1) * Math.sqrt(variance / size);
  return { low: Math.max(-1, centre - reach), high: Math.min(1, centre + reach) };
}
