import { BENCHMARK_STAMP } from "../../agents/check/request.ts";
import { runCheck } from "../../agents/check/run.ts";
import type { CheckOptions } from "../../core/model/check-options.ts";
import { findCriterion } from "../../agents/check/planner/built-in.ts";
import type { Inputs } from "../../core/model/bench/result.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Outcome } from "../../core/model/finding.ts";
import type { CheckReport, ReportedVerdict } from "../../core/model/report.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import type { Choice } from "../../core/model/verdict.ts";
import type { Corpus, CorpusPackage } from "../loading/corpus.ts";
import type { Label } from "../loading/labels.ts";
import { shownDigests } from "../running/provenance.ts";
import type { Session } from "../running/session.ts";

/** A label beside the checker's verdict. */
export interface Judgement extends Label {
  label: Choice;
  package: string;
  field: string;
  topic: string;
  subtopic: string;
  /** In the labels' own terms: a checklist has no `not-applicable`. */
  outcome: Outcome;
  verdict: ReportedVerdict;
  /** The stored check, for `evidence show`. */
  runId: string | null;
}

export type Checking = Pick<CheckOptions, "rulesOnly" | "models" | "votes" | "trustJury" | "only">;

/** Checks every package that has labels, just as `reprojury check` does. */
export async function judgeCorpus(
  corpus: Corpus,
  checking: Checking,
  session: Session,
): Promise<{ judgements: Judgement[]; inputs: Inputs }> {
  const packages = corpus.packages.filter((pkg) => scoredLabels(pkg, checking).length > 0);
  if (packages.length === 0) {
    throw new InputError(`${corpus.name} has no label to score. Give a file of labels with --labels.`);
  }
  const reports: CheckReport[] = [];
  for (const [index, pkg] of packages.entries()) {
    session.progress(`Checking package ${index + 1} of ${packages.length}${corpus.totalsOnly ? "" : `: ${pkg.name}`}`);
    const store = corpus.totalsOnly ? IN_MEMORY : session.storePath;
    const check = async (source: string) =>
      (await runCheck({ ...checking, source, store, stamp: BENCHMARK_STAMP })).report;
    // The name of a model may stand for other weights by now. The jury remembers its own ballots, by digest.
    const identity = { step: "check", checking, code: session.codeDigest, store };
    reports.push(
      checking.rulesOnly ? await session.packageStep(pkg, identity, check) : await check(await pkg.locate()),
    );
  }
  const judgements = packages.flatMap((pkg, index) => judge(pkg, reports[index]!, corpus, checking));
  return { judgements, inputs: inputsOf(corpus, packages, reports, checking) };
}

function scoredLabels({ labels }: CorpusPackage, { only }: Checking): (Label & { label: Choice })[] {
  return [...labels.values()]
    .filter((label): label is Label & { label: Choice } => label.label !== "skip")
    .filter(({ criterion }) => only?.includes(criterion) ?? true);
}

function judge(pkg: CorpusPackage, report: CheckReport, corpus: Corpus, checking: Checking): Judgement[] {
  return scoredLabels(pkg, checking).map((label) => {
    const verdict = report.verdicts.find(({ criterion }) => criterion === label.criterion) ??
      switchedOff(label.criterion);
    const { topic, subtopic } = findCriterion(label.criterion);
    const outcome = corpus.labelForm === "checklist" && verdict.outcome === "not-applicable" ? "fail" : verdict.outcome;
    const runId = corpus.totalsOnly ? null : report.run_id;
    return { ...label, package: pkg.name, field: pkg.field, topic, subtopic, outcome, verdict, runId };
  });
}

/** A report leaves out a pack that the study did not switch on. No jury ever sees it, so it counts as settled. */
function switchedOff(criterion: string): ReportedVerdict {
  return {
    criterion,
    outcome: "not-applicable",
    lean: "not-applicable",
    decided_by: "rule",
    settled: true,
    needs_review: false,
    severity: "suggested",
    can_wait: false,
    headline: "was not judged",
    reason: `The study profile did not switch the pack ${findCriterion(criterion).pack} on.`,
    suggestion: null,
    evidence: [],
    ballots: [],
  };
}

function inputsOf(corpus: Corpus, packages: CorpusPackage[], reports: CheckReport[], checking: Checking): Inputs {
  const digests = Object.fromEntries(packages.map(({ name }, index) => [name, reports[index]!.package.digest]));
  const models = new Map(
    reports.flatMap((report) => report.models).map(({ name, digest }) => [name, { name, digest }]),
  );
  const ballots = reports.flatMap(({ verdicts }) => verdicts).flatMap((verdict) => verdict.ballots);
  return {
    digests: { ...corpus.inputs.digests, ...shownDigests(digests, corpus) },
    models: [...models.values()],
    seeds: [...new Set(ballots.map(({ seed }) => seed))],
    settings: {
      ...corpus.inputs.settings,
      mode: reports.some(({ mode }) => mode === "jury") ? "jury" : "rules-only",
      criteria_version: reports[0]!.criteria_version,
      ...checking.only && { only: checking.only },
      ...checking.votes && { votes: checking.votes },
      ...checking.trustJury && { trust_jury: true },
    },
  };
}
