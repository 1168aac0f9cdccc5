/** MAT-files of versions 5 to 7, as MathWorks' "MAT-File Format" describes them. Version 7.3 is HDF5. */
import { type Bytes, bytesOf, chunksOf } from "../../package/bytes.ts";
import type { FileSearch } from "../file-search.ts";
import { inflatedStart } from "./hdf5.ts";
import { fieldText, inflated, MAX_PART_BYTES, partTooLarge, searchStrings, viewOf } from "./strings.ts";

interface Element {
  type: number;
  data: Uint8Array;
}

const [MATRIX, COMPRESSED] = [14, 15];
const [CELL, STRUCT, CHAR, UINT8] = [1, 2, 4, 9];
const SAMPLED_STRINGS = 2000;

export async function searchMatlab(bytes: Bytes, search: FileSearch): Promise<void> {
  const isLittleEndian = bytes.slice(126, 1)[0] === "I".charCodeAt(0);
  const variables = new Map<string, string[]>();
  for (let at = 128; at + 8 <= bytes.size;) {
    const [type, size] = [0, 4].map((offset) => viewOf(bytes.slice(at, 8)).getUint32(offset, isLittleEndian));
    const start = type === COMPRESSED ? inflatedStart(bytes.slice(at + 8, 1024)) : bytes.slice(at, 64);
    const matrixClass = start?.[isLittleEndian ? 16 : 19] ?? 0;
    // Objects, such as strings and tables, are kept in an array of bytes.
    if (matrixClass <= CHAR || matrixClass === UINT8 || matrixClass > 15) {
      if (size! > MAX_PART_BYTES) throw partTooLarge();
      const stored = type === COMPRESSED ? inflated(bytes.slice(at + 8, size!), search) : bytes.slice(at, size! + 8);
      const unparsed: Uint8Array[] = [];
      variables.set(...readMatrix(stored.subarray(8), { search, isLittleEndian, unparsed }));
      for (const data of unparsed) await searchStrings(chunksOf(bytesOf(data)), search);
    } else variables.set(fieldText(elementsOf(start!.subarray(8), isLittleEndian)[2]?.data ?? start!, 0, 64), []);
    at += 8 + size!;
  }
  addTable([...variables], search);
}

interface Reading {
  search: FileSearch;
  isLittleEndian: boolean;
  unparsed: Uint8Array[];
}

/** Searches a matrix, and gives its name and its first strings. */
function readMatrix(bytes: Uint8Array, reading: Reading): [name: string, strings: string[]] {
  const { search, isLittleEndian, unparsed } = reading;
  const [flags, dimensions, name, ...rest] = elementsOf(bytes, isLittleEndian);
  if (!flags || !dimensions || !name) return ["", []];
  const matrixClass = flags.data[isLittleEndian ? 0 : 3]!;
  let strings: string[] = [];
  if (matrixClass === CHAR && rest[0]) {
    strings = rowsOf(textOf(rest[0], isLittleEndian), viewOf(dimensions.data).getInt32(0, isLittleEndian));
    for (const row of strings) search.cell(row);
  } else if (matrixClass === CELL || matrixClass === STRUCT) {
    const members = rest.filter(({ type }) => type === MATRIX).map(({ data }) => readMatrix(data, reading)[1]);
    if (matrixClass === CELL) strings = members.flat();
    else if (rest[1]) {
      const width = Math.max(1, viewOf(rest[0]!.data).getInt32(0, isLittleEndian));
      const fields = Array.from(
        { length: rest[1].data.length / width },
        (_, field): [string, string[]] => [fieldText(rest[1]!.data, field * width, width), []],
      );
      members.forEach((values, index) => fields[index % fields.length]?.[1].push(...values));
      addTable(fields, search);
    }
  } else if (matrixClass <= CHAR || matrixClass === UINT8 || matrixClass > 15) unparsed.push(bytes);
  return [fieldText(name.data, 0, 64), strings.slice(0, SAMPLED_STRINGS)];
}

function addTable(fields: [name: string, strings: string[]][], search: FileSearch): void {
  const columns = search.table(fields.map(([name]) => name));
  fields.forEach(([, strings], column) => strings.forEach((value) => columns.add(column, value)));
}

function elementsOf(bytes: Uint8Array, isLittleEndian: boolean): Element[] {
  const [elements, view] = [[] as Element[], viewOf(bytes)];
  for (let at = 0; at + 8 <= bytes.length;) {
    // Up to four bytes share the tag's room.
    const tag = view.getUint32(at, isLittleEndian);
    const [start, size] = tag >>> 16 ? [at + 4, tag >>> 16] : [at + 8, view.getUint32(at + 4, isLittleEndian)];
    elements.push({ type: tag & 0xffff, data: bytes.subarray(start, start + size) });
    at = tag >>> 16 ? at + 8 : start + Math.ceil(size / 8) * 8;
  }
  return elements;
}

/** Types 4 and 17 are 16 bits wide. */
function textOf({ type, data }: Element, isLittleEndian: boolean): string {
  return new TextDecoder(type === 4 || type === 17 ? `utf-16${isLittleEndian ? "le" : "be"}` : "utf-8").decode(data);
}

/** A matrix of characters is stored column by column. */
function rowsOf(text: string, count: number): string[] {
  if (count <= 1) return [text];
  return Array.from({ length: Math.min(count, text.length) }, (_, row) => {
    let line = "";
    for (let at = row; at < text.length; at += count) line += text[at];
    return line.replaceAll("\0", "").trim();
  });
}
