import { eastAsianWidth } from "get-east-asian-width";
import { terminalText } from "./escape.ts";

/** Where text is shown. */
export interface Screen {
  width: number;
  colour: boolean;
}

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

export type Style = keyof typeof STYLES;

/** A run of text in one style. It may come from a package: laying it out escapes it. */
export type Span = string | { text: string; style: Style | undefined };

export function styled(style: Style | undefined, text: string): Span {
  return { text, style };
}

interface Cell {
  character: string;
  width: number;
  style: Style | undefined;
}

export interface ParagraphOptions {
  /** Stands before the first line. The other lines are indented as far. */
  lead?: Span | Span[];
  /** Stands at the right edge of the first line. */
  tag?: Span;
  /** The rest is cut, and an ellipsis says so. Default: no limit. */
  maxLines?: number;
}

/** Collects lines that fit a screen. All text passes through here, so none reaches a terminal unescaped. */
export class Page {
  readonly screen: Screen;
  #lines: string[] = [];

  constructor(screen: Screen) {
    this.screen = screen;
  }

  /** Adds text, wrapped at spaces where it can be. */
  add(content: Span | Span[], { lead = "", tag, maxLines = Infinity }: ParagraphOptions = {}): this {
    const leadCells = cellsOf(lead);
    const tagCells = cellsOf(tag ?? "");
    const indent = widthOf(leadCells);
    const room = Math.max(10, this.screen.width - indent);
    const firstRoom = tag ? Math.max(10, room - widthOf(tagCells) - 2) : room;
    const cells = cellsOf(content);
    for (let number = 1, from = 0; number === 1 || (from < cells.length && number <= maxLines); number++) {
      const fit = number === 1 ? firstRoom : room;
      const line = number === maxLines ? shorten(cells.slice(from), fit) : lineOf(cells, from, fit);
      for (from += line.length; cells[from]?.character === " ";) from++;
      const gap = " ".repeat(Math.max(2, room - widthOf(line) - widthOf(tagCells)));
      const start = number === 1 ? this.#paint(leadCells) : " ".repeat(indent);
      this.#lines.push(
        (start + this.#paint(line) + (tag && number === 1 ? gap + this.#paint(tagCells) : "")).trimEnd(),
      );
    }
    return this;
  }

  /** Adds sentences one after another, and starts a new line rather than break one. */
  addSentences(sentences: (Span | Span[])[]): this {
    let line: Span[] = [];
    for (const sentence of sentences.map((spans) => [spans].flat())) {
      const fits = line.length === 0 || textWidth([...line, " ", ...sentence]) <= this.screen.width;
      if (!fits) this.add(line);
      line = fits && line.length > 0 ? [...line, " ", ...sentence] : sentence;
    }
    return this.add(line);
  }

  /** Adds a line that is never wrapped, such as a command or an address to copy. */
  addWhole(content: Span | Span[]): this {
    this.#lines.push(this.#paint(cellsOf(content)).trimEnd());
    return this;
  }

  /** Adds rows in aligned columns. The last column takes the room that is left. */
  addTable(rows: Span[][], options: Pick<ParagraphOptions, "maxLines"> = {}): this {
    const widths = rows.reduce<number[]>(
      (widest, row) => row.map((cell, column) => Math.max(widest[column] ?? 0, textWidth(cell))),
      [],
    );
    for (const row of rows) {
      const lead = row.slice(0, -1).flatMap((
        cell,
        column,
      ) => [cell, " ".repeat(widths[column]! - textWidth(cell) + 2)]);
      this.add(row.at(-1)!, { ...options, lead });
    }
    return this;
  }

  /** Starts a new block: one empty line, unless the page is empty or has just had one. */
  gap(): this {
    if (this.#lines.at(-1)) this.#lines.push("");
    return this;
  }

  toString(): string {
    return this.#lines.join("\n").trimEnd() + "\n";
  }

  #paint(cells: Cell[]): string {
    let text = "";
    let current: Style | undefined;
    for (const { character, style } of cells) {
      if (this.screen.colour && style !== current) {
        text += (current ? "\x1b[0m" : "") + (style ? `\x1b[${STYLES[style]}m` : "");
        current = style;
      }
      text += character;
    }
    return current ? `${text}\x1b[0m` : text;
  }
}

/** The columns that text takes on a terminal. */
export function textWidth(content: Span | Span[]): number {
  return widthOf(cellsOf(content));
}

/** Keeps the end of a path, which names the file, within `width` columns. */
export function shortenStart(text: string, width: number): string {
  const cells = cellsOf(text);
  if (widthOf(cells) <= width) return text;
  const kept = cells.slice(cells.length - fitting(cells.toReversed(), 0, width - 1));
  const end = kept.map(({ character }) => character).join("");
  return "…" + end.slice(Math.max(0, end.indexOf("/")));
}

function cellsOf(content: Span | Span[]): Cell[] {
  return [content].flat().flatMap((span) => {
    const { text, style } = typeof span === "string" ? { text: span, style: undefined } : span;
    return Array.from(terminalText(text), (character) => ({ character, style, width: characterWidth(character) }));
  });
}

function characterWidth(character: string): number {
  const code = character.codePointAt(0)!;
  if (code < 0x300) return 1;
  return /[\p{Mn}\p{Me}\p{Cf}]/u.test(character) ? 0 : eastAsianWidth(code);
}

function widthOf(cells: Cell[]): number {
  return cells.reduce((sum, { width }) => sum + width, 0);
}

/** How many cells fit in `room`, starting at `from`. */
function fitting(cells: Cell[], from: number, room: number): number {
  let end = from;
  for (let used = 0; end < cells.length && (used += cells[end]!.width) <= room;) end++;
  return end - from;
}

/** The line that starts at `from`. It ends at the last space that fits, or else after a slash, or else anywhere. */
function lineOf(cells: Cell[], from: number, room: number, { atLeast = 0 } = {}): Cell[] {
  const count = fitting(cells, from, room);
  if (from + count === cells.length) return cells.slice(from);
  const start = cells.slice(from, from + count + 1).map(({ character }) => character);
  const earliest = Math.max(atLeast, start.findIndex((character) => character !== " "));
  const end = [start.lastIndexOf(" "), start.lastIndexOf("/", count - 1) + 1].find((index) => index > earliest);
  return cells.slice(from, from + (end ?? count));
}

function shorten(cells: Cell[], room: number): Cell[] {
  if (widthOf(cells) <= room) return cells;
  const kept = lineOf(cells, 0, room - 1, { atLeast: Math.max(0, room - 12) });
  return [...kept, { character: "…", width: 1, style: kept.at(-1)?.style }];
}
