import type { BatchReport, BatchRow } from "../../core/batch.ts";
import type { Needs } from "../../core/needs.ts";
import { csvTable, type CsvValue } from "../escape.ts";
import { changeCell, fixesOf, fixLine, messageLines } from "./cells.ts";

/** `reportOf` gives the path of a row's report, from the table's folder. */
export function committeeCsv(batch: BatchReport, reportOf: (row: BatchRow) => string): string {
  const need = (kind: keyof Needs) => ({ check }: BatchRow) => check?.needs[kind].map(({ text }) => text).join(" | ");
  // A count of 0 would say that the package is fine.
  const ifChecked = (cell: (row: BatchRow) => CsvValue) => (row: BatchRow) =>
    row.status === "checked" ? cell(row) : null;
  const columns: Record<string, (row: BatchRow) => CsvValue> = {
    id: ({ id }) => id,
    title: ({ title }) => title,
    status: ({ status }) => status,
    blockers: ifChecked(({ check }) => fixesOf(check, "blocker").length),
    required_fixes: ifChecked(({ check }) => fixesOf(check, "required").length),
    required_passed: ifChecked(({ check }) => check!.required.passed),
    required_applicable: ifChecked(({ check }) => check!.required.applicable),
    to_confirm: ifChecked(({ check }) => check!.to_confirm),
    waived: ({ check }) => check?.waived.join(" "),
    study_type: ifChecked(({ check }) => check!.study_type),
    hardware: need("hardware"),
    run_time: need("run_time"),
    paid_software: need("paid_software"),
    restricted_data: need("restricted_data"),
    blocker_details: ({ check }) =>
      fixesOf(check, "blocker").map((fix) => `${fix.criterion}: ${fixLine(fix)}`).join(" | "),
    since_last_round: (row) => changeCell(row, batch),
    error: ({ error }) => error?.replaceAll("\n", " "),
    gaps: ({ check }) => check?.gaps.join(" | "),
    report: (row) => row.check && reportOf(row),
    run_id: ({ check }) => check?.run_id,
    message: messageLines,
  };
  return csvTable([
    Object.keys(columns),
    ...batch.rows.map((row) => Object.values(columns).map((column) => column(row))),
  ]);
}
