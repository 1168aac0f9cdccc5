/** A batch's table. It is a stored format: add to it, and change nothing. */
import type { Comparison } from "./comparison.ts";
import type { Evidence } from "./finding.ts";
import type { Needs } from "./needs.ts";
import type { WaiverRequest } from "./plan.ts";
import type { Problem } from "./problem.ts";
import type { Rerun } from "./rerun.ts";
import type { View } from "./review.ts";
import type { Route } from "./route.ts";
import type { Severity } from "./verdict.ts";
import { sha256Hex } from "../system/hash.ts";

/** A failure that is not waived. */
export interface Fix {
  criterion: string;
  severity: Severity;
  /** Only the rules' guess, or disputed. */
  in_doubt: boolean;
  evidence?: Evidence;
  headline: string;
  suggestion: string | null;
  /** Its problems that are not waived, where the rules list any. */
  problems?: Pick<Problem, "path" | "line" | "message" | "fix">[];
  /** Only where a reviewer stands behind it: what they tell the authors, which may be nothing. */
  reviewer_says?: string;
}

/** What reviewers made of one criterion or waiver. */
export interface Decided {
  on: string;
  /** Those that stand: several, where reviewers worked apart. */
  views: View[];
  disputed: boolean;
  look_again: boolean;
  /** Other reviewers' views that a later decision set aside. */
  overruled: View[];
}

/** What the committee needs of one check. */
export interface Checked {
  run_id: string;
  /** Of the package and the paper together. */
  content: string;
  mode: "rules-only" | "jury";
  /** What kept the check from being whole: a part out of reach or unreadable, or a jury that did not finish. */
  gaps: string[];
  /** The authors' files that could not be read at all, each with why. */
  unread?: string[];
  study_type: string;
  required: { passed: number; applicable: number };
  /** How far a reviewer would get, where there is something to run. */
  route?: Pick<Route, "state" | "brief">;
  fixes: Fix[];
  waived: string[];
  to_confirm: number;
  /** How many verdicts a reviewer stands behind. */
  reviewed: number;
  /** The criteria on which an earlier round's decision needs another look. */
  review_again: string[];
  /** The package's own waivers that wait for a reviewer. Their failures count. */
  waiver_requests: WaiverRequest[];
  /** What reviewers tell the authors on criteria that do not fail, and on waivers. */
  remarks: string[];
  needs: Needs;
  /** Null in the first round, and for a submission that the last round did not check. */
  since_last_round: Omit<Comparison, "run_id"> | null;
  /** The last round that had other files of this submission. `since_last_round` then compares with those. */
  last_version?: string;
  decisions?: Decided[];
  /** The reviewers who wrote a summary. */
  summaries_by?: (string | null)[];
  /** The latest real run of these files, with each result that came out otherwise. */
  reproduction?: Rerun & { differences: Pick<Problem, "path" | "line" | "message">[] };
  /** The folders around the package's root, with which its paths start. */
  wrappers?: string[];
}

export interface BatchRow {
  id: string;
  title: string;
  /** `pending` if the batch was interrupted before it, and `deleted` once its check is. */
  status: "checked" | "failed" | "pending" | "deleted";
  /** Why the package could not be checked. */
  error: string | null;
  /** What only the authors can do something about, such as a dead link. No path of this machine is in it. */
  to_authors: string[];
  /** Whether an earlier check was reused, as nothing had changed. */
  reused: boolean;
  /** A paper is judged even where its package could not be had. */
  check: Checked | null;
  /** Why `--reproduce` gave no outcome. */
  run_error?: string;
}

/** What `batch --format json` prints. */
export interface BatchReport {
  schema_version: 1;
  created_at: string;
  /** The real paths of the list, and of the output folder. */
  list: string;
  output: string;
  profile: string;
  mode: "rules-only" | "jury";
  /** When the round was made that the rows are compared with. */
  last_round: string | null;
  seconds: number;
  rows: BatchRow[];
}

/** The columns that a batch writes to its CSV file. Any other is the chair's. */
export const TABLE_COLUMNS = [
  "id",
  "title",
  "status",
  "blockers",
  "required_fixes",
  "required_passed",
  "required_applicable",
  "to_confirm",
  "waived",
  "study_type",
  "hardware",
  "run_time",
  "paid_software",
  "restricted_data",
  "blocker_details",
  "since_last_round",
  "error",
  "gaps",
  "report",
  "run_id",
  "message",
  "reviewed_verdicts",
  "review_again",
  "waiver_requests",
  "dry_run",
  "message_checksum",
  "guessed_blockers",
  "reviewer_decisions",
  "reviewers_disagree_on",
  "reproduction_outcome",
  "reproduction_as_documented",
  "reproduction_summary",
] as const;

/** Tells a message that the chair has edited, whatever a spreadsheet did to its spaces. It never reads as a number. */
export function checksumOf(message: string): string {
  return `m${sha256Hex(message.replace(/[^\p{L}\p{N}]+/gu, "")).slice(0, 8)}`;
}

/** What a chair has added to the CSV file. */
export interface AddedColumns {
  /** Each with the batch's own column that stands before it. */
  columns: { heading: string; after: string | undefined }[];
  /** Only those in which the chair wrote something. `id` is the submission's, if the list still has it. */
  rows: { id: string; title: string; cells: string[] }[];
}
