/** Checks the patched package in memory, and keeps the changes that hold. */
import type { FileText, Package, PackageFile } from "../../core/package/types.ts";
import type { ArtifactCriterion, Replacement } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { withReplacement } from "./patch.ts";

/** Gathers the facts of the package as it would be after `patch`. */
export type Reread = (patch: (pkg: Package) => Package) => Promise<Facts>;

/** Each gathers all the facts again. */
const MAX_RECHECKS = 12;

/** A change holds if its line has no problem left, and the package no new one, by the criteria on paths. */
export async function holding(
  candidates: readonly Replacement[],
  criteria: readonly ArtifactCriterion[],
  facts: Facts,
  reread: Reread,
): Promise<Replacement[]> {
  const known = new Set(troublesIn(facts, criteria).map(({ key }) => key));
  let rechecks = MAX_RECHECKS;
  const extend = async (kept: Replacement[], tried: readonly Replacement[]): Promise<Replacement[]> => {
    if (tried.length === 0 || rechecks-- <= 0) return kept;
    const all = [...kept, ...tried];
    const troubles = troublesIn(await reread((pkg) => patched(pkg, all)), criteria);
    const spots = new Set(troubles.map(({ spot }) => spot));
    const cleared = tried.filter(({ entry, line }) => !spots.has(`${entry.path}:${line}`));
    if (cleared.length < tried.length) return await extend(kept, cleared);
    if (troubles.every(({ key }) => known.has(key))) return all;
    // The halves are tried in turn, to find the changes that bring the new problem.
    const half = Math.floor(tried.length / 2);
    return half === 0 ? kept : await extend(await extend(kept, tried.slice(0, half)), tried.slice(half));
  };
  return await extend([], candidates);
}

function troublesIn(facts: Facts, criteria: readonly ArtifactCriterion[]): { key: string; spot: string }[] {
  return criteria.flatMap((criterion) => {
    const { problems = [] } = criterion.detect(facts);
    return problems.filter(({ minor }) => !minor).map(({ kind, subject, place }) => {
      const [path, line] = place && "entry" in place ? [place.entry.path, place.line] : [];
      return { key: JSON.stringify([kind, subject, path]), spot: `${path}:${line}` };
    });
  });
}

function patched(pkg: Package, replacements: readonly Replacement[]): Package {
  const texts = new Map<PackageFile, FileText>();
  for (const [file, changes] of Map.groupBy(replacements, ({ entry }) => entry.file)) {
    const text = pkg.text(file)!;
    const lines = [...text.lines];
    for (const { line, from, to } of changes) {
      lines[line - 1] = withReplacement(lines[line - 1]!, from, to) ?? lines[line - 1]!;
    }
    texts.set(file, { ...text, lines });
  }
  return new Proxy(pkg, {
    get(target, name: keyof Package): unknown {
      if (name === "text") return (file: PackageFile) => texts.get(file) ?? target.text(file);
      return typeof target[name] === "function" ? target[name].bind(target) : target[name];
    },
  });
}
