import type { Inventory } from "../../core/model/inventory.ts";
import { spacedWords } from "../../core/package/names.ts";
import type { Paper } from "../../core/paper/types.ts";
import { mask } from "../../core/sensitive/masking.ts";
import { datasetsOf } from "./data/datasets.ts";
import { isPaper } from "./docs/docs.ts";
import type { Facts } from "./facts.ts";
import { resultsOf } from "./results/results.ts";
import { byDepth, type Entry, type Tree } from "./tree.ts";

const MAX_CANDIDATES = 20;
const MAX_VENDORED = 200;
const NOT_THE_PAPER =
  /\b(?:posters?|slides|presentations?|literature|references|related|papers|templates?|responses?|rebuttal)\b/;

export function inventoryOf(facts: Facts, paper?: Paper): Inventory {
  const vendored = facts.tree.withRole("aside").filter(({ file }) => file.setAside === "vendored").sort(byDepth);
  return {
    results: resultsOf(facts, paper),
    datasets: datasetsOf(facts),
    held_paper: paper ? null : paperIn(facts.tree)?.file.path ?? null,
    wrappers: wrappersOf(facts.tree),
    ...vendored[0] && { vendored: [...new Set(vendored.map(({ name }) => mask(name)))].slice(0, MAX_VENDORED) },
  };
}

/** A shipped file's path names the archives that it lies in, and the path of a file that is yet to be written does not. */
function wrappersOf(tree: Tree): string[] {
  const [sample] = tree.entries.filter(({ path, file }) => !tree.isInOtherPart(path) && file.path.endsWith(path));
  return [...new Set([sample?.file.path.slice(0, -sample.path.length) ?? "", tree.wrapper])].filter((wrapper) =>
    wrapper.endsWith("/")
  );
}

/** By its name or its opening. A folder of many papers holds what a study cites or reviews. */
function paperIn(tree: Tree): Entry | undefined {
  const near = (entries: readonly Entry[]): Entry[] =>
    entries.filter(({ role, path }) => role !== "aside" && !NOT_THE_PAPER.test(spacedWords(path)))
      .sort(byDepth).slice(0, MAX_CANDIDATES);
  const documents = near([
    ...tree.withRole("paper"),
    ...tree.withRole("doc").filter(({ file }) => file.form === "document"),
  ])
    .filter((entry) => entry.role === "paper" || isPaper(entry, tree.lines(entry)));
  const [document] = documents.filter(({ folder }) => documents.filter((other) => other.folder === folder).length <= 3);
  return document ?? near(tree.withEnding("tex").filter(({ file }) => file.size > 5000)).find((entry) => {
    const text = tree.content(entry);
    return text.includes("\\documentclass") && /\\begin\{abstract\}|\\abstract\{/.test(text) &&
      !/artifact appendix/i.test(text);
  });
}
