import { existsSync, rmSync } from "node:fs";
import { REPRODUCTION } from "../../core/model/reproduction.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Store } from "../../core/store/store.ts";
import { CHECK } from "../check/record.ts";
import { deleteRuns, type Deletion } from "../evidence/delete.ts";
import { BATCH, downloadsOf, labelOf } from "./identity.ts";
import { roundIn } from "./rounds.ts";

export interface Purged extends Deletion {
  /** Of its submissions. */
  ids: string[];
  downloads: boolean;
  /** How many were left in the queue. */
  jobs: number;
}

/** Removes every round of a batch from the store, with its checks, runs, reviews, ballots and downloads. */
export async function purgeBatch(
  store: Store,
  { storePath, output, queue, onNotice }: {
    storePath: string;
    output: string;
    queue?: string;
    onNotice(line: string): void;
  },
): Promise<Purged> {
  await using checker = queue === undefined
    ? undefined
    : await (await import("./queue/chair.ts")).openQueue(queue, { store, output, onNotice });
  const jobs = await checker?.purge() ?? 0;
  const prefix = labelOf(output, "");
  const checks = [CHECK, REPRODUCTION].flatMap((kind) => store.list({ kind })).filter(({ label }) =>
    label.startsWith(prefix)
  );
  const rounds = store.list({ kind: BATCH, label: output });
  const runs = [...checks, ...rounds];
  const listed = rounds.flatMap(({ digest }) => roundIn(store, digest)?.rows.map(({ id }) => id) ?? []);
  const downloads = existsSync(downloadsOf(output));
  if (runs.length + jobs === 0 && !downloads) {
    throw new InputError(`This store knows no batch in ${output}. Give the --output and --store that it ran with.`);
  }
  rmSync(downloadsOf(output), { recursive: true, force: true });
  return {
    ids: [...new Set([...listed, ...checks.map(({ label }) => label.slice(prefix.length))])],
    downloads,
    jobs,
    ...runs.length > 0 ? deleteRuns(store, storePath, { runs }) : { deleted: [], lost_decisions: [], wiped: true },
  };
}
