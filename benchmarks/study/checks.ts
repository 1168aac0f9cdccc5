/** Whole checks, with the jury as a user has it: what it corrects and spoils, what each juror adds, and whether runs agree. */
import { basename } from "node:path";
import { findCriterion } from "../../agents/check/planner/built-in.ts";
import { startReader } from "../../agents/check/reader/client.ts";
import { readPaper } from "../../agents/check/reader/paper-client.ts";
import { BENCHMARK_STAMP, type CheckRequest } from "../../agents/check/request.ts";
import { runCheck } from "../../agents/check/run.ts";
import type { Figure, Row, SuiteResult } from "../../core/model/bench/result.ts";
import type { Outcome } from "../../core/model/finding.ts";
import { overrules } from "../../core/model/reading.ts";
import type { CheckReport, ReportedVerdict } from "../../core/model/report.ts";
import { mean, median, sum, tally } from "../../core/statistics/descriptive.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import { InputError } from "../../core/system/errors.ts";
import { rateOf } from "../accuracy/scores.ts";
import type { Label } from "../loading/labels.ts";
import { countColumn, MODEL_LABELLED, rateColumn, rateFigure, textColumns } from "../running/figures.ts";
import { shownDigests } from "../running/provenance.ts";
import type { Session } from "../running/session.ts";

export type JuryChoices = Pick<
  CheckRequest,
  "host" | "only" | "models" | "votes" | "trustJury" | "embeddings" | "timeoutSeconds"
>;

/** A package or a paper. */
export interface Subject {
  name: string;
  isPaper: boolean;
  labels: Label[];
  /** Names its content, if that cannot change. An interrupted study then takes over its checks. */
  pin?: unknown;
  locate(): Promise<string>;
}

export interface CheckStudy {
  name: string;
  subjects: Subject[];
  totalsOnly: boolean;
  modelLabelled: boolean;
  runs: number;
  jury: JuryChoices;
}

interface Run extends Pick<CheckReport, "models" | "seconds"> {
  digest: string;
  verdicts: Judged[];
  /** Of language models, on passages and on whole criteria. */
  ballots: number;
}

interface Judged extends Pick<ReportedVerdict, "criterion" | "outcome" | "lean" | "settled"> {
  /** Had the classifier's vote been the answer on every passage. */
  classified: Outcome;
  /** The passages on which the rules were overruled. Empty where only totals may be kept. */
  overruled: string;
}

const TARGETS = { gain: 0.05, agreement: 0.99, seconds: 90 };
const JURIES = { lean: "The rules alone", classified: "The classifier overrules them", outcome: "The whole jury" };

export async function studyChecks(study: CheckStudy, session: Session): Promise<SuiteResult> {
  const { subjects, runs, totalsOnly, jury } = study;
  const checked: { subject: Subject; runs: Run[] }[] = [];
  for (const [index, subject] of subjects.entries()) {
    checked.push({ subject, runs: [] });
    for (let run = 1; run <= runs; run++) {
      session.progress(`Checking ${index + 1} of ${subjects.length}, run ${run} of ${runs}`);
      // An empty store remembers no ballot and no embedding.
      const work = () => check(subject, study, totalsOnly || runs > 1 ? IN_MEMORY : session.storePath, session);
      const identity = { step: "whole check", pin: subject.pin, jury, run, runs, totalsOnly, code: session.codeDigest };
      checked.at(-1)!.runs.push(subject.pin ? await session.step(identity, work) : await work());
    }
  }
  const all = checked.flatMap(({ runs }) => runs);
  const open = checked.flatMap(({ subject, runs: [first] }) =>
    subject.labels.flatMap(({ criterion, label }) => {
      const verdict = first!.verdicts.find((it) => it.criterion === criterion);
      return verdict && !verdict.settled && label !== "skip" ? [{ ...verdict, package: subject.name, label }] : [];
    })
  );
  const juries = (Object.keys(JURIES) as (keyof typeof JURIES)[]).map((key) => ({
    jury: JURIES[key],
    accuracy: rateOf(open, (row) => row[key] === row.label).value,
    corrects: open.filter((row) => row[key] === row.label && row.lean !== row.label).length,
    spoils: open.filter((row) => row[key] !== row.label && row.lean === row.label).length,
  }));
  const { corrects, spoils } = juries.at(-1)!;
  const agreements = checked.flatMap(({ runs }) =>
    runs[0]!.verdicts.map((_, at) => Math.max(...tally(runs.map(({ verdicts }) => verdicts[at]?.outcome)).values()))
  );
  const figures: (Figure | false)[] = [
    open.length > 0 &&
    rateFigure("rules_accuracy", "Rules, on open verdicts", rateOf(open, (it) => it.lean === it.label)),
    open.length > 0 && rateFigure("jury_accuracy", "With the jury", rateOf(open, (it) => it.outcome === it.label)),
    open.length > 0 && {
      ...{ key: "gain", label: "Gain", unit: "points", better: "higher", target: TARGETS.gain },
      value: (corrects - spoils) / open.length,
      detail: `corrects ${corrects}, spoils ${spoils}`,
    },
    runs > 1 && {
      ...rateColumn("agreement", `Verdicts on which all ${runs} runs agree`),
      value: mean(agreements.map((most) => Number(most === runs))),
      detail: `${agreements.length} verdicts`,
      target: TARGETS.agreement,
    },
    {
      ...{ key: "seconds", label: "Median time of a check", unit: "seconds", better: "lower", target: TARGETS.seconds },
      value: median(all.map(({ seconds }) => seconds)),
      detail: totalsOnly || runs > 1 ? "with nothing remembered" : "remembered ballots are reused",
    },
    {
      ...countColumn("ballots", "Median ballots of language models"),
      value: median(all.map(({ ballots }) => ballots)),
      detail: `${sum(all.map(({ ballots }) => ballots))} in all`,
    },
  ];
  const changes = open.filter(({ lean, outcome }) => lean !== outcome).map((row): Row => ({ ...row }));
  return {
    key: "checks",
    title: `The jury on ${study.name}`,
    figures: figures.filter((figure) => figure !== false),
    tables: open.length === 0 ? [] : [
      {
        key: "juries",
        title: `Open verdicts: ${open.length}`,
        columns: [
          ...textColumns({ jury: "Jury" }),
          ...[rateColumn("accuracy", "Accuracy"), countColumn("corrects", "Corrects"), countColumn("spoils", "Spoils")],
        ],
        rows: juries,
      },
      ...totalsOnly ? [] : [{
        key: "changes",
        title: "Verdicts that the jury changed",
        layout: "records" as const,
        columns: textColumns({
          ...{ package: "Package", criterion: "Criterion", label: "Label" },
          ...{ lean: "Rules", outcome: "Jury", overruled: "Passages" },
        }),
        identity: ["package", "criterion"],
        rows: changes,
      }],
    ],
    charts: [],
    notes: study.modelLabelled ? [MODEL_LABELLED] : [],
    inputs: {
      digests: shownDigests(
        Object.fromEntries(checked.map(({ subject, runs }) => [subject.name, runs[0]!.digest])),
        study,
      ),
      models: [
        ...new Map(all.flatMap(({ models }) => models).map(({ name, digest }) => [name, { name, digest }])).values(),
      ],
      seeds: [],
      settings: { runs, ...JSON.parse(JSON.stringify({ ...jury, host: undefined })) },
    },
  };
}

