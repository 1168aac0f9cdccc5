import type { Juror } from "./deliberate.ts";

export interface Seat {
  juror: Juror;
  seed: number;
  counted: boolean;
}

/** Three ballots, or one for each model of a larger panel. Always odd, so that two outcomes cannot tie. */
export function defaultVotes(models: number): number {
  return Math.max(3, models | 1);
}

/**
 * Deals `votes` seats in turn to the models that count, and gives each other model one advisory seat. Where none
 * counts, the seats are dealt to them all, and are all advisory. No two seats share a seed.
 */
export function dealSeats(
  panel: Juror[],
  counts: (juror: Juror) => boolean,
  firstSeed: number,
  votes?: number,
): Seat[] {
  const counted = panel.filter(counts);
  const dealt = counted.length > 0 ? counted : panel;
  const turns = Array.from({ length: votes ?? defaultVotes(dealt.length) }, (_, turn) => dealt[turn % dealt.length]!);
  const advisers = panel.filter((juror) => !dealt.includes(juror));
  return [...turns, ...advisers].map((juror, index) => ({
    juror,
    seed: firstSeed + index,
    counted: counted.includes(juror),
  }));
}
