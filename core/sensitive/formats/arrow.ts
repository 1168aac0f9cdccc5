/** Arrow files, which is what Feather is from its second version on. */
import { CompressionType, setCompressionCodec, type Table, tableFromIPC, Type } from "@uwdata/flechette";
import { decompress } from "lz4js";
import { zstdDecompressSync } from "node:zlib";
import { type Bytes, UnreadableContent } from "../../package/bytes.ts";
import { MIB } from "../../package/limits.ts";
import type { FileSearch } from "../file-search.ts";
import { searchValue } from "./nested-values.ts";

/** The library holds the whole table, unpacked. */
const MAX_TABLE_BYTES = 256 * MIB;
const NUMERIC: readonly number[] = [
  Type.Null,
  Type.Int,
  Type.Float,
  Type.Bool,
  Type.Decimal,
  Type.Date,
  Type.Timestamp,
];

/** `spend` is told of each part before it is unpacked. */
export function arrowTable(bytes: Bytes, spend: (length: number) => void = () => {}): Table {
  let held = 0;
  const hold = (length: number): void => {
    spend(length);
    if ((held += length) <= MAX_TABLE_BYTES) return;
    throw new UnreadableContent("too-large", `it is a table of more than ${MAX_TABLE_BYTES / MIB} MiB`);
  };
  const codec = (unpack: (packed: Uint8Array, length: number) => Uint8Array) => ({
    encode: (plain: Uint8Array) => plain,
    decode(packed: Uint8Array, length: number): Uint8Array {
      hold(length);
      // Typed arrays are laid over it, so it must start a buffer of its own.
      return new Uint8Array(unpack(packed, length));
    },
  });
  setCompressionCodec(CompressionType.LZ4_FRAME, codec(decompress));
  setCompressionCodec(
    CompressionType.ZSTD,
    codec((packed, length) => zstdDecompressSync(packed, { maxOutputLength: length + 1 })),
  );
  hold(bytes.size);
  const content = bytes.slice(0, bytes.size);
  return tableFromIPC(content.byteOffset % 8 === 0 ? content : new Uint8Array(content), { useBigInt: true });
}

export function searchArrow(bytes: Bytes, search: FileSearch): void {
  const table = arrowTable(bytes, (length) => search.spend(length));
  const columns = search.table(table.names);
  table.children.forEach((values, column) => {
    if (NUMERIC.includes(values.type.typeId)) return;
    search.spend(values.length);
    for (const value of values) searchValue(value, search, columns, column);
  });
}
