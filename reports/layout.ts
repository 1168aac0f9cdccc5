import measure from "fast-string-truncated-width";
import { wrapAnsi } from "fast-wrap-ansi";
import { terminalText } from "./escape.ts";

/** Where text is shown. */
export interface Screen {
  width: number;
  colour: boolean;
}

/** The codes that start and end each style. */
const STYLES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;
const RESET = "\x1b[0m";
// deno-lint-ignore no-control-regex
const STYLE_CODE = /\x1b\[\d+m/g;
const MIN_ROOM = 10;

export type Style = keyof typeof STYLES;

/** A run of text in one style. It may come from a package: laying it out escapes it. */
export type Span = string | { text: string; style: Style | undefined };

export function styled(style: Style | undefined, text: string): Span {
  return { text, style };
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
    // Wrapping drops the spaces that a line starts with, so quoted code keeps them in its lead.
    const text = painted(content);
    const start = painted(lead) + /^ {0,24}/.exec(unpainted(text))![0];
    const indent = measure(start).width;
    const room = Math.max(MIN_ROOM, this.screen.width - indent - (tag ? textWidth(tag) + 2 : 0));
    const lines = wrapAnsi(text.replace(/^(\S\[\d+m)? +/, "$1"), room, { hard: true }).split("\n");
    if (lines.length > maxLines) lines.push(shortened(lines.splice(maxLines - 1).slice(0, 2).join(" "), room));
    for (const [index, line] of lines.entries()) {
      const end = tag && index === 0 ? " ".repeat(Math.max(0, room - measure(line).width) + 2) + painted(tag) : "";
      this.#push((index === 0 ? start : " ".repeat(indent)) + line + end);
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
    this.#push(painted(content));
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

  /** Lines are laid out in colour whatever the screen, so that colour changes nothing else. */
  #push(line: string): void {
    this.#lines.push((this.screen.colour ? line : unpainted(line)).trimEnd());
  }
}

/** The columns that text takes on a terminal. */
export function textWidth(content: Span | Span[]): number {
  return measure(painted(content)).width;
}

/** Keeps the end of a path, which names the file, within `width` columns. */
export function shortenStart(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  const reversed = (some: string): string => [...some].reverse().join("");
  const end = reversed(fitted(reversed(terminalText(text)), width - 1));
  return "…" + end.slice(Math.max(0, end.indexOf("/")));
}

function painted(content: Span | Span[]): string {
  return [content].flat().map((span) => {
    const { text, style } = typeof span === "string" ? { text: span, style: undefined } : span;
    if (!style || !text) return terminalText(text);
    const [start, end] = STYLES[style];
    return `\x1b[${start}m${terminalText(text)}\x1b[${end}m`;
  }).join("");
}

function unpainted(text: string): string {
  return text.replace(STYLE_CODE, "");
}

function fitted(text: string, room: number): string {
  return text.slice(0, measure(text, { limit: room }).index).replace(/\p{Cs}$/u, "");
}

/** It ends with a whole word, where that costs little. */
function shortened(text: string, room: number): string {
  const kept = fitted(text, room - 1);
  return (text[kept.length] === " " ? kept : kept.replace(/ \S{0,11}$/, "")) + "…" + RESET;
}
