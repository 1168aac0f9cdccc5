import { showsAddress } from "./links.ts";
import { withoutLigatures } from "./pdf-ligatures.ts";

/** A piece of text on a page. `y` is its baseline, and grows upwards. */
export interface Run {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  /** Tells fonts apart, and says nothing else about them. */
  font: string;
  /** It does not run from left to right, like an axis label or a stamp in the margin. */
  isTurned: boolean;
}

export interface Link {
  url: string;
  /** Left, bottom, right, top. */
  rect: readonly [number, number, number, number];
}

export interface Line {
  text: string;
  y: number;
  left: number;
  right: number;
  size: number;
  /** Each with the offset in `text` at which it starts. */
  runs: (Run & { offset: number })[];
}

/** In font sizes. */
const SAME_LINE = 0.6;
const WORD_GAP = 0.15;
const CELL_GAP = 1.5;
const PARAGRAPH_GAP = 1.75;

/**
 * A page's lines, with a blank one between paragraphs. They keep the order in which they were drawn: typesetters
 * draw column after column, which sorting by height would interleave.
 */
export function pageLines(runs: readonly Run[], links: readonly Link[]): string[] {
  const lines = joinRuns(runs);
  for (const link of links) addHiddenLink(lines, link);
  return lines.flatMap((line, index) => {
    const above = lines[index - 1];
    const startsParagraph = above && Math.abs(above.y - line.y) > PARAGRAPH_GAP * Math.min(above.size, line.size);
    return startsParagraph ? ["", line.text] : [line.text];
  });
}

/** Joins runs that follow each other on one baseline. Two spaces stand for the gap between a table's cells. */
export function joinRuns(runs: readonly Run[]): Line[] {
  const lines: Line[] = [];
  let isSpaced = false;
  for (const run of runs) {
    const text = readable(run.text);
    if (text.trim() === "") {
      isSpaced ||= text !== "";
      continue;
    }
    const line = lines.at(-1);
    const size = Math.max(run.size, line?.size ?? 0, 1);
    if (line && Math.abs(line.y - run.y) < SAME_LINE * size && run.x > line.left - size) {
      const gap = (run.x - line.right) / size;
      line.text += gap > CELL_GAP
        ? "  "
        : (isSpaced || gap > WORD_GAP) && !line.runs.at(-1)!.text.endsWith(" ")
        ? " "
        : "";
      line.runs.push({ ...run, text, offset: line.text.length });
      line.text += text;
      line.right = run.x + run.width;
      if (run.size > line.size) Object.assign(line, { size: run.size, y: run.y });
    } else {
      const first = { ...run, text: text.trimStart(), offset: 0 };
      lines.push({ text: first.text, y: run.y, left: run.x, right: run.x + run.width, size: run.size, runs: [first] });
    }
    isSpaced = false;
  }
  for (const line of lines) line.text = line.text.trimEnd();
  return lines;
}

/** Spells ligatures out, turns Word's private-use bullets into plain ones, and drops control characters. */
function readable(text: string): string {
  return withoutLigatures(text).replace(/[\uf0a7\uf0b7\uf0d8]/g, "•").replace(/\p{Cc}/gu, " ");
}

export function isUnder({ y, left, right }: Omit<Line, "runs">, { rect }: Link): boolean {
  return y >= rect[1] - 2 && y <= rect[3] && left < rect[2] && right > rect[0];
}

function addHiddenLink(lines: Line[], link: Link): void {
  const { url, rect: [left, bottom, right, top] } = link;
  const line = lines.findLast((line) => isUnder(line, link));
  // An address that is printed but broken across lines is written out once, whole.
  if (lines.some(({ text }) => showsAddress(text, url))) return;
  if (line) line.text += ` (${url})`;
  else lines.push({ text: `(${url})`, y: bottom, left, right, size: top - bottom, runs: [] });
}
