/** Stata's formats 113 to 121. See `help dta`. */
import { type Bytes, chunksOf } from "../../package/bytes.ts";
import { MIB } from "../../package/limits.ts";
import type { FileSearch } from "../file-search.ts";
import { byteText, fieldText, searchStrings, viewOf } from "./strings.ts";

/** A variable of a statistics package's data file, with the label that it carries there. */
export interface LabelledField {
  name: string;
  label: string;
}

interface Layout {
  isLittleEndian: boolean;
  /** Bytes of each variable in a row: negative where they are no text. */
  widths: number[];
  /** Whether each variable is a float or a double. */
  isReal: boolean[];
  start: number;
  end: number;
}

/** Holds the descriptions of 32,767 variables. */
const HEADER_BYTES = 24 * MIB;
const OLD_NUMBER_WIDTHS: Record<number, number> = { 251: 1, 252: 2, 253: 4, 254: 4, 255: 8 };
/** Numbers, and the pointer to a long string. */
const OTHER_WIDTHS: Record<number, number> = { 32768: 8, 65530: 1, 65529: 2, 65528: 4, 65527: 4, 65526: 8 };
const ALIAS = 65525;

/** The variables of a Stata file, from as much of its start as is given. */
export function stataFields(bytes: Uint8Array): LabelledField[] {
  const fields = (count: number, names: number, nameWidth: number, labels: number, labelWidth: number) =>
    Array.from(
      { length: Math.max(0, Math.min(count, Math.floor((bytes.length - labels) / labelWidth))) },
      (_, index): LabelledField => ({
        name: fieldText(bytes, names + index * nameWidth, nameWidth),
        label: fieldText(bytes, labels + index * labelWidth, labelWidth),
      }),
    );
  if (isOld(bytes)) {
    const count = viewOf(bytes).getUint16(4, bytes[1] === 2);
    return fields(count, 109 + count, 33, oldLabelsAt(bytes, count), 81);
  }
  const text = byteText(bytes);
  const [names, namesEnd, labels] = ["<varnames>", "</varnames>", "<variable_labels>"].map((tag) =>
    text.indexOf(tag)
  ) as [number, number, number];
  if (!text.startsWith("<stata_dta>") || labels < 0) return [];
  const [nameWidth, labelWidth] = text.includes("<release>117<") ? [33, 81] : [129, 321];
  return fields(Math.floor((namesEnd - names - 10) / nameWidth), names + 10, nameWidth, labels + 17, labelWidth);
}

function isOld(bytes: Uint8Array): boolean {
  return bytes.length > 109 && bytes[0]! >= 113 && bytes[0]! <= 115;
}

/** Types, names, sort order, formats and value-label names precede the labels. */
function oldLabelsAt(bytes: Uint8Array, count: number): number {
  return 109 + count * (1 + 33 + 2 + (bytes[0] === 113 ? 12 : 49) + 33) + 2;
}

/** The names and every row. Missing values are `.`, and `rest` holds the long strings and the value labels. */
export function stataTable(bytes: Uint8Array): { names: string[]; rows: string[][]; rest: Uint8Array } {
  const { isLittleEndian, widths, isReal, start, end } = isOld(bytes) ? oldLayout(bytes) : taggedLayout(bytes);
  const view = viewOf(bytes);
  const cellAt = (at: number, width: number, isReal: boolean): string => {
    if (width >= 0) return fieldText(bytes, at, width);
    if (width === -8 && !isReal) return String(view.getBigUint64(at, isLittleEndian));
    const [value, largest] = isReal
      ? width === -4
        ? [Number(view.getFloat32(at, isLittleEndian).toPrecision(9)), 1.7e38]
        : [view.getFloat64(at, isLittleEndian), 8.9e307]
      : width === -1
      ? [view.getInt8(at), 100]
      : width === -2
      ? [view.getInt16(at, isLittleEndian), 32_740]
      : [view.getInt32(at, isLittleEndian), 2_147_483_620];
    return value > largest ? "." : String(value);
  };
  const rows: string[][] = [];
  for (let at = start; at < Math.min(end, bytes.length) && widths.some(Boolean);) {
    rows.push(widths.map((width, column) => cellAt((at += Math.abs(width)) - Math.abs(width), width, isReal[column]!)));
  }
  return { names: stataFields(bytes.subarray(0, start)).map(({ name }) => name), rows, rest: bytes.subarray(end) };
}

