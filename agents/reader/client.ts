import { basename } from "node:path";
import type { Criterion } from "../../core/criterion.ts";
import type { Assessment, Excerpt } from "../../core/finding.ts";
import { locateSource } from "../../core/package/source.ts";
import type { Warning } from "../../core/package/types.ts";
import { type AgentProcess, startAgent } from "../../core/sandbox/agent-process.ts";
import { grantOnly, type Grants } from "../../core/sandbox/grants.ts";

const V8_FLAGS = [
  // Room for the largest package that the limits allow. A small young generation keeps the usual peak low.
  "--max-old-space-size=1024",
  "--min-semi-space-size=8",
  "--max-semi-space-size=8",
  // A check is over before optimising a grammar's WebAssembly would pay, and doing so takes 60 MB.
  "--liftoff-only",
];

export interface PackageIndex {
  digest: string;
  files: { path: string; size: number; sha256: string }[];
  warnings: Warning[];
}

/** The criteria as data, without their detectors. */
export interface Catalogue {
  version: string;
  criteria: readonly Criterion[];
}

export type ReaderCalls = {
  catalogue(argument: null): Promise<Catalogue>;
  index(argument: null): Promise<PackageIndex>;
  assess(argument: { only?: string[] }): Promise<Assessment>;
  search(argument: { query: string }): Promise<Excerpt[]>;
  /** Of the authors' own docs and code. */
  countCharacters(argument: null): Promise<number>;
};

export type Reader = AgentProcess<ReaderCalls>;

/** The reader may read the source, and do nothing else. Throws `InputError` if there is no such source. */
export function readerGrants(source: string): Grants {
  return grantOnly({ read: [locateSource(source).path] });
}

/** Starts the process that reads the package at the absolute path `source` and runs the detectors on it. */
export function startReader(source: string): Reader {
  const grants = readerGrants(source);
  return startAgent(new URL("./main.ts", import.meta.url), {
    name: "package reader",
    grants,
    flags: [`--v8-flags=${V8_FLAGS.join(",")}`],
    args: [grants.read[0]!, basename(source)],
  });
}
