/** The files that a batch writes. */
import { mkdirSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readAddedColumns } from "../../agents/committee/added-columns.ts";
import { loadReviewed } from "../../agents/committee/decisions.ts";
import { BATCH, partsOfLabel, reportPathOf, REPORTS } from "../../agents/committee/identity.ts";
import { refreshed, roundIn } from "../../agents/committee/rounds.ts";
import type { Deletion } from "../../agents/evidence/delete.ts";
import { readReproduction } from "../../agents/reproduce/record.ts";
import type { BatchReport, BatchRow } from "../../core/model/batch.ts";
import { InputError, messageOf } from "../../core/system/errors.ts";
import type { CheckReport, CheckRun } from "../../core/model/report.ts";
import { infoOf, orUndefined } from "../../core/sandbox/paths.ts";
import type { RunListing, Store } from "../../core/store/store.ts";
import { guardOutput, type Input, writeOutput } from "../../core/system/output-file.ts";
import { addedColumnsCsv, committeeCsv } from "../../reports/committee/csv.ts";
import { committeePage } from "../../reports/committee/page.tsx";
import { forExcel, jsonText } from "../../reports/escape.ts";
import { reproductionPage } from "../../reports/reproduction/page.tsx";
import { htmlReport } from "../../reports/web/report.tsx";

export const TABLES = { html: "committee.html", csv: "committee.csv" };

/** Throws `InputError` if the batch would replace one of `reads`, or a table that it did not write. */
export function prepareOutput(folder: string, ids: string[], reads: Input[]): void {
  try {
    // The reports quote unpublished work.
    mkdirSync(join(folder, REPORTS), { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new InputError(`Cannot make the folder ${folder}: ${messageOf(error)}. Choose another --output.`, {
      cause: error,
    });
  }
  for (const name of Object.values(TABLES)) guardOutput(join(folder, name), { reads });
  for (const path of ids.flatMap((id) => reportPaths(folder, id))) guardOutput(path, { reads, kind: "report" });
  readAddedColumns(join(folder, TABLES.csv), ids);
}

/** Without a run, it removes the last round's report, which would pass for this one's. */
export function writeReport(folder: string, id: string, run: CheckRun | undefined, store: Store): void {
  if (!run) return removeReport(folder, id);
  const [html, json, rerun] = reportPaths(folder, id);
  writeOutput(html, htmlReport(run));
  writeOutput(json, jsonText(run.report));
  const bundle = run.report.reproduction && store.load(run.report.reproduction.run_id);
  if (bundle) writeOutput(rerun, reproductionPage({ report: readReproduction(bundle), bundle }));
  else rmSync(rerun, { force: true });
}

function removeReport(folder: string, id: string): void {
  for (const path of reportPaths(folder, id)) rmSync(path, { force: true });
}

/**
 * The chair's columns are read only now, as the chair may have gone on writing while the batch ran. A folder's first
 * table takes those of the round in `earlier`.
 */
export function writeTables(folder: string, batch: BatchReport, earlier?: string): void {
  const reportOf = ({ id }: BatchRow): string => reportPathOf(id, "html");
  const reproductionOf = ({ id }: BatchRow): string => reportPathOf(id, "run.html");
  const csv = join(folder, TABLES.csv);
  writeOutput(join(folder, TABLES.html), committeePage({ batch, reportOf, reproductionOf }));
  const added = (path: string) => readAddedColumns(path, batch.rows.map(({ id }) => id));
  const inherited = earlier && !infoOf(csv) && orUndefined(() => added(join(earlier, TABLES.csv)));
  writeOutput(csv, forExcel(committeeCsv(batch, reportOf, inherited || added(csv))));
}

/** Takes what was deleted out of the batches' files too, and gives the folders that were changed. */
export function updateOutputs(store: Store, { deleted, lost_decisions }: Deletion): string[] {
  return refreshOutputs(store, [...deleted, ...lost_decisions]);
}

/** Writes again each report and table that shows one of these runs. */
export function refreshOutputs(store: Store, runs: readonly Pick<RunListing, "id" | "label">[]): string[] {
  const folders = new Set<string>();
  for (const run of runs) {
    const { output, id } = partsOfLabel(run.label) ?? {};
    if (output === undefined || id === undefined) continue;
    // An imported run may name any folder, so only files that name the run are touched.
    const namesRun = (path: string): boolean =>
      orUndefined(() => Deno.readTextFileSync(path).includes(run.id)) ?? false;
    const report = orUndefined(() => JSON.parse(Deno.readTextFileSync(reportPaths(output, id)[1])) as CheckReport);
    const isShown = report?.run_id === run.id || report?.reproduction?.run_id === run.id;
    const { digest } = report?.bundle ?? { digest: "" };
    if (isShown) writeReport(output, id, store.has(digest) ? loadReviewed(store, digest) : undefined, store);
    if (isShown || namesRun(join(output, TABLES.csv))) folders.add(output);
  }
  return [...folders].filter((folder) => {
    const [latest] = store.list({ kind: BATCH, label: folder, limit: 1 });
    const round = latest && roundIn(store, latest.digest);
    if (round) writeTables(folder, refreshed(store, round));
    return round;
  });
}

/** Removes only what a batch wrote, and the folders if nothing else is in them. True if the chair's columns are left. */
export function removeOutput(folder: string, ids: string[]): boolean {
  for (const id of ids) removeReport(folder, id);
  rmSync(join(folder, TABLES.html), { force: true });
  const csv = join(folder, TABLES.csv);
  const added = readAddedColumns(csv, ids);
  if (added.rows.length > 0) writeOutput(csv, forExcel(addedColumnsCsv(added)));
  else rmSync(csv, { force: true });
  try {
    for (const path of [join(folder, REPORTS), folder]) rmdirSync(path);
  } catch {
    // It holds the user's own files, or is gone.
  }
  return added.rows.length > 0;
}

function reportPaths(folder: string, id: string): [html: string, json: string, reproduction: string] {
  const path = (ending: Parameters<typeof reportPathOf>[1]): string => join(folder, reportPathOf(id, ending));
  return [path("html"), path("json"), path("run.html")];
}
