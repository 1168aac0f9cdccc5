/** The stored checks as the history names and finds them. */
import { basename } from "node:path";
import { CHECK, checkEntry } from "../../agents/check/record.ts";
import type { Stamp } from "../../agents/check/request.ts";
import { loadReviewed } from "../../agents/committee/decisions.ts";
import { BATCH, partsOfLabel } from "../../agents/committee/identity.ts";
import { roundIn } from "../../agents/committee/rounds.ts";
import { ifIntact } from "../../core/store/bundle.ts";
import type { RunListing, Store } from "../../core/store/store.ts";
import { uploadNameOf } from "../../core/store/uploads.ts";
import type { ListedCheck } from "../../reports/web/history.tsx";

type Naming = Pick<ListedCheck, "name" | "origin"> & { isBenchmark?: boolean };

export class ListedChecks {
  // By digest. A bundle never changes, and a search asks for all of them.
  #namings = new Map<string, Naming>();
  #runsInRound = new Map<string, string[]>();

  constructor(readonly store: Store) {}

  /** Newest first, and without those that benchmarks made. */
  *matching(query: string, before?: string): Generator<RunListing> {
    for (const run of this.store.list({ kind: CHECK, before })) {
      const { name, origin, isBenchmark } = this.naming(run);
      if (!isBenchmark && matches(query, name, origin, run.id)) yield run;
    }
  }

  naming({ digest, label }: RunListing): Naming {
    const naming = this.#namings.get(digest) ?? ifIntact((): Naming => {
      const bundle = this.store.load(digest);
      const { name } = checkEntry(bundle, "run.json").package;
      const stamp = checkEntry(bundle, "options.json").stamp as Stamp | undefined;
      const batch = stamp?.terms ? partsOfLabel(label) : undefined;
      return {
        name: batch && !name.startsWith(batch.id) ? `${batch.id}: ${name}` : name,
        origin: batch ? `Batch ${basename(batch.output)}` : uploadNameOf(label) ? "Upload" : label,
        isBenchmark: stamp?.benchmark,
      };
    });
    if (naming) this.#namings.set(digest, naming);
    return naming ?? { name: label, origin: "" };
  }

  described(runs: RunListing[]): ListedCheck[] {
    const rounds = this.#rounds();
    return runs.map((run) => ({
      ...run,
      ...this.naming(run),
      round: rounds.get(run.id),
      report: ifIntact(() => loadReviewed(this.store, run.digest).report),
    }));
  }

  /** The round of its batch that made each check. A run of a batch that made none is no round. */
  #rounds(): Map<string, number> {
    const rounds = new Map<string, number>();
    for (const runs of Map.groupBy(this.store.list({ kind: BATCH }).reverse(), ({ label }) => label).values()) {
      let round = 0;
      for (const { digest } of runs) {
        const ids = this.#runsInRound.get(digest) ??
          roundIn(this.store, digest)?.rows.flatMap(({ check }) => check?.run_id ?? []) ?? [];
        this.#runsInRound.set(digest, ids);
        const made = ids.filter((id) => !rounds.has(id));
        if (made.length > 0) round++;
        for (const id of made) rounds.set(id, round);
      }
    }
    return rounds;
  }
}

/** Each word of the query is somewhere in the texts, in any letter case. */
export function matches(query: string, ...texts: string[]): boolean {
  const folded = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const all = folded(texts.join(" "));
  return folded(query).split(/\s+/).every((word) => all.includes(word));
}
