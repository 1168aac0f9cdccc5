import type { Criterion } from "./criterion.ts";
import type { Excerpt, Finding } from "./finding.ts";
import type { Warning } from "./package/types.ts";
import type { Grants } from "./sandbox/grants.ts";
import type { Ballot } from "./verdict.ts";

/** What a jury is asked about. */
export interface Dossier {
  criterion: Criterion;
  finding: Finding;
}

/** What outlives a run: ballots by dossier, model and seed, and qualification results. The store implements it. */
export interface JuryMemory {
  recall(kind: "ballot" | "qualification", key: string): unknown;
  remember(kind: "ballot" | "qualification", key: string, value: unknown): void;
}

export interface JuryProgress {
  stage: "qualifying" | "voting";
  model: string;
  criterion: string;
  done: number;
  /** At most: an early stop lowers it. */
  total: number;
  secondsLeft: number | null;
}

export interface JuryRequest {
  dossiers: Dossier[];
  /** Empty for the installed default jury. */
  models: string[];
  /** Ballots per dossier. Default: the jury's own. */
  votes?: number;
  /** Count every ballot, qualified or not. */
  trust: boolean;
  /** Fixed-length and uncached, for measuring consistency. */
  study?: boolean;
  /** As `OLLAMA_HOST` spells it. */
  host?: string;
  allowRemote: boolean;
  allowCloud: boolean;
  /** The longest wait for one answer. Default: the jury's own. */
  timeoutSeconds?: number;
  memory: JuryMemory;
  /** A bounded, read-only, masked search of the package. */
  search(query: string): Promise<Excerpt[]>;
  onProgress?(progress: JuryProgress): void;
  signal?: AbortSignal;
}

/** The ballots on one dossier. */
export interface Poll {
  criterion: string;
  /** How many counted ballots were planned. A majority is more than half of these, however early voting stopped. */
  seats: number;
  ballots: Ballot[];
}

export interface JuryResult {
  /** Empty when no jury sat; `warnings` then says why. */
  polls: Poll[];
  models: { name: string; digest: string; counted: boolean }[];
  grants: Grants;
  warnings: Warning[];
  /** For the bundle, by entry name: options, qualification results, and each call's prompt, reply and timing. */
  record: Record<string, unknown>;
}
