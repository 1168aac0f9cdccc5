/** A reproduction as the store keeps it. */
import project from "../../package.json" with { type: "json" };
import {
  REPRODUCTION,
  type Reproduction,
  REPRODUCTION_ENTRY,
  type ReproductionReport,
  type RunStep,
} from "../../core/model/reproduction.ts";
import { boundsWith } from "../../core/sandbox/bounds.ts";
import type { Sandbox } from "../../core/sandbox/sandbox.ts";
import { mask, setKnownValues } from "../../core/sensitive/masking.ts";
import { type Bundle, sealBundle, type SealedBundle } from "../../core/store/bundle.ts";
import { listOf } from "../../core/system/words.ts";
import type { BuildResult } from "./build/types.ts";
import type { Compared } from "./comparison.ts";
import { librariesLeftOut } from "./diagnosis/logs.ts";
import { buildOutcome, diagnosisOf, repairOf } from "./environment.ts";
import type { FinishedStep, Journal } from "./execution.ts";
import { notAttempted, outcomeOf } from "./outcome.ts";
import type { Prepared } from "./prepare.ts";
import type { ReproduceRequest } from "./request.ts";
import type { PlannedStep, RunSurvey } from "./steps/types.ts";

const MAX_LISTED_FILES = 1000;
/** These are ours, and must stay as they are even where a credential is a short word. */
const FIXED_FIELD = /^(?:status|outcome|as_documented|kind|fault|source|route|log)$/;

type Heading = Pick<Reproduction, "started_at" | "package" | "paper" | "build_only" | "sandbox" | "notes">;

export interface Happened {
  survey: RunSurvey;
  /** The first build, and the one that the steps ended on. */
  builds: [first: BuildResult, last: BuildResult];
  journal?: Journal;
  compared?: Compared;
}

export function headingOf(
  { main, survey, paper, bounds, notes }: Prepared,
  { buildOnly = false, allowNet = [] }: ReproduceRequest,
  { started, label, sandbox }: { started: Date; label: string; sandbox: Sandbox },
): Heading {
  return {
    started_at: started.toISOString(),
    package: { source: label, name: main.name, digest: survey.digest },
    paper: paper?.name ?? null,
    build_only: buildOnly,
    sandbox: {
      kind: sandbox.kind,
      timeout_seconds: boundsWith(bounds).seconds,
      max_memory_bytes: boundsWith(bounds).memoryBytes,
      allowed_hosts: allowNet,
    },
    notes,
  };
}

export function sealReproduction(heading: Heading, happened: Happened): SealedBundle {
  const { survey, journal, compared } = happened;
  setKnownValues(survey.secrets);
  const clean = <T>(value: T): T =>
    JSON.parse(
      JSON.stringify(value, (key, item) => typeof item === "string" && !FIXED_FIELD.test(key) ? mask(item) : item),
    );
  const report: Reproduction = {
    schema_version: 1,
    version: project.version,
    seconds: (Date.now() - Date.parse(heading.started_at)) / 1000,
    ...heading,
    ...clean(findingsOf(heading, happened)),
  };
  const logs = [
    ...journal?.finished.flatMap(({ log }, index) => log === undefined ? [] : [[logName(index), log] as const]) ?? [],
    ...journal?.firstStop && journal.repairs.length > 0
      ? [["logs/first-stop.log", journal.firstStop.log] as const]
      : [],
  ];
  const entries = {
    [REPRODUCTION_ENTRY]: report,
    "files.json": survey.files,
    ...Object.fromEntries(logs.map(([name, log]) => [name, new TextEncoder().encode(mask(log))])),
    ...compared?.entries,
  };
  const summary = report.outcome + (report.repairs.length > 0 ? ", after repairs" : "");
  return sealBundle({ kind: REPRODUCTION, label: heading.package.source, summary, entries });
}

export function readReproduction(bundle: Bundle): ReproductionReport {
  const { schema_version, ...rest } = bundle.json(REPRODUCTION_ENTRY) as Reproduction;
  return { schema_version, run_id: bundle.listing.id, digest: bundle.listing.digest, ...rest };
}

function logName(index: number): string {
  return `logs/step-${index + 1}.log`;
}

function findingsOf(
  { build_only, notes }: Heading,
  { survey, builds: [first, last], journal, compared }: Happened,
): Omit<Reproduction, Exclude<keyof Heading, "notes"> | "schema_version" | "version" | "seconds"> {
  const finished = journal?.finished ?? [];
  const steps = survey.steps.map((step, index) =>
    stepOf(
      finished[index] ?? notAttempted(step, null),
      step,
      index,
    )
  );
  const { outputs = [], claims = [], promised = [] } = compared ?? {};
  const { environment, failure } = last;
  const { outcome, summary } = failure
    ? {
      outcome: failure.fault === "package" ? "stopped" as const : "not-attempted" as const,
      summary: `The environment could not be built${
        failure.fault === "machine" ? " here, through no fault of the package" : ""
      }.`,
    }
    : build_only
    ? buildOutcome(last)
    : outcomeOf(steps, outputs, claims, promised);
  const repairs = [...first.repairs.map((repair) => ({ ...repairOf(repair), step: null })), ...journal?.repairs ?? []];
  const stopInBuild = first.documentedFailure ?? (failure?.fault === "package" ? failure : undefined);
  const { log: _, ...stopInStep } = journal?.firstStop ?? { log: "" };
  const firstStop = stopInBuild
    ? { step: null, diagnosis: diagnosisOf(stopInBuild) }
    : "step" in stopInStep
    ? stopInStep
    : null;
  return {
    as_documented: firstStop || repairs.length > 0 ? "stopped" : outcome,
    outcome,
    summary,
    environment: {
      route: environment?.route ?? "none",
      description: environment?.description ?? "None was built",
      packages: environment?.packages ?? {},
      ...failure && { diagnosis: diagnosisOf(failure) },
    },
    first_stop: firstStop,
    repairs,
    steps,
    outputs,
    claims,
    notes: [
      ...survey.notes,
      ...notes,
      ...environment?.notes ?? [],
      ...finished.flatMap(({ status, log = "" }, index) =>
        status === "ok" && librariesLeftOut(log).length > 0
          ? `Step ${index + 1} ran without ${listOf(librariesLeftOut(log))}, which could not be installed here.`
          : []
      ),
      ...finished.flatMap(({ needed }, index) =>
        needed.length > 0
          ? `Step ${index + 1} reads the shipped ${listOf(needed)}, which therefore cannot count as regenerated.`
          : []
      ),
    ],
  };
}

function stepOf(
  { step, status, seconds, exitCode, diagnosis, log, wrote }: FinishedStep,
  planned: PlannedStep,
  index: number,
): RunStep {
  const { command, folder, source, path, line } = planned;
  const startOf = ({ notebook, folder }: PlannedStep): string => notebook?.folder ?? folder;
  return {
    command,
    folder,
    source,
    path,
    line,
    ...(startOf(step) !== startOf(planned) || step.command !== command) &&
      { ran_as: { command: step.command, folder: startOf(step) } },
    status,
    seconds: Math.round(seconds * 100) / 100,
    exit_code: exitCode,
    diagnosis,
    log: log === undefined ? null : logName(index),
    wrote: wrote.slice(0, MAX_LISTED_FILES),
  };
}