export async function searchStata(bytes: Bytes, search: FileSearch): Promise<void> {
  const header = bytes.slice(0, HEADER_BYTES);
  if (!isOld(header) && header[0] !== 0x3c) return await searchStrings(chunksOf(bytes), search);
  const { isLittleEndian, widths, start, end } = isOld(header) ? oldLayout(header) : taggedLayout(header);
  const fields = stataFields(header.subarray(0, start));
  const columns = search.table(fields.map(({ name }) => name), fields.map(({ label }) => label));
  const stringsAt = (from: number, to: number): Promise<void> =>
    searchStrings(
      chunksOf({ size: to - from, slice: (at, length) => bytes.slice(from + at, Math.min(length, to - from - at)) }),
      search,
    );

  let rowWidth = 0;
  const strings = widths.flatMap((width, column) => {
    const offset = rowWidth;
    rowWidth += Math.abs(width);
    return width > 0 ? [{ column, offset, width }] : [];
  });
  const step = rowWidth * Math.ceil(MIB / rowWidth);
  for (let at = start; strings.length > 0 && at < Math.min(end, bytes.size); at += step) {
    const rows = bytes.slice(at, Math.min(step, end - at));
    for (let row = 0; row < rows.length; row += rowWidth) {
      for (const { column, offset, width } of strings) {
        search.cell(fieldText(rows, row + offset, width), columns, column);
      }
    }
  }

  // Each long string names the variable that first held it.
  let at = end + (isOld(header) ? 0 : "</data><strls>".length);
  const lengthAt = byteText(header.subarray(28, 31)) === "117" ? 12 : 16;
  for (let record; byteText((record = bytes.slice(at, lengthAt + 4)).subarray(0, 3)) === "GSO";) {
    const [column, length] = [3, lengthAt].map((offset) => viewOf(record).getUint32(offset, isLittleEndian));
    at += record.length;
    if (length! > MIB || record[lengthAt - 1] !== 130) await stringsAt(at, Math.min(at + length!, bytes.size));
    else search.cell(fieldText(bytes.slice(at, length!), 0, length!), columns, column! - 1);
    at += length!;
  }
  // Labels and notes stand before the rows, and the strings of encoded variables after them.
  await stringsAt(0, Math.min(start, bytes.size));
  await stringsAt(at, bytes.size);
}

function oldLayout(header: Uint8Array): Layout {
  const [view, isLittleEndian] = [viewOf(header), header[1] === 2];
  const count = view.getUint16(4, isLittleEndian);
  const widths = Array.from(header.subarray(109, 109 + count), (type) => -OLD_NUMBER_WIDTHS[type]! || type);
  let start = oldLabelsAt(header, count) + count * 81;
  while (view.getUint8(start) !== 0) start += 5 + view.getUint32(start + 1, isLittleEndian);
  start += 5;
  const rowWidth = widths.reduce((sum, width) => sum + Math.abs(width), 0);
  const isReal = Array.from(header.subarray(109, 109 + count), (type) => type >= 254);
  return { isLittleEndian, widths, isReal, start, end: start + rowWidth * view.getUint32(6, isLittleEndian) };
}

function taggedLayout(header: Uint8Array): Layout {
  const [view, opening] = [viewOf(header), byteText(header.subarray(0, 1024))];
  const isLittleEndian = opening.includes("<byteorder>LSF");
  const section = (index: number): number =>
    Number(view.getBigUint64(opening.indexOf("<map>") + "<map>".length + 8 * index, isLittleEndian));
  const [widths, isReal]: [number[], boolean[]] = [[], []];
  for (let at = section(2) + "<variable_types>".length; at < section(3) - "</variable_types>".length; at += 2) {
    const type = view.getUint16(at, isLittleEndian);
    widths.push(type === ALIAS ? 0 : -OTHER_WIDTHS[type]! || type);
    isReal.push(type === 65526 || type === 65527);
  }
  return { isLittleEndian, widths, isReal, start: section(9) + "<data>".length, end: section(10) - "</data>".length };
}
