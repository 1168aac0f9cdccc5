/** Runs a batch's packages. A stored run is reused while the files and the options stay, which is how a batch resumes. */
import type { ReproduceOptions } from "../../core/model/reproduce-options.ts";
import { REPRODUCTION, type Reproduction, REPRODUCTION_ENTRY } from "../../core/model/reproduction.ts";
import type { CheckReport } from "../../core/model/report.ts";
import { ifIntact, sealBundle, type SealedBundle } from "../../core/store/bundle.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import type { Store } from "../../core/store/store.ts";
import { InputError } from "../../core/system/errors.ts";
import { canonicalJson, sha256Hex } from "../../core/system/hash.ts";
import { contentOf } from "../../core/model/comparison.ts";
import { downloadsOf, labelOf } from "./identity.ts";
import type { Permissions } from "./order.ts";
import type { Submission } from "./submission.ts";
import { RULES_VERSION } from "./terms.ts";

/** The entry that tells which order a run answers. */
export const STAMP_ENTRY = "stamp.json";

const BOUNDS = ["timeoutSeconds", "maxMemoryBytes", "maxDiskBytes", "maxProcesses"] as const;

/** What the chair chooses for all runs. */
export type RunTerms = Pick<ReproduceOptions, typeof BOUNDS[number] | "repair">;

/** What each machine decides for itself. */
export type RunGrants = Pick<ReproduceOptions, typeof BOUNDS[number] | "allowNet" | "stata" | "matlab" | "octave">;

export interface RunOrder extends Pick<Submission, "parts" | "paper" | "fromAuthors"> {
  label: string;
  stamp: string;
  terms: RunTerms;
  downloads: string;
}

export interface Runner {
  reproduce(order: RunOrder, signal: AbortSignal): Promise<SealedBundle>;
}

export class LocalRunner implements Runner {
  constructor(
    readonly permissions: Permissions,
    readonly grants: RunGrants,
    readonly onProgress?: (label: string, stage: string) => void,
  ) {}

  async reproduce(order: RunOrder, signal: AbortSignal): Promise<SealedBundle> {
    const { parts: [main, ...artifacts], paper, label, stamp, terms, fromAuthors, downloads } = order;
    const { allowPrivate, offline, maxDownloadBytes, limits } = this.permissions;
    const { runReproduction } = await import("../reproduce/run.ts");
    const { bundle } = await runReproduction({
      ...this.grants,
      // Only these are taken from an order, so that it cannot grant itself a host or a program.
      ...Object.fromEntries(BOUNDS.map((name) => [name, lesser(terms[name], this.grants[name])])),
      repair: terms.repair !== false,
      ...{ allowPrivate, offline, maxDownloadBytes, limits, label, fromAuthors, signal },
      ...main === undefined ? { source: paper! } : { source: main, artifacts, paper },
      cache: downloads,
      from: downloads,
      store: IN_MEMORY,
      onProgress: (stage) => this.onProgress?.(label, stage),
    });
    const entries = bundle.entries.map((
      { name, type },
    ) => [name, type === "json" ? bundle.json(name) : bundle.bytes(name)]);
    return sealBundle({ ...bundle.listing, entries: { ...Object.fromEntries(entries), [STAMP_ENTRY]: stamp } });
  }
}

/** Stores a run of the files that `report` is the check of, unless there is one. True if it ran. */
export async function reproduceSubmission(
  { id, parts, paper, fromAuthors }: Submission,
  report: CheckReport,
  { store, runner, output, terms, fresh, signal }: {
    store: Store;
    runner: Runner;
    output: string;
    terms: RunTerms & RunGrants;
    fresh?: boolean;
    signal: AbortSignal;
  },
): Promise<boolean> {
  const stamp = sha256Hex(canonicalJson([RULES_VERSION, contentOf(report.package.digest, report.paper), terms]));
  if (!fresh && report.reproduction && isFinal(store, report.reproduction.run_id, stamp)) return false;
  const sealed = await runner.reproduce({
    label: labelOf(output, id),
    stamp,
    parts,
    // A paper that could not be had costs only the comparison with it.
    paper: report.paper ? paper : undefined,
    fromAuthors,
    terms,
    downloads: downloadsOf(output),
  }, signal);
  const { digest } = store.add(sealed);
  if ((store.load(digest).json(REPRODUCTION_ENTRY) as Reproduction).package.digest === report.package.digest) {
    return true;
  }
  throw new InputError("The files that were run are not those that were checked. Run the batch again.");
}

/** An environment that this machine could not build is tried again, as a registry may have been out of reach. */
function isFinal(store: Store, run: string, stamp: string): boolean {
  return ifIntact(() => {
    const bundle = store.load(store.find(run, REPRODUCTION).digest);
    const { environment: { diagnosis } } = bundle.json(REPRODUCTION_ENTRY) as Reproduction;
    return bundle.json(STAMP_ENTRY) === stamp && (!diagnosis || diagnosis.fault === "package");
  }) ?? false;
}

function lesser(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || b === undefined ? a ?? b : Math.min(a, b);
}
