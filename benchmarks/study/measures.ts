import type { Measure } from "../../core/model/bench/result.ts";
import { fleissKappa, gwetAc1, krippendorffAlpha, rawAgreement } from "../../core/statistics/agreement.ts";
import { mean, sum } from "../../core/statistics/descriptive.ts";
import { effectiveVoters, meanJaccard, modalShare, nestedMean } from "../../core/statistics/overlap.ts";
import { CHOICES } from "../../core/model/verdict.ts";
import { jackknifeInterval, type Rate } from "../accuracy/scores.ts";
import { rateColumn } from "../running/figures.ts";
import type { Draw } from "./ballot-box.ts";
import type { Docket, Matter } from "./docket.ts";
import type { Hearing } from "./hearings.ts";

type Hearings = readonly Hearing[];

export const CONSISTENCY: Measure = rateColumn("consistency", "Consistency");
export const ACCURACY: Measure = rateColumn("accuracy", "Accuracy");

/** The paper's hierarchical overlap: each dossier's share of runs with its commonest outcome, macro-averaged. */
export function consistencyOf(hearings: Hearings): number | null {
  return nestedMean(hearings.map(({ matter, outcomes }) => ({ path: pathOf(matter), value: modalShare(outcomes)! })));
}

/** Over the labelled dossiers and all runs. `undecided` is wrong. */
export function accuracyOf(hearings: Hearings): number | null {
  return mean(labelled(hearings).map(shareRight));
}

export function gainOverLeans(hearings: Hearings): number | null {
  return mean(labelled(hearings).map((hearing) => shareRight(hearing) - leanIsRight(hearing.matter)));
}

/** A statistic with its interval, clustered by package. */
export function estimate(
  hearings: Hearings,
  statistic: (hearings: Hearings) => number | null,
): Pick<Rate, "value" | "interval"> {
  const lowest = statistic === gainOverLeans ? -1 : 0;
  return { value: statistic(hearings), interval: jackknifeInterval(hearings, statistic, { lowest }) };
}

export function agreementOf(hearings: Hearings): Record<"pairwise" | "alpha" | "kappa" | "ac1", number | null> {
  const units = hearings.map(({ outcomes }) => outcomes);
  return {
    pairwise: rawAgreement(units),
    alpha: krippendorffAlpha(units),
    kappa: fleissKappa(units),
    ac1: gwetAc1(units, CHOICES.length),
  };
}

/** How far two runs cite the same places, in the ballots that carried each. Null where nothing is cited. */
export function evidenceOverlapOf(hearings: Hearings): number | null {
  return mean(hearings.flatMap(({ matter, ballots, outcomes }) => {
    const cited = ballots.map((run, index) =>
      new Set(run.filter(({ vote }) => vote === outcomes[index]).flatMap((ballot) => placesCited(matter, ballot)))
    );
    return meanJaccard(cited) ?? [];
  }));
}

export function effectiveVotesOf(hearings: Hearings): number | null {
  return effectiveVoters(
    labelled(hearings).flatMap(({ matter, ballots }) =>
      ballots.map((run) => run.map(({ vote }) => Number(vote !== matter.label)))
    ),
  );
}

export function flips({ outcomes }: Hearing): boolean {
  return new Set(outcomes).size > 1;
}

export function placesCited({ finding }: Matter, { citations, found }: Draw): string[] {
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
export function systemScore({ matters }: Docket, hearings: Hearings): SystemScore {
  const heard = new Map(hearings.map((hearing) => [hearing.matter, hearing]));
  const open = hearings.filter(({ matter }) => !matter.finding.settled);
  const sits = (hearing: Hearing): boolean => hearing.ballots[0]!.length > 0;
  const goesToJury = (matter: Matter): boolean =>
    heard.has(matter) ? sits(heard.get(matter)!) : !matter.finding.settled && open.some(sits);
  const typical = { overlap: mean(open.map(({ outcomes }) => modalShare(outcomes)!)), right: accuracyOf(open) };
  const scores = matters.map((matter) => {
    const hearing = heard.get(matter);
    if (hearing) return { matter, overlap: modalShare(hearing.outcomes), right: shareRight(hearing) };
    return { matter, ...goesToJury(matter) ? typical : { overlap: 1, right: leanIsRight(matter) } };
  });
  return {
    consistency: nestedMean(scores.map(({ matter, overlap }) => ({ path: pathOf(matter), value: overlap! }))),
    accuracy: mean(scores.filter(({ matter }) => matter.label).flatMap(({ right }) => right ?? [])),
    verdicts: matters.length,
    by_jury: matters.filter(goesToJury).length,
  };
}

/** What a dossier costs on average, from the first run, in which each model reads it for the first time. */
export function costOf(hearings: Hearings): Record<"prompt_tokens" | "reply_tokens" | "seconds", number | null> {
  const perDossier = (field: "prompt_tokens" | "reply_tokens" | "seconds"): number | null =>
    mean(hearings.map(({ ballots }) => sum(ballots[0]!.map((ballot) => ballot[field]))));
  return {
    prompt_tokens: perDossier("prompt_tokens"),
    reply_tokens: perDossier("reply_tokens"),
    seconds: perDossier("seconds"),
  };
}

function pathOf({ criterion }: Matter): string[] {
  return [criterion.topic, criterion.subtopic, criterion.id];
}

function labelled(hearings: Hearings): Hearing[] {
  return hearings.filter(({ matter }) => matter.label);
}

function shareRight({ matter, outcomes }: Hearing): number {
  return outcomes.filter((outcome) => outcome === matter.label).length / outcomes.length;
}

function leanIsRight({ finding, label }: Matter): number {
  return Number(finding.lean === label);
}