/** A check that lost its jury would pass for the rules' own result. */
export async function checkWithJury(request: CheckRequest): Promise<CheckReport> {
  const { report } = await runCheck(request);
  const fault = report.warnings.find(({ code }) => /^(?:no-jury|jury-|embeddings-fault)/.test(code));
  if (fault) throw new InputError(fault.message);
  return report;
}

async function check(subject: Subject, study: CheckStudy, store: string, session: Session): Promise<Run> {
  const source = await subject.locate();
  const only = subject.isPaper ? subject.labels.map(({ criterion }) => criterion) : study.jury.only;
  const report = await checkWithJury({
    ...{ ...study.jury, source, store, only, follow: false, stamp: BENCHMARK_STAMP },
    onProgress: ({ stage, model }) => stage === "qualifying" && session.progress(`Qualifying ${model}`),
  });
  const classified = await byClassifier(source, subject.isPaper, report.verdicts);
  const readings = report.verdicts.flatMap(({ readings = [] }) => readings);
  const distinct = new Map(readings.map(({ question, passage, ballots }) => [`${question} ${passage.id}`, ballots]));
  return {
    digest: report.paper?.sha256 ?? report.package.digest,
    models: report.models,
    seconds: report.seconds,
    ballots: [...distinct.values()].flat().filter(({ juror }) => juror === "reader").length +
      sum(report.verdicts.map(({ ballots }) => ballots.length)),
    verdicts: report.verdicts.map(({ criterion, outcome, lean, settled, readings = [] }) => ({
      ...{ criterion, outcome, lean, settled },
      classified: classified.get(criterion) ?? lean,
      overruled: (study.totalsOnly ? [] : readings).filter(overrules)
        .map(({ question, answer, passage }) => `${question}? ${answer}: ${passage.text}`).join("\n"),
    })),
  };
}

async function byClassifier(
  path: string,
  isPaper: boolean,
  verdicts: ReportedVerdict[],
): Promise<Map<string, Outcome>> {
  const polls = verdicts.flatMap(({ readings = [] }) => readings);
  // Where it agrees with the rules, nothing changes.
  const answers = polls.filter(({ ballots: [rules, next] }) => rules!.vote !== next?.vote).flatMap((
    { question, passage, ballots },
  ) =>
    ballots.filter(({ juror }) => juror === "classifier")
      .map(({ vote }) => ({ question, passage: passage.id, yes: vote === "yes", sure: true }))
  );
  if (answers.length === 0) return new Map();
  await using reader = startReader(isPaper ? [] : path);
  await reader.call("survey", isPaper ? { paper: (await readPaper({ path, name: basename(path) })).paper } : {});
  const { findings } = await reader.call("judge", {
    criteria: verdicts.map(({ criterion }) => findCriterion(criterion)),
    anonymous: false,
    only: verdicts.filter(({ readings }) => readings).map(({ criterion }) => criterion),
    answers,
  });
  return new Map(findings.map(({ criterion, lean }) => [criterion, lean]));
}
