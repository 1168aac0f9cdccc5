/** What `reproduce --format json` prints and stores. All its text is masked, and paths start at the package's root. */
import type { Claim, ComparedOutput } from "./outputs.ts";

export type { Claim, ComparedOutput, OutputStatus } from "./outputs.ts";

/** The `kind` of a stored reproduction. */
export const REPRODUCTION = "reproduction";
/** Holds the report, without `run_id` and `digest`. Logs are the entries that each step's `log` names. */
export const REPRODUCTION_ENTRY = "reproduction.json";

export const OUTCOMES = ["reproduced", "differs", "ran", "stopped", "not-attempted"] as const;
/** `reproduced` needs every step to have run, and all that can be compared to agree. */
export type ReproductionOutcome = typeof OUTCOMES[number];

export const STEP_STATUSES = ["ok", "failed", "timed-out", "not-attempted"] as const;
export type RunStatus = typeof STEP_STATUSES[number];

export const REPAIR_KINDS = [
  "missing-package",
  "output-folder",
  "machine-path",
  "working-folder",
  "file-name",
  "dated-versions",
] as const;
export type RepairKind = typeof REPAIR_KINDS[number];

export const FAULTS = ["package", "machine", "sandbox", "unknown"] as const;
/** Whose doing a stop is. A bound, the closed network, or a display, font or tool that is absent is never the package's. */
export type Fault = typeof FAULTS[number];

/** Why a step failed, or was not attempted. */
export interface Diagnosis {
  /** Stable and kebab-case, such as `missing-package`. */
  kind: string;
  fault: Fault;
  /** The cause, as a sentence. */
  message: string;
  /** What to do about it, as a sentence. */
  fix: string | null;
  /** What it is about, such as a package's name or a path. */
  subject: string | null;
  path: string | null;
  line: number | null;
  /** In a notebook, the code cell, from 1. `line` then counts within it. */
  cell?: number;
  /** The lines of the log that tell it. */
  excerpt: string;
}

/** A change to the working copy or the environment that got a run further. Each is a problem of the package. */
export interface Repair {
  kind: RepairKind;
  /** What was wrong and what was done, as a sentence. */
  message: string;
  /** What the authors should change. */
  fix: string;
  subject: string;
  /** The step that needed it, from 1, or null for the environment. */
  step: number | null;
  path: string | null;
  line: number | null;
}

export interface RunStep {
  command: string;
  /** The working folder. `.` is the package's root. */
  folder: string;
  /** The docs give the `command` or name the script in `prose`, it is `inferred`, or it comes from a steps `file`. */
  source: "command" | "prose" | "inferred" | "file";
  /** Where the docs give it. */
  path: string | null;
  line: number | null;
  /** Where a repair started it in another folder. */
  ran_as?: { command: string; folder: string };
  status: RunStatus;
  seconds: number;
  exit_code: number | null;
  diagnosis: Diagnosis | null;
  /** The bundle's entry that holds what it printed. */
  log: string | null;
  /** The files that it made or changed. */
  wrote: string[];
}

export interface RunEnvironment {
  /** What served: the authors' `lock` or `pins`, `dated` versions, those `installed` here, those of `today`, or `none`. */
  route: string;
  /** Such as "Python 3.9.18 with the versions in uv.lock". */
  description?: string;
  /** Versions by name. */
  packages: Record<string, string>;
  /** Why none could be built. */
  diagnosis?: Diagnosis;
}

export interface Reproduction {
  schema_version: 1;
  /** The version of reprojury. */
  version: string;
  started_at: string;
  seconds: number;
  /** `digest` is of the content, as a check of the same files gives it. */
  package: { source: string; name: string; digest: string };
  /** The paper's file name. */
  paper: string | null;
  /** How far the run got before any repair. */
  as_documented: ReproductionOutcome;
  outcome: ReproductionOutcome;
  /** The outcome as a sentence, with how many steps ran. */
  summary: string;
  /** Only the environment was asked for. */
  build_only: boolean;
  /** What confined the steps, and the bounds on each. */
  sandbox: { kind: string; timeout_seconds: number; max_memory_bytes: number; allowed_hosts: string[] };
  environment: RunEnvironment;
  /** Where the run stopped before any repair. `step` is null for the environment. */
  first_stop: { step: number | null; diagnosis: Diagnosis } | null;
  repairs: Repair[];
  /** As they went in the run that counts. */
  steps: RunStep[];
  outputs: ComparedOutput[];
  claims: Claim[];
  /** What a reader should know besides, such as that the steps were inferred. */
  notes: string[];
}

export interface ReproductionReport extends Reproduction {
  run_id: string;
  digest: string;
}

/** What would be built and run, for the user to agree to. */
export interface Preview {
  name: string;
  /** `obstacle` says why a step will not be attempted. */
  steps: (Pick<RunStep, "command" | "folder" | "source" | "path" | "line"> & { obstacle: string | null })[];
  notes: string[];
  /** The ways to build it, in order, and what the registries learn. */
  environment: string[];
  sandbox: string;
}
