/** The parts of a Python pattern that stand for one character, as source for a RegExp with the `v` flag. */

/** A place in a pattern, which is read by code point. */
export class Cursor {
  position = 0;
  constructor(readonly text: string) {}

  get atEnd(): boolean {
    return this.position >= this.text.length;
  }

  /** Moves past `form` if it stands here. */
  take(form: RegExp): RegExpExecArray | null {
    const match = new RegExp(`^(?:${form.source})`, "su").exec(this.text.slice(this.position));
    if (match) this.position += match[0].length;
    return match;
  }

  fault(problem: string): SyntaxError {
    return new SyntaxError(`${problem} (near character ${this.position})`);
  }
}

const CONTROLS: Record<string, number> = { a: 7, b: 8, f: 12, n: 10, r: 13, t: 9, v: 11 };
/** Python's classes follow Unicode unless the `a` flag is set; JavaScript's `\d` and `\w` never do. */
const CLASSES: Record<string, [unicode: string, ascii: string]> = {
  d: ["\\p{Nd}", "0-9"],
  w: ["\\p{L}\\p{N}_", "A-Za-z0-9_"],
  s: ["\\p{White_Space}\\x1c-\\x1f", "\\t-\\r "],
};

export function literal(codePoint: number): string {
  return `\\u{${codePoint.toString(16)}}`;
}

/** `\d`, `\W` and the like, by their letter. */
export function namedClass(letter: string, ascii: boolean): string {
  const members = CLASSES[letter.toLowerCase()]![ascii ? 1 : 0];
  return letter in CLASSES ? `[${members}]` : `[^${members}]`;
}

/** Reads a character, plain or escaped, as its code point; or a named class, as source. */
export function readCharacter(cursor: Cursor, ascii: boolean): number | string {
  if (!cursor.take(/\\/)) return cursor.take(/./)![0].codePointAt(0)!;
  const number = cursor.take(/x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{1,3}/)?.[0];
  if (number) {
    const isOctal = /^\d/.test(number);
    const codePoint = isOctal ? parseInt(number, 8) : parseInt(number.slice(1), 16);
    if (codePoint > (isOctal ? 0o377 : 0x10ffff)) throw cursor.fault(`\\${number} is out of range`);
    return codePoint;
  }
  const escaped = cursor.take(/./)?.[0];
  if (escaped === undefined) throw cursor.fault("it ends in a backslash");
  if (/[dws]/i.test(escaped)) return namedClass(escaped, ascii);
  if (escaped in CONTROLS) return CONTROLS[escaped]!;
  if (escaped === "N") throw cursor.fault("named characters, \\N{…}, are not supported; write the character itself");
  if (/[A-Za-z\d]/.test(escaped)) throw cursor.fault(`\\${escaped} is not a complete escape in Python's syntax`);
  return escaped.codePointAt(0)!;
}

/** Reads what follows a `[`. */
export function readSet(cursor: Cursor, ascii: boolean): string {
  const opening = cursor.take(/\^/) ? "[^" : "[";
  let members = "";
  // A bracket that comes first is a member.
  while (members === "" || !cursor.take(/\]/)) {
    if (cursor.atEnd) throw cursor.fault("a [ is never closed");
    const first = readCharacter(cursor, ascii);
    if (!cursor.take(/-(?=[^\]])/)) {
      members += typeof first === "string" ? first : literal(first);
      continue;
    }
    const last = readCharacter(cursor, ascii);
    if (typeof first === "string" || typeof last === "string" || last < first) {
      throw cursor.fault("bad character range");
    }
    members += `${literal(first)}-${literal(last)}`;
  }
  return `${opening}${members}]`;
}
