/** A check that was started in the browser. It is a stored format: add to it, and change nothing. */
import type { Evidence, Outcome } from "./finding.ts";
import type { Reading } from "./reading.ts";
import type { Ballot } from "./verdict.ts";

/** What the form asked for. Paths are absolute. */
export interface JobRequest {
  source: string;
  paper?: string;
  /** The path of a paper inside the package, to be judged as `paper` would be. */
  heldPaper?: string;
  /** False to judge a paper alone. */
  follow?: boolean;
  /** What a plan starts from. Once there is one, it holds these. */
  choices: {
    profile: string;
    anonymous: boolean;
    packs: string[];
    skip: Record<string, string>;
    waive?: Record<string, string>;
  };
  rulesOnly: boolean;
  models: string[];
  votes?: number;
  jury?: "open" | "all";
  trustJury?: boolean;
  /** The labels of the checks that it is a new version of. */
  follows?: string[];
}

export interface Job {
  id: string;
  created_at: string;
  name: string;
  request: JobRequest;
  stage: "plan" | "check";
  /** A plan that is `done` waits for its user. */
  status: "working" | "done" | "cancelled" | "failed";
  /** The process that works on it. */
  owner: number;
  /** Feedback that the plan has yet to take in. */
  say: string | null;
  plan_id: string | null;
  /** The digest of its check. Deleting that deletes the job. */
  run: string | null;
  error: string | null;
  /** The cause of `error`, where it is known: `corrupt-archive`. */
  error_code?: string;
}

export type JobEvent =
  | { kind: "notice"; text: string }
  | { kind: "finding"; criterion: string; lean: Outcome; settled: boolean; place?: Evidence; text: string }
  | { kind: "search"; query: string; found: Evidence[] }
  | { kind: "reading"; reading: Reading }
  | { kind: "ballot"; criterion: string } & Pick<Ballot, "model" | "vote" | "counted" | "reason">;
