import { parse as parseCsv } from "csv-parse/sync";
import { spssFields } from "../../../core/sensitive/formats/spss.ts";
import { stataFields } from "../../../core/sensitive/formats/stata.ts";
import type { Entry, Tree } from "../tree.ts";

export interface Row {
  cells: readonly string[];
  line?: number;
}

/** A dataset with fields: a delimited file, a sheet, JSON records, or a statistics package's file. */
export interface Table {
  entry: Entry;
  /** Empty where the file has no header, or its format is not read. */
  fields: readonly string[];
  /** Labels embedded in the file, by position. */
  labels?: readonly string[];
  headerLine?: number;
  /** A sample from the start. */
  rows: readonly Row[];
  /** At least this many. */
  rowCount: number;
}

const SAMPLED_LINES = 120;
const SAMPLED_CHARACTERS = 40_000;
const DELIMITERS = [",", "\t", ";", "|"];

export function tablesIn(tree: Tree, entry: Entry): Table[] {
  const opaque: Table = { entry, fields: [], rows: [], rowCount: 0 };
  if (entry.ending === "dta" || entry.ending === "sav") {
    const fields = (entry.ending === "dta" ? stataFields : spssFields)(tree.head(entry));
    return [{ ...opaque, fields: fields.map(({ name }) => name), labels: fields.map(({ label }) => label) }];
  }
  const text = entry.file.form === "lfs-pointer" ? undefined : tree.text(entry);
  if (!text) {
    return /^(?:parquet|feather|rds|rda|rdata|xlsx?|sas7bdat|sqlite3?|db|dbf|mat|arrow|xpt)$/.test(entry.ending)
      ? [opaque]
      : [];
  }
  if (/json/.test(entry.ending)) return jsonRecords(entry, text.lines);
  const ranges = text.regions?.filter(({ kind }) => kind === "sheet") ?? [{ startLine: 1, endLine: text.lines.length }];
  return ranges.flatMap(({ startLine, endLine }) => delimited(entry, text.lines, startLine, endLine) ?? []);
}

function delimited(entry: Entry, lines: readonly string[], startLine: number, endLine: number): Table | undefined {
  const sample = lines.slice(startLine - 1, Math.min(endLine, startLine + SAMPLED_LINES)).join("\n").slice(
    0,
    SAMPLED_CHARACTERS,
  );
  const isDeclared = /^(?:csv|tsv|tab|xlsx|xlsm|ods)$/.test(entry.ending);
  const opening = sample.split("\n", 12).map((line) => line.replace(/"[^"]*"/g, ""));
  const delimiter = DELIMITERS.map((mark) => ({
    mark,
    lines: opening.filter((line) => line.includes(mark)).length,
    count: opening.join("").split(mark).length,
  }))
    .sort((a, b) =>
      b.lines - a.lines ||
      (a.mark === "," && b.mark === ";" ? 1 : b.mark === "," && a.mark === ";" ? -1 : b.count - a.count)
    )[0]!;
  const all = delimiter.lines > 1 || isDeclared
    ? parseRows(sample, delimiter.mark, startLine)
    : spaceSeparated(sample, startLine);
  const widths = Map.groupBy(all, ({ cells }) => cells.length);
  const [width = 0, ofWidth = []] = [...widths].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  if (all.length === 0 || (!isDeclared && (width < 2 || ofWidth.length < Math.max(3, all.length * 0.7)))) {
    return undefined;
  }
  // Title rows above the header fill few of their cells.
  const filled = ({ cells }: Row): number => cells.filter(Boolean).length;
  const widest = Math.max(...all.slice(0, 10).map(filled));
  const first = Math.max(0, all.findIndex((row) => filled(row) * 2 > widest && !/^#/.test(row.cells[0]!)));
  const header = all[first]!;
  const names = header.cells.filter(Boolean);
  const hasHeader =
    names.filter((cell) => /\p{L}/u.test(cell) && !/^[\d.e+-]+$/i.test(cell)).length * 2 >= names.length ||
    !/^[\d.e+-]*$/i.test(header.cells[0]!) && names.every((cell) => !cell.includes("."));
  const rows = all.slice(hasHeader ? first + 1 : first);
  const rowCount = rows.length + Math.max(0, endLine - (all.at(-1)!.line ?? endLine));
  return {
    entry,
    fields: hasHeader ? header.cells : [],
    headerLine: hasHeader ? header.line : undefined,
    rows,
    rowCount,
  };
}

function parseRows(sample: string, delimiter: string, startLine: number): Row[] {
  const rows: Row[] = [];
  const lines = sample.split("\n");
  const keep = (cells: string[], line: number): void => {
    if (cells.some((cell) => cell.trim() !== "")) {
      rows.push({ cells: cells.map((cell) => cell.trim()), line: startLine + line - 1 });
    }
  };
  // Where quotes only wrap plain cells, as R and pandas write them, splitting is right and ten times quicker.
  const split = lines.map((line) => line.split(delimiter).map((cell) => cell.replace(/^"([^"]*)"$/, "$1")));
  if (!split.some((cells) => cells.some((cell) => cell.includes('"')))) {
    split.forEach((cells, index) => keep(cells, index + 1));
  } else {
    let previous = 0;
    try {
      parseCsv(sample, {
        delimiter,
        relax_quotes: true,
        relax_column_count: true,
        on_record(cells: string[], { lines: end }): null {
          keep(cells, previous + 1);
          previous = end;
          return null;
        },
      });
    } catch {
      // The sample may end inside a quoted cell; the rows before it stand.
    }
  }
  return rows;
}

/** Columns of numbers in a text file, as simulations write them. */
function spaceSeparated(sample: string, startLine: number): Row[] {
  const rows = sample.split("\n").map((line, index) => ({ cells: line.trim().split(/\s+/), line: startLine + index }));
  const numeric = rows.filter(({ cells }) =>
    cells.filter((cell) => /^[-+]?[\d.]+(?:e[-+]?\d+)?$/i.test(cell)).length * 2 > cells.length
  );
  return numeric.length * 2 > rows.length ? rows.filter(({ cells }) => cells[0] !== "") : [];
}

/** Keys that repeat are the fields of records. Counting them works on a sample, which no JSON parser would accept. */
function jsonRecords(entry: Entry, lines: readonly string[]): Table[] {
  let sample = "";
  for (const line of lines) if ((sample += `${line.slice(0, SAMPLED_CHARACTERS)}\n`).length > SAMPLED_CHARACTERS) break;
  const values = new Map<string, string[]>();
  for (const [, key, value = ""] of sample.matchAll(/(?<!\\)"([^"\\\n]{1,60})"\s{0,4}:\s{0,4}(?:"([^"\n]{0,200}))?/g)) {
    values.set(key!, [...values.get(key!)?.slice(0, SAMPLED_LINES) ?? [], value]);
  }
  const columns = [...values].filter(([, found]) => found.length >= 3);
  if (columns.length < 2) return [];
  const rowCount = Math.max(...columns.map(([, found]) => found.length));
  const rows = Array.from(
    { length: rowCount },
    (_, index) => ({ cells: columns.map(([, found]) => found[index] ?? "") }),
  );
  return [{ entry, fields: columns.map(([key]) => key), rows, rowCount }];
}
