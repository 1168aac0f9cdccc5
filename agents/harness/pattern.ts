import { Cursor, literal, namedClass, readCharacter, readSet } from "./pattern-characters.ts";

/** V8 also tries the place between the halves of a surrogate pair, where no character lies on either side. */
const BETWEEN_CHARACTERS = "(?:^|(?<=[\\s\\S]))";
const MAX_NESTING = 200;

/**
 * A RegExp that finds what Python's `re.search` finds. The two syntaxes look alike, but differ in what `$`, `.`, `\w`,
 * `\b` and stray braces mean, so the pattern is read in full and written anew. Throws a `SyntaxError` that names what
 * is wrong or cannot be honoured.
 */
export function compilePattern(pattern: string): RegExp {
  return new Translation(pattern).compile();
}

class Translation {
  #cursor: Cursor;
  #groups = 0;
  #helpers = 0;
  #names = new Map<string, number>();
  /** The groups that have matched on every way to here. */
  #certain = new Set<number>();
  #lookbehinds = 0;
  #nesting = 0;

  constructor(pattern: string) {
    this.#cursor = new Cursor(pattern);
  }

  compile(): RegExp {
    let flags = "";
    for (let match; (match = this.#cursor.take(/\(\?([aiLmsux]+)\)/)); this.#skipComments(flags)) flags += match[1];
    const source = this.#alternatives(this.#checked(flags));
    if (!this.#cursor.atEnd) throw this.#cursor.fault("a ) closes no group");
    return new RegExp(`(?:${source})${BETWEEN_CHARACTERS}`, flags.includes("i") ? "iv" : "v");
  }

  #checked(flags: string): string {
    if (flags.includes("L")) throw this.#cursor.fault("the locale flag, (?L), is not supported");
    if (flags.includes("a") && /[iu]/.test(flags)) {
      throw this.#cursor.fault("the ASCII flag, (?a), is not supported together with (?i) or (?u)");
    }
    return flags;
  }

  #alternatives(flags: string): string {
    const before = this.#certain;
    const branches: string[] = [];
    do {
      this.#certain = new Set(before);
      let branch = "";
      while (this.#skipComments(flags), !this.#cursor.take(/(?=[|)])|$/)) branch += this.#repeated(flags);
      branches.push(branch);
    } while (this.#cursor.take(/\|/));
    if (branches.length > 1) this.#certain = before;
    return branches.join("|");
  }

  #skipComments(flags: string): void {
    const comment = flags.includes("x") ? /\(\?#[^)]*\)|[ \t-\r]+|#[^\n]*/ : /\(\?#[^)]*\)/;
    while (this.#cursor.take(comment));
  }

  #repeated(flags: string): string {
    const before = new Set(this.#certain);
    if (this.#quantifier()) throw this.#cursor.fault("there is nothing to repeat");
    const anchor = this.#anchor(flags);
    if (anchor) return anchor;
    const item = this.#item(flags);
    this.#skipComments(flags);
    const quantifier = this.#quantifier();
    if (!quantifier) return item;
    if (quantifier.min === 0) this.#certain = before;
    const repeated = `(?:${item}){${quantifier.min},${quantifier.max}}`;
    if (this.#cursor.take(/\+/)) return this.#atomic(repeated);
    return this.#cursor.take(/\?/) ? `${repeated}?` : repeated;
  }

  /** A brace that starts no quantifier is an ordinary character. */
  #quantifier(): { min: number; max: string } | undefined {
    const match = this.#cursor.take(/[*+?]|\{(\d+)\}|\{(\d*),(\d*)\}/);
    if (!match) return undefined;
    const [text, exact, from, to] = match;
    const min = text === "+" ? 1 : Number(exact ?? from ?? 0);
    const max = text === "?" ? "1" : exact ?? to ?? "";
    if (max !== "" && Number(max) < min) throw this.#cursor.fault(`${text} has its bounds the wrong way round`);
    return { min, max };
  }

  #anchor(flags: string): string | undefined {
    const anchor = this.#cursor.take(/[$^]|\\[AZzbB]/)?.[0];
    if (!anchor) return undefined;
    const word = namedClass("w", flags.includes("a"));
    const boundary = `(?:(?<=${word})(?!${word})|(?<!${word})(?=${word}))`;
    if (anchor === "^" && flags.includes("m")) return "(?<![^\\n])";
    if (anchor === "$") return flags.includes("m") ? "(?![^\\n])" : "(?=\\n?$)";
    if (anchor === "\\b") return boundary;
    if (anchor === "\\B") return `(?!${boundary})`;
    return anchor === "^" || anchor === "\\A" ? "^" : "$";
  }

  #item(flags: string): string {
    const cursor = this.#cursor;
    if (cursor.take(/\./)) return flags.includes("s") ? "[\\s\\S]" : "[^\\n]";
    if (cursor.take(/\[/)) return readSet(cursor, flags.includes("a"));
    const reference = cursor.take(/\\(?![0-7]{3})([1-9]\d?)|\(\?P=([^)]*)\)/);
    if (reference) return this.#backreference(reference[0], Number(reference[1] ?? this.#names.get(reference[2]!)));
    if (cursor.take(/\(/)) return this.#group(flags);
    const character = readCharacter(cursor, flags.includes("a"));
    return typeof character === "string" ? character : literal(character);
  }

  #backreference(text: string, group: number): string {
    if (!(group <= this.#groups)) throw this.#cursor.fault(`${text} refers to no earlier group`);
    // Where the group took no part, Python fails and JavaScript matches nothing at all.
    if (!this.#certain.has(group)) {
      throw this.#cursor.fault(`a backreference to a group that may not have matched, ${text}, is not supported`);
    }
    if (this.#lookbehinds > 0) throw this.#cursor.fault("a backreference inside a lookbehind is not supported");
    return `\\k<group${group}>`;
  }

  /** Reads what follows a `(`. */
  #group(flags: string): string {
    const cursor = this.#cursor;
    if (cursor.take(/\?>/)) return this.#atomic(this.#body(flags));
    const lookaround = cursor.take(/\?<?[=!]/)?.[0];
    if (lookaround) return this.#lookaround(lookaround, flags);
    const scoped = cursor.take(/\?([aiLmsux]*)(?:-([imsx]+))?:/);
    if (scoped) {
      const [, added = "", removed = ""] = scoped;
      const inner = this.#checked([...flags + added].filter((flag) => !removed.includes(flag)).join(""));
      return `(?${removed.includes("i") ? "-i" : added.includes("i") ? "i" : ""}:${this.#body(inner)})`;
    }
    if (cursor.take(/\?\(/)) throw cursor.fault("conditional groups, (?(…)…), are not supported");
    if (cursor.take(/\?[aiLmsux]+\)/)) throw cursor.fault("flags for the whole pattern must stand at its start");
    const name = cursor.take(/\?P<([\p{ID_Start}_]\p{ID_Continue}*)>/u)?.[1];
    const unknown = name ? null : cursor.take(/\?.?/);
    if (unknown) throw cursor.fault(`(${unknown[0]} starts no group in Python's syntax; a named one is (?P<name>…)`);
    const group = ++this.#groups;
    if (name && this.#names.has(name)) throw cursor.fault(`the group name ${name} is used twice`);
    if (name) this.#names.set(name, group);
    const body = this.#body(flags);
    this.#certain.add(group);
    return `(?<group${group}>${body})`;
  }

  #lookaround(kind: string, flags: string): string {
    const before = new Set(this.#certain);
    const behind = Number(kind.includes("<"));
    this.#lookbehinds += behind;
    const body = this.#body(flags);
    this.#lookbehinds -= behind;
    if (kind.endsWith("!")) this.#certain = before;
    return `(${kind}${body})`;
  }

  #body(flags: string): string {
    if (++this.#nesting > MAX_NESTING) throw this.#cursor.fault(`groups nest more than ${MAX_NESTING} deep`);
    const body = this.#alternatives(flags);
    if (!this.#cursor.take(/\)/)) throw this.#cursor.fault("a ( is never closed");
    this.#nesting--;
    return body;
  }

  /** JavaScript has no atomic group, but never backtracks into a lookahead. */
  #atomic(source: string): string {
    if (this.#lookbehinds > 0) {
      throw this.#cursor.fault("an atomic group or possessive quantifier inside a lookbehind is not supported");
    }
    const name = `atomic${++this.#helpers}`;
    return `(?=(?<${name}>${source}))\\k<${name}>`;
  }
}
