/** The columns of tables that are text. Rows are parsed only while a column's name suggests an identifier. */
import { parse } from "csv-parse/sync";
import { Columns } from "../columns.ts";
import type { FileSearch } from "../file-search.ts";

/** Title rows may stand above the header, and a survey tool's questions below it. */
const OPENING_ROWS = 6;
const OPENING_LENGTH = 65_536;
const DELIMITERS = [",", "\t", ";", "|"];
const JSON_FIELD = /"(?<!\\")([^"\\\n]{1,60})" ?: ?(?:"([^"\n]{0,300})")?/g;
/** Many files of a package share a header. */
const harmlessHeaders = new Set<string>();

/** Takes the rows of a sheet. `firstLine` is where they start in the file's readable text. */
export function tableOf(rows: readonly string[][], search: FileSearch, firstLine?: number): Columns | undefined {
  const header = headerIn(rows.slice(0, OPENING_ROWS).map((row) => row.filter(Boolean).length));
  if (!rows[header]) return undefined;
  const columns = search.table(Array.from(rows[header], (field) => field ?? ""), [], firstLine && firstLine + header);
  addRows(columns, rows.slice(header + 1));
  return columns;
}

/** Title rows fill few of their cells. */
function headerIn(filledCells: number[]): number {
  return filledCells.findIndex((count) => count * 2 > Math.max(...filledCells));
}

function addRows(columns: Columns, rows: readonly string[][]): void {
  for (const row of rows) row.forEach((cell, column) => columns.add(column, cell));
}

export class DelimitedRows {
  #pending = "";
  #delimiter?: string;
  #columns?: Columns;
  #isDone = false;

  constructor(readonly search: FileSearch, readonly firstLine?: number) {}

  write(piece: string): void {
    for (let at = 0; at < piece.length && !this.#isDone; at += OPENING_LENGTH) {
      this.#pending += piece.slice(at, at + OPENING_LENGTH);
      if (this.#pending.length < OPENING_LENGTH) continue;
      const cut = this.#pending.lastIndexOf("\n") + 1 || this.#pending.length;
      this.#take(this.#pending.slice(0, cut));
      this.#pending = this.#pending.slice(cut);
    }
  }

  end(): void {
    if (!this.#isDone && this.#pending !== "") this.#take(this.#pending);
  }

  #take(text: string): void {
    this.#delimiter ??= delimiterOfTelling(text);
    if (this.#delimiter) {
      const options = { relax_quotes: true, relax_column_count: true, skip_records_with_error: true };
      const rows: string[][] = parse(text, { ...options, delimiter: this.#delimiter });
      if (this.#columns) addRows(this.#columns, rows);
      else this.#columns = tableOf(rows, this.search, this.firstLine);
    }
    this.#isDone = !this.#columns?.wantsMore;
  }
}

/** The delimiter of a table whose header names a possible identifier. */
function delimiterOfTelling(text: string): string | undefined {
  const lines = text.split(text.includes("\n") ? "\n" : "\r", OPENING_ROWS);
  if (harmlessHeaders.has(lines[0]!)) return undefined;
  const linesWith = (mark: string): number => lines.filter((line) => line.includes(mark)).length;
  const delimiter = DELIMITERS.reduce((best, mark) => linesWith(mark) > linesWith(best) ? mark : best);
  const rows = lines.map((line) => line.split(delimiter).filter(Boolean));
  const header = headerIn(rows.map(({ length }) => length));
  if (new Columns(rows[header] ?? []).wantsMore) return delimiter;
  if (header === 0 && harmlessHeaders.size < 1000 && lines[0]!.length < 2000) {
    harmlessHeaders.add([...lines[0]!].join(""));
  }
  return undefined;
}

/** Takes the keys near the start of JSON for its fields. It needs no parser, which would hold the whole file. */
export class JsonRecords {
  #numbers?: Map<string, number>;
  #columns?: Columns;

  constructor(readonly search: FileSearch) {}

  write(piece: string): void {
    if (!this.#numbers) {
      const keys = new Set(piece.slice(0, OPENING_LENGTH).matchAll(JSON_FIELD).map(([, key]) => key!));
      this.#numbers = new Map([...keys].map((key, column) => [key, column]));
      this.#columns = this.search.table([...keys]);
    }
    if (!this.#columns!.wantsMore) return;
    for (const [, key, value] of piece.matchAll(JSON_FIELD)) {
      if (value) this.#columns!.add(this.#numbers.get(key!) ?? -1, value);
    }
  }

  end(): void {}
}
