/** Tells a table from a plain list, and finds its header. */

import { stripVTControlCharacters } from "node:util";
import { InputError, messageOf } from "../../../core/system/errors.ts";
import { decodeText, looksLikeText, looksLikeTextWithNuls, splitLines } from "../../../core/package/decode.ts";
import { signatureOf } from "../../../core/package/form.ts";
import { MIB } from "../../../core/package/limits.ts";
import { extensionOf } from "../../../core/package/names.ts";
import { infoOf } from "../../../core/sandbox/paths.ts";
import { DELIMITERS, parseRecords, readBytes } from "../../../core/system/table-text.ts";
import type { ListOptions } from "../submission.ts";
import { holdsAddress, looksLikePath } from "./cells.ts";
import { columnRoleOf, plainHeading } from "./headings.ts";
import { hotcrpRecords } from "./hotcrp.ts";

export interface Row {
  /** From 1, as a spreadsheet counts. */
  number: number;
  /** Trimmed. */
  cells: string[];
}

export interface Sheet {
  /** Empty where the table has no header. */
  headings: string[];
  /** Those below the header that hold anything. */
  rows: Row[];
  /** How many kinds of heading are known. */
  known: number;
  /** The share of rows that are as wide as the header. With the wrong delimiter it is low. */
  fit: number;
}

const MAX_LIST_BYTES = 64 * MIB;
const ROWS_ABOVE_HEADER = 30;
const SAVE_AS_CSV = "Save the sheet that lists the submissions as CSV.";

