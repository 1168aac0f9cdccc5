import { cached } from "./lookups.ts";
import { baseName } from "../../core/package/names.ts";
import { fitsPattern, foldersUpFrom, joinPath, UNKNOWN } from "./paths.ts";
import type { Entry, Tree } from "./tree.ts";

/** What a written path turned out to mean. */
export interface Location {
  /** `elsewhere`: only in another folder. `case`: only in another letter case. */
  match: "exact" | "elsewhere" | "case" | "missing";
  files: readonly Entry[];
}

/** As many files as one name is taken to mean. It bounds the work for each mention or reference. */
export const MAX_NAMESAKES = 1000;
/** Each name with a `*` is tried on all files of its ending, so a package gets only so many tries. */
const MAX_TRIES = 30_000_000;
const MAX_COMPARED = 2000;
const LEAST_SIMILARITY = 0.62;

const namesakesIn = cached(({ referable }: Tree) => {
  let tries = MAX_TRIES;
  return cached((name: string) =>
    name.includes(UNKNOWN) && (tries -= referable.candidatesFor(name).length) < 0
      ? []
      : referable.named(name).slice(0, MAX_NAMESAKES)
  );
}, new WeakMap());

/** What a name in a package's own text may mean, within bounds. */
export function namesakesOf(tree: Tree, name: string): readonly Entry[] {
  return namesakesIn(tree)(name);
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
  const namesakes = namesakesOf(tree, name);
  const tail = `*/${knownTail(written)}`;
  const anyCase = namesakes.filter(({ path }) => fitsPattern(`/${path}`.toLowerCase(), tail.toLowerCase()));
  const fitting = anyCase.filter((entry) => fitsPattern(entry.name, name) && fitsPattern(`/${entry.path}`, tail));
  if (fitting.length > 0) return { match: "exact", files: fitting };
  if (anyCase.length > 0) return { match: "case", files: anyCase };
  return { match: namesakes.length > 0 ? "elsewhere" : "missing", files: namesakes };
}

/** The steps after the last folder that is unknown or above the start. */
function knownTail(written: string): string {
  const steps = joinPath(written).split("/");
  return steps.slice(steps.slice(0, -1).findLastIndex((step) => step === ".." || step.includes(UNKNOWN)) + 1).join("/");
}

/** Whether a name says enough to be looked for: `fit_*.csv` does, `*.csv` does not. */
export function isSpecific(path: string): boolean {
  const name = baseName(path);
  return name.replace(/\.\w+$/, "").replace(/[^\p{L}\d]/gu, "").length >= (name.includes(UNKNOWN) ? 3 : 1);
}

/** For each ending, the files that have each pair of letters in their name. */
const spellingsIn = cached((tree: Tree) =>
  cached((ending: string) => {
    const files = tree.withEnding(ending).slice(0, MAX_COMPARED).map((entry) => ({
      entry,
      pairs: pairsOf(entry.name),
    }));
    const holders = cached((_pair: string): number[] => []);
    files.forEach(({ pairs }, index) => pairs.forEach((pair) => holders(pair).push(index)));
    return { files, holders };
  }), new WeakMap());

/** The file whose name is most like that of a written path, for "did you mean". */
export function similarlyNamed(tree: Tree, written: string): Entry | undefined {
  const name = baseName(written);
  const { files, holders } = spellingsIn(tree)(name.slice(name.lastIndexOf(".") + 1).toLowerCase());
  const wanted = pairsOf(name);
  const shared = new Uint16Array(files.length);
  for (const pair of wanted) for (const index of holders(pair)) shared[index]!++;
  let best = { entry: undefined as Entry | undefined, score: LEAST_SIMILARITY };
  files.forEach(({ entry, pairs }, index) => {
    const score = 2 * shared[index]! / (wanted.size + pairs.size);
    if (score > best.score) best = { entry, score };
  });
  return best.entry;
}

/** A renamed script is one defect, a broken reference, so for all else its old name stands for it. */
export function renamedFrom(tree: Tree, written: string): Entry[] {
  const renamed = similarlyNamed(tree, written);
  return renamed ? [renamed] : [];
}

function pairsOf(name: string): Set<string> {
  const letters = name.toLowerCase().replace(/\.\w+$|[^a-z\d]/g, "");
  return new Set(Array.from({ length: letters.length - 1 }, (_, index) => letters.slice(index, index + 2)));
}
