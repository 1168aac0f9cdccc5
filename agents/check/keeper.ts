import { resolve } from "node:path";
import { compareChecks, type Comparison } from "../../core/comparison.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import type { JuryMemory } from "../../core/jury.ts";
import type { CheckReport } from "../../core/report.ts";
import type { SealedBundle } from "../../core/store/bundle.ts";
import { describeStoreFault } from "../../core/store/fault.ts";
import { defaultStorePath, IN_MEMORY, liesWithin, StoreUnavailable } from "../../core/store/location.ts";
import { openStore, type Store } from "../../core/store/store.ts";
import { CHECK, checkEntry } from "./record.ts";

/** How far back to look for a check that `--only` did not narrow. */
const RECENT_CHECKS = 10;

/**
 * One check's use of the store. A file that must not be used is refused at once; any later trouble, such as a full
 * disk, costs the evidence but never the report.
 */
export class Keeper implements Disposable {
  #source: string;
  #store: Store;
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

  constructor(named: string | undefined, source: string) {
    this.#source = source;
    try {
      const path = named ?? (Deno.env.get("REPROJURY_STORE") || defaultStorePath());
      if (path !== IN_MEMORY && liesWithin(path, source)) {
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
  compareWithPrevious(current: Pick<CheckReport, "package" | "verdicts">): Comparison | null {
    let latest: Comparison | undefined;
    const recent = attempt(() => this.#store.list({ kind: CHECK, label: this.#source, limit: RECENT_CHECKS })) ?? [];
    for (const { id, digest } of recent) {
      const found = attempt(() => {
        const bundle = this.#store.load(digest);
        const verdicts = checkEntry(bundle, "verdicts.json");
        const judged = new Set(verdicts.map(({ criterion }) => criterion));
        return {
          comparison: compareChecks({ run_id: id, package: checkEntry(bundle, "run.json").package, verdicts }, current),
          complete: current.verdicts.every(({ criterion }) => judged.has(criterion)),
        };
      });
      if (found?.complete) return found.comparison;
      latest ??= found?.comparison;
    }
    return latest ?? null;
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
