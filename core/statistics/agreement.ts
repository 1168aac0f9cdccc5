import { mean, ratio, sum, tally } from "./descriptive.ts";

/** For each unit, the categories that its raters gave it. A missing rating is left out, so units may differ in size. */
export type Ratings = readonly (readonly string[])[];

/** The share of a unit's rater pairs that agree, averaged over the units with at least two ratings. */
export function rawAgreement(units: Ratings): number | null {
  return mean(pairable(units).map((unit) => agreeingPairs(unit) / (unit.length * (unit.length - 1))));
}

/** Krippendorff's alpha for nominal data (2011). Null when every rating is the same, as nothing could then differ. */
export function krippendorffAlpha(units: Ratings): number | null {
  const compared = pairable(units);
  const values = compared.flat();
  const observed = sum(compared.map((unit) => unit.length - agreeingPairs(unit) / (unit.length - 1)));
  const expected = values.length * (values.length - 1) - agreeingPairs(values);
  const disagreement = ratio((values.length - 1) * observed, expected);
  return disagreement === null ? null : 1 - disagreement;
}

/** Fleiss' kappa (1971), in Gwet's generalisation to missing ratings. With two raters it is Scott's pi. */
export function fleissKappa(units: Ratings): number | null {
  const shares = categoryShares(units);
  return shares.length < 2 ? null : beyondChance(units, sum(shares.map((share) => share ** 2)));
}

/**
 * Gwet's AC1 (2008), which stays informative when one category dominates. `categories` is the size of the scale; it
 * defaults to the number of categories that occur.
 */
export function gwetAc1(units: Ratings, categories?: number): number | null {
  const shares = categoryShares(units);
  const scale = Math.max(categories ?? 0, shares.length);
  return scale < 2 ? null : beyondChance(units, sum(shares.map((share) => share * (1 - share))) / (scale - 1));
}

function beyondChance(units: Ratings, chance: number): number | null {
  const observed = rawAgreement(units);
  return observed === null ? null : ratio(observed - chance, 1 - chance);
}

/** Each category's share of a unit's ratings, averaged over the rated units. */
function categoryShares(units: Ratings): number[] {
  const rated = units.filter((unit) => unit.length > 0);
  const shares = new Map<string, number>();
  for (const unit of rated) {
    for (const [category, count] of tally(unit)) {
      shares.set(category, (shares.get(category) ?? 0) + count / unit.length / rated.length);
    }
  }
  return [...shares.values()];
}

function pairable(units: Ratings): Ratings {
  return units.filter((unit) => unit.length > 1);
}

/** Ordered pairs. */
function agreeingPairs(ratings: readonly string[]): number {
  return sum([...tally(ratings).values()].map((count) => count * (count - 1)));
}
