import { resolve } from "node:path";
import { compareChecks, type Compared, type Comparison } from "../../core/model/comparison.ts";
import { InputError, messageOf } from "../../core/system/errors.ts";
import type { JuryMemory } from "../../core/model/jury.ts";
import type { Choices, PlanReport } from "../../core/model/plan.ts";
import type { CheckRun } from "../../core/model/report.ts";
import { withoutSecrets } from "../../core/sources/redact.ts";
import { Bundle, type SealedBundle } from "../../core/store/bundle.ts";
import { describeStoreFault } from "../../core/store/fault.ts";
import { defaultStorePath, IN_MEMORY, liesWithin, realPath, StoreUnavailable } from "../../core/store/location.ts";
import { openStore, type Store } from "../../core/store/store.ts";
import type { VectorCache } from "../../core/store/vectors.ts";
import { withDecisions } from "../committee/decisions.ts";
import { withLatestRerun } from "./latest-rerun.ts";
import { locate, type Located } from "./locate.ts";
import { CHECK, PLAN, readCheck } from "./record.ts";
import type { CheckRequest } from "./request.ts";

/** How far back to look for a check that `--only` did not narrow. */
const RECENT_CHECKS = 10;

/**
 * One check's use of the store. A file that must not be used is refused at once; any later trouble, such as a full
 * disk, costs the evidence but never the report.
 */
export class CheckStore implements Disposable {
  /** What the store lists the run under: the source's real path, or its address without any password. */
  readonly label: string;
  #store: Store;
  #appliesDecisions: boolean;
  #failure: string | undefined;
  #ballotKeys = new Set<string>();

  readonly juryMemory: JuryMemory = {
    recall: (kind, key) => {
      if (kind === "ballot") this.#ballotKeys.add(key);
      return attempt(() => this.#store.juryMemory.recall(kind, key));
    },
    remember: (kind, key, value) => {
      if (kind === "ballot") this.#ballotKeys.add(key);
      attempt(() => this.#store.juryMemory.remember(kind, key, value));
    },
  };

  readonly vectors: Pick<VectorCache, "recall" | "remember"> = {
    recall: (keys) => attempt(() => this.#store.vectors().recall(keys)) ?? new Map(),
    remember: (vectors) => attempt(() => this.#store.vectors().remember(vectors)),
  };

  constructor(
    source: Located,
    options: Pick<CheckRequest, "store" | "artifacts" | "from" | "label" | "appliesDecisions">,
  ) {
    const { store: named, artifacts = [], from, label } = options;
    this.#appliesDecisions = options.appliesDecisions ?? false;
    this.label = label ?? (source.address === undefined ? realPath(source.path) : withoutSecrets(source.address));
    const folders = [source, ...artifacts.map((artifact) => locate(artifact, from))].flatMap(({ path }) => path ?? []);
    try {
      const path = named ?? (Deno.env.get("REPROJURY_STORE") || defaultStorePath());
      if (path !== IN_MEMORY && folders.some((folder) => liesWithin(path, folder))) {
        throw new InputError(
          `The store ${resolve(path)} would lie inside the package, and be checked and shipped with it. ` +
            "Name a file outside it with --store.",
        );
      }
      this.#store = openStore(path);
    } catch (error) {
      if (!(error instanceof StoreUnavailable)) throw error;
      this.#failure = error.message;
      this.#store = openStore(IN_MEMORY);
    }
  }

  /** Against the latest intact check of the same path that judged all these criteria, or else the latest. */
  compareWithPrevious(current: Compared): Comparison | null {
    let latest: Comparison | undefined;
    const recent = attempt(() => this.#store.list({ kind: CHECK, label: this.label, limit: RECENT_CHECKS })) ?? [];
    for (const { digest } of recent) {
      const found = attempt(() => {
        const { report } = readCheck(this.#store.load(digest));
        if (report.error) return undefined;
        const judged = new Set(report.verdicts.map(({ criterion }) => criterion));
        return {
          comparison: compareChecks(report, current),
          complete: current.verdicts.every(({ criterion }) => judged.has(criterion)),
        };
      });
      if (found?.complete) return found.comparison;
      latest ??= found?.comparison;
    }
    return latest ?? null;
  }

  /** The id of the latest stored plan of this source. */
  get lastPlan(): string | undefined {
    return attempt(() => this.#store.list({ kind: PLAN, label: this.label, limit: 1 }))?.[0]?.id;
  }

  /** A stored plan, by its id or as `last`. Throws `InputError` if there is none. */
  recallPlan(name: string): { id: string; choices: Choices } {
    const wanted = name === "last" ? this.lastPlan : name;
    if (wanted === undefined) {
      throw new InputError(`No plan of ${this.label} is stored. Make one with \`reprojury plan\`.`);
    }
    const bundle = this.#store.load(wanted);
    const { id, kind } = bundle.listing;
    if (kind !== PLAN) {
      throw new InputError(`Run ${id} is a ${kind}, not a plan. See \`reprojury evidence list --kind plan\`.`);
    }
    return { id, choices: (bundle.json("plan.json") as PlanReport).choices };
  }

  /** The report is read from the bundle, as an old one is. */
  keepCheck(sealed: SealedBundle): CheckRun {
    const failure = this.keep(sealed);
    const bundle = new Bundle(sealed);
    const run = this.#appliesDecisions && attempt(() => withDecisions(this.#store, bundle)) ||
      attempt(() => withLatestRerun(this.#store, readCheck(bundle))) || readCheck(bundle);
    if (failure) {
      run.report.bundle.stored = false;
      run.report.warnings.push({ code: "not-stored", message: `The evidence was not stored. ${failure}` });
    }
    return run;
  }

  /** Stores the bundle, or returns why it could not. */
  keep(sealed: SealedBundle): string | undefined {
    try {
      this.#store.add(sealed, this.#ballotKeys);
      return this.#failure;
    } catch (error) {
      return describeStoreFault(error) ?? `Cannot write to the store: ${messageOf(error)}.`;
    }
  }

  [Symbol.dispose](): void {
    attempt(() => this.#store[Symbol.dispose]());
  }
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
