import { mask } from "../../core/sensitive/masking.ts";

/** A table written as lines of `key: word word`. */
export function wordTable(lines: string): ReadonlyMap<string, readonly string[]> {
  return new Map(
    lines.trim().split("\n").map((line) => {
      const [key, values] = line.split(":") as [string, string];
      return [key.trim(), values.trim().split(/\s+/)];
    }),
  );
}

/** Such a table the other way round: for each word, its key. */
export function keysByWord(lines: string): ReadonlyMap<string, string> {
  return new Map([...wordTable(lines)].flatMap(([key, words]) => words.map((word) => [word, key] as const)));
}

/** The numbers that docs spell out, and a guess for the vague ones. */
export const NUMBER_WORDS: ReadonlyMap<string, number> = new Map([...keysByWord(`
  1: a an one
  2: two couple dual
  3: three few
  4: four quad
  5: five several
  6: six
  7: seven
  8: eight
  9: nine
  10: ten
  11: eleven
  12: twelve dozen
  15: fifteen
  16: sixteen
  20: twenty
  30: thirty
  40: forty
  45: forty-five
  50: fifty
  60: sixty
  90: ninety
  100: hundred`)].map(([word, number]) => [word, Number(number)]));

/** One case-insensitive pattern from several alternatives, so that each can stand on its own line. */
export function anyOf(...alternatives: RegExp[]): RegExp {
  return new RegExp(alternatives.map((pattern) => pattern.source).join("|"), "i");
}

export function escapePattern(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

/** How many plain words a text has, leaving out addresses, paths and identifiers. */
export function countWords(text: string): number {
  return text.split(/\s+/).filter((word) => /^[("'*_[]{0,3}\p{L}[\p{L}'’-]{1,30}[)"'*_\].,:;!?]{0,4}$/u.test(word))
    .length;
}

export { listOf } from "../../core/system/words.ts";

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** In a sentence, a name such as `read` would pass for a word. */
export function asFile(name: string): string {
  return /^[a-z]+$/.test(name) ? `a file named "${name}"` : name;
}

const LONGEST_SECRET = 2000;

/** It masks first, as a secret that is cut short could no longer be told. */
export function shorten(text: string, length = 60): string {
  if (text.length <= length) return text;
  const masked = mask(text.slice(0, length + LONGEST_SECRET));
  return masked.length > length || text.length > length + LONGEST_SECRET ? `${masked.slice(0, length - 1)}…` : masked;
}

export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<unknown>();
  return [...items].filter((item) => seen.size < seen.add(keyOf(item)).size);
}
