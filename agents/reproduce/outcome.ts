/** Sums a run up. `reproduced` is said only if every step ran, and every result was made anew and agrees. */
import type { Claim, ComparedOutput } from "../../core/model/outputs.ts";
import type { Diagnosis, ReproductionOutcome, RunStep } from "../../core/model/reproduction.ts";
import { extensionOf } from "../../core/package/names.ts";
import { listOf } from "../../core/system/words.ts";
import { folderOf } from "../../criteria/facts/paths.ts";
import type { FinishedStep } from "./execution.ts";
import type { PlannedStep, RunSurvey } from "./steps/types.ts";

const AGREES = /^(?:identical|equivalent|within-noise)$/;

export function notAttempted(step: PlannedStep, diagnosis: Diagnosis | null): FinishedStep {
  return { step, hidden: [], needed: [], status: "not-attempted", seconds: 0, exitCode: null, diagnosis, wrote: [] };
}

/** The shipped files that a whole run makes anew. `promised` are those that a step which ended well left unwritten. */
export function expectedOf(
  survey: RunSurvey,
  finished: readonly FinishedStep[],
): { expected: string[]; promised: string[] } {
  const written = new Set(finished.flatMap(({ wrote }) => wrote));
  const kindOf = (path: string): string => `${folderOf(path)}/*.${extensionOf(path)}`;
  const kinds = new Set([...written].map(kindOf));
  const ofSteps = new Set(finished.flatMap(({ step }) => step.results));
  const sure = (steps: readonly FinishedStep[]): string[] =>
    steps.flatMap(({ step, needed }) =>
      step.writes.filter(({ path, isSure }) => isSure && step.results.includes(path) && !needed.includes(path))
    ).map(({ path }) => path);
  const others = survey.shippedResults.filter(({ path, isWritten }) =>
    isWritten || ofSteps.has(path) && kinds.size === 0 || (folderOf(path) !== "" && kinds.has(kindOf(path)))
  ).map(({ path }) => path);
  const isWhole = finished.every(({ status }) => status === "ok");
  return {
    expected: [...new Set([...sure(finished), ...survey.manifest, ...others])],
    promised: [...sure(finished.filter(({ status }) => status === "ok")), ...isWhole ? survey.manifest : []],
  };
}

export function outcomeOf(
  steps: readonly RunStep[],
  outputs: readonly ComparedOutput[],
  claims: readonly Claim[],
  promised: readonly string[],
): { outcome: ReproductionOutcome; summary: string } {
  if (steps.length === 0) {
    return {
      outcome: "not-attempted",
      summary: "Nothing to run was found. Name the steps in a file, and give it with --steps.",
    };
  }
  const count = (items: readonly { status: string }[], status: RegExp): number =>
    items.filter((item) => status.test(item.status)).length;
  // What a step wrote before it broke off is shown, and decides nothing.
  const unfinished = new Set(steps.flatMap(({ status, wrote }) => status === "ok" ? [] : wrote));
  const isWhole = steps.every(({ status }) => status === "ok");
  const differs =
    outputs.some(({ path, status }) =>
      (status === "differs" && !unfinished.has(path)) || (status === "not-regenerated" && promised.includes(path))
    ) || count(claims, /^differs$/) > 0;
  const agrees = count(outputs, AGREES) + count(claims, /^matches$/) > 0;
  const stop = steps.findIndex(({ status }) => status === "failed" || status === "timed-out");
  const outcome = stop >= 0
    ? "stopped"
    : differs
    ? "differs"
    : !isWhole
    ? "not-attempted"
    : agrees && count(outputs, /^(?:not-regenerated|needs-a-look)$/) === 0
    ? "reproduced"
    : "ran";

  const ran = count(steps, /^ok$/);
  const whose = {
    package: "",
    machine: ", through no fault of the package",
    sandbox: ", at a limit of the sandbox",
    unknown: "",
  }[steps[stop]?.diagnosis?.fault ?? "unknown"];
  const progress = isWhole
    ? steps.length === 1 ? "The only step ran." : `${steps.length === 2 ? "Both" : `All ${steps.length}`} steps ran.`
    : stop >= 0
    ? `Step ${stop + 1} of ${steps.length} stopped${whose}${ran > 0 ? `, and ${ran} ran` : ""}.`
    : ran === 0
    ? "No step could be run here."
    : `Only ${ran} of ${steps.length} steps could be run here.`;
  const tally = (items: readonly { status: string }[], words: [RegExp, one: string, many: string][]): string =>
    listOf(
      words.flatMap(([status, one, many]) =>
        count(items, status) > 0 ? `${count(items, status)} ${count(items, status) === 1 ? one : many}` : []
      ),
      9,
    );
  const ofOutputs = tally(outputs, [
    [AGREES, "agrees", "agree"],
    [/^differs$/, "differs", "differ"],
    [/^needs-a-look$/, "needs a look", "need a look"],
    [/^not-regenerated$/, "was not regenerated", "were not regenerated"],
  ]);
  const ofClaims = tally(claims, [[/^matches$/, "matches", "match"], [/^differs$/, "differs", "differ"], [
    /^not-found$/,
    "was not found",
    "were not found",
  ]]);
  const sentences = [
    progress,
    ofOutputs
      ? `Of the shipped results, ${ofOutputs}.`
      : outcome === "ran"
      ? "No shipped result was there to compare."
      : "",
    ofClaims && `Of the paper's numbers, ${ofClaims}.`,
  ];
  return { outcome, summary: sentences.filter(Boolean).join(" ") };
}
