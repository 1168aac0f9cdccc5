import type { CheckOptions } from "../../core/check-options.ts";
import type { Evidence } from "../../core/finding.ts";
import type { Fixes } from "../../core/fixes.ts";
import type { CheckRun } from "../../core/report.ts";
import type { Ballot } from "../../core/verdict.ts";
import type { Reader } from "../reader/client.ts";

export interface CheckRequest extends CheckOptions {
  /** A folder, an archive, a paper, an address or a DOI. */
  source: string;
  /** The folder that relative paths start from. Default: the working folder. */
  from?: string;
  /** What the store lists the check under. Default: its source. */
  label?: string;
  /** Recorded in the bundle, so that a batch can tell what it has already done. */
  stamp?: { terms: string; files: string | null };
  /** What `contentOf` gave for an earlier check. If it gives the same now, the check throws `Unchanged`. */
  unlessContentIs?: string;
  /** Holds the addresses to the rules for a paper's links, as a stranger wrote them. */
  fromAuthors?: boolean;
  /** One that was already started on `source`. The check ends it. */
  reader?: Reader;
  /** Puts a question to the user, if there is one to ask. An empty answer declines. */
  ask?(question: string): string;
  /** Called with the rules' own results, just before the jury is asked. Their bundle is not stored. */
  onRules?(run: CheckRun): void | Promise<void>;
  /** Gets a patch and drafts for what fails and is not waived. */
  onFixes?(fixes: Fixes): void;
  onActivity?(activity: Activity): void;
}

/** What the jury does, as it happens. */
export type Activity =
  | { kind: "search"; query: string; found: Evidence[] }
  | { kind: "ballot"; criterion: string; ballot: Ballot };

export class Unchanged extends Error {
  override name = "Unchanged";
}
