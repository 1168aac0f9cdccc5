/** The files that a batch writes. */
import { mkdirSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readAddedColumns } from "../../agents/committee/added-columns.ts";
import { loadReviewed } from "../../agents/committee/decisions.ts";
import { BATCH, partsOfLabel, reportPathOf, REPORTS } from "../../agents/committee/identity.ts";
import { refreshed, roundIn } from "../../agents/committee/rounds.ts";
import type { Deletion } from "../../agents/evidence/delete.ts";
import type { BatchReport, BatchRow } from "../../core/model/batch.ts";
import { InputError, messageOf } from "../../core/system/errors.ts";
import type { CheckRun } from "../../core/model/report.ts";
import { infoOf, orUndefined } from "../../core/sandbox/paths.ts";
import type { Store } from "../../core/store/store.ts";
import { guardOutput, type Input, writeOutput } from "../../core/system/output-file.ts";
import { addedColumnsCsv, committeeCsv } from "../../reports/committee/csv.ts";
import { committeePage } from "../../reports/committee/page.tsx";
import { forExcel, jsonText } from "../../reports/escape.ts";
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
export function writeReport(folder: string, id: string, run: CheckRun | undefined): void {
  const [html, json] = reportPaths(folder, id);
  if (!run) return [html, json].forEach((path) => rmSync(path, { force: true }));
  writeOutput(html, htmlReport(run));
  writeOutput(json, jsonText(run.report));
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
  const folders = new Set<string>();
  for (const run of [...deleted, ...lost_decisions]) {
    const { output, id } = partsOfLabel(run.label) ?? {};
    if (output === undefined || id === undefined) continue;
    // An imported run may name any folder, so only files that name the run are touched.
    const namesRun = (path: string): boolean =>
      orUndefined(() => Deno.readTextFileSync(path).includes(run.id)) ?? false;
    const reportedRun = orUndefined(() => JSON.parse(Deno.readTextFileSync(reportPaths(output, id)[1])).run_id);
    if (reportedRun === run.id) {
      writeReport(output, id, store.has(run.digest) ? loadReviewed(store, run.digest) : undefined);
    }
    if (reportedRun === run.id || namesRun(join(output, TABLES.csv))) folders.add(output);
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
  for (const id of ids) writeReport(folder, id, undefined);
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

function reportPaths(folder: string, id: string): [html: string, json: string] {
  return [join(folder, reportPathOf(id, "html")), join(folder, reportPathOf(id, "json"))];
}
