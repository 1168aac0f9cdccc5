/** SPSS system files, as the appendix of the PSPP Developers Guide describes them. */
import { Buffer } from "node:buffer";
import { type Bytes, chunksOf } from "../../package/bytes.ts";
import { MIB } from "../../package/limits.ts";
import type { FileSearch } from "../file-search.ts";
import type { LabelledField } from "./stata.ts";
import { fieldText, inflated, searchStrings, viewOf } from "./strings.ts";

interface Variable extends LabelledField {
  /** 0 for a number. */
  width: number;
  /** In a row, which is made of blocks of 8 bytes. */
  offset: number;
}

const HEADER_BYTES = 32 * MIB;
/** A string of more than 255 bytes is stored as one variable for each so many. */
const SEGMENT_WIDTH = 252;
const [RAW_BLOCK, END_OF_DATA] = [253, 252];

function numbersIn(bytes: Uint8Array) {
  const view = viewOf(bytes);
  const isLittleEndian = [2, 3].includes(view.getInt32(64, true));
  return { isLittleEndian, number: (offset: number): number => view.getInt32(offset, isLittleEndian) };
}

function variablesIn(bytes: Uint8Array): { variables: Variable[]; rowWidth: number; end: number } {
  const variables: Variable[] = [];
  let [at, rowWidth] = [176, 0];
  if (bytes.length < at || !fieldText(bytes, 0, 4).startsWith("$FL")) return { variables, rowWidth, end: at };
  const { number } = numbersIn(bytes);
  for (; at + 36 <= bytes.length && number(at) === 2; rowWidth += 8) {
    const labelLength = number(at + 8) === 1 ? Math.max(0, number(at + 32)) : undefined;
    // A width of -1 continues the string before it.
    if (number(at + 4) !== -1) {
      const [name, label] = [fieldText(bytes, at + 24, 8), fieldText(bytes, at + 36, labelLength ?? 0)];
      variables.push({ name, label, width: number(at + 4), offset: rowWidth });
    }
    at += 32 + (labelLength === undefined ? 0 : 4 + Math.ceil(labelLength / 4) * 4) + Math.abs(number(at + 12)) * 8;
  }
  return { variables, rowWidth, end: at };
}

/** The variables of an SPSS system file, from as much of its start as is given. */
export function spssFields(bytes: Uint8Array): LabelledField[] {
  return variablesIn(bytes).variables.map(({ name, label }) => ({ name, label }));
}

export async function searchSpss(bytes: Bytes, search: FileSearch): Promise<void> {
  const header = bytes.slice(0, HEADER_BYTES);
  const { isLittleEndian, number } = numbersIn(header);
  const { variables, rowWidth, end } = variablesIn(header);
  const count = (offset: number): number => number(offset) >>> 0;
  const pairs = { 13: new Map<string, string>(), 14: new Map<string, string>() };
  let at = end;
  for (let type; (type = number(at)) !== 999;) {
    if (type === 3) {
      let labels = count(at + 4);
      for (at += 8; labels > 0; labels--) at += 8 + Math.ceil((viewOf(header).getUint8(at + 8) + 1) / 8) * 8;
    } else if (type === 4 || type === 6) at += 8 + count(at + 4) * (type === 4 ? 4 : 80);
    else if (type === 7) {
      const [subtype, length] = [number(at + 4), count(at + 8) * count(at + 12)];
      // These give each short name its long name, and each very long string its width.
      if (subtype === 13 || subtype === 14) {
        const text = new TextDecoder().decode(header.subarray(at + 16, at + 16 + length)).replaceAll("\0", "");
        pairs[subtype] = new Map(text.split("\t").map((pair) => pair.split("=") as [string, string]));
      }
      at += 16 + length;
    } else throw new Error(`it has a record of the unknown type ${type}`);
  }
  const start = at + 8;
  await searchStrings([header.subarray(0, start)], search);

  const fields: Variable[][] = [];
  for (let index = 0; index < variables.length; index += fields.at(-1)!.length) {
    const segments = Math.ceil(Number(pairs[14].get(variables[index]!.name)) / SEGMENT_WIDTH);
    fields.push(variables.slice(index, index + (segments > 1 ? segments : 1)));
  }
  const columns = search.table(
    fields.map(([first]) => pairs[13].get(first!.name) ?? first!.name),
    fields.map(([first]) => first!.label),
  );
  const strings = [...fields.entries()].filter(([, [first]]) => first!.width > 0);
  if (strings.length === 0) return;

  const row = new Uint8Array(rowWidth).fill(0x20);
  let filled = 0;
  // Without a block, it is a number or spaces.
  const addBlock = (block?: Uint8Array): void => {
    if (block) row.set(block, filled);
    if ((filled += 8) < rowWidth) return;
    for (const [column, segments] of strings) {
      const parts = segments.map(({ offset, width }) => row.subarray(offset, offset + width));
      search.cell(fieldText(parts.length > 1 ? Buffer.concat(parts) : parts[0]!, 0, Infinity), columns, column);
    }
    row.fill(0x20);
    filled = 0;
  };
  const compression = number(72);
  const data = {
    size: bytes.size - start,
    slice: (offset: number, length: number) => bytes.slice(start + offset, length),
  };
  const blocks = blocksOf(compression === 2 ? zlibParts(bytes, start, isLittleEndian, search) : chunksOf(data));
  if (compression === 0) return blocks.forEach((block) => addBlock(block));
  // Each block of commands says what the next eight blocks of the rows are.
  for (let commands = blocks.next(); !commands.done; commands = blocks.next()) {
    for (const command of commands.value) {
      if (command === END_OF_DATA) return;
      if (command === RAW_BLOCK) addBlock(blocks.next().value ?? undefined);
      else if (command !== 0) addBlock();
    }
  }
}

/** Every chunk but the last holds whole blocks. */
function* blocksOf(chunks: Iterable<Uint8Array>): Generator<Uint8Array, void> {
  for (const chunk of chunks) for (let at = 0; at + 8 <= chunk.length; at += 8) yield chunk.subarray(at, at + 8);
}

/** A .zsav file lists its compressed parts at its end. */
function* zlibParts(bytes: Bytes, start: number, isLittleEndian: boolean, search: FileSearch): Generator<Uint8Array> {
  const trailer = Number(viewOf(bytes.slice(start, 24)).getBigUint64(8, isLittleEndian));
  for (let at = trailer + 24; at + 24 <= bytes.size; at += 24) {
    const entry = viewOf(bytes.slice(at, 24));
    yield inflated(
      bytes.slice(Number(entry.getBigUint64(8, isLittleEndian)), entry.getUint32(20, isLittleEndian)),
      search,
    );
  }
}
