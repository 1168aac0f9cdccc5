/** Tells what each row of a PDF is, from its size, font and place beside the body text's. */
import { CAPTION, isUsualHeading, numberingOf } from "../headings.ts";
import { carriesAddress } from "./joining.ts";
import { commonest, RAISED_END, RAISED_START, type Row } from "./page.ts";

/** How the paper's own paragraphs are set. */
export interface BodyStyle {
  size: number;
  font: string;
  /** From one baseline to the next. */
  leading: number;
}

const RAISED_LABEL = new RegExp(`^${RAISED_START}([^${RAISED_END}]+)${RAISED_END} ?`);
const PLAIN_LABEL = /^(\d{1,2}|[*∗⋆†‡§¶])\.? ?(?=\p{Lu}\p{Ll}|https?:|www\.|doi|[a-z]+\.(?:com|org|io)\/)/u;
const MARGIN_DEPTH = 0.11;

export function bodyStyleOf(rows: readonly Row[]): BodyStyle {
  // References and appendices, which come last, may be smaller.
  const early = rows.slice(0, Math.max(200, rows.length / 2)).filter(({ text }) => isProse(text));
  const size = commonest(early, (row) => [row.size, row.text.length]) ?? rows[0]?.size ?? 10;
  const body = early.filter((row) => row.size === size);
  const steps = body.slice(1).map((row, index) => Math.round(2 * (body[index]!.y - row.y)) / 2);
  return {
    size,
    font: commonest(body, (row) => [row.font, row.text.length]) ?? "",
    leading: commonest(steps.filter((step) => step > 0), (step) => [step, 1]) ?? 1.2 * size,
  };
}

export function isProse(text: string): boolean {
  return (text.match(/\p{L}{2,}/gu)?.join("").length ?? 0) > 0.5 * text.length && text.split("  ").length < 3;
}

/** Drops page numbers and running heads. A link in one, such as a preprint's own DOI, goes with it. */
export function withoutFurniture(rows: readonly Row[]): Row[] {
  const isAtEdge = ({ depth }: Row): boolean => depth < MARGIN_DEPTH || depth > 1 - MARGIN_DEPTH;
  const keyOf = ({ text, y }: Row): string => `${Math.round(y / 6)} ${text.replace(/\d+/g, "").trim()}`;
  const alike = Map.groupBy(rows.filter(isAtEdge), keyOf);
  const isRepeated = (row: Row): boolean => new Set(alike.get(keyOf(row))!.map(({ page }) => page)).size >= 3;
  const seen = new Map<string, boolean>();
  return rows.filter((row) => {
    if (!isAtEdge(row) || row.text.startsWith(RAISED_START)) return true;
    if (!seen.has(keyOf(row))) seen.set(keyOf(row), isRepeated(row));
    return !seen.get(keyOf(row)) && !/^\d{1,4}$/.test(row.text);
  });
}

/** The rows of the first page's largest words. */
export function titleRows(rows: readonly Row[], body: BodyStyle): Row[] {
  const top = rows.filter(({ page, depth, text }) => page === 1 && depth < 0.6 && /\p{L}{3}/u.test(text));
  const bySize = [...Map.groupBy(top, ({ size }) => size)].sort(([a], [b]) => b - a);
  // A journal's name may be larger still, but is short.
  const [size, alike = []] = bySize.find(([, alike]) => alike.map(({ text }) => text).join(" ").length > 20) ?? [];
  if (!size || size < 1.05 * body.size) return top.slice(0, 1);
  const end = alike.findIndex((row, index) => index > 0 && alike[index - 1]!.y - row.y > 2.6 * size);
  return alike.slice(0, end < 0 ? 4 : Math.min(end, 4));
}

/** The label and the text of a row that opens a footnote. */
export function footnoteIn(row: Row, body: BodyStyle): { label: string; text: string } | undefined {
  const isSmall = row.size < 0.95 * body.size;
  const found = (isSmall || row.depth > 0.8 ? RAISED_LABEL.exec(row.text) : null) ??
    (isSmall && row.depth > 0.7 ? PLAIN_LABEL.exec(row.text) : null);
  const text = found && row.text.slice(found[0].length);
  return text && /\p{L}{2}/u.test(text) ? { label: found[1]!, text } : undefined;
}

export function isHeading(row: Row, above: Row | undefined, body: BodyStyle): boolean {
  const { text, size } = row;
  if (text.length > 110 || size < 0.75 * body.size || CAPTION.test(text)) return false;
  const name = text.replace(/ +/g, " ");
  const standsOut = size > 1.08 * body.size || (row.isUniform && row.font !== body.font) || !/\p{Ll}/u.test(text);
  const standsApart = !above || above.page !== row.page || Math.abs(above.y - row.y) > 1.15 * body.leading;
  if (isUsualHeading(name)) return standsOut || standsApart;
  if (!standsOut || size < 0.95 * body.size || !isProse(name) || /[=<>≤≥∈@]|[,;]$/.test(text)) return false;
  if (numberingOf(name)) return standsApart || size > 1.08 * body.size;
  const isPhrase = /^\p{Lu}/u.test(text) && /\p{L}{4}/u.test(text) && !/[.:-]$| {2}/.test(text) && text.length < 70;
  return isPhrase && standsApart && row.font !== body.font && (size > 1.08 * body.size || text.length < 45);
}

/** Whether `row` goes on with the paragraph that `above` ended in. */
export function follows(above: Row, row: Row, body: BodyStyle, { hangs = false } = {}): boolean {
  if (Math.abs(above.size - row.size) > 0.08 * above.size) return false;
  const isBroken = carriesAddress(above, row);
  const isClosed = endsSentence(above.text) && !isBroken;
  const step = above.y - row.y;
  // At the top of a column or a page, only the words can tell.
  if (above.page !== row.page || step < -row.size) return !isClosed && (isBroken || isProse(row.text));
  if (step > 1.3 * Math.max(body.leading * row.size / body.size, 1.25 * row.size)) return false;
  const indent = (row.left - above.left) / row.size;
  if (hangs) return indent > 0.5 || (indent > -0.5 && !(isClosed && row.right - above.right > 3 * row.size));
  if (/^[•∙▪] /.test(row.text)) return false;
  return !isClosed || (indent < 0.6 && row.right - above.right < 4 * row.size);
}

export function endsSentence(text: string): boolean {
  return /[.!?:□■]["”’)]?$/.test(
    text.slice(-30).split(RAISED_START).findLast((piece) => !piece.endsWith(RAISED_END)) ?? "",
  );
}
