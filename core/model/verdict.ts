import type { Edit, Evidence, Excerpt, Outcome } from "./finding.ts";
import type { Waiver } from "./plan.ts";
import type { Reading } from "./reading.ts";

export type Severity = "blocker" | "required" | "suggested";

/** What a juror can vote for. */
export const CHOICES = ["pass", "fail", "not-applicable"] as const;

export type Choice = (typeof CHOICES)[number];

export type Vote = Choice | "unreadable";

/** One juror's answer on one dossier. */
export interface Ballot {
  model: string;
  seed: number;
  vote: Vote;
  /** False for an advisory ballot, from a model that did not qualify. */
  counted: boolean;
  /** Excerpt numbers, from 1: the finding's excerpts, then this ballot's `found`. */
  citations: number[];
  /** The juror's own words, masked. Never shown as a quotation from the package. */
  reason: string;
  /** The searches that the juror asked for, and the excerpts that they found. */
  searches: string[];
  found: Excerpt[];
}

/** One row of `check --format json`. */
export interface Verdict {
  criterion: string;
  outcome: Outcome;
  decided_by: "rule" | "jury" | "reviewer";
  /** Whether the facts settled it. An open finding stays `false` whoever decides it. */
  settled: boolean;
  /** Why it is open: what the rules could not tell, and the first few files that were not read whole. */
  doubts?: string[];
  unread?: string[];
  /** What the rules alone would say. */
  lean: Outcome;
  /** A person should look: the jury split, or advisory ballots disagree with the outcome. */
  needs_review: boolean;
  severity: Severity;
  headline: string;
  reason: string;
  suggestion: string | null;
  edit?: Edit;
  /** The waivers of single problems, by their ids. */
  waived_problems?: Record<string, Pick<Waiver, "reason" | "by">>;
  evidence: Evidence[];
  ballots: Ballot[];
  /** The votes on the passages that it rests on, but for those that every juror rejected. */
  readings?: Reading[];
}
