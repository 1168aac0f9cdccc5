import type { CheckOptions } from "../../core/model/check-options.ts";
import type { Evidence } from "../../core/model/finding.ts";
import type { PassagePoll } from "../../core/model/reading.ts";
import type { CheckRun } from "../../core/model/report.ts";
import type { LeftOut } from "../../core/sources/types.ts";
import type { Ballot } from "../../core/model/verdict.ts";

export interface CheckRequest extends CheckOptions {
  /** A folder, an archive, a paper, an address or a DOI. */
  source: string;
  /** The folder that relative paths start from. Default: the working folder. */
  from?: string;
  /** What the store lists the check under. Default: its source. */
  label?: string;
  stamp?: Stamp;
  /** The package's own waivers have no effect until a reviewer accepts them. */
  waiversAreRequests?: boolean;
  /** The report shows what reviewers decided on earlier checks. A benchmark must leave it off: those are its labels. */
  appliesDecisions?: boolean;
  /** Holds the addresses to the rules for a paper's links, as a stranger wrote them. */
  fromAuthors?: boolean;
  /** The files that a local copy is known to lack. They count as not fetched, and never as missing. */
  leftOut?: readonly LeftOut[];
  /** Puts a question to the user, if there is one to ask. An empty answer declines. */
  ask?(question: string): string;
  /** Also make a patch and drafts for what fails and is not waived. */
  fixes?: boolean;
  /** The jury waits for it. It gets the rules' own results to show meanwhile, which are not stored. */
  beforeJury?(run: CheckRun): void | Promise<void>;
  onActivity?(activity: Activity): void;
}

/** Recorded in the bundle, so that a committee can tell what it has already checked. It is a stored format. */
export interface Stamp {
  /** A digest of a batch's terms. It is empty outside a batch. */
  terms: string;
  /** A fingerprint of the files. */
  files: string | null;
  /** The labels of earlier checks of the same submission. */
  follows?: string[];
  /** A benchmark made it, so it is nobody's submission. */
  benchmark?: true;
}

export const BENCHMARK_STAMP: Stamp = { terms: "", files: null, benchmark: true };

/** What the jury does, as it happens. */
export type Activity =
  | { kind: "search"; query: string; found: Evidence[] }
  | { kind: "ballot"; criterion: string; ballot: Ballot }
  | { kind: "reading"; poll: PassagePoll };
