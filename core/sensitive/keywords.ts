const BLOCK_BYTES = 65_536;
/** The text's low bytes, a block at a time, and room to read past the end. */
const words = new Int32Array(BLOCK_BYTES / 4 + 2);
const block = new Uint8Array(words.buffer);
const ENCODER = new TextEncoder();
/** A bit that every letter has, and no digit, space or comma. */
const LETTER_BITS = 0x40404040;
const LOWER_CASE = 0x202020;

/**
 * Finds many keywords in one pass, in any letter case, several times faster than a pattern of alternatives does.
 * A keyword is in lower case, has at least three characters, and starts with a letter.
 */
export class Keywords<Meaning> {
  #starts = new Uint8Array(65_536);
  #byStart = new Map<number, (readonly [string, Meaning])[]>();

  constructor(meanings: Iterable<readonly [keyword: string, Meaning]>) {
    for (const entry of meanings) {
      const start = startOf(entry[0], 0);
      this.#starts[start] = 1;
      this.#byStart.set(start, [...this.#byStart.get(start) ?? [], entry]);
    }
  }

  forEachIn(text: string, found: (meaning: Meaning, start: number, end: number) => void): void {
    for (let offset = 0; offset < text.length; offset += BLOCK_BYTES) {
      const length = Math.min(load(text.slice(offset, offset + BLOCK_BYTES + 4)), BLOCK_BYTES);
      for (const at of candidates(length, this.#starts)) {
        const start = offset + at;
        for (const [keyword, meaning] of this.#byStart.get(startOf(text, start)) ?? []) {
          if (hasAt(text, start, keyword)) found(meaning, start, start + keyword.length);
        }
      }
    }
  }
}

/** Copies a text into the block, a byte for each character. The encoder does that at once where all are ASCII. */
function load(text: string): number {
  const { read, written } = ENCODER.encodeInto(text, block);
  if (read !== written) { for (let at = 0; at < text.length; at++) block[at] = text.charCodeAt(at); }
  return text.length;
}

/** Of the three lowest bytes, whatever their case. */
function hashOf(bytes: number): number {
  return Math.imul((bytes | LOWER_CASE) << 8, 0x9e3779b1) >>> 16;
}

function startOf(text: string, at: number): number {
  return hashOf(text.charCodeAt(at) | text.charCodeAt(at + 1) << 8 | text.charCodeAt(at + 2) << 16);
}

function hasAt(text: string, start: number, keyword: string): boolean {
  for (let at = 0; at < keyword.length; at++) {
    if ((text.charCodeAt(start + at) | 32) !== (keyword.charCodeAt(at) | 32)) return false;
  }
  return true;
}

/** Offsets in the block where a keyword may start. It takes four bytes at once, lowest first as Deno's machines do. */
function candidates(length: number, starts: Uint8Array): number[] {
  const offsets: number[] = [];
  const all = words;
  for (let index = 0; 4 * index < length; index++) {
    const word = all[index]!;
    if ((word & LETTER_BITS) === 0) continue;
    const later = word >>> 16 | all[index + 1]! << 16;
    if (starts[hashOf(word)]) offsets.push(4 * index);
    if (starts[hashOf(word >>> 8)]) offsets.push(4 * index + 1);
    if (starts[hashOf(later)]) offsets.push(4 * index + 2);
    if (starts[hashOf(later >>> 8)]) offsets.push(4 * index + 3);
  }
  return offsets;
}
