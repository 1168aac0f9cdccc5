import { basename } from "node:path";
import type { Assessment, Excerpt } from "../../core/finding.ts";
import { locateSource } from "../../core/package/source.ts";
import type { Warning } from "../../core/package/types.ts";
import { type AgentProcess, startAgent } from "../../core/sandbox/agent-process.ts";
import { grantOnly, type Grants } from "../../core/sandbox/grants.ts";

/** Room for the largest package that the limits allow. A small young generation keeps the usual peak low. */
const HEAP_LIMIT = "--v8-flags=--max-old-space-size=1024,--max-semi-space-size=8";

export interface PackageIndex {
  digest: string;
  files: { path: string; size: number; sha256: string }[];
  warnings: Warning[];
}

export type ReaderCalls = {
  index(argument: null): Promise<PackageIndex>;
  assess(argument: { only?: string[] }): Promise<Assessment>;
  search(argument: { query: string }): Promise<Excerpt[]>;
  /** Of the authors' own docs and code. */
  countCharacters(argument: null): Promise<number>;
};

/** The reader may read the source, and do nothing else. Throws `InputError` if there is no such source. */
export function readerGrants(source: string): Grants {
  return grantOnly({ read: [locateSource(source).path] });
}

/** Starts the process that reads the package at the absolute path `source` and runs the detectors on it. */
export function startReader(source: string): AgentProcess<ReaderCalls> {
  const grants = readerGrants(source);
  return startAgent(new URL("./main.ts", import.meta.url), {
    name: "package reader",
    grants,
    flags: [HEAP_LIMIT],
    args: [grants.read[0]!, basename(source)],
  });
}
