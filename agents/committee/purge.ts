import { existsSync, rmSync } from "node:fs";
import type { Store } from "../../core/store/store.ts";
import { CHECK } from "../check/record.ts";
import { deleteRuns, type Deletion } from "../evidence/delete.ts";
import { BATCH, downloadsOf, labelOf } from "./identity.ts";
import { roundIn } from "./rows.ts";

export interface Purged extends Deletion {
  /** Of its submissions. */
  ids: string[];
  downloads: boolean;
}

/** Removes every round of a batch from the store, with its checks, reviews, ballots and downloads. */
export function purgeBatch(store: Store, storePath: string, output: string): Purged {
  const prefix = labelOf(output, "");
  const checks = store.list({ kind: CHECK }).filter(({ label }) => label.startsWith(prefix));
  const rounds = store.list({ kind: BATCH, label: output });
  const runs = [...checks, ...rounds];
  const listed = rounds.flatMap(({ digest }) => roundIn(store, digest)?.rows.map(({ id }) => id) ?? []);
  const downloads = existsSync(downloadsOf(output));
  rmSync(downloadsOf(output), { recursive: true, force: true });
  return {
    ids: [...new Set([...listed, ...checks.map(({ label }) => label.slice(prefix.length))])],
    downloads,
    ...runs.length > 0 ? deleteRuns(store, storePath, { runs }) : { deleted: [], lost_decisions: [], wiped: true },
  };
}
