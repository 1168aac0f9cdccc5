export interface Trials {
  runs: number;
  passes: number;
}

/** The chance that at least one of `k` runs passes (Chen et al. 2021, arXiv:2107.03374). Null with fewer than `k`. */
export function passAtK({ runs, passes }: Trials, k: number): number | null {
  const allFail = passHatK({ runs, passes: runs - passes }, k);
  return allFail === null ? null : 1 - allFail;
}

/** pass^k: the chance that all of `k` runs pass (Yao et al. 2024, arXiv:2406.12045). Null with fewer than `k`. */
export function passHatK({ runs, passes }: Trials, k: number): number | null {
  if (!Number.isInteger(k) || k < 1 || runs < k) return null;
  if (passes < k) return 0;
  // C(passes, k) / C(runs, k) as a product, as the coefficients themselves overflow.
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= (passes - drawn) / (runs - drawn);
  return chance;
}

/**
 * The Beta rule of adaptive consistency: the chance, under a uniform prior, that the answer with `leader` votes is
 * really more likely than the one with `runnerUp` votes.
 */
export function leaderConfidence(leader: number, runnerUp: number): number {
  // P(Beta(a + 1, b + 1) > 1/2) = P(Binomial(a + b + 1, 1/2) <= a), summed in logarithms against underflow.
  const draws = leader + runnerUp + 1;
  let logTerm = -draws * Math.LN2;
  let chance = 0;
  for (let heads = 0; heads <= leader; heads++) {
    chance += Math.exp(logTerm);
    logTerm += Math.log((draws - heads) / (heads + 1));
  }
  return Math.min(1, chance);
}
