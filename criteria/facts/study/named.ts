import type { Entry, Tree } from "../tree.ts";
import { spacedWords } from "../../../core/package/names.ts";

/**
 * The authors' files whose path, as lower-case words, fits `words`. `hint` is tried on the path as it is, and spares
 * nearly all files the splitting into words.
 */
export function filesNamed(tree: Tree, hint: RegExp, words: RegExp = hint): Entry[] {
  return tree.entries.filter((entry) =>
    isMaterial(entry) && hint.test(entry.path) && words.test(spacedWords(entry.path))
  );
}

function isMaterial({ role, traits, file }: Entry): boolean {
  return role !== "aside" && role !== "paper" && !traits.hidden && file.size > 0;
}
