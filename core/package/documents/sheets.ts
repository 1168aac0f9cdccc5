import { SAMPLE_BYTES } from "../limits.ts";
import type { FileText, Region } from "../types.ts";

export const MAX_SHEETS = 30;
/** Later sheets get a shorter sample. */
export const FULL_SHEETS = 4;
export const MAX_COLUMNS = 2000;
const ROWS_PER_SHEET = 1000;

/** Writes a workbook's sheets as CSV, one line for each row that holds anything. */
export class Sheets {
  complete = true;
  hasFormulas = false;
  #lines: string[] = [];
  #regions: Region[] = [];
  #rows: string[][] = [];
  #characters = 0;
  /** The sheet takes no more rows. */
  #isFull = false;

  addRow(cells: (string | undefined)[]): void {
    if (this.#isFull) return;
    const length = cells.findLastIndex((cell) => cell) + 1;
    if (length === 0) return;
    this.#characters += cells.reduce((sum, cell) => sum + (cell?.length ?? 0), length);
    const room = this.#regions.length < FULL_SHEETS ? SAMPLE_BYTES : SAMPLE_BYTES / 8;
    this.#isFull = this.#rows.length >= ROWS_PER_SHEET || this.#characters > room || this.#regions.length >= MAX_SHEETS;
    if (this.#isFull) this.complete = false;
    else this.#rows.push(Array.from({ length }, (_, column) => csvField(cells[column] ?? "")));
  }

  endSheet(name: string): void {
    const width = Math.max(0, ...this.#rows.map((row) => row.length));
    if (width > 0) {
      const startLine = this.#lines.length + 1;
      for (const row of this.#rows) this.#lines.push(row.join(",") + ",".repeat(width - row.length));
      this.#regions.push({ kind: "sheet", name, startLine, endLine: this.#lines.length });
    }
    this.#rows = [];
    this.#characters = 0;
    this.#isFull = false;
  }

  finish(): FileText {
    return { lines: this.#lines, complete: this.complete, regions: this.#regions, hasFormulas: this.hasFormulas };
  }
}

function csvField(cell: string): string {
  const field = cell.replace(/[\r\n]+/g, " ");
  return /[",]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;
}
