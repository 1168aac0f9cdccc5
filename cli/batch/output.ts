/** The files that a batch writes. */
import { mkdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileNameOf } from "../../agents/committee/identity.ts";
import type { BatchReport, BatchRow } from "../../core/batch.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import type { CheckRun } from "../../core/report.ts";
import { committeeCsv } from "../../reports/committee/csv.ts";
import { committeePage } from "../../reports/committee/page.tsx";
import { forExcel, jsonText } from "../../reports/escape.ts";
import { htmlReport } from "../../reports/web/report.tsx";
import { assertWritable, writeFile } from "../output.ts";

const REPORTS = "reports";
export const TABLES = { html: "committee.html", csv: "committee.csv" };

export function prepareOutput(folder: string): void {
  try {
    // The reports quote unpublished work.
    mkdirSync(join(folder, REPORTS), { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new InputError(`Cannot make the folder ${folder}: ${messageOf(error)}. Choose another --output.`, {
      cause: error,
    });
  }
  for (const name of Object.values(TABLES)) assertWritable(join(folder, name));
}

/** Without a run, it removes the last round's report, which would pass for this one's. */
export function writeReport(folder: string, id: string, run: CheckRun | undefined): void {
  const [html, json] = ["html", "json"].map((ending) => join(folder, reportPath(id, ending))) as [string, string];
  if (!run) return [html, json, `${html}.part`, `${json}.part`].forEach((path) => rmSync(path, { force: true }));
  replace(html, htmlReport(run));
  replace(json, jsonText(run.report));
}

export function writeTables(folder: string, batch: BatchReport): void {
  const reportOf = ({ id }: BatchRow): string => reportPath(id, "html");
  replace(join(folder, TABLES.html), committeePage({ batch, reportOf }));
  replace(join(folder, TABLES.csv), forExcel(committeeCsv(batch, reportOf)));
}

/** Removes only what a batch wrote, and the folders if nothing else is in them. */
export function removeOutput(folder: string, ids: string[]): void {
  for (const id of ids) writeReport(folder, id, undefined);
  for (const name of Object.values(TABLES)) rmSync(join(folder, name), { force: true });
  try {
    for (const path of [join(folder, REPORTS), folder]) rmdirSync(path);
  } catch {
    // It holds the user's own files, or is gone.
  }
}

function reportPath(id: string, ending: string): string {
  return `${REPORTS}/${fileNameOf(id)}.${ending}`;
}

/** A killed batch leaves the old file or the new, and never half of one. */
function replace(path: string, content: string): void {
  writeFile(`${path}.part`, content);
  renameSync(`${path}.part`, path);
}
