import type { Evidence } from "../../core/finding.ts";
import type { Fixes } from "../../core/fixes.ts";
import type { JuryProgress } from "../../core/jury.ts";
import type { ReadingLimits } from "../../core/package/limits.ts";
import type { CheckRun } from "../../core/report.ts";
import type { Ballot } from "../../core/verdict.ts";
import type { PlanOptions } from "../planner/terms.ts";
import type { Reader } from "../reader/client.ts";

/** What to read, and how far to go for it. Each has the meaning of the `check` flag of the same name. */
export interface SourceOptions {
  /** The paper, as a file or an address, where the source is the package. */
  paper?: string;
  /** Further parts of the package, as paths or addresses. With a paper as the source, they replace its links. */
  artifacts?: string[];
  /** False judges a paper alone, and follows none of its links. */
  follow?: boolean;
  /** The path of the entry document in the package, where it is not named README. */
  readme?: string;
  /** Let a link in a paper lead to a private address. */
  allowPrivate?: boolean;
  /** Use what was downloaded before, and connect to nothing. */
  offline?: boolean;
  /** The folder for downloads. Default: one in the user's cache folder. */
  cache?: string;
  /** The most that is downloaded from one address. */
  maxDownloadBytes?: number;
  /** Other limits on reading than the usual. */
  limits?: ReadingLimits;
  /** Gets a line on each download, and each link from a paper before it is followed. */
  onNotice?(line: string): void;
}

export interface ModelOptions {
  /** Never ask a model. Default: ask the jury if Ollama has one. */
  rulesOnly?: boolean;
  /** The jurors. Default: the default jury. */
  models?: string[];
  /** The Ollama server, as `OLLAMA_HOST` spells it. Default: that variable, or this machine. */
  host?: string;
  allowRemote?: boolean;
  allowCloud?: boolean;
  /** The longest wait for one answer of a model. */
  timeoutSeconds?: number;
}

/** How to check a package. Each has the meaning of the `check` flag of the same name. */
export interface CheckOptions extends SourceOptions, PlanOptions, ModelOptions {
  /** Ballots per criterion. */
  votes?: number;
  /** What goes to the vote: what the rules left `open` (the default), or `all`. */
  jury?: "open" | "all";
  /** Count the ballots of models that did not qualify. */
  trustJury?: boolean;
  /** A model of embeddings, with which jurors search by meaning too. False for none. Default: all-minilm, if it is installed. */
  embeddings?: string | false;
  /** The evidence database, or `:memory:` to keep nothing. Default: `REPROJURY_STORE`, or one in the data folder. */
  store?: string;
  /** Ends the voting early, and the report then has the finished ballots and a warning. Before the voting, it throws. */
  signal?: AbortSignal;
  onProgress?(progress: JuryProgress): void;
}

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
