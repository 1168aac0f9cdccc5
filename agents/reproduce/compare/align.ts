/** Finds which row of one table is which of another, whatever their order. */
import type { Row } from "./content.ts";
import { type ColumnKind, type Incidental, namesTiming, withoutIncidentals } from "./incidentals.ts";
import { isUnrounded, NUMBER, valueOf } from "./numbers.ts";

/** Rows are weighed against so many others, which bounds the work on a table that changed all over. */
const MAX_CANDIDATES = 200;
const MAX_WEIGHINGS = 2_000_000;

export interface Cell {
  /** The text with `#` for each number, and without incidentals or padding. */
  words: string;
  numbers: string[];
  incidentals: [Incidental, string][];
}

export function cellOf(text: string, column?: ColumnKind): Cell {
  // A spreadsheet may have saved a cell with commas between its thousands.
  const plain = /^-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/.test(text) ? text.replaceAll(",", "") : text.normalize();
  const { text: kept, found } = withoutIncidentals(plain, column);
  const numbers: string[] = [];
  const words = kept.replace(NUMBER, (number) => (numbers.push(number), "#"))
    // A printed table's rules grow with its widest cell, and NumPy pads inside brackets.
    .replace(/([-=_─])\1{2,}/g, "$1$1$1").replace(/\s+/g, " ").replace(/ (?=[|,\]])|(?<=[|[]) /g, "").trim();
  return { words, numbers, incidentals: found };
}

/** Reads the rows of tables that have the same columns, each row once. */
export class RowReader {
  #cells = new WeakMap<Row, Cell[]>();

  constructor(readonly columns: ColumnKind[]) {}

  cells(row: Row): Cell[] {
    let cells = this.#cells.get(row);
    if (cells) return cells;
    // A table of measures may name a timing in its row. So does JSON, in the last part of a key.
    const isTiming = row.cells.length > 1 && namesTiming(row.cells[0]!.replace(/^.*\.(?=\w{4})|\[\d+\]$/g, ""));
    cells = row.cells.map((text, column) => cellOf(text, isTiming && column > 0 ? "timings" : this.columns[column]));
    this.#cells.set(row, cells);
    return cells;
  }

  words(row: Row): string {
    return this.cells(row).map(({ words }) => words).join("\t");
  }

  /** Its words and numbers, cut short of float noise. */
  tokens(row: Row): string[] {
    const rounded = (number: string): string =>
      String(isUnrounded(number) ? Number(valueOf(number).toPrecision(9)) : valueOf(number));
    return this.cells(row).flatMap(({ words, numbers }) => [...words.split(" "), ...numbers.map(rounded)]);
  }
}

/** For each row of `a`, the index of its partner in `b`, or -1. */
export function align(a: Row[], b: Row[], reader: RowReader): number[] {
  const partners = a.map(() => -1);
  const isTaken = b.map(() => false);
  const pair = (i: number, j: number): void => void ([partners[i], isTaken[j]] = [j, true]);
  const groupsBy = (key: (row: Row) => string): [number[], number[]][] => {
    const others = Map.groupBy(b.keys().filter((j) => !isTaken[j]), (j) => key(b[j]!));
    if (others.size === 0) return [];
    const own = Map.groupBy(a.keys().filter((i) => partners[i] === -1), (i) => key(a[i]!));
    return [...own].flatMap(([name, rows]) => others.has(name) ? [[rows, others.get(name)!]] : []);
  };
  const pairInOrder = ([own, others]: [number[], number[]]): void => {
    const free = others.filter((j) => !isTaken[j]);
    own.filter((i) => partners[i] === -1).slice(0, free.length).forEach((i, at) => pair(i, free[at]!));
  };
  let weighings = 0;
  /** `enough` is the share of a row's tokens that its partner must have. */
  const pairAlike = ([own, others]: [number[], number[]], enough: number): void => {
    const tokens = others.map((j) => reader.tokens(b[j]!));
    const scored: [score: number, i: number, j: number][] = [];
    for (const [at, i] of own.entries()) {
      if (weighings > MAX_WEIGHINGS) break;
      const mine = reader.tokens(a[i]!);
      const from = Math.max(0, at - MAX_CANDIDATES / 2);
      const scores = tokens.slice(from, from + MAX_CANDIDATES).map((theirs, offset): typeof scored[0] => {
        weighings += 1 + mine.length / 10;
        // An early token, such as an id, says more than a late one, and nearness settles a tie.
        const same = mine.reduce((sum, token, k) => sum + (token === theirs[k] ? 1 + 1 / (k + 2) : 0), 0);
        return [same / mine.length - Math.abs(from + offset - at) * 1e-9, i, others[from + offset]!];
      });
      scored.push(...scores.filter(([score]) => score >= enough).sort(([x], [y]) => y - x).slice(0, 3));
    }
    for (const [, i, j] of scored.sort(([x], [y]) => y - x)) if (partners[i] === -1 && !isTaken[j]) pair(i, j);
  };

  const textOf = (row: Row): string => row.cells.join("\t");
  for (const [i, row] of a.entries()) if (b[i] && textOf(row) === textOf(b[i])) pair(i, i);
  groupsBy(textOf).forEach(pairInOrder);
  groupsBy((row) => reader.tokens(row).join("\t")).forEach(pairInOrder);
  for (const group of groupsBy((row) => reader.words(row))) {
    if (group[0].length > 1 || group[1].length > 1) pairAlike(group, 0);
    pairInOrder(group);
  }
  for (const group of groupsBy(() => "")) pairAlike(group, 0.5);
  return partners;
}
