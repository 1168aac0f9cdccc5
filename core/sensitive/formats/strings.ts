/** The strings in bytes whose format is not parsed. */
import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import { type Chunks, UnreadableContent } from "../../package/bytes.ts";
import { MIB } from "../../package/limits.ts";
import type { FileSearch, TextOptions } from "../file-search.ts";

/** Shorter runs of letters are what numbers look like by chance. */
const MIN_RUN = 10;
const PRINTABLE = Uint8Array.from(
  { length: 256 },
  (_, byte) => Number(byte < 127 && (byte >= 32 || byte === 9 || byte === 10 || byte === 13)),
);
/** What one compressed part of a file may take in memory. */
export const MAX_PART_BYTES = 128 * MIB;
const UTF8 = new TextDecoder();

/** One character for each byte. */
export function byteText(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}

/** A string in a field of fixed width, which ends at its first NUL. */
export function fieldText(bytes: Uint8Array, start: number, length: number): string {
  const field = bytes.subarray(start, start + length);
  const end = field.indexOf(0);
  return end === 0 ? "" : UTF8.decode(end < 0 ? field : field.subarray(0, end)).trim();
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function inflated(packed: Uint8Array, search: FileSearch): Uint8Array {
  let bytes: Uint8Array;
  try {
    bytes = inflateSync(packed, { maxOutputLength: MAX_PART_BYTES });
  } catch (error) {
    throw error instanceof RangeError ? partTooLarge() : error;
  }
  search.spend(bytes.length);
  return bytes;
}

export function partTooLarge(): UnreadableContent {
  return new UnreadableContent("too-large", `it has a part that unpacks to more than ${MAX_PART_BYTES / MIB} MiB`);
}

/** Finds ASCII text in single bytes, in UTF-16 and in UTF-32. */
export async function searchStrings(chunks: Chunks, search: FileSearch, options: TextOptions = {}): Promise<void> {
  const widths = [1, 2, 4].map((width) => ({ width, text: search.open({ ...options, isBinary: true }) }));
  try {
    for await (const chunk of chunks) for (const { width, text } of widths) text.write(runsIn(chunk, width));
  } finally {
    for (const { text } of widths) text.end();
  }
}

/**
 * The runs of text, a line each. Only every tenth character is tried, as a run must cover one of them.
 * A run at either end is kept however short, and joins that of the neighbouring chunk.
 */
function runsIn(bytes: Uint8Array, width: number): string {
  const lastProbe = Math.max(0, bytes.length - width);
  const stride = MIN_RUN * width;
  let runs = "";
  let end = -1;
  for (let probe = 0;; probe = nextProbe(bytes, Math.max(probe + stride, end), width, lastProbe)) {
    for (let at = probe; at < probe + width; at++) {
      if (at < end || !isText(bytes, at, width)) continue;
      let start = at;
      let stop = at + width;
      while (isText(bytes, start - width, width)) start -= width;
      while (isText(bytes, stop, width)) stop += width;
      if (stop - start < stride && start >= width && stop < bytes.length) continue;
      const run = byteText(bytes.subarray(start, stop));
      runs += (start < width ? "" : "\n") + (width === 1 ? run : run.replaceAll("\0", ""));
      end = stop;
    }
    if (probe === lastProbe) return end >= bytes.length || bytes.length === 0 ? runs : `${runs}\n`;
  }
}

/** Passes over numbers. A wide run needs a NUL beside the probe, and a narrow one four more letters on some side. */
function nextProbe(bytes: Uint8Array, from: number, width: number, lastProbe: number): number {
  const printable = PRINTABLE;
  for (let at = from; at < lastProbe - 4; at += MIN_RUN * width) {
    if (width > 1) {
      if (bytes[at] === 0 || bytes[at + 1] === 0) return at;
      continue;
    }
    const after = printable[bytes[at + 1]!]! & printable[bytes[at + 2]!]! & printable[bytes[at + 3]!]! &
      printable[bytes[at + 4]!]!;
    const before = printable[bytes[at - 1]!]! & printable[bytes[at - 2]!]! & printable[bytes[at - 3]!]! &
      printable[bytes[at - 4]!]!;
    if (printable[bytes[at]!]! & (after | before)) return at;
  }
  return Math.min(Math.max(from, lastProbe - 4), lastProbe);
}

function isText(bytes: Uint8Array, at: number, width: number): boolean {
  if (at < 0 || at >= bytes.length || PRINTABLE[bytes[at]!] === 0) return false;
  return width === 1 || (width === 2 ? !bytes[at + 1] || !bytes[at - 1] : !bytes[at + 1] && !bytes[at + 2]);
}
