import type { FileText } from "../../../core/package/types.ts";
import { lastIndexWhile } from "../../../core/system/sorted.ts";
import type { Entry, Place } from "../tree.ts";
import { type Block, markdownBlocks, plainBlocks } from "./blocks.ts";

/** A heading, a paragraph or list item joined into one line, a table row, or one line of a code block. */
export interface Passage {
  readonly entry: Entry;
  readonly kind: Block["kind"];
  readonly text: string;
  readonly line: number;
  readonly endLine: number;
  /** Where in `text` each further line starts. */
  readonly breaks: readonly number[];
  /** The headings above it, joined by " / ", without the document's title. */
  readonly section: string;
  /** The last part of `section`. */
  readonly heading: string;
  /** What introduces it: the prose or heading before it, or for a list item the one before its list. */
  readonly lead?: Passage;
  /** For a table's row, the first row. */
  readonly header?: string;
}

export const LIST_ITEM = /^(?:[-*+•]|\d{1,2}[.)]) /;
/** Bounds the work of every pattern that is tried on a passage. */
const LONGEST_PASSAGE = 3000;
/** A paragraph, item or row of a template, which tells nothing until it is filled in. */
export const UNFILLED: RegExp = /^(?:\d{1,3}\. |[-*] (?:`[^`]{1,200}`: )?)?TODO(?::|$)|\| TODO \|/;
/** Of a document. Cells and chunks are read to the end, as outputs and code fill most of their lines. */
export const MAX_LINES = 10_000;
/** A passage carries all the headings above it. */
const LONGEST_HEADING = 300;

export function passagesOf(entry: Entry, text: FileText): Passage[] {
  const lines = proseLines(entry, text);
  const isMarkdown = /^(?:md|markdown|mdx|rmd|qmd|ipynb|docx|odt)$/.test(entry.ending);
  const passages: Passage[] = [];
  const headings: { level: number; text: string }[] = [];
  let [last, opener]: (Passage | undefined)[] = [];
  for (const { kind, start, end, level = 1 } of isMarkdown ? markdownBlocks(lines) : plainBlocks(lines)) {
    while (kind === "heading" && (headings.at(-1)?.level ?? 0) >= level) headings.pop();
    const section = headings.map((heading) => heading.text).join(" / ");
    const heading = section.split(" / ").at(-1)!;
    for (const [from, to] of spans(kind, lines, start, end)) {
      const content = joined(kind, lines.slice(from, to));
      if (content.text.trim() === "") continue;
      const isItem = kind === "prose" && LIST_ITEM.test(content.text);
      const above = passages.at(-1);
      const passage: Passage = {
        entry,
        kind,
        section,
        heading,
        lead: isItem ? opener : last,
        header: kind === "row" && above?.kind === "row" ? above.header ?? above.text : undefined,
        line: from + 1,
        endLine: to,
        ...content,
      };
      if (kind === "heading" && (passages.length > 0 || passage.text.length < 25)) {
        headings.push({ level, text: passage.text.slice(0, LONGEST_HEADING) });
      }
      if (kind === "heading" || kind === "prose") last = passage;
      if (last === passage && (!isItem || /:[^\w:]*$/.test(passage.text))) opener = passage;
      passages.push(passage);
    }
  }
  return withoutUnfilled(passages);
}

/** A heading, and a table's header, go too if nothing under them is filled in. */
function withoutUnfilled(passages: Passage[]): Passage[] {
  const isUnfilled = ({ kind, text }: Passage): boolean => kind !== "code" && UNFILLED.test(text);
  if (!passages.some(isUnfilled)) return passages;
  let section = 0;
  return [...Map.groupBy(passages, ({ kind }) => kind === "heading" ? ++section : section).values()].flatMap((some) => {
    const filled = some.filter((passage) => !isUnfilled(passage));
    const said = filled.filter(({ kind }) => kind !== "heading");
    return filled.length < some.length && said.length <= Number(said[0]?.kind === "row") ? [] : filled;
  });
}

/** The place of the character at `offset` in a passage. */
export function placeIn(passage: Passage, offset = 0, note?: string): Place {
  return {
    entry: passage.entry,
    line: passage.line + lastIndexWhile(passage.breaks, (start) => start <= offset) + 1,
    note,
  };
}

export function isTooLong({ role }: Entry, { lines }: FileText): boolean {
  return role !== "code" && lines.length > MAX_LINES;
}

/** The lines with all but documentation blanked, so that line numbers hold. */
function proseLines(entry: Entry, text: FileText): string[] {
  let lines = text.lines.slice(0, isTooLong(entry, text) ? MAX_LINES : undefined).map((line) =>
    line.slice(0, LONGEST_PASSAGE)
  );
  if (entry.ending === "ipynb") {
    const kept = lines.map(() => "");
    for (const { kind, startLine, endLine } of text.regions ?? []) {
      if (kind !== "markdown") continue;
      for (let index = startLine - 1; index < Math.min(endLine, kept.length); index++) kept[index] = lines[index]!;
    }
    lines = kept;
  } else if (entry.role === "code") {
    lines = withoutSpans(lines, /^\s*```+\s*\{|^<<.*>>=/, /^\s*```+\s*$|^@\s*$/);
  }
  return withoutSpans(lines, /^\s*<!--/, /-->/);
}

function withoutSpans(lines: readonly string[], opens: RegExp, closes: RegExp): string[] {
  let inside = false;
  return lines.map((line) => {
    if (!inside && !opens.test(line)) return line;
    inside = !closes.test(line);
    return "";
  });
}

/** A code block is taken a command at a time, and a long paragraph in pieces. */
function* spans(
  kind: Block["kind"],
  lines: readonly string[],
  start: number,
  end: number,
): Generator<[number, number]> {
  let length = 0;
  for (let index = start; index < end; index++) {
    length += lines[index]!.length;
    const goesOn = (kind !== "code" || /\\\s*$/.test(lines[index]!)) && length < LONGEST_PASSAGE / 2;
    if (goesOn && index + 1 < end) continue;
    yield [start, index + 1];
    [start, length] = [index + 1, 0];
  }
}

function joined(kind: Block["kind"], lines: readonly string[]): { text: string; breaks: number[] } {
  let text = "";
  const breaks: number[] = [];
  for (const [index, line] of lines.entries()) {
    // An address that a line break split after "doi." or a slash is put back together.
    if (index > 0) {
      const isSplit = /^\s*(?:org\/|10\.\d|zenodo)/.test(line) &&
        /(?:https?:\/\/\S{0,200}\/|\bdoi\.)$/.test(text.slice(-220));
      if (!isSplit) text += " ";
      breaks.push(text.length);
    }
    if (kind === "code") text += line.replace(/\\\s*$/, "").trim();
    else text += line.trim().replace(/^(?:> ?)+|^#{1,6} /, "").replace(/\\([_*#[\]<>|-])/g, "$1");
  }
  return { text, breaks };
}
