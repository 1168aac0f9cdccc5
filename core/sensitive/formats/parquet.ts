import { type Compressors, parquetMetadataAsync, parquetRead, parquetSchema } from "hyparquet";
import { decompressBlock } from "lz4js";
import { brotliDecompressSync, gunzipSync, zstdDecompressSync } from "node:zlib";
import type { Bytes } from "../../package/bytes.ts";
import type { FileSearch } from "../file-search.ts";
import { searchValue } from "./nested-values.ts";
import { MAX_PART_BYTES, partTooLarge } from "./strings.ts";

const BOUNDED = { maxOutputLength: MAX_PART_BYTES };
/** The library has Snappy. */
export const compressors: Compressors = {
  GZIP: (packed) => gunzipSync(packed, BOUNDED),
  BROTLI: (packed) => brotliDecompressSync(packed, BOUNDED),
  ZSTD: (packed) => zstdDecompressSync(packed, BOUNDED),
  LZ4_RAW(packed, length): Uint8Array {
    const page = new Uint8Array(length);
    decompressBlock(packed, page, 0, packed.length, 0);
    return page;
  },
};
/** A column of a row group is decoded at once, and a few bytes can claim any number of rows. */
const MAX_VALUES = 16_000_000;

/** Reads one column of one row group at a time, and only those that hold strings. */
export async function searchParquet(bytes: Bytes, search: FileSearch): Promise<void> {
  const slice = (start: number, end = bytes.size) => new Uint8Array(bytes.slice(start, end - start)).buffer;
  const file = { byteLength: bytes.size, slice };
  const metadata = await parquetMetadataAsync(file);
  const fields = parquetSchema(metadata).children.map(({ element }) => element.name);
  const columns = search.table(fields);
  for (const { value } of metadata.key_value_metadata ?? []) search.cell(value ?? "");
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    const chunks = group.columns.flatMap(({ meta_data }) => meta_data?.type === "BYTE_ARRAY" ? [meta_data] : []);
    for (const [field, parts] of Map.groupBy(chunks, ({ path_in_schema }) => path_in_schema[0]!)) {
      if (parts.some((part) => part.total_uncompressed_size > MAX_PART_BYTES || part.num_values > MAX_VALUES)) {
        search.gap = partTooLarge().afterPath;
        continue;
      }
      for (const part of parts) search.spend(Number(part.total_uncompressed_size + part.num_values / 64n));
      const [pages, column] = [[] as ArrayLike<unknown>[], fields.indexOf(field)];
      const range = { rowStart, rowEnd, columns: [field] };
      await parquetRead({ file, metadata, compressors, ...range, onChunk: ({ columnData }) => pages.push(columnData) });
      for (const page of pages) {
        for (let row = 0; row < page.length; row++) {
          if (page[row] !== page[row - 1]) searchValue(page[row], search, columns, column);
        }
      }
    }
    rowStart = rowEnd;
  }
}
