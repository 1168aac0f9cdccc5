import { baseName, fitsPattern, foldersUpFrom, joinPath, UNKNOWN } from "../paths.ts";
import type { Entry, Tree } from "../tree.ts";

/** What a written path turned out to mean. */
export interface Location {
  /** `elsewhere`: only in another folder. `case`: only in another letter case. */
  match: "exact" | "elsewhere" | "case" | "missing";
  files: readonly Entry[];
}

/**
 * Finds a path that code wrote. Its working folder is seldom knowable, so the path may start from `folder`, from any
 * folder above it, or be the tail of a path in the package.
 */
export function locate(tree: Tree, written: string, folder: string): Location {
  for (const base of foldersUpFrom(folder)) {
    const entry = tree.at(joinPath(base, written));
    if (entry) return { match: "exact", files: [entry] };
  }
  const name = baseName(written);
  const namesakes = tree.named(name);
  const sameCase = namesakes.filter((entry) => fitsPattern(entry.name, name));
  const tail = knownTail(written);
  const fitting = sameCase.filter((entry) => fitsPattern(`/${entry.path}`, `*/${tail}`));
  if (fitting.length > 0) return { match: "exact", files: fitting };
  const otherCase = namesakes.filter((entry) => fitsPattern(`/${entry.path}`.toLowerCase(), `*/${tail}`.toLowerCase()));
  if (otherCase.length > 0) return { match: "case", files: otherCase };
  return { match: namesakes.length > 0 ? "elsewhere" : "missing", files: namesakes };
}

/** The steps after the last folder that is unknown or above the start. */
export function knownTail(written: string): string {
  const steps = joinPath(written).split("/");
  return steps.slice(steps.slice(0, -1).findLastIndex((step) => step === ".." || step.includes(UNKNOWN)) + 1).join("/");
}

/** Whether a name says enough to be looked for: `fit_*.csv` does, `*.csv` does not. */
export function isSpecific(path: string): boolean {
  return baseName(path).replace(/\.\w+$/, "").replace(/[^\p{L}\d]/gu, "").length >=
    (baseName(path).includes(UNKNOWN) ? 3 : 1);
}

/** The file with the most similar name, for "did you mean". */
export function similarlyNamed(tree: Tree, name: string): Entry | undefined {
  const pairs = (text: string): Set<string> => {
    const letters = text.toLowerCase().replace(/\.\w+$|[^a-z\d]/g, "");
    return new Set(Array.from({ length: letters.length - 1 }, (_, index) => letters.slice(index, index + 2)));
  };
  const wanted = pairs(name);
  let best = { entry: undefined as Entry | undefined, score: 0.62 };
  for (const entry of tree.withEnding(name.slice(name.lastIndexOf(".") + 1).toLowerCase()).slice(0, 2000)) {
    const found = pairs(entry.name);
    const score = 2 * wanted.intersection(found).size / (wanted.size + found.size);
    if (score > best.score) best = { entry, score };
  }
  return best.entry;
}
