import { bytesOf, UnreadableContent } from "../../../../core/package/bytes.ts";
import { byteText } from "../../../../core/sensitive/formats/strings.ts";
import { sha256Hex } from "../../../../core/system/hash.ts";
import type { Content, Section } from "../content.ts";

/** A few bytes can claim any number of rows. */
const MAX_CELLS = 5_000_000;

/** Parquet, Arrow, Stata, R's data frames and NumPy's arrays. Undefined for any other format. */
export async function binaryTables(bytes: Uint8Array): Promise<Content | undefined> {
  const start = byteText(bytes.subarray(0, 600));
  const content = (sections: Section[], unread?: Uint8Array): Content => ({
    sections,
    figures: [],
    unread: unread && sha256Hex(unread),
  });
  if (start.startsWith("PAR1")) {
    const { parquetMetadata, parquetReadObjects, parquetSchema } = await import("hyparquet");
    const { compressors } = await import("../../../../core/sensitive/formats/parquet.ts");
    const file = new Uint8Array(bytes).buffer;
    const metadata = parquetMetadata(file);
    const names = parquetSchema(metadata).children.map(({ element }) => element.name);
    limit(Number(metadata.num_rows) * names.length);
    const records = await parquetReadObjects({ file, metadata, compressors });
    return content([table("", names, records.length, (row, column) => records[row]![names[column]!])]);
  }
  if (start.startsWith("ARROW1")) {
    const { names, numRows, children } = (await import("../../../../core/sensitive/formats/arrow.ts")).arrowTable(
      bytesOf(bytes),
    );
    return content([table("", names, numRows, (row, column) => children[column]!.at(row))]);
  }
  // deno-lint-ignore no-control-regex
  if (/^(?:<stata_dta>|[qrs][\x01\x02]\x01)/.test(start)) {
    const { names, rows, rest } = (await import("../../../../core/sensitive/formats/stata.ts")).stataTable(bytes);
    return content([table("", names, rows.length, (row, column) => rows[row]![column])], rest);
  }
  const [rHeader] = /^(?:RDX[23]\n)?X\n\0\0\0[^]{5}/.exec(start) ?? [];
  if (rHeader) {
    const frames = (await import("../../../../core/sensitive/formats/r-data.ts")).dataFrames(bytes);
    const sections = frames.map(({ names, columns }, at) =>
      table(
        frames.length > 1 ? `data frame ${at + 1}` : "",
        names,
        Math.max(0, ...columns.map(({ length }) => length)),
        (row, column) => columns[column]![row],
      )
    );
    // The file may hold anything besides. Only the version of R that wrote it is left out.
    return content(sections, bytes.subarray(rHeader.length));
  }
  return start.startsWith("\x93NUMPY") ? numpyArray(bytes, start) : undefined;
}

const ARRAYS = {
  f8: Float64Array,
  f4: Float32Array,
  i8: BigInt64Array,
  i4: Int32Array,
  u1: Uint8Array,
  b1: Uint8Array,
};

function numpyArray(bytes: Uint8Array, start: string): Content | undefined {
  const [, type, shape = ""] =
    /'descr': '[<|](\w\d)', 'fortran_order': False, 'shape': \(([\d, ]{0,80})\)/.exec(start) ?? [];
  if (!type || !(type in ARRAYS)) return undefined;
  const values = new ARRAYS[type as keyof typeof ARRAYS](
    new Uint8Array(bytes.subarray(bytes.indexOf(10, 10) + 1)).buffer,
  );
  const width = Number(shape.match(/\d+/g)?.slice(1).at(-1)) || 1;
  // An array's rows are known by their place alone.
  const header = ["index", ...Array.from({ length: Math.min(width, values.length) }, (_, column) => `[${column}]`)];
  const cell = (row: number, column: number): unknown => column === 0 ? row : values[row * width + column - 1];
  return { sections: [table(`array (${shape})`, header, values.length / width, cell)], figures: [] };
}

function limit(cells: number): void {
  if (cells > MAX_CELLS) throw new UnreadableContent("too-large", `it has more than ${MAX_CELLS / 1e6} million cells`);
}

function table(
  name: string,
  header: string[],
  length: number,
  cell: (row: number, column: number) => unknown,
): Section {
  limit(length * header.length);
  const textOf = (value: unknown): string =>
    typeof value === "object" && value
      ? JSON.stringify(value, (_, item) => typeof item === "bigint" ? String(item) : item)
      : String(value ?? "");
  const rows = Array.from({ length }, (_, row) => ({ cells: header.map((_, column) => textOf(cell(row, column))) }));
  return { name, header, rows, isRecords: true };
}
