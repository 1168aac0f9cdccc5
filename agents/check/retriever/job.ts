import type { Grants } from "../../../core/sandbox/grants.ts";
import type { DownloadCache, Entry, Resolution, Validator } from "../../../core/sources/cache.ts";
import { RetrievalFault } from "../../../core/sources/fault.ts";
import type { Gate } from "../../../core/sources/gate.ts";
import type { Tokens } from "../../../core/sources/tokens.ts";
import type { Environment, RetrievalOptions } from "../../../core/sources/types.ts";

/** What the steps of one retrieval share. */
export interface Job {
  origin: RetrievalOptions["origin"];
  maxBytes: number;
  signal: AbortSignal;
  environment: Environment;
  gate: Gate;
  tokens: Tokens;
  cache: DownloadCache;
  /** A folder in the cache that is deleted at the end. */
  workspace: string;
  /** Where the address led the last time. */
  previous?: Resolution;
  say(line: string): void;
  warn(code: string, message: string): void;
  /** Notes what a process was allowed. */
  granted(grants: Partial<Pick<Grants, "read" | "run" | "net">>): void;
}

export interface Outcome {
  entry: Entry;
  cached: boolean;
  /** The target can never give anything else. */
  fixed: boolean;
  validator?: Validator;
}

export function unwritable(cache: DownloadCache, reason: string): RetrievalFault {
  const message = `the cache in ${cache.root} cannot be written (${reason}).`;
  return new RetrievalFault("this-machine", message, "Make room, or choose another folder with --cache DIR.");
}
