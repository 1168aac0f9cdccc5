/** Reads what a chair has added to the committee's table, however a spreadsheet has since saved it. */
import { type AddedColumns, checksumOf, TABLE_COLUMNS } from "../../core/model/batch.ts";
import { InputError } from "../../core/system/errors.ts";
import { decodeText, splitLines } from "../../core/package/decode.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { DELIMITERS, parseRecords, readBytes } from "../../core/system/table-text.ts";
import { reportPathOf } from "./identity.ts";

/** Headings that no other table is likely to have. */
const TELLING = ["run_id", "required_fixes", "blockers", "to_confirm"];
const EDITED_MESSAGE = "edited_message";

/** `ids` are the submissions'. Throws `InputError` for a file that no batch wrote, as it would be lost. */
export function readAddedColumns(path: string, ids: readonly string[]): AddedColumns {
  const lines = infoOf(path)?.isFile ? splitLines(decodeText(readBytes(path))) : [];
  if (lines.every((line) => line.trim() === "")) return { columns: [], rows: [] };
  const header = headerIn(lines);
  if (!header) {
    throw new InputError(
      `${path} is not a batch's table, as its first line lacks the batch's headings, and would be lost. ` +
        "Put them back, move the file, or choose another --output.",
    );
  }
  const [headings = [], ...body] = parseRecords(path, lines.slice(header.line).join("\n"), header.delimiter)
    .map(({ record }) => record);
  keepEditedMessages(headings, body);
  const isOurs = (at: number): boolean => isOurHeading(headings[at]) && headings.indexOf(headings[at]!) === at;
  const width = body.reduce((most, { length }) => Math.max(most, length), headings.length);
  const added = [...Array(width).keys()].filter((at) => !isOurs(at) && (headings[at] || body.some((row) => row[at])));
  const byReport = new Map(ids.map((id) => [reportPathOf(id, "html"), id]));
  const rows = body.map((row) => {
    const cell = (heading: string): string => row[headings.indexOf(heading)] ?? "";
    const id = byReport.get(cell("report")) ?? idAmong(ids, cell("id"));
    return { id, title: cell("title"), cells: added.map((at) => row[at] ?? "") };
  });
  return {
    columns: added.map((at) => ({
      heading: headings[at] ?? "",
      after: headings.findLast((_, other) => other < at && isOurs(other)),
    })),
    rows: rows.filter(({ cells }) => cells.some(Boolean)),
  };
}

/** The batch writes its messages anew, so those that the chair has edited move to a column of the chair's. */
function keepEditedMessages(headings: string[], body: string[][]): void {
  const [message, checksum] = [headings.indexOf("message"), headings.indexOf("message_checksum")];
  const edited = body.filter((row) => row[message] && row[checksum] && checksumOf(row[message]) !== row[checksum]);
  if (edited.length === 0) return;
  if (!headings.includes(EDITED_MESSAGE)) {
    for (const row of [headings, ...body]) row.splice(message + 1, 0, row === headings ? EDITED_MESSAGE : "");
  }
  const kept = headings.indexOf(EDITED_MESSAGE);
  for (const row of edited) row[kept] = [row[message], row[kept]].filter(Boolean).join("\n\nEarlier:\n");
}

function isOurHeading(heading: string | undefined): boolean {
  return TABLE_COLUMNS.some((name) => name === heading);
}

/** A purge leaves `id` alone of ours. */
function headerIn(lines: readonly string[]): { line: number; delimiter: string } | undefined {
  const line = /^"?sep=/i.test(lines[0]!) ? 1 : 0;
  const delimiter = DELIMITERS.find((delimiter) => {
    const ours = (lines[line] ?? "").replaceAll('"', "").split(delimiter).filter(isOurHeading);
    return ours.includes("id") && (ours.length === 1 || ours.some((name) => TELLING.includes(name)));
  });
  return delimiter === undefined ? undefined : { line, delimiter };
}

/** A spreadsheet drops the zeros of `007`, and we write an apostrophe before what it would take for a formula. */
function idAmong(ids: readonly string[], cell: string): string {
  if (cell === "" || ids.includes(cell)) return cell;
  const alike = ids.filter((id) => `'${id}` === cell || Number(id) === Number(cell.replace(",", ".")));
  return alike.length === 1 ? alike[0]! : cell;
}
