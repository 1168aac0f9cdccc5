import { existsSync, rmSync } from "node:fs";
import type { Store } from "../../core/store/store.ts";
import { CHECK } from "../check/record.ts";
import { BATCH, downloadsOf, labelOf } from "./identity.ts";
import { roundIn } from "./rows.ts";

export interface Purged {
  /** Of its submissions. */
  ids: string[];
  runs: number;
  downloads: boolean;
  /** False if another process kept the text from being wiped off the disk at once. */
  wiped: boolean;
}

/** Removes every round of a batch from the store, with its checks, reviews, ballots and downloads. */
export function purgeBatch(store: Store, output: string): Purged {
  const prefix = labelOf(output, "");
  const checks = store.list({ kind: CHECK }).filter(({ label }) => label.startsWith(prefix));
  const rounds = store.list({ kind: BATCH, label: output });
  const runs = [...checks, ...rounds];
  const listed = rounds.flatMap(({ digest }) => roundIn(store, digest)?.rows.map(({ id }) => id) ?? []);
  const downloads = existsSync(downloadsOf(output));
  rmSync(downloadsOf(output), { recursive: true, force: true });
  const wiped = runs.length === 0 || store.delete(runs.map(({ digest }) => digest));
  return {
    ids: [...new Set([...listed, ...checks.map(({ label }) => label.slice(prefix.length))])],
    runs: runs.length,
    downloads,
    wiped,
  };
}
