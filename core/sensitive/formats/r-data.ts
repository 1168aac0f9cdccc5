/** The data frames in R's serialization format. See "R Internals", section 1.8. */
import { type Bytes, chunksOf } from "../../package/bytes.ts";
import type { FileSearch } from "../file-search.ts";
import { byteText, fieldText, MAX_PART_BYTES, searchStrings, viewOf } from "./strings.ts";

/** As much of an object as tells a data frame's columns. */
interface Value {
  strings?: string[];
  /** A logical, integer or double vector's elements, or a factor's labels. */
  cells?(): string[];
  /** A list's or a pairlist's elements. */
  items?: Value[];
  tags?: (string | undefined)[];
}

const SAMPLED_STRINGS = 2000;
const HAS_ATTRIBUTES = 1 << 9;
const HAS_TAG = 1 << 10;
const PAIRLISTS = [2, 3, 5, 6, 17];
/** Nil, the special environments and the like have no content. */
const CONSTANTS = [241, 242, 250, 251, 252, 253, 254];
/** Logical, integer, double, complex and raw vectors, and the names of built-in functions. */
const ELEMENT_BYTES: Record<number, number> = { 10: 4, 13: 4, 14: 8, 15: 16, 24: 1, 7: 1, 8: 1 };

export async function searchRData(bytes: Bytes, search: FileSearch): Promise<void> {
  await searchStrings(chunksOf(bytes), search);
  try {
    new Unserializer(bytes.slice(0, MAX_PART_BYTES), SAMPLED_STRINGS, (names, items) => {
      const columns = search.table(names);
      items.forEach(({ strings }, column) => strings?.forEach((cell) => columns.add(column, cell)));
    }).read();
  } catch (error) {
    // Compiled functions are not parsed. Every string has been searched, and the tables before them stand.
    if (!(error instanceof RangeError)) throw error;
  }
}

/** Each data frame's columns, as far as the file is parsed. A column that is a list or a range has no cells. */
export function dataFrames(bytes: Uint8Array): { names: string[]; columns: string[][] }[] {
  const frames: ReturnType<typeof dataFrames> = [];
  try {
    new Unserializer(bytes, Infinity, (names, items) => {
      frames.push({ names, columns: items.map(({ cells, strings }) => cells?.() ?? strings ?? []) });
    }).read();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return frames;
}

class Unserializer {
  #view: DataView;
  #at: number;
  #references: Value[] = [];

  constructor(
    readonly bytes: Uint8Array,
    readonly maxItems: number,
    readonly onFrame: (names: string[], columns: Value[]) => void,
  ) {
    this.#view = viewOf(bytes);
    this.#at = byteText(bytes.subarray(0, 2)) === "RD" ? 7 : 2;
    const version = this.#integer();
    this.#at += 8;
    if (version === 3) this.#skip(this.#integer());
  }

  read(flags = this.#integer()): Value {
    const type = flags & 255;
    if (CONSTANTS.includes(type)) return {};
    if (PAIRLISTS.includes(type)) return this.#pairlist(flags);
    if (type === 255) return this.#references[(flags >>> 8 || this.#integer()) - 1] ?? {};
    if (type === 238) {
      // A compact or wrapped vector: its class, its state and its attributes.
      const [, state, attributes] = this.#items(3);
      return this.#described({ strings: state!.items?.[0]?.strings, cells: state!.items?.[0]?.cells }, attributes!);
    }
    const value = this.#content(type);
    return flags & HAS_ATTRIBUTES && type !== 4 ? this.#described(value, this.read()) : value;
  }

  #content(type: number): Value {
    if (type === 9) {
      const length = Math.max(0, this.#integer());
      return { strings: [fieldText(this.bytes, this.#skip(length), Math.min(length, 300))] };
    }
    if (type === 10 || type === 13 || type === 14) return this.#numbers(ELEMENT_BYTES[type]!);
    if (type in ELEMENT_BYTES) this.#skip(this.#integer() * ELEMENT_BYTES[type]!);
    else if (type === 16) return { strings: this.#strings() };
    else if (type === 19 || type === 20) return { items: this.#items(this.#integer()) };
    else if (type !== 25) return this.#referable(type);
    return {};
  }

  #numbers(width: number): Value {
    const length = this.#integer();
    const start = this.#skip(length * width);
    const cellAt = (at: number): string => {
      const value = width === 8 ? this.#view.getFloat64(at) : this.#view.getInt32(at);
      return Number.isNaN(value) || value === -(2 ** 31) ? "NA" : String(value);
    };
    return { cells: () => Array.from({ length }, (_, index) => cellAt(start + index * width)) };
  }

  /** Symbols, environments, pointers and namespaces are written once, and later by number. */
  #referable(type: number): Value {
    const value: Value = {};
    this.#references.push(value);
    if (type === 1) value.strings = this.read().strings;
    else if (type === 22) this.#items(2);
    else if (type === 4 || (type >= 247 && type <= 249)) {
      this.#skip(4);
      if (type === 4) this.#items(4);
      else this.#strings();
    } else if (type !== 23) throw new RangeError(`type ${type} is not parsed`);
    return value;
  }

  #pairlist(first: number): Value {
    const list: Required<Pick<Value, "items" | "tags">> = { items: [], tags: [] };
    let flags = first;
    for (; PAIRLISTS.includes(flags & 255); flags = this.#integer()) {
      if (flags & HAS_ATTRIBUTES) this.read();
      list.tags.push(flags & HAS_TAG ? this.read().strings?.[0] : undefined);
      list.items.push(this.read());
    }
    this.read(flags);
    return list;
  }

  #described(value: Value, { items = [], tags = [] }: Value): Value {
    const attribute = (name: string): string[] | undefined => items[tags.indexOf(name)]?.strings;
    const names = attribute("names");
    if (names && value.items && attribute("class")?.includes("data.frame")) {
      this.onFrame(names, value.items);
    }
    const levels = attribute("levels");
    const cells = levels ? () => value.cells?.().map((code) => levels[Number(code) - 1] ?? "NA") ?? [] : value.cells;
    return { strings: value.strings ?? levels, items: value.items, cells };
  }

  #strings(): string[] {
    const strings: string[] = [];
    for (let left = this.#integer(); left > 0; left--) {
      this.#skip(4);
      const length = Math.max(0, this.#integer());
      const start = this.#skip(length);
      if (strings.length < this.maxItems) strings.push(fieldText(this.bytes, start, Math.min(length, 300)));
    }
    return strings;
  }

  #items(count: number): Value[] {
    const items: Value[] = [];
    for (let index = 0; index < count; index++) {
      const item = this.read();
      if (index < this.maxItems) items.push(item);
    }
    return items;
  }

  #integer(): number {
    return this.#view.getInt32(this.#skip(4));
  }

  /** Returns where the skipped bytes start. */
  #skip(length: number): number {
    if (length < 0) throw new RangeError("long vectors are not parsed");
    return (this.#at += length) - length;
  }
}
