import type { BadgeStanding } from "./badges.ts";
import type { Comparison } from "./comparison.ts";
import type { Criterion, Guideline, Profile } from "./criterion.ts";
import type { Evidence, Finding, Outcome, StudyProfile } from "./finding.ts";
import type { Fixes } from "./fixes.ts";
import type { Inventory } from "./inventory.ts";
import type { JuryResult } from "./jury.ts";
import type { Needs } from "./needs.ts";
import type { Warning } from "../package/types.ts";
import type { Unread } from "../package/unread.ts";
import type { PaperOutline } from "../paper/types.ts";
import type { PlanOutline, Waiver } from "./plan.ts";
import type { Problem } from "./problem.ts";
import type { Rerun } from "./rerun.ts";
import type { Review, ReviewedRequest, ReviewerSummary } from "./review.ts";
import type { NotRetrieved, Pin, Retrieved } from "../sources/types.ts";
import type { ReportedStep } from "./step.ts";
import type { TopicSummary } from "./summaries.ts";
import type { StoredTrace } from "../system/trace.ts";
import type { Ballot, Severity, Verdict } from "./verdict.ts";

export interface ReportedBallot extends Ballot {
  found: Evidence[];
  /** The places that `citations` name. */
  cited: Evidence[];
}

export interface ReportedVerdict extends Verdict {
  /** It can only be met when the final package is deposited, and the profile does not require it. */
  can_wait: boolean;
  /** The authors are excused from it. The outcome stands, but no gate counts it. */
  waiver?: Omit<Waiver, "criterion">;
  /** A person's last decision on it, which then gives the outcome. */
  review?: Review;
  /** A decision from an earlier round that needs another look, as what it rests on has changed. */
  earlier_review?: Review;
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

/** An address that the check retrieved, or tried to. */
export type ReportedSource =
  | { address: string; status: "retrieved"; holds: Retrieved["holds"] } & Pin
  | Pick<NotRetrieved, "address" | "status" | "cause" | "message">;

/** What `check --format json` prints. Fields may be added; none goes or changes while `schema_version` is 1. */
export interface CheckReport extends Inventory {
  schema_version: 1;
  run_id: string;
  created_at: string;
  /** `jury` when at least one ballot was cast, counted or not. */
  mode: "rules-only" | "jury";
  seconds: number;
  reprojury_version: string;
  criteria_version: string;
  package: CheckedPackage;
  paper: PaperOutline | null;
  sources: ReportedSource[];
  /** Why there was no package to judge. Its criteria are then undecided, and `warnings` repeats this. */
  error: Warning | null;
  study: StudyProfile;
  needs: Needs;
  plan: PlanOutline;

  profile: Profile;
  /** The criteria that `--only` limited the check to. */
  only: string[] | null;
  /** The jurors. Empty when no jury sat. */
  models: JuryResult["models"];
  verdicts: ReportedVerdict[];
  /** What a reviewer would hit first comes first. */
  problems: Problem[];
  /** The route to the results, as the dry run follows it. A problem's `step` counts them from 1. */
  steps: ReportedStep[];
  /** Empty unless the profile has badges. */
  badges: BadgeStanding[];
  /** The latest stored reproduction of the same files. */
  reproduction: Rerun | null;
  /** The files that verdicts rest on, and that were read in part or not at all. */
  unread: Unread[];
  summaries: TopicSummary[];
  /** People's decisions since the check, oldest first. */
  reviews: Review[];
  /** Each reviewer's own words on the package as a whole. */
  reviewer_summaries: ReviewerSummary[];
  /** Only where the package's own waivers wait for a reviewer, and it has any. */
  waiver_requests?: ReviewedRequest[];

  warnings: Warning[];
  /** Of the spans in the bundle, as OpenTelemetry writes it. */
  trace_id: string;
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
  trace: StoredTrace;
  /** Only in a fresh check that asked for them. */
  fixes?: Fixes;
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

/** Neither the facts, a united jury nor a reviewer stand behind it. */
export function inDoubt({ settled, decided_by, needs_review, outcome }: ReportedVerdict): boolean {
  return needs_review || outcome === "undecided" || (decided_by === "rule" && !settled);
}

/** Gravest first. */
export const SEVERITIES: readonly Severity[] = ["blocker", "required", "suggested"];

export function isAtLeast(threshold: Severity, severity: Severity): boolean {
  return SEVERITIES.slice(0, SEVERITIES.indexOf(threshold) + 1).includes(severity);
}

/** The failures that are at least as grave as `threshold`. What is `undecided` or waived has not failed. */
export function failuresAt(threshold: Severity, verdicts: readonly ReportedVerdict[]): ReportedVerdict[] {
  return verdicts.filter(({ outcome, severity, waiver }) =>
    outcome === "fail" && !waiver && isAtLeast(threshold, severity)
  );
}
