/** Plans as users edit them and as reports show them. Both are stored formats: add to them, and change nothing. */
import type { Warning } from "../package/types.ts";
import type { PaperOutline } from "../paper/types.ts";

/** What a user has decided about a check. The rest of a plan follows from the package. */
export interface Choices {
  /** A profile's name, or the absolute path of a venue file. */
  profile?: string;
  anonymous: boolean;
  /** Judged whatever the study profile says. */
  packs: string[];
  /** Criteria that are not judged, each with its reason. */
  skip: Record<string, string>;
  /** Criteria, or single problems by their ids, that are judged but not held against the package, each with its reason. */
  waive: Record<string, string>;
  /** What the user said to get here, oldest first. */
  feedback: string[];
}

/** The most characters of a reason for skipping or waiving. */
export const REASON_LENGTH = 300;

export interface Excuse {
  criterion: string;
  reason: string;
}

export interface Waiver extends Excuse {
  /** `package` for the authors' own file of waivers, and `user` for a flag or a plan. */
  by: "package" | "user";
  /** The id of the one problem that is waived. Without it, the whole criterion is. */
  problem?: string;
}

/** A folder or file that its authors declare to be no part of the study, by its path from the root. */
export interface WaivedPath {
  path: string;
  reason: string;
}

/** A package's own waiver, where it has no effect until a reviewer accepts it. */
export interface WaiverRequest {
  /** A criterion, a problem's id, or a path from the root such as `./vendor`. */
  name: string;
  reason: string;
}

/** What a check judges, and why not the rest. */
export interface PlanOutline {
  study_type: string;
  anonymous: boolean;
  packs: { name: string; reason: string }[];
  subtopics: { topic: string; subtopic: string; criteria: string[] }[];
  /** As the rules see it. They are judged all the same. */
  not_applicable: Excuse[];
  skipped: Excuse[];
  waivers: Waiver[];
  /** Only where there are any. */
  waived_paths?: WaivedPath[];
  /** Only where there are any. */
  waiver_requests?: WaiverRequest[];
  feedback: string[];
}

export function noChoices(): Choices {
  return { anonymous: false, packs: [], skip: {}, waive: {}, feedback: [] };
}

export interface PlanChange {
  /** A criterion, or `profile` or `anonymous`. */
  subject: string;
  before: string;
  after: string;
  reason: string;
}

/** What `plan --format json` prints. */
export interface PlanReport extends PlanOutline {
  schema_version: 1;
  /** Of the stored plan, for `check --plan`. Null if the store could not be written. */
  plan_id: string | null;
  /** The stored plan that this one goes on from. */
  resumed_from: string | null;
  source: string;
  paper: PaperOutline | null;
  profile: string;
  required: readonly string[];
  choices: Choices;
  /** What the latest feedback changed. */
  changes: PlanChange[];
  /** The clauses of the latest feedback that changed nothing, as they could not be read. */
  not_understood: string[];
  /** For each criterion, how it is inspected. */
  steps: Record<string, string[]>;
  warnings: Warning[];
}
