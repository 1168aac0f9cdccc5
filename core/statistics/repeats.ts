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
