/** A batch's stored rounds, and what changed between them. */
import type { BatchReport, BatchRow, Checked } from "../../core/model/batch.ts";
import { compareChecks } from "../../core/model/comparison.ts";
import { InputError } from "../../core/system/errors.ts";
import { AlteredEvidence, ifIntact, sealBundle, type SealedBundle } from "../../core/store/bundle.ts";
import { NoSuchRun, type Store } from "../../core/store/store.ts";
import { loadReviewed } from "./decisions.ts";
import { BATCH, BATCH_ENTRY } from "./identity.ts";
import { checkedOf } from "./rows.ts";

/** The rounds that a batch can be compared with, newest first: its own, and then others of the same list. */
export function earlierRounds(
  store: Store,
  { output, list, since }: { output: string; list: string; since?: string },
): string[] {
  const own = store.list({ kind: BATCH, label: since ?? output });
  if (since !== undefined && own.length === 0) {
    throw new InputError(`No batch was written to ${since}. Give --since an earlier --output.`);
  }
  const others = since === undefined ? store.list({ kind: BATCH, before: own.at(-1)?.digest }) : [];
  return [...own, ...others.filter(({ digest }) => roundIn(store, digest)?.list === list)].map(({ digest }) => digest);
}

/** A stored round as it now stands: with the decisions made since, and without what was deleted or altered. */
export function refreshed(store: Store, round: BatchReport): BatchReport {
  const rows = round.rows.map((row): BatchRow => {
    if (!row.check) return row;
    const blank = { ...row, error: null, run_error: undefined, to_authors: [], reused: false, check: null };
    try {
      const { report } = loadReviewed(store, row.check.run_id);
      const { since_last_round, last_version } = row.check;
      return { ...row, check: { ...checkedOf(report), since_last_round, last_version } };
    } catch (error) {
      if (error instanceof NoSuchRun) return { ...blank, title: "", status: "deleted" };
      if (error instanceof AlteredEvidence) return { ...blank, status: "failed", error: error.message };
      throw error;
    }
  });
  return { ...round, rows };
}

export function sealRound(round: BatchReport, at?: Date): SealedBundle {
  const summary = `${round.rows.filter(({ status }) => status === "checked").length} of ${round.rows.length} checked`;
  return sealBundle({ kind: BATCH, label: round.output, summary, entries: { [BATCH_ENTRY]: round } }, at);
}

export function roundIn(store: Store, digest: string): BatchReport | undefined {
  return ifIntact(() => store.load(digest).json(BATCH_ENTRY) as BatchReport);
}

/**
 * Each submission is compared with its own last version, so that neither another's new version nor running the batch
 * again hides what its authors changed. One that has had no other is compared with the last round, which is the latest
 * in which some package was different.
 */
export function againstLastRound(
  store: Store,
  rounds: string[],
  rows: BatchRow[],
): Pick<BatchReport, "rows" | "last_round"> {
  const now = checksIn(rows);
  const versions = new Map<string, { check: Checked; date: string }>();
  let last: BatchReport | undefined;
  let lastDiffers = false;
  for (const digest of rounds) {
    const round = roundIn(store, digest);
    if (!round) continue;
    const others = [...checksIn(round.rows)].filter(([id, { content }]) =>
      content !== (now.get(id)?.content ?? content)
    );
    for (const [id, check] of others) if (!versions.has(id)) versions.set(id, { check, date: round.created_at });
    if (lastDiffers || round.rows.some(({ status }) => status === "pending")) continue;
    lastDiffers = others.length > 0;
    if (lastDiffers || !last) last = round;
  }
  const before = checksIn(last?.rows ?? []);
  return {
    last_round: last?.created_at ?? versions.values().next().value?.date ?? null,
    rows: rows.map((row) => {
      const version = versions.get(row.id);
      const [earlier, check] = [version?.check ?? before.get(row.id), now.get(row.id)];
      if (!earlier || !check) return row;
      const since_last_round = changes(store, earlier, check);
      return { ...row, check: { ...check, since_last_round, ...version && { last_version: version.date } } };
    }),
  };
}

function checksIn(rows: readonly BatchRow[]): Map<string, Checked> {
  return new Map(rows.flatMap(({ id, status, check }) => status === "checked" ? [[id, check!]] : []));
}

/** An earlier check that was deleted or altered costs only the comparison with it. */
function changes(store: Store, earlier: Checked, later: Checked): Checked["since_last_round"] {
  try {
    const { report } = loadReviewed(store, later.run_id);
    const before = earlier.run_id === later.run_id ? report : loadReviewed(store, earlier.run_id).report;
    const { run_id: _earlier, ...comparison } = compareChecks(before, report);
    return comparison;
  } catch (error) {
    if (error instanceof NoSuchRun || error instanceof AlteredEvidence) return null;
    throw error;
  }
}