export async function readListFile(
  path: string,
  options: ListOptions,
): Promise<{ sheet: Sheet; lines?: undefined } | { lines: string[]; sheet?: undefined }> {
  const notAList = new InputError(
    `${path} is neither a list nor a table. Unpack an archive of submissions and give its folder, or use check for one package.`,
  );
  if (infoOf(path)!.size > MAX_LIST_BYTES) throw notAList;
  const bytes = readBytes(path);
  const [extension, signature] = [extensionOf(path), signatureOf(bytes)];
  const named = [options.idColumn, options.sourceColumn].flatMap((name) => name ? [plainHeading(name)] : []);
  if (signature === "ole") {
    throw new InputError(`${path} is in an old Office format, or has a password. ${SAVE_AS_CSV}`);
  }
  if (signature === "zip" && /^(?:xls[xm]|ods)$/.test(extension)) {
    return { sheet: best((await workbookSheets(path, bytes)).map((records) => sheetOf(records, named))) };
  }
  if (signature || !(looksLikeText(bytes) || looksLikeTextWithNuls(bytes))) throw notAList;
  const lines = splitLines(decodeText(bytes).replaceAll("\0", ""));
  const start = lines.slice(0, 3).join("");
  if (/^\s*(?:\[\s*[{\]]|\{)/.test(start)) {
    const [headings = [], ...records] = hotcrpRecords(path, lines.join("\n"));
    const rows = records.map((record, at) => ({ number: at + 1, cells: record.map(cleaned) }));
    return { sheet: { headings, rows, known: 0, fit: 1 } };
  }
  if (/^\s*<(?:!doctype|html|\?xml)/i.test(start)) {
    throw new InputError(`${path} holds a web page. Download the list of submissions as CSV.`);
  }
  const isNamedAsTable = /^(?:csv|tsv|tab|xls)$/.test(extension);
  const { sheets, failure } = delimitedSheets(path, lines, named);
  const sheet = best(sheets);
  // Read with the wrong delimiter, a broken table would seem to have one column.
  if (failure && isNamedAsTable && sheet.known < 2) throw failure;
  return isNamedAsTable || isTabular(sheet) ? { sheet } : { lines };
}

/** In a plain list, "# id, address" is a comment, and a comma may stand in a path or a remark. */
function isTabular({ known, fit, rows }: Sheet): boolean {
  if (known > 1) return fit > 0.5;
  return fit === 1 && rows.every(({ cells: [id, ...rest] }) => /^[\w-]+$/.test(id!) && rest.some(holdsAddress));
}

function best(sheets: readonly Sheet[]): Sheet {
  return sheets.toSorted((a, b) => b.known + b.fit - a.known - a.fit)[0] ?? sheetOf([], []);
}

function delimitedSheets(path: string, lines: string[], named: string[]): { sheets: Sheet[]; failure?: unknown } {
  const stated = /^"?sep=(.)/i.exec(lines[0] ?? "")?.[1];
  const text = lines.slice(stated ? 1 : 0).join("\n");
  const sheets: Sheet[] = [];
  let failure: unknown;
  for (const delimiter of stated ? [stated] : DELIMITERS) {
    try {
      sheets.push(sheetOf(parseRecords(path, text, delimiter).map(({ record }) => record), named));
    } catch (error) {
      failure ??= error;
    }
  }
  return { sheets, failure };
}

async function workbookSheets(path: string, bytes: Uint8Array): Promise<string[][][]> {
  const reading = extensionOf(path) === "ods"
    ? (await import("../../../core/package/documents/ods.ts")).odsText(bytes)
    : (await import("../../../core/package/documents/xlsx.ts")).xlsxText(bytes, false);
  const { lines, regions = [], complete } = await reading.catch((error) => {
    throw new InputError(`${path} cannot be read: ${messageOf(error)}. ${SAVE_AS_CSV}`, { cause: error });
  });
  if (!complete) throw new InputError(`${path} is too large a workbook to be read whole. ${SAVE_AS_CSV}`);
  return regions.map(({ startLine, endLine }) =>
    parseRecords(path, lines.slice(startLine - 1, endLine).join("\n"), ",").map(({ record }) => record)
  );
}

/** The header is the row above the data that has most known headings. `named` are those that the user gave. */
function sheetOf(records: readonly string[][], named: readonly string[]): Sheet {
  const rows = records.map((record, index) => ({ number: index + 1, cells: record.map(cleaned) }))
    .filter(({ cells }) => cells.some((cell) => cell !== ""));
  const top = rows.slice(0, ROWS_ABOVE_HEADER);
  const isData = ({ cells }: Row): boolean => cells.some((cell) => holdsAddress(cell) || isNamedFile(cell));
  const firstData = top.findIndex((row) => isData(row) && filled(row) > 1);
  const candidates = top.filter((row) => !isData(row) && !row.cells.some((cell) => /^\d+$/.test(cell)))
    .map((row) => ({ row, known: knownIn(row, named) }))
    // A title above the header may link to the conference.
    .filter(({ row, known }) => known > 1 || firstData < 0 || row.number < top[firstData]!.number)
    .sort((a, b) => b.known - a.known || filled(b.row) - filled(a.row));
  const widest = Math.max(0, ...top.map(filled));
  const header = candidates.find(({ row, known }) =>
    known > 1 || (2 * filled(row) > widest && (known > 0 || (filled(row) > 1 && firstData > 0)))
  );
  const body = rows.filter(({ number }) => number > (header?.row.number ?? 0));
  const width = (header?.row ?? body[0])?.cells.length ?? 0;
  const fitting = width > 1 ? body.filter(({ cells }) => cells.length === width).length : 0;
  return {
    headings: header?.row.cells ?? [],
    rows: body,
    known: header?.known ?? 0,
    fit: fitting / Math.max(body.length, 1),
  };
}

/** "Code/data" may be a heading, and `code.zip` may not. */
function isNamedFile(cell: string): boolean {
  return looksLikePath(cell) && /\.\w+$|^[./~]/.test(cell);
}

function filled({ cells }: Row): number {
  return cells.filter((cell) => cell !== "").length;
}

function knownIn({ cells }: Row, named: readonly string[]): number {
  const roles = new Set(cells.map(columnRoleOf).filter((role) => role !== undefined));
  return roles.size + 2 * named.filter((name) => cells.some((cell) => plainHeading(cell) === name)).length;
}

/** Text pasted from the web or a terminal brings invisible characters, and `="012"` is how Excel is made to keep a zero. */
function cleaned(cell: string): string {
  return stripVTControlCharacters(cell).replace(/[\u00ad\u200b\u2060\ufeff\p{Bidi_Control}]|(?!\s)\p{Cc}/gu, "").trim()
    .replace(/^="(.*)"$/, "$1");
}
