/** The strings in bytes whose format is not parsed. */
import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import { type Chunks, UnreadableContent } from "../../package/bytes.ts";
import { MIB } from "../../package/limits.ts";
import type { FileSearch, TextOptions } from "../file-search.ts";

/** Latin text in UTF-16 or UTF-32, of either byte order. */
const WIDE_TEXT = /(?:\0{1,3}[ -~\t\n]){7,2048}/g;
const WIDE_OVERLAP = 2048;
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

export async function searchStrings(chunks: Chunks, search: FileSearch, options: TextOptions = {}): Promise<void> {
  const [narrow, wide] = [search.open({ ...options, isBinary: true }), search.open({ ...options, isBinary: true })];
  let overlap = "";
  try {
    for await (const chunk of chunks) {
      const text = byteText(chunk);
      narrow.write(text);
      wide.write(wideStrings(overlap + text));
      overlap = (text.length < WIDE_OVERLAP ? overlap + text : text).slice(-WIDE_OVERLAP);
    }
  } finally {
    narrow.end();
    wide.end();
  }
}

function wideStrings(text: string): string {
  let [strings, end] = ["", -1];
  for (const { 0: run, index } of text.matchAll(WIDE_TEXT)) {
    // In little-endian order, the first character stands before the first NUL.
    strings += (index === end ? "" : `\n${text[index - 1] ?? ""}`) + run.replaceAll("\0", "");
    end = index + run.length;
  }
  return strings;
}
