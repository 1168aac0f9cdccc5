import type { Comparison } from "./comparison.ts";
import type { Criterion, Guideline, Profile } from "./criterion.ts";
import type { Evidence, Finding, Outcome, StudyProfile } from "./finding.ts";
import type { JuryResult } from "./jury.ts";
import type { Warning } from "./package/types.ts";
import type { Ballot, Severity, Verdict } from "./verdict.ts";

export interface ReportedBallot extends Ballot {
  found: Evidence[];
  /** The places that `citations` name. */
  cited: Evidence[];
}

export interface ReportedVerdict extends Verdict {
  /** It can only be met when the final package is deposited, and the profile does not require it. */
  can_wait: boolean;
  ballots: ReportedBallot[];
}

export interface CheckedPackage {
  /** As it was given. */
  source: string;
  name: string;
  /** `file` for an archive or a lone file. */
  form: "folder" | "file";
  /** `sha256:…`, from names and contents alone. */
  digest: string;
  files: number;
  /** The topmost README, or else the first file. Stands for the package where a format needs a place. */
  main_file: string;
}

/** What `check --format json` prints. Fields may be added; none goes or changes while `schema_version` is 1. */
export interface CheckReport {
  schema_version: 1;
  run_id: string;
  created_at: string;
  /** `jury` when at least one ballot was cast, counted or not. */
  mode: "rules-only" | "jury";
  seconds: number;
  reprojury_version: string;
  criteria_version: string;
  package: CheckedPackage;
  study: StudyProfile;
  profile: Profile;
  /** The criteria that `--only` limited the check to. */
  only: string[] | null;
  /** The jurors. Empty when no jury sat. */
  models: JuryResult["models"];
  verdicts: ReportedVerdict[];
  warnings: Warning[];
  /** Against the previous check of the same path, if the store has one. */
  since_last: Comparison | null;
  /** `stored` is false when the store could not be written; a warning then says why. */
  bundle: { digest: string; stored: boolean };
}

/** A report with what is needed to explain it, all as it stood when the check ran. */
export interface CheckRun {
  report: CheckReport;
  criteria: readonly Criterion[];
  guidelines: Record<string, Guideline>;
  findings: readonly Finding[];
}

export interface ReplayDifference {
  criterion: string;
  /** `null` where that side has no verdict on the criterion. */
  stored: Outcome | null;
  replayed: Outcome | null;
  fields: string[];
}

/** What `evidence replay --format json` prints. */
export interface Replay {
  run_id: string;
  equal: boolean;
  ballots: number;
  differences: ReplayDifference[];
  verdicts: ReportedVerdict[];
}

/** Gravest first. */
export const SEVERITIES: readonly Severity[] = ["blocker", "required", "suggested"];

/** The failures that are at least as grave as `threshold`. What is `undecided` has not failed. */
export function failuresAt(threshold: Severity, verdicts: readonly Verdict[]): Verdict[] {
  const grave = SEVERITIES.slice(0, SEVERITIES.indexOf(threshold) + 1);
  return verdicts.filter(({ outcome, severity }) => outcome === "fail" && grave.includes(severity));
}
