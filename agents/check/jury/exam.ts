import type { Outcome } from "../../../core/model/finding.ts";
import type { Choice, Vote } from "../../../core/model/verdict.ts";

/**
 * How often luck may pass a model that is no better than the leans. Such a model does little harm, and a stricter
 * level would turn away most models that are right nine times in ten.
 */
const LUCK_ALLOWED = 0.1;

export interface Key {
  lean: Outcome;
  answer: Choice;
}

export interface Score {
  /** `undefined` while the cases left could change it. */
  qualified: boolean | undefined;
  cases: number;
  asked: number;
  right: number;
  /** Cases where the lean is wrong and the model is right. */
  mended: number;
  /** Cases where the lean is right and the model is not. */
  spoiled: number;
}

/** A one-sided sign test: the chance that a coin would mend at least this many of the cases that the two differ on. */
export function chanceOfLuck(mended: number, spoiled: number): number {
  const trials = mended + spoiled;
  let ways = 1;
  let total = 0;
  for (let lost = 0; lost <= spoiled; lost++) {
    total += ways;
    ways = ways * (trials - lost) / (lost + 1);
  }
  return total / 2 ** trials;
}

/** Marks the votes on the first cases. The result is given as soon as the best and worst endings agree on it. */
export function score(keys: readonly Key[], votes: readonly Vote[]): Score {
  const asked = keys.slice(0, votes.length).map((key, index) => ({ ...key, right: votes[index] === key.answer }));
  const mended = asked.filter(({ lean, answer, right }) => right && lean !== answer).length;
  const spoiled = asked.filter(({ lean, answer, right }) => !right && lean === answer).length;
  const left = keys.slice(votes.length);
  const mendable = left.filter(({ lean, answer }) => lean !== answer).length;
  const atBest = chanceOfLuck(mended + mendable, spoiled) <= LUCK_ALLOWED;
  const atWorst = chanceOfLuck(mended, spoiled + left.length - mendable) <= LUCK_ALLOWED;
  return {
    qualified: atBest === atWorst ? atBest : undefined,
    cases: keys.length,
    asked: asked.length,
    right: asked.filter(({ right }) => right).length,
    mended,
    spoiled,
  };
}

export function scoreText({ cases, asked, right, mended, spoiled }: Score): string {
  const stopped = asked < cases ? ` (of ${cases}; the rest could not change the result)` : "";
  return `right on ${right} of ${asked} known-answer cases${stopped}, ` +
    `correcting ${mended} of the rules' leans and spoiling ${spoiled}`;
}
