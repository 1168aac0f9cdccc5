import { basename } from "node:path";
import type { Criterion, Scope } from "../../../core/model/criterion.ts";
import type { Assessment, Excerpt } from "../../../core/model/finding.ts";
import type { Fixes, Owed } from "../../../core/model/fixes.ts";
import type { Inventory } from "../../../core/model/inventory.ts";
import type { Needs } from "../../../core/model/needs.ts";
import type { Answer, Passage, Prose } from "../../../core/model/question.ts";
import type { SurveyedStep } from "../../../core/model/step.ts";
import { MIB, type ReadingLimits } from "../../../core/package/limits.ts";
import type { Role } from "../../../core/package/names.ts";
import { locateSource } from "../../../core/package/source.ts";
import type { Warning } from "../../../core/package/types.ts";
import { withinSeconds } from "../../../core/system/timeouts.ts";
import type { PaperLink, PaperOutline } from "../../../core/paper/types.ts";
import type { Excuse, WaivedPath } from "../../../core/model/plan.ts";
import type { UnknownFile } from "../../../core/search/unknown-files.ts";
import { type AgentProcess, startAgent } from "../../../core/sandbox/agent-process.ts";
import { fitsInFlags, grantOnly, type Grants } from "../../../core/sandbox/grants.ts";
import type { Span } from "../../../core/system/trace.ts";
import type { Background, Dossier } from "../../../core/model/jury.ts";
import type { Submission } from "../../../criteria/assess.ts";

/** The default heap has room for the largest package that the limits allow. */
export function readerV8Flags(heapBytes: number = 1024 * MIB): string[] {
  return [
    `--max-old-space-size=${Math.ceil(heapBytes / MIB)}`,
    // A small young generation keeps the usual peak low.
    "--min-semi-space-size=8",
    "--max-semi-space-size=8",
    // Nearly every pattern runs more than once, and would otherwise be compiled twice.
    "--no-regexp-tier-up",
    // Optimising the grammars' WebAssembly saves 40 ms, and costs the other core 300 ms and up to 100 MB.
    "--liftoff-only",
  ];
}

/** The largest package that the limits allow takes a small part of this. */
const MAX_SECONDS = 900;

/** A folder or an archive on this machine, and what to call it. */
export interface Source {
  path: string;
  name: string;
}

export interface PackageIndex {
  digest: string;
  files: { path: string; size: number; sha256: string }[];
  warnings: Warning[];
}

/** What the reader is told besides its sources. */
export type Briefing = Omit<Submission, "pkg">;

/** What is known of a submission before any criterion is judged. */
export interface Survey extends Pick<Assessment, "study" | "warnings"> {
  index: PackageIndex;
  needs: Needs;
  steps: SurveyedStep[];
  inventory: Inventory;
  /** Null if there is a README. Otherwise the documents that could stand in for one. */
  readmeCandidates: string[] | null;
  /** From the authors' own file. */
  waivers: Excuse[];
  waivedPaths: WaivedPath[];
  /** In place of what the paper's reader gave, where the package holds values to mask. */
  maskedPaper?: { outline: PaperOutline; links: PaperLink[] };
}

export type Judgement = Pick<Assessment, "findings" | "unread">;

/** A part of the reader's work, for the trace. */
export type Timing = Pick<Span, "name" | "start" | "end" | "attributes">;

/** A check makes the first two calls. The others are made on request. */
export type ReaderCalls = {
  /** Opens the package and gathers the facts. It comes before `judge`, and before any search of the paper. */
  survey(briefing: Briefing): Promise<Survey & { timings: Timing[] }>;
  /** The findings come in the order of the criteria. After a vote on passages, `only` some are judged again. */
  judge(
    argument: { criteria: readonly Criterion[]; anonymous: boolean; only?: string[]; answers?: Answer[] },
  ): Promise<Judgement & { timings: Timing[] }>;
  /** What a judge of a whole criterion reads besides the excerpts. */
  background(dossier: Dossier): Promise<Background[]>;
  /** The first sentences of the docs or the paper, masked. */
  prose(argument: { prose: Prose; most: number }): Passage[];
  /** Only lists and hashes the files. */
  index(argument: null): Promise<PackageIndex>;
  /** For the criteria of these ids, which have failed. */
  fixes(owed: Owed): Promise<Fixes>;
  /** By the query's words, and by `nearest` too if given: the numbers of the passages that are nearest in meaning. */
  search(argument: { query: string; scope?: Scope; nearest?: number[] }): Promise<Excerpt[]>;
  /** The masked text of the first passages, by their number. */
  passages(argument: { scope: Scope; most: number }): Promise<string[]>;
  unknownFiles(argument: null): Promise<UnknownFile[]>;
  /** Corrects the roles by which files are searched. It changes no finding. */
  classify(roles: Record<string, Role>): void;
};

export type Reader = AgentProcess<ReaderCalls>;

/** The reader may read its sources, and do nothing else. Throws `InputError` if one does not exist. */
export function readerGrants(...paths: string[]): Grants {
  return grantOnly({ read: paths.map((path) => locateSource(path).path) });
}

let prestarted: { args: string; reader: Reader } | undefined;

/** Starts the process that reads these sources as one package, and runs the detectors on it. Paths are absolute. */
export function startReader(given: string | Source[], options: ReadingLimits = {}): Reader {
  const { seconds = MAX_SECONDS, ...limits } = options;
  const sources = typeof given === "string" ? [{ path: given, name: basename(given) }] : given;
  const early = prestarted;
  prestarted = undefined;
  const isWanted = early?.args === JSON.stringify([sources, limits]);
  if (!isWanted) early?.reader[Symbol.asyncDispose]();
  const reader = isWanted ? early.reader : spawnReader(sources, limits);
  const tooSlow = `The package was not read within ${seconds} s. Raise --limit seconds=N, or check a part of it.`;
  return { ...reader, call: (method, argument) => withinSeconds(seconds, tooSlow, reader.call(method, argument)) };
}

/** If `folder` is one, starts the reader that `startReader` will probably be asked for. It opens nothing until called. */
export function prestartReader(folder: string): void {
  try {
    const { path, info } = locateSource(folder);
    // Other grants need a temporary file, which an early exit would leave behind.
    if (!info.isDirectory || !fitsInFlags(readerGrants(path))) return;
    const sources = [{ path, name: basename(folder) }];
    prestarted = { args: JSON.stringify([sources, {}]), reader: spawnReader(sources, {}) };
  } catch {
    // The check meets the same fault, and reports it.
  }
}

function spawnReader(sources: Source[], { heapBytes, ...limits }: ReadingLimits): Reader {
  const grants = readerGrants(...sources.map(({ path }) => path));
  return startAgent<ReaderCalls>(new URL("./main.ts", import.meta.url), {
    name: "package reader",
    grants,
    v8Flags: readerV8Flags(heapBytes),
    outOfMemory: "Raise it with --limit memory=SIZE, or check a part of the package.",
    args: [JSON.stringify(limits), ...sources.flatMap(({ name }, at) => [grants.read[at]!, name])],
  });
}
