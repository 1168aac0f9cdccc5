/** Turns one page's runs into rows of text in reading order. */
import { isUnder, joinRuns, type Line, type Link, type Run } from "../../package/documents/pdf-layout.ts";
import type { PdfPage } from "../../package/documents/pdf-pages.ts";

/** Enclose raised digits and daggers, until it is known whether they call a footnote. */
export const [RAISED_START, RAISED_END] = ["\u0002", "\u0003"];

export interface Row extends Omit<Line, "runs"> {
  page: number;
  /** From 0 at the top of the page to 1 at its foot. */
  depth: number;
  /** That of most of its characters, as is `size`. */
  font: string;
  /** Nearly all its letters are in that font. */
  isUniform: boolean;
  firstFont: string;
  lastFont: string;
  /** The link annotations over it, each with the word that it ends in, counted from 0. */
  links: { url: string; word: number }[];
}

const FEWEST_NUMBERED_LINES = 6;
const FEWEST_INTERLEAVED_LINES = 5;
const ACCENTS: Record<string, string> = { "´": "\u0301", "`": "\u0300", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303" };

export function rowsOf(page: PdfPage): Row[] {
  const upright = page.runs.filter(({ isTurned }) => !isTurned);
  const lines = inColumns(withoutLineNumbers(upright, page.width), page.width);
  const placed = new Set<Link>();
  const rows = lines.map((line): Row => {
    const links = page.links.filter((link) => isUnder(line, link));
    for (const link of links) placed.add(link);
    return rowOf(line, page, links);
  });
  // A link over a picture, such as a badge, has no words.
  const bare = page.links.filter((link) => !placed.has(link)).map(({ url, rect: [left, y, right] }) =>
    rowOf({ text: `(${url})`, y, left, right, size: 1, runs: [] }, page, [])
  );
  return [...rows, ...bare];
}

/** The key that weighs most. */
export function commonest<Item, Key>(items: Iterable<Item>, weigh: (item: Item) => [Key, number]): Key | undefined {
  const weights = new Map<Key, number>();
  for (const item of items) {
    const [key, weight] = weigh(item);
    weights.set(key, (weights.get(key) ?? 0) + weight);
  }
  return [...weights].sort(([, a], [, b]) => b - a)[0]?.[0];
}

function rowOf({ runs, ...line }: Line, page: PdfPage, links: Link[]): Row {
  const letters = (run: Run): number => run.text.replace(/\P{L}+/gu, "").length;
  const font = commonest(runs, (run) => [run.font, letters(run)]) ?? "";
  const count = (some: Run[]): number => some.reduce((sum, run) => sum + letters(run), 0);
  // Small capitals are letters of a smaller size, which must not make a heading look like a footnote.
  const size = /\p{Ll}/u.test(line.text) ? commonest(runs, (run) => [run.size, run.text.length]) : undefined;
  let [text, copied] = ["", 0];
  for (const run of runs) {
    const mark = run.text.trim();
    const isRaised = run.size < 0.9 * line.size && run.y > line.y + 0.15 * line.size;
    if (!isRaised || !/^(?:\d[\d,– -]{0,20}|[*∗⋆†‡§¶]{1,2})$/.test(mark)) continue;
    const start = run.offset + run.text.indexOf(mark);
    text += line.text.slice(copied, start).trimEnd() + RAISED_START + mark + RAISED_END;
    copied = start + mark.length;
  }
  text += line.text.slice(copied);
  const worded = runs.filter((run) => /[\p{L}\d]/u.test(run.text));
  return {
    ...line,
    // TeX draws an accent, and then the letter under it.
    text: text.replace(
      /(?<=\p{L}) ?([´`¨ˆ˜])([aeiouyncı])/giu,
      (_, accent: string, letter: string) => (letter.replace("ı", "i") + ACCENTS[accent]).normalize(),
    ),
    size: Math.round((size ?? line.size) * 10) / 10,
    page: page.number,
    depth: 1 - line.y / (page.height || 1),
    font,
    isUniform: count(runs.filter((run) => run.font === font)) >= 0.9 * count(runs),
    firstFont: worded[0]?.font ?? font,
    lastFont: worded.at(-1)?.font ?? font,
    links: links.map(({ url, rect }) => ({ url, word: wordAt(rect[2] - line.size / 2, line.text, runs) })),
  };
}

/** Letters are taken to be equally wide within a run. */
function wordAt(x: number, text: string, runs: Line["runs"]): number {
  const run = runs.findLast((run) => run.x <= x) ?? runs[0]!;
  const offset = run.offset + Math.min(1, (x - run.x) / (run.width || 1)) * run.text.length;
  return text.slice(0, Math.max(0, offset)).trim().split(/ +/).length - 1;
}

/** A manuscript under review counts its lines in a margin, and the numbers would land inside its sentences. */
function withoutLineNumbers(runs: Run[], pageWidth: number): Run[] {
  const prose = runs.filter(({ text }) => text.length > 25);
  const left = prose.reduce((least, { x }) => Math.min(least, x), pageWidth / 2);
  const right = prose.reduce((most, { x, width }) => Math.max(most, x + width), pageWidth / 2);
  const numbers = runs.filter(({ text, x, width }) => /^\s*\d{1,4}\s*$/.test(text) && (x + width < left || x > right));
  const margins = [...Map.groupBy(numbers, ({ x }) => x > right).values()].filter((margin) => {
    const values = margin.toSorted((a, b) => b.y - a.y).map(({ text }) => Number(text));
    const steps = values.slice(1).filter((value, index) => [1, 5].includes(value - values[index]!));
    return steps.length >= Math.max(FEWEST_NUMBERED_LINES - 1, 0.7 * values.length);
  });
  const dropped = new Set(margins.flat());
  return runs.filter((run) => !dropped.has(run));
}

/** Typesetters draw column after column. Some converters draw across both, and those pages are taken apart. */
function inColumns(runs: Run[], pageWidth: number): Line[] {
  const lines = joinRuns(runs);
  const middle = pageWidth / 2;
  const halvesOf = (line: Line): Run[][] | undefined => {
    const at = line.runs.findIndex(({ x }) => x > 0.96 * middle);
    if (at < 0) return line.right < 1.04 * middle ? [line.runs, []] : undefined;
    const before = line.runs[at - 1];
    const hasGutter = !before || line.runs[at]!.x - before.x - before.width > line.size;
    return hasGutter ? [line.runs.slice(0, at), line.runs.slice(at)] : undefined;
  };
  const isProse = (half: Run[]): boolean =>
    /(?:\p{Ll}{2} .*){3}/u.test(half.map(({ text }) => text).join(" ").slice(0, 90));
  const interleaved = lines.filter((line) => halvesOf(line)?.every(isProse));
  if (interleaved.length < Math.max(FEWEST_INTERLEAVED_LINES, 0.4 * lines.length)) return lines;
  const ordered: Line[] = [];
  let waiting: Line[] = [];
  for (const line of lines) {
    const halves = halvesOf(line);
    if (halves) {
      ordered.push(...joinRuns(halves[0]!));
      waiting.push(...joinRuns(halves[1]!));
    } else {
      ordered.push(...waiting, line);
      waiting = [];
    }
  }
  return [...ordered, ...waiting];
}
