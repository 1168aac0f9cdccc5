/** Checks the patched package in memory, with a second dry run, and keeps the changes that hold. */
import type { FileText, Package, PackageFile } from "../../core/package/types.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import type { ArtifactCriterion, Defect, Repair } from "../detector.ts";
import { statusOf } from "../facts/dry-run/report.ts";
import type { Facts } from "../facts/facts.ts";
import type { Tree } from "../facts/tree.ts";
import { uniqueBy } from "../facts/words.ts";
import { pathOf, withReplacement } from "./patch.ts";
import { isFoundElsewhere } from "./proof.ts";

/** Gathers the facts of the package as it would be after `patch`. */
export type Reread = (patch: (pkg: Package) => Package) => Promise<Facts>;

/** Repairs that are made together or not at all. */
export interface Change {
  repairs: Repair[];
  /** Whether a problem of the patched package shows that the change failed. */
  leaves(problem: Defect): boolean;
}

/** Each gathers all the facts again. */
const MAX_RECHECKS = 12;
const STATUSES = ["ready", "unknown", "stops"];

/** A change holds if its problem is gone, the criteria find no new one, and no step is lost or fares worse. */
export async function holding(
  candidates: readonly Change[],
  criteria: readonly ArtifactCriterion[],
  facts: Facts,
  reread: Reread,
): Promise<Change[]> {
  const problemsIn = (facts: Facts): Defect[] =>
    criteria.flatMap((criterion) => criterion.detect(facts).problems ?? []);
  const [known, steps] = [new Set(problemsIn(facts).map(keyOf)), statusesIn(facts)];
  let rechecks = MAX_RECHECKS;
  const extend = async (kept: Change[], tried: readonly Change[]): Promise<Change[]> => {
    if (tried.length === 0 || rechecks-- <= 0) return kept;
    const all = [...kept, ...tried];
    const after = await reread((pkg) => patched(pkg, repairsOf(all), facts.tree));
    const [problems, statuses] = [problemsIn(after), statusesIn(after)];
    const cleared = tried.filter(({ leaves }) => !problems.some(leaves));
    if (cleared.length < tried.length) return await extend(kept, cleared);
    const isNoWorse = problems.every((problem) => problem.minor || known.has(keyOf(problem)) || isUncovered(problem)) &&
      steps.entries().every(([place, status]) => (statuses.get(place) ?? Infinity) <= status) &&
      guessesIn(after) <= guessesIn(facts);
    if (isNoWorse) return all;
    // The halves are tried in turn, to find the changes that do the harm.
    const half = Math.floor(tried.length / 2);
    return half === 0 ? kept : await extend(await extend(kept, tried.slice(0, half)), tried.slice(half));
  };
  return await extend([], candidates);
}

/** Several changes may need the same lines added. */
export function repairsOf(changes: readonly Change[]): Repair[] {
  return uniqueBy(
    changes.flatMap(({ repairs }) => repairs),
    (repair) => "file" in repair ? JSON.stringify(repair) : repair,
  );
}

/** No repair imports a library, so one that is found wanting was wanting before. */
function isUncovered({ kind }: Defect): boolean {
  return kind === "undeclared-dependency";
}

/** A file that was missing before is the same problem under its corrected path. */
function keyOf({ kind, subject, absent, place }: Defect): string {
  return JSON.stringify([kind, absent ?? subject, place && "entry" in place && place.entry.path]);
}

/** How many files are found only because nothing states the working folder. */
function guessesIn({ dryRun }: Facts): number {
  return dryRun.events.filter((event) =>
    event.run.step?.number && event.entry.role !== "doc" && isFoundElsewhere(event)
  ).length;
}

/** By the place that gives each step. A higher number is worse. */
function statusesIn({ dryRun }: Facts): Map<string, number> {
  const statuses = new Map<string, number>();
  for (const run of dryRun.runs.filter(({ step }) => step?.number)) {
    const place = `${run.step!.line} ${run.step!.entry.path}`;
    statuses.set(place, Math.max(statuses.get(place) ?? 0, STATUSES.indexOf(statusOf(run, dryRun))));
  }
  return statuses;
}

function patched(pkg: Package, repairs: readonly Repair[], tree: Tree): Package {
  const texts = new Map<PackageFile, FileText>();
  const added = new Set<PackageFile>();
  for (const [path, ofFile] of Map.groupBy(repairs, pathOf)) {
    const shipped = tree.at(path)?.file;
    const text = shipped && pkg.text(shipped);
    const lines = [...text?.lines ?? []];
    for (const repair of ofFile) {
      if ("file" in repair) lines.push(...repair.append);
      else {lines[repair.line - 1] = withReplacement(lines[repair.line - 1]!, repair.from, repair.to) ??
          lines[repair.line - 1]!;}
    }
    const content = lines.join("\n");
    const file = shipped ??
      { path: tree.wrapper + path, size: content.length, sha256: sha256Hex(content), form: "text" };
    if (!shipped) added.add(file);
    texts.set(file, { complete: true, ...text, lines });
  }
  const changed: Partial<Package> = {
    files: added.size > 0 ? [...pkg.files, ...added].sort((a, b) => a.path < b.path ? -1 : 1) : pkg.files,
    text: (file) => texts.get(file) ?? pkg.text(file),
    unread: (file) => added.has(file) ? undefined : pkg.unread(file),
    head: (file) => added.has(file) ? new TextEncoder().encode(texts.get(file)!.lines.join("\n")) : pkg.head(file),
  };
  return new Proxy(pkg, {
    get(target, name: keyof Package): unknown {
      return changed[name] ?? (typeof target[name] === "function" ? target[name].bind(target) : target[name]);
    },
  });
}
