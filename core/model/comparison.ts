import { baseName, isNamedAsArchive } from "../package/names.ts";
import type { Unread } from "../package/unread.ts";
import type { Outcome } from "./finding.ts";
import type { Problem } from "./problem.ts";
import type { CheckReport, ReportedVerdict } from "./report.ts";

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
  /** The other changes, which are not the authors' work: a jury's, a reviewer's, a waiver's or the rules'. */
  changed: OutcomeChange[];
  /** How many problems the authors fixed, and the ids of the new ones. Absent where there are neither. */
  problems?: { fixed: number; new: string[] };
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

export type Compared = Pick<
  CheckReport,
  "reprojury_version" | "package" | "paper" | "plan" | "unread" | "verdicts" | "problems" | "vendored"
>;

/** It holds no text of the earlier check, so that deleting that check erases it. */
export function compareChecks(earlier: Compared & { run_id: string }, later: Compared): Comparison {
  const same_files = haveSameFiles(earlier, later);
  const comparison: Comparison = { run_id: earlier.run_id, same_files, fixed: [], broken: [], changed: [] };
  for (const [before, after] of sharedVerdicts(earlier, later)) {
    if (before.outcome === after.outcome) continue;
    const kind = before.outcome === "fail" ? "fixed" : after.outcome === "fail" ? "broken" : "changed";
    const isTheirs = isAuthorsWork(before, after, earlier, later) &&
      !(kind === "fixed" && placesOf(before, earlier).some((path) => leftSight(path, earlier, later)));
    const change = { criterion: after.criterion, before: before.outcome, after: after.outcome };
    comparison[isTheirs ? kind : "changed"].push(change);
  }
  const { fixed, added } = compareProblems(earlier, later);
  const problems = { fixed: fixed.length, new: added.map(({ id }) => id) };
  return fixed.length + added.length > 0 ? { ...comparison, problems } : comparison;
}

/** The problems that the authors' changes removed, and those that they brought. */
export function compareProblems(earlier: Compared, later: Compared): { fixed: Problem[]; added: Problem[] } {
  const changes = { fixed: [] as Problem[], added: [] as Problem[] };
  for (const [before, after] of sharedVerdicts(earlier, later)) {
    if (!isAuthorsWork(before, after, earlier, later)) continue;
    const of = ({ problems }: Compared): Problem[] => problems.filter(({ criterion }) => criterion === after.criterion);
    let [gone, added] = [of(earlier), of(later)];
    // A failure that lists no problems may stand for any that the other check lists.
    const stillFails = before.outcome === "fail" && after.outcome === "fail";
    if (stillFails && [...gone, ...added].some(({ id, criterion }) => id === criterion)) continue;
    // The second key follows a problem into a file that was renamed.
    for (const keyOf of [({ id }: Problem) => id, ({ kind, subject }: Problem) => `${kind} ${subject}`]) {
      [gone, added] = [without(gone, added, keyOf), without(added, gone, keyOf)];
    }
    changes.fixed.push(...gone.filter(({ path }) => path === null || !leftSight(path, earlier, later)));
    changes.added.push(...added);
  }
  return changes;
}

function haveSameFiles(earlier: Compared, later: Compared): boolean {
  return earlier.package.digest === later.package.digest &&
    (!earlier.paper || !later.paper || earlier.paper.sha256 === later.paper.sha256);
}

function sharedVerdicts(earlier: Compared, later: Compared): [ReportedVerdict, ReportedVerdict][] {
  return later.verdicts.flatMap((after) => {
    const before = earlier.verdicts.find(({ criterion }) => criterion === after.criterion);
    return before ? [[before, after]] : [];
  });
}

/** Whether a change to the files, and nothing else, explains how two verdicts differ. */
function isAuthorsWork(before: ReportedVerdict, after: ReportedVerdict, earlier: Compared, later: Compared): boolean {
  if (haveSameFiles(earlier, later) || before.outcome === "undecided" || after.outcome === "undecided") return false;
  // Double-blind review and waived paths both switch criteria off.
  const scopeOf = ({ plan }: Compared): string => JSON.stringify([plan.anonymous, plan.waived_paths ?? []]);
  const isInapplicable = before.outcome === "not-applicable" || after.outcome === "not-applicable";
  if (isInapplicable && scopeOf(earlier) !== scopeOf(later)) return false;
  const citedBy = ({ evidence }: ReportedVerdict): string =>
    JSON.stringify(evidence.map(({ path, quote, sha256 }) => [path, quote ?? sha256]));
  const citesOtherLines = citedBy(before) !== citedBy(after);
  if (before.outcome === before.lean && after.outcome === after.lean) {
    return citesOtherLines || earlier.reprojury_version === later.reprojury_version;
  }
  // The rules did not see what a person or a jury objected to, so only the same judge can say that it is gone.
  return before.decided_by === after.decided_by && (citesOtherLines || before.lean !== after.lean);
}

function placesOf({ criterion }: ReportedVerdict, { problems }: Compared): string[] {
  return problems.flatMap((problem) => problem.criterion === criterion ? problem.path ?? [] : []);
}

/** Whether the later check no longer looked at a file: it was waived, set aside or not read, or may lie in what was not opened. */
function leftSight(path: string, earlier: Compared, later: Compared): boolean {
  const wasUnread = new Set(earlier.unread.map(({ path }) => path));
  const mayHoldAnything = ({ path }: Unread): boolean => path === "." || isNamedAsArchive(path);
  if (later.unread.some((file) => mayHoldAnything(file) && !wasUnread.has(file.path))) return true;
  const isHiddenIn = ({ plan, unread, vendored }: Compared): boolean =>
    vendored?.includes(baseName(path)) ||
    // A waived path starts at the package's root, which may lie inside a folder or an archive.
    (plan.waived_paths ?? []).some((waived) => `/${path}/`.includes(`/${waived.path}/`)) ||
    unread.some((file) => `${path.replaceAll("!/", "/")}/`.startsWith(`${file.path.replaceAll("!/", "/")}/`));
  return isHiddenIn(later) && !isHiddenIn(earlier);
}

/** Each of `others` cancels one problem with its key. */
function without(problems: Problem[], others: Problem[], keyOf: (problem: Problem) => string): Problem[] {
  const left = Map.groupBy(others, keyOf);
  return problems.filter((problem) => !left.get(keyOf(problem))?.pop());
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
