import {
  type AddedColumns,
  type BatchReport,
  type BatchRow,
  checksumOf,
  TABLE_COLUMNS,
} from "../../core/model/batch.ts";
import type { Needs } from "../../core/model/needs.ts";
import { csvField, type CsvValue, terminalLines, terminalText } from "../escape.ts";
import { changeCell, decisionLine, disputesOf, fixesOf, fixLine, forPeople, messageLines } from "./cells.ts";

type Cells = Partial<Record<string, CsvValue>>;

/** `reportOf` gives the path of a row's report, from the table's folder. */
export function committeeCsv(batch: BatchReport, reportOf: (row: BatchRow) => string, added: AddedColumns): string {
  const need = (kind: keyof Needs) => ({ check }: BatchRow) => check?.needs[kind].map(({ text }) => text).join(" | ");
  // A count of 0 would say that the package is fine.
  const ifChecked = (cell: (row: BatchRow) => CsvValue) => (row: BatchRow) =>
    row.status === "checked" ? cell(row) : null;
  const columns: Record<typeof TABLE_COLUMNS[number], (row: BatchRow) => CsvValue> = {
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
    reviewed_verdicts: ifChecked(({ check }) => check!.reviewed),
    review_again: ({ check }) => check?.review_again.join(" "),
    waiver_requests: ({ check }) => check?.waiver_requests.map(({ name, reason }) => `${name}: ${reason}`).join(" | "),
    dry_run: ifChecked(({ check }) => check!.route?.brief),
    message_checksum: (row) => checksumOf(messageLines(row).map(terminalText).join("")),
    guessed_blockers: ({ check }) =>
      fixesOf(check, "blocker").filter(({ in_doubt }) => in_doubt).map(({ criterion }) => criterion).join(" "),
    reviewer_decisions: ({ check }) => check?.decisions?.map(decisionLine).join(" | "),
    reviewers_disagree_on: ({ check }) => disputesOf(check).join(" | "),
    reproduction_outcome: ({ check, run_error }) => check?.reproduction?.outcome ?? (run_error && "error"),
    reproduction_as_documented: ({ check }) => check?.reproduction?.as_documented,
    reproduction_summary: ({ check, run_error }) => run_error?.replaceAll("\n", " ") ?? check?.reproduction?.summary,
  };
  const unplaced = new Set(added.rows);
  const rows = forPeople(batch).rows.map((row) => {
    const chairs = added.rows.find(({ id }) => id === row.id);
    unplaced.delete(chairs!);
    return { ours: Object.fromEntries(TABLE_COLUMNS.map((name) => [name, columns[name](row)])), cells: chairs?.cells };
  });
  const unlisted = [...unplaced].map(({ id, title, cells }) => ({
    ours: { id, title, status: id && "unlisted" },
    cells,
  }));
  return tableOf(TABLE_COLUMNS, added, [...rows, ...unlisted]);
}

/** What is left of the table once the batch's own columns are purged. */
export function addedColumnsCsv(added: AddedColumns): string {
  const columns = added.columns.map(({ heading }) => ({ heading, after: "id" }));
  return tableOf(["id"], { ...added, columns }, added.rows.map(({ id, cells }) => ({ ours: { id }, cells })));
}

function tableOf(
  names: readonly string[],
  { columns }: AddedColumns,
  rows: { ours: Cells; cells?: string[] }[],
): string {
  const header = {
    ours: Object.fromEntries(names.map((name) => [name, name])),
    cells: columns.map(({ heading }) => heading),
  };
  return [header, ...rows].map(({ ours, cells = [] }) => {
    const chairs = (name?: string): string[] =>
      columns.flatMap(({ after }, at) => after === name ? [typedField(cells[at] ?? "")] : []);
    return [...chairs(), ...names.flatMap((name) => [csvField(ours[name]), ...chairs(name)])].join(",") + "\r\n";
  }).join("");
}

/** The chair's own `+1` or formula must come back as it was typed, so it gets no apostrophe. */
function typedField(text: string): string {
  return text && `"${terminalLines(text).replaceAll('"', '""')}"`;
}
