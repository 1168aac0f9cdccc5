/** The one form that every kind of output is read into. */

export interface Row {
  /** A line of text is one cell. */
  cells: string[];
  /** In the file, from 1, if it has lines. */
  line?: number;
}

/** A table, a sheet, a notebook cell's output, or a file's lines. */
export interface Section {
  /** Pairs it with the same section of another file. Empty for a file's only one. */
  name: string;
  /** The columns' names. Text has none. */
  header?: string[];
  /** Words that say what it holds, such as a caption. */
  title?: string;
  rows: Row[];
  /** Each row stands alone, as in a CSV file. In text and printed tables, a row may belong to a heading above it. */
  isRecords?: boolean;
  /** It holds warnings and progress more often than results, as standard error does. */
  isAside?: boolean;
}

export interface Pixels {
  width: number;
  height: number;
  /** Red, green, blue and alpha, row by row. */
  data: Uint8Array;
}

export interface Figure {
  name: string;
  /** Equal for two figures that look the same. */
  digest(): Promise<string>;
  /** Its text, in the order of drawing. */
  labels: string[];
  /** Pixels, or an SVG. Made again on demand, as a notebook's figures would not fit in memory together. */
  picture(): Promise<Pixels | string>;
}

export interface Content {
  sections: Section[];
  figures: Figure[];
  /** A digest of what it holds besides, which can be told only to be equal or not. */
  unread?: string;
}

/** The first row is the header, unless it is mostly numbers, as years aside no header is. */
export function tableSection(name: string, rows: Row[]): Section {
  const first = rows[0]?.cells ?? [];
  const isValue = (cell: string): boolean =>
    cell.trim() !== "" && Number.isFinite(Number(cell)) && !/^(?:19|20)\d\d$/.test(cell);
  const hasHeader = rows.length > 1 && (first[0] === "" || first.filter(isValue).length * 2 < first.length);
  return { name, header: hasHeader ? first : [], rows: hasHeader ? rows.slice(1) : rows, isRecords: true };
}
