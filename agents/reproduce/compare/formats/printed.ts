/** Tables that are printed for a reader, among text: in Markdown and LaTeX here, and in HTML. */
import type { Content, Row, Section } from "../content.ts";

const MAX_HEADER_ROWS = 4;
export const MAX_SPAN = 50;

/** Gathers a document's lines into one section, and each of its tables into another. */
export class Printed {
  #text: Section;
  #tables: Section[] = [];
  #rows: Row[] = [];
  #headerRows = 0;

  constructor(readonly name = "") {
    this.#text = { name, rows: [] };
  }

  addLine(text: string, line?: number): void {
    if (text.trim() !== "") this.#text.rows.push({ cells: [text], line });
  }

  /** `isHeader` where the markup says so. Else the first rows that hold no value are the header. */
  addRow(cells: string[], line?: number, isHeader?: boolean): void {
    const trimmed = cells.map((cell) => cell.replace(/\s+/g, " ").trim());
    if (trimmed.every((cell) => cell === "")) return;
    // Regression tables number their columns (1), (2).
    const hasValue = trimmed.slice(1).some((cell) =>
      /^[^\p{L}\d]{0,3}\d[^\p{L}]{0,60}$/u.test(cell) && !/^\(\d\d?\)$|^(?:19|20)\d\d$/.test(cell)
    );
    if (this.#rows.length === this.#headerRows && (isHeader ?? (!hasValue && trimmed.length > 1))) this.#headerRows++;
    this.#rows.push({ cells: trimmed, line });
  }

  endTable(): void {
    if (this.#rows.length === 0) return;
    const isAllWords = this.#headerRows === this.#rows.length || this.#headerRows > MAX_HEADER_ROWS;
    const heads = this.#rows.splice(0, isAllWords ? 1 : this.#headerRows);
    const width = Math.max(0, ...heads.map(({ cells }) => cells.length));
    const header = Array.from(
      { length: width },
      (_, at) => heads.map(({ cells }) => cells[at]).filter(Boolean).join(" "),
    );
    const name = [this.name, `table ${this.#tables.length + 1}`].filter(Boolean).join(", ");
    this.#tables.push({ name, header, title: this.#text.rows.at(-1)?.cells[0], rows: this.#rows });
    [this.#rows, this.#headerRows] = [[], 0];
  }

  finish(): Section[] {
    this.endTable();
    return [this.#text, ...this.#tables];
  }
}

/** The cells of `| a | b |`. Undefined for any other line, and empty for the rule below a header. */
export function pipeCells(line: string): string[] | undefined {
  const row = line.trim();
  if (/^[|+:][-|+:= ]{3,2000}$/.test(row) && /--|==/.test(row)) return [];
  if (!row.startsWith("|") || !row.endsWith("|") || row.length < 3) return undefined;
  return row.slice(1, -1).split(/(?<!\\)\|/).map((cell) => cell.replace(/^\s?\s?(\*\*|`)(.{1,200})\1\s?\s?$/, "$2"));
}

/** Text, in which tables may be drawn with `|`. */
export function textSections(text: string, name = ""): Section[] {
  const printed = new Printed(name);
  // deno-lint-ignore no-control-regex
  const plain = text.replace(/\x1b\[[\d;?]{0,30}[A-Za-z]/g, "");
  for (const [index, written] of plain.split(plain.includes("\n") ? "\n" : "\r").entries()) {
    // A progress bar draws its line again and again.
    const line = written.trimEnd().split("\r").at(-1)!;
    const cells = pipeCells(line);
    if (cells) printed.addRow(cells, index + 1);
    else {
      printed.endTable();
      printed.addLine(line, index + 1);
    }
  }
  return printed.finish();
}

const TABULAR = /\\(begin|end)\{(?:tabular[x*y]?|longtable|tblr|talltblr)\}/;
const RULE =
  /\\(?:hline|(?:top|mid|bottom)rule|addlinespace|end(?:first)?head|end(?:last)?foot)(?:\[[^\]]{0,20}\])?|\\(?:cmidrule|cline|noalign)(?:\([a-z]{0,2}\))?\{[^{}]{0,40}\}|^\s{0,20}\[[-.\d]{1,6}[a-z]{2}\]/g;

export function latexContent(text: string): Content {
  const printed = new Printed();
  let [isInTable, pending] = [false, ""];
  const addRow = (row: string, line: number): void =>
    printed.addRow(row.replace(RULE, "").split(/(?<!\\)&/).flatMap(latexCells), line);
  for (const [index, written] of text.split(/\r\n|[\r\n]/).entries()) {
    let line = written.split(/(?<!\\)%/, 1)[0]!;
    const edge = TABULAR.exec(line);
    if (edge?.[1] === "begin") {
      // The columns' layout follows, in braces.
      line = afterGroups(line.slice(edge.index + edge[0].length));
      isInTable = true;
    }
    // A file of rows alone is meant for \input inside a table.
    if (!isInTable && !(/(?<!\\)&/.test(line) && line.includes("\\\\"))) {
      printed.addLine(line.replace(RULE, ""), index + 1);
      continue;
    }
    const end = TABULAR.exec(line);
    const rows = line.slice(0, end?.index).split(/\\\\|\\tabularnewline/);
    rows[0] = `${pending} ${rows[0]}`;
    pending = end ? "" : rows.pop()!;
    for (const row of rows) addRow(row, index + 1);
    if (!end) continue;
    printed.endTable();
    printed.addLine(line.slice(end.index + end[0].length), index + 1);
    isInTable = false;
  }
  printed.addLine(pending);
  return { sections: printed.finish(), figures: [] };
}

function afterGroups(text: string): string {
  let [at, depth] = [0, 0];
  for (; at < text.length && (depth > 0 || "{[ ".includes(text[at]!)); at++) {
    depth += "{[".includes(text[at]!) ? 1 : "}]".includes(text[at]!) ? -1 : 0;
  }
  return text.slice(at);
}

/** What a cell prints. A name over several columns is given to each. */
function latexCells(cell: string): string[] {
  const [spanning, span = "1"] = /\\multicolumn\{(\d{1,3})\}/.exec(cell) ?? [];
  const content = spanning ? cell.replace(/\\multicolumn\{\d+\}\{(?:[^{}]|\{[^{}]{0,40}\}){0,60}\}/, "") : cell;
  const text = content.replace(
    /\\(?:multirow\{[^{}]{0,9}\}|(?:cell|text|row)?color|[hv]space|phantom|label)\{[^{}]{0,40}\}/g,
    "",
  )
    .replace(/\\pm\b/g, "±").replace(/\\times\b/g, "×")
    .replace(
      /\\(?:text[a-z]{2}|math[a-z]{2}|emph|bf|it|bfseries|underline|num|sym|mbox|makecell|quad)\b|\\[,;!]|(?<!\\)[{}$^]/g,
      "",
    )
    .replace(/\\(?=[%&_#$ ])|~/g, (mark) => mark === "~" ? " " : "");
  return Array.from(
    { length: Math.min(Number(span), MAX_SPAN) },
    (_, at) => at === 0 || /\p{L}/u.test(text) ? text : "",
  );
}
