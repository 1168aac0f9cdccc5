/**
 * HDF5, which NetCDF-4, MATLAB 7.3 and Keras also write. Strings of varying length are never compressed, and others
 * lie in zlib streams, which are found by their first bytes.
 */
import { constants, inflateSync } from "node:zlib";
import { type Bytes, bytesOf, chunksOf } from "../../package/bytes.ts";
import { KIB, MIB } from "../../package/limits.ts";
import type { FileSearch } from "../file-search.ts";
import { byteText, inflated, searchStrings } from "./strings.ts";

const ZLIB_LEVELS = [0x01, 0x5e, 0x9c, 0xda];
/** Filters are named where a dataset is described. */
const OTHER_COMPRESSION = /\0(?:blosc2?|lzf|lzo|szip|bzip2|zstd|Zstandard[ \w:/.]{0,60})\0/;
const PROBED_BYTES = 512;

export async function searchHdf5(bytes: Bytes, search: FileSearch): Promise<void> {
  await searchStrings(chunksOf(bytes), search);
  for (let offset = 0; offset < bytes.size; offset += MIB) {
    const chunk = bytes.slice(offset, MIB + PROBED_BYTES);
    if (OTHER_COMPRESSION.test(byteText(chunk))) search.gap = "has datasets in a compression that is not read";
    for (let at = chunk.indexOf(0x78); at >= 0 && at < MIB; at = chunk.indexOf(0x78, at + 1)) {
      if (!ZLIB_LEVELS.includes(chunk[at + 1]!) || !isText(inflatedStart(chunk.subarray(at, at + PROBED_BYTES)))) {
        continue;
      }
      await searchStrings(chunksOf(bytesOf(streamAt(bytes, offset + at, search))), search);
    }
  }
}

/** What the first bytes of a zlib stream give, or undefined if they are not one. */
export function inflatedStart(packed: Uint8Array): Uint8Array | undefined {
  try {
    return inflateSync(packed, { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return undefined;
  }
}

/** All of a dataset has one type, so its start tells text from numbers. */
function isText(start: Uint8Array | undefined): boolean {
  const text = byteText(start?.subarray(0, 4 * KIB) ?? new Uint8Array()).replaceAll("\0", "");
  return text.length >= 16 && text.replace(/[ -~\t\r\n]/g, "").length < text.length / 8;
}

/** Its length is not known, so ever more is tried. */
function streamAt(bytes: Bytes, offset: number, search: FileSearch): Uint8Array {
  for (let length = 64 * KIB;; length *= 4) {
    search.spend(Math.min(length, bytes.size - offset));
    try {
      return inflated(bytes.slice(offset, length), search);
    } catch (error) {
      const { code } = error as { code?: string };
      if (code === "Z_BUF_ERROR" && offset + length < bytes.size) continue;
      if (code?.startsWith("Z_")) return new Uint8Array();
      throw error;
    }
  }
}
