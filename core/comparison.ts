import type { Outcome } from "./finding.ts";
import type { CheckReport } from "./report.ts";

export interface OutcomeChange {
  criterion: string;
  before: Outcome;
  after: Outcome;
}

/** How a check's outcomes differ from an earlier one's, on the criteria that both judged. */
export interface Comparison {
  /** The earlier run. */
  run_id: string;
  same_files: boolean;
  fixed: OutcomeChange[];
  broken: OutcomeChange[];
  /** The other changes. With the same files they all go here: the jury or the rules changed, and not the package. */
  changed: OutcomeChange[];
}

export interface FileDigest {
  path: string;
  size: number;
  sha256: string;
}

export interface FileChanges {
  added: string[];
  removed: string[];
  modified: string[];
}

type Judged = Pick<CheckReport, "package" | "paper" | "verdicts">;

export function compareChecks(earlier: Judged & { run_id: string }, later: Judged): Comparison {
  const same_files = earlier.package.digest === later.package.digest &&
    (!earlier.paper || !later.paper || earlier.paper.sha256 === later.paper.sha256);
  const comparison: Comparison = { run_id: earlier.run_id, same_files, fixed: [], broken: [], changed: [] };
  const outcomes = new Map(earlier.verdicts.map(({ criterion, outcome }) => [criterion, outcome]));
  for (const { criterion, outcome: after } of later.verdicts) {
    const before = outcomes.get(criterion);
    if (before === undefined || before === after) continue;
    const neither = same_files || before === "undecided" || after === "undecided";
    const kind = neither ? "changed" : before === "fail" ? "fixed" : after === "fail" ? "broken" : "changed";
    comparison[kind].push({ criterion, before, after });
  }
  return comparison;
}

/** Stays the same as long as the package and its paper do, and the same `sources` are out of reach. */
export function contentOf(
  packageDigest: string,
  paper: { sha256: string } | null | undefined,
  sources: readonly { address: string; status: string }[] = [],
): string {
  const missing = sources.filter(({ status }) => status === "failed").map(({ address }) => address);
  return [packageDigest, ...paper ? [`sha256:${paper.sha256}`] : [], ...missing].join(" ");
}

export function compareFiles(earlier: readonly FileDigest[], later: readonly FileDigest[]): FileChanges {
  const unmatched = new Map(earlier.map(({ path, sha256 }) => [path, sha256]));
  const added: string[] = [];
  const modified: string[] = [];
  for (const { path, sha256 } of later) {
    if (!unmatched.has(path)) added.push(path);
    else if (unmatched.get(path) !== sha256) modified.push(path);
    unmatched.delete(path);
  }
  return { added, removed: [...unmatched.keys()], modified };
}

export function countChanges({ added, removed, modified }: FileChanges): number {
  return added.length + removed.length + modified.length;
}
