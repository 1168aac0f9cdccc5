/** Five bits of each of three characters: letters keep their identity and lose their case. */
const TRIPLES = 1 << 15;
const FIRST_LETTER = 64;

/**
 * Finds many keywords in one pass, in any letter case, several times faster than a pattern of alternatives does.
 * A keyword is in lower case, has at least three characters, and starts with two letters.
 */
export class Keywords<Meaning> {
  #starts = new Uint8Array(TRIPLES);
  #byStart = new Map<number, (readonly [string, Meaning])[]>();

  constructor(meanings: Iterable<readonly [keyword: string, Meaning]>) {
    for (const entry of meanings) {
      const triple = [...entry[0].slice(0, 3)].reduce((bits, letter) => bits << 5 | letter.charCodeAt(0) & 31, 0);
      this.#starts[triple] = 1;
      this.#byStart.set(triple, [...this.#byStart.get(triple) ?? [], entry]);
    }
  }

  forEachIn(text: string, found: (meaning: Meaning, start: number, end: number) => void): void {
    for (let start = nextStart(text, 0, this.#starts); start >= 0; start = nextStart(text, start + 1, this.#starts)) {
      for (const [keyword, meaning] of this.#byStart.get(tripleAt(text, start))!) {
        let length = 0;
        while (
          length < keyword.length && (text.charCodeAt(start + length) | 32) === (keyword.charCodeAt(length) | 32)
        ) {
          length++;
        }
        if (length === keyword.length) found(meaning, start, start + length);
      }
    }
  }
}

function tripleAt(text: string, at: number): number {
  return (text.charCodeAt(at) & 31) << 10 | (text.charCodeAt(at + 1) & 31) << 5 | text.charCodeAt(at + 2) & 31;
}

/** One of a keyword's first two letters falls on every second character, so numbers are passed over quickly. */
function nextStart(text: string, from: number, starts: Uint8Array): number {
  const last = text.length - 3;
  for (let at = from + 1; at <= last + 1; at += 2) {
    const code = text.charCodeAt(at);
    if (code < FIRST_LETTER) continue;
    const pair = (code & 31) << 5 | text.charCodeAt(at + 1) & 31;
    if (starts[(text.charCodeAt(at - 1) & 31) << 10 | pair]) return at - 1;
    if (at <= last && starts[pair << 5 | text.charCodeAt(at + 2) & 31]) return at;
  }
  return -1;
}
