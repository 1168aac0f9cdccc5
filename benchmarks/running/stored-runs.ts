import type { BenchRecord, BenchRun } from "../../core/model/bench/result.ts";
import { InputError } from "../../core/system/errors.ts";
import type { RunListing, Store } from "../../core/store/store.ts";

/** The `kind` of a benchmark run's bundle. */
export const BENCH = "bench";
const RECORD = "bench.json";

export function saveRun(store: Store, record: BenchRecord, entries: Record<string, unknown>): BenchRun {
  const listing = store.save({
    kind: BENCH,
    label: labelOf(record),
    summary: summarize(record),
    entries: { ...entries, [RECORD]: record },
  });
  store.benchTables().addMetrics(listing.digest, record.results);
  return { run_id: listing.id, created_at: listing.created_at, ...record };
}

/** `name` is `last`, or the start of a run's id. */
export function loadRun(store: Store, name: string): BenchRun {
  if (store.list({ kind: BENCH, limit: 1 }).length === 0) {
    throw new InputError(`"${name}" is no file, and the store holds no benchmark run. Start with \`deno task bench\`.`);
  }
  const { id, digest, kind, created_at } = store.find(name, BENCH);
  const record = kind === BENCH ? store.load(digest).json(RECORD) as BenchRecord | undefined : undefined;
  if (!record) throw new InputError(`Run ${id} is a ${kind}, not a benchmark. See \`deno task bench list\`.`);
  if (record.schema_version !== 1) throw new InputError(`Run ${id} is from a newer reprojury. Upgrade to read it.`);
  return { run_id: id, created_at, ...record };
}

/** The latest run before `run` of the same suite on the same subject. */
export function previousRun(store: Store, run: BenchRun): RunListing | undefined {
  return store.list({ kind: BENCH, label: labelOf(run) }).find(({ created_at }) => created_at < run.created_at);
}

function labelOf({ suite, subject }: BenchRecord): string {
  return `${suite}: ${subject}`;
}

function summarize({ results }: BenchRecord): string {
  const figure = results[0]?.figures[0];
  const parts = figure?.value == null ? [] : [`${figure.key} ${Number(figure.value.toPrecision(3))}`];
  return [...parts, ...results.some(({ partial }) => partial) ? ["partial"] : []].join(", ");
}
