import type { Entry, Tree } from "../tree.ts";
import { spacedWords } from "../words.ts";

const MOST_ENTRIES = 20_000;
const MOST_CANDIDATES = 400;

/**
 * The authors' files whose path, as lower-case words, fits `words`. `hint` is tried on the path as it is, and spares
 * nearly all files the splitting into words.
 */
export function filesNamed(tree: Tree, hint: RegExp, words: RegExp = hint): Entry[] {
  const candidates: Entry[] = [];
  const step = Math.ceil(tree.entries.length / MOST_ENTRIES);
  for (let index = 0; index < tree.entries.length && candidates.length < MOST_CANDIDATES; index += step) {
    const entry = tree.entries[index]!;
    if (isMaterial(entry) && hint.test(entry.path)) candidates.push(entry);
  }
  return candidates.filter(({ path }) => words.test(spacedWords(path)));
}

function isMaterial({ role, traits, file }: Entry): boolean {
  return role !== "aside" && role !== "paper" && !traits.hidden && file.size > 0;
}
