/** Whether a file of the package is the one that a broken path stood for. A name alone seldom shows that. */
import { distance } from "fastest-levenshtein";
import { baseName, extensionOf } from "../../core/package/names.ts";
import { folderOf, foldersUpFrom, isAbsolute, joinPath, stemOf } from "../facts/paths.ts";
import type { Tree } from "../facts/tree.ts";

/** In a shorter word, one other letter is more often another variant than a slip: `run_a`, `ols`, `gls`. */
const MIN_MISSPELT_LETTERS = 6;

/** `written` is resolved from `folder`. `target` is a file or folder, from the package's root. */
export function isMeant(written: string, folder: string, target: string, tree: Tree): boolean {
  const wanted = isAbsolute(written) ? joinPath(written) : joinPath(folder, written);
  const namesakes = tree.at(target) ? tree.referable.named(baseName(target)).map(({ path }) => path) : [target];
  const isOnly = (fits: (path: string) => boolean): boolean => fits(target) && namesakes.filter(fits).length === 1;
  const endsWith = (path: string, tail: string): boolean => `/${path}`.toLowerCase().endsWith(`/${tail}`.toLowerCase());

  if (isAbsolute(written)) {
    // With no folder in common, the name may be that of another study's file, or of another run's.
    const hasRivals = !target.includes("/") && (namesakes.length > 1 || tree.folders.has(baseName(folderOf(wanted))));
    return endsWith(wanted, target) && !hasRivals;
  }
  if (wanted === target || isOnly((path) => path.toLowerCase() === wanted.toLowerCase())) return true;
  if (baseName(wanted).toLowerCase() !== baseName(target).toLowerCase()) return isMisspelt(wanted, target, tree);
  if (namesakes.length > 1) return false;
  // It is written from the root, or from above it, where it is read from another folder.
  const asWritten = joinPath(written).replace(/^(?:\.\.\/)+/, "");
  if (asWritten.includes("/") && asWritten === target) return true;
  if (endsWith(wanted, target)) {
    return /^(?:code|doc)$/.test(tree.at(target)?.role ?? "") || !tree.folders.has(folderOf(wanted));
  }
  return isWithinOrder(folderOf(wanted), folderOf(target)) && !isOneOfSeveral(target, folderOf(wanted), tree);
}

/** The same name but for its separators, or for one letter of a long word, where no other file comes as close. */
function isMisspelt(wanted: string, target: string, tree: Tree): boolean {
  const wordsOf = (path: string): string[] => stemOf(path).toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
  const words = wordsOf(wanted);
  const isClose = (path: string): boolean => {
    const others = wordsOf(path);
    if (folderOf(path) !== folderOf(wanted)) return false;
    if (words.join(" ").replace(/(?<!\d) | (?!\d)/g, "") === others.join(" ").replace(/(?<!\d) | (?!\d)/g, "")) {
      return true;
    }
    const slips = words.flatMap((word, index) => word === others[index] ? [] : [[word, others[index] ?? ""] as const]);
    return words.length === others.length && slips.length === 1 && distance(...slips[0]!) === 1 &&
      slips[0]!.every((word) => /^\p{L}+$/u.test(word)) &&
      Math.max(...slips[0]!.map(({ length }) => length)) >= MIN_MISSPELT_LETTERS;
  };
  const close = tree.withEnding(extensionOf(wanted)).filter(({ path }) => isClose(path));
  return close.length === 1 && close[0]!.path === target;
}

/** Whether `longer` has all the folders of `shorter`, in their order. */
function isWithinOrder(shorter: string, longer: string): boolean {
  const left = shorter.split("/").filter(Boolean);
  for (const name of longer.split("/")) if (name === left[0]) left.shift();
  return left.length === 0;
}

/** Each experiment writes files of the same names, so an output under one of several like folders proves nothing. */
function isOneOfSeveral(target: string, named: string, tree: Tree): boolean {
  if (/^(?:code|doc|settings)$/.test(tree.at(target)?.role ?? "")) return false;
  const alike = tree.withEnding(extensionOf(target));
  const added = foldersUpFrom(folderOf(target)).filter((folder) =>
    folder && !named.split("/").includes(baseName(folder))
  );
  return added.some((folder) => {
    const parent = folderOf(folder) && `${folderOf(folder)}/`;
    return /\d/.test(baseName(folder)) ||
      alike.some((other) =>
        other.folder.startsWith(parent) && other.folder !== "" && !other.path.startsWith(`${folder}/`)
      );
  });
}
