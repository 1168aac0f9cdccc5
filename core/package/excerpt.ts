import type { Excerpt } from "../model/finding.ts";
import { MASK, mask, sensitiveSpans } from "../sensitive/masking.ts";
import { isOutput, isTable } from "./tables.ts";
import type { FileText, LineOrigin, Package, PackageFile } from "./types.ts";

const QUOTE_LENGTH = 200;
const CONTEXT_LENGTH = 900;
const CONTEXT_LINES = 40;
const NEIGHBOURS = 2;
const NEIGHBOUR_LENGTH = 160;
/** A line inside a private key is recognised only with the key's first line, which is at most this far away. */
const MASKING_REACH = 9000;

export interface Place {
  /** A line of `FileText.lines`, from 1. Without it, the whole file is cited. */
  line?: number;
  endLine?: number;
  note?: string;
  /** For rows of personal data: the lines are cited, and none of their text is kept. */
  private?: boolean;
  /** For a spot that the readable text leaves out: its line or page in the file as it is stored. */
  stored?: { line?: number; page?: number };
}

/** Cites readable lines by the lines that store them, with a literal quote and masked context. */
export function excerptOf(pkg: Package, file: PackageFile, place: Place = {}): Excerpt {
  const { path, sha256 } = file;
  const note = place.note ? { note: mask(place.note) } : {};
  if (place.stored) {
    const { line, page } = place.stored;
    return { path, ...line && { start_line: line, end_line: line }, ...page && { page }, sha256, ...note };
  }
  const text = place.line === undefined ? undefined : pkg.text(file);
  if (place.line === undefined || !text?.lines.length) return { path, sha256, ...note };

  const first = Math.min(Math.max(place.line, 1), text.lines.length);
  const last = Math.min(Math.max(place.endLine ?? first, first), text.lines.length);
  let quoted = first;
  while (quoted < last && text.lines[quoted - 1]!.trim() === "") quoted++;
  const origin = originOf(text, quoted);
  // A notebook may store a cell's outputs before its source, so stored lines need not rise.
  const stored = [originOf(text, first).line, origin.line, originOf(text, last).line];
  const excerpt: Excerpt = {
    path,
    start_line: Math.min(...stored),
    end_line: Math.max(...stored),
    ...(origin.page !== undefined && { page: origin.page }),
    sha256,
    ...note,
  };
  if (place.private) return excerpt;

  const shownLast = Math.min(last, quoted + CONTEXT_LINES);
  const masked = maskedLines(text.lines, quoted - NEIGHBOURS, shownLast + NEIGHBOURS);
  const quote = quoteOf(text.lines[quoted - 1]!, masked(quoted), origin.stored);
  // Rows beside a table's header, and outputs beside a cell, were not asked for and may hold names.
  const neighbours = isTable(file, text) ? 0 : NEIGHBOURS;
  const isShown = (line: number): boolean => (line >= quoted && line <= last) || !isOutput(text, line);
  const context = contextOf((line) => isShown(line) ? masked(line) : "", quoted, shownLast, neighbours);
  return { ...excerpt, ...(quote && { quote }), ...(context && { context }) };
}

function originOf(text: FileText, line: number): LineOrigin {
  return text.origin?.(line) ?? { line };
}

/** Masks lines `first` to `last` together with what surrounds them, and gives them by number. */
function maskedLines(lines: readonly string[], first: number, last: number): (line: number) => string {
  let start = Math.max(first, 1) - 1;
  let end = Math.min(last, lines.length);
  for (let reach = 0; start > 0 && reach < MASKING_REACH;) reach += lines[--start]!.length + 1;
  for (let reach = 0; end < lines.length && reach < MASKING_REACH;) reach += lines[end++]!.length + 1;
  const window = lines.slice(start, end).map((line) => line.slice(0, 2 * MASKING_REACH));
  const masked = mask(window.join("\n")).split("\n");
  // Only the start of a very long line is ever shown, which is far from where it was cut.
  return (line) => (masked[line - 1 - start] ?? "").slice(0, MASKING_REACH);
}

/** The start of a line as it is stored, cut short of anything that is masked. */
export function quoteOf(readable: string, masked: string, stored = readable): string {
  let clear = 0;
  while (clear < masked.length && readable[clear] === masked[clear]) clear++;
  const maskAt = masked.indexOf(MASK);
  if (maskAt >= 0) clear = Math.min(clear, maskAt);
  // Escapes only lengthen a line, so as many stored characters never reach further than the readable ones.
  let quote = (clear === readable.length ? stored : stored.slice(0, clear)).trimStart();
  quote = quote.slice(0, QUOTE_LENGTH).split("\ufffd")[0]!.split("\0")[0]!.replace(/[\ud800-\udbff]$/, "").trimEnd();
  // Out of its line, a harmless piece can look sensitive, and would be masked later on.
  for (let span = sensitiveSpans(quote)[0]; span; span = sensitiveSpans(quote)[0]) {
    quote = quote.slice(0, span.start).trimEnd();
  }
  return quote;
}

function contextOf(masked: (line: number) => string, first: number, last: number, neighbours: number): string {
  const range = (from: number, to: number): string[] =>
    Array.from({ length: to - from + 1 }, (_, offset) => masked(from + offset).trimEnd());
  let context = clipped(range(first, last).join("\n"), CONTEXT_LENGTH);
  for (let distance = 1; distance <= neighbours; distance++) {
    const before = clipped(masked(first - distance).trimEnd(), NEIGHBOUR_LENGTH);
    const after = clipped(masked(last + distance).trimEnd(), NEIGHBOUR_LENGTH);
    if (context.length + before.length + after.length + 2 > CONTEXT_LENGTH) break;
    context = `${before}\n${context}\n${after}`;
  }
  return context.replace(/^\n+/, "").trimEnd();
}

function clipped(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length - 1).toWellFormed() + "…";
}
