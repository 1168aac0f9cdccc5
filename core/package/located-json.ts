import { UnreadableContent } from "./bytes.ts";

/** Bounds the memory that parsing takes. Half a million lines of output fit. */
const MAX_SKELETON_LENGTH = 12_000_000;

/** One line of a JSON string: as it reads, as it is written, and the line of the file that holds it. */
export interface LocatedLine {
  text: string;
  stored: string;
  line: number;
}

/**
 * JSON in which every string value is replaced by a handle, so that it can be traced to its line, and so that
 * megabytes of encoded images are never decoded. Throws `SyntaxError` as `JSON.parse` does, and
 * `UnreadableContent` past the limit.
 */
export class LocatedJson {
  readonly root: unknown;
  #source: string;
  #strings: { start: number; end: number; line: number }[] = [];

  constructor(source: string) {
    this.#source = source;
    const isKey = /\s*:/y;
    let skeleton = "";
    let position = 0;
    let line = 1;
    for (let open = source.indexOf('"'); open >= 0; open = source.indexOf('"', position)) {
      const between = source.slice(position, open);
      line += between.match(/\r\n?|\n/g)?.length ?? 0;
      const close = closingQuote(source, open);
      position = isKey.lastIndex = close + 1;
      // Python writes these for missing numbers, though JSON has no such words.
      skeleton += between.replace(/NaN|Infinity/g, "0");
      if (isKey.test(source)) skeleton += source.slice(open, position);
      else skeleton += `"${this.#strings.push({ start: open + 1, end: close, line }) - 1}"`;
      if (skeleton.length > MAX_SKELETON_LENGTH) throw tooManyValues();
    }
    if (source.length - position > MAX_SKELETON_LENGTH) throw tooManyValues();
    this.root = JSON.parse(skeleton + source.slice(position).replace(/NaN|Infinity/g, "0"));
  }

  /** The string that a handle stands for. */
  string(handle: unknown): string | undefined {
    const place = typeof handle === "string" ? this.#strings[Number(handle)] : undefined;
    return place && unescaped(this.#source.slice(place.start, place.end));
  }

  /** The lines of a string, or of a list of strings that are joined end to end. */
  *lines(handles: unknown): Generator<LocatedLine> {
    let open: LocatedLine | undefined;
    for (const handle of [handles].flat()) {
      const place = typeof handle === "string" ? this.#strings[Number(handle)] : undefined;
      if (!place) continue;
      const written = this.#source.slice(place.start, place.end);
      const append = (stored: string): LocatedLine => {
        const text = unescaped(stored);
        return open?.stored ? { ...open, text: open.text + text } : { text, stored, line: place.line };
      };
      let start = 0;
      for (const escape of written.matchAll(/\\r\\n|\\./g)) {
        if (escape[0][1] !== "n" && escape[0][1] !== "r") continue;
        yield append(written.slice(start, escape.index));
        open = undefined;
        start = escape.index + escape[0].length;
      }
      if (start < written.length) open = append(written.slice(start));
    }
    if (open) yield open;
  }
}

function tooManyValues(): UnreadableContent {
  return new UnreadableContent("too-large", "it holds millions of values");
}

function closingQuote(source: string, open: number): number {
  for (let quote = source.indexOf('"', open + 1); quote >= 0; quote = source.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (source[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
  throw new SyntaxError("A string is never closed");
}

/** Always a fresh string: a slice would keep the whole file in memory. */
function unescaped(written: string): string {
  return JSON.parse(`"${written}"`);
}
