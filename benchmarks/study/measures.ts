import type { Measure } from "../../core/model/bench/result.ts";
import { fleissKappa, gwetAc1, krippendorffAlpha, rawAgreement } from "../../core/statistics/agreement.ts";
import { mean, sum } from "../../core/statistics/descriptive.ts";
import { effectiveVoters, meanJaccard, modalShare, nestedMean } from "../../core/statistics/overlap.ts";
import { CHOICES } from "../../core/model/verdict.ts";
import { jackknifeInterval, type Rate } from "../accuracy/scores.ts";
import { rateColumn } from "../running/figures.ts";
import type { Draw } from "./ballot-box.ts";
import type { FrozenDossiers, StudyItem } from "./frozen.ts";
import type { Rating } from "./ratings.ts";

type Ratings = readonly Rating[];

export const CONSISTENCY: Measure = rateColumn("consistency", "Consistency");
export const ACCURACY: Measure = rateColumn("accuracy", "Accuracy");

/** The paper's hierarchical overlap: each dossier's share of runs with its commonest outcome, macro-averaged. */
export function consistencyOf(ratings: Ratings): number | null {
  return nestedMean(ratings.map(({ item, outcomes }) => ({ path: pathOf(item), value: modalShare(outcomes)! })));
}

/** Over the labelled dossiers and all runs. `undecided` is wrong. */
export function accuracyOf(ratings: Ratings): number | null {
  return mean(labelled(ratings).map(shareRight));
}

export function gainOverLeans(ratings: Ratings): number | null {
  return mean(labelled(ratings).map((rating) => shareRight(rating) - leanIsRight(rating.item)));
}

/** A statistic with its interval, clustered by package. */
export function estimate(
  ratings: Ratings,
  statistic: (ratings: Ratings) => number | null,
): Pick<Rate, "value" | "interval"> {
  const lowest = statistic === gainOverLeans ? -1 : 0;
  return { value: statistic(ratings), interval: jackknifeInterval(ratings, statistic, { lowest }) };
}

export function agreementOf(ratings: Ratings): Record<"pairwise" | "alpha" | "kappa" | "ac1", number | null> {
  const units = ratings.map(({ outcomes }) => outcomes);
  return {
    pairwise: rawAgreement(units),
    alpha: krippendorffAlpha(units),
    kappa: fleissKappa(units),
    ac1: gwetAc1(units, CHOICES.length),
  };
}

/** How far two runs cite the same places, in the ballots that carried each. Null where nothing is cited. */
export function evidenceOverlapOf(ratings: Ratings): number | null {
  return mean(ratings.flatMap(({ item, ballots, outcomes }) => {
    const cited = ballots.map((run, index) =>
      new Set(run.filter(({ vote }) => vote === outcomes[index]).flatMap((ballot) => placesCited(item, ballot)))
    );
    return meanJaccard(cited) ?? [];
  }));
}

export function effectiveVotesOf(ratings: Ratings): number | null {
  return effectiveVoters(
    labelled(ratings).flatMap(({ item, ballots }) =>
      ballots.map((run) => run.map(({ vote }) => Number(vote !== item.label)))
    ),
  );
}

export function flips({ outcomes }: Rating): boolean {
  return new Set(outcomes).size > 1;
}

export function placesCited({ finding }: StudyItem, { citations, found }: Draw): string[] {
  const shown = [...finding.excerpts, ...found];
  return citations.flatMap((number) => shown[number - 1] ?? [])
    .map(({ path, start_line }) => start_line ? `${path}:${start_line}` : path);
}

export interface SystemScore {
  consistency: number | null;
  accuracy: number | null;
  verdicts: number;
  /** How many of them a jury decides. */
  by_jury: number;
}

/**
 * All the verdicts on the packages. Settled ones outside the sample are the rules'. Open ones outside it are taken to
 * be like the sample, so the score is exact only where the sample has every open finding.
 */
export function systemScore({ matters }: FrozenDossiers, ratings: Ratings): SystemScore {
  const heard = new Map(ratings.map((rating) => [rating.item, rating]));
  const open = ratings.filter(({ item }) => !item.finding.settled);
  const sits = (rating: Rating): boolean => rating.ballots[0]!.length > 0;
  const goesToJury = (item: StudyItem): boolean =>
    heard.has(item) ? sits(heard.get(item)!) : !item.finding.settled && open.some(sits);
  const typical = { overlap: mean(open.map(({ outcomes }) => modalShare(outcomes)!)), right: accuracyOf(open) };
  const scores = matters.map((item) => {
    const rating = heard.get(item);
    if (rating) return { item, overlap: modalShare(rating.outcomes), right: shareRight(rating) };
    return { item, ...goesToJury(item) ? typical : { overlap: 1, right: leanIsRight(item) } };
  });
  return {
    consistency: nestedMean(scores.map(({ item, overlap }) => ({ path: pathOf(item), value: overlap! }))),
    accuracy: mean(scores.filter(({ item }) => item.label).flatMap(({ right }) => right ?? [])),
    verdicts: matters.length,
    by_jury: matters.filter(goesToJury).length,
  };
}

/** What a dossier costs on average, from the first run, in which each model reads it for the first time. */
export function costOf(ratings: Ratings): Record<"prompt_tokens" | "reply_tokens" | "seconds", number | null> {
  const perDossier = (field: "prompt_tokens" | "reply_tokens" | "seconds"): number | null =>
    mean(ratings.map(({ ballots }) => sum(ballots[0]!.map((ballot) => ballot[field]))));
  return {
    prompt_tokens: perDossier("prompt_tokens"),
    reply_tokens: perDossier("reply_tokens"),
    seconds: perDossier("seconds"),
  };
}

function pathOf({ criterion }: StudyItem): string[] {
  return [criterion.topic, criterion.subtopic, criterion.id];
}

function labelled(ratings: Ratings): Rating[] {
  return ratings.filter(({ item }) => item.label);
}

function shareRight({ item, outcomes }: Rating): number {
  return outcomes.filter((outcome) => outcome === item.label).length / outcomes.length;
}

function leanIsRight({ finding, label }: StudyItem): number {
  return Number(finding.lean === label);
}
