import type { Criterion } from "./criterion.ts";
import type { Edit, Finding } from "./finding.ts";
import { sha256Hex } from "../system/hash.ts";
import type { ReportedVerdict } from "./report.ts";
import type { Severity } from "./verdict.ts";

/** One defect at one place, as the rules found it. It is part of a stored finding, and all its text is masked. */
export interface FoundProblem {
  /** Such as `portable-paths.3fa9c1d2`. A failure that lists no problems goes by its criterion's id. */
  id: string;
  /** Stable and kebab-case, such as `missing-input`. */
  kind: string;
  /** What it is about, such as a file's or a package's name. With `kind` and `path`, it outlasts a shift of lines. */
  subject: string;
  certain: boolean;
  /** It is certain and stops a step towards a result, or it does harm. */
  blocks: boolean;
  /** It is worth fixing, but fails no criterion. */
  minor: boolean;
  path: string | null;
  line: number | null;
  /** Where the line is one of a PDF's extracted text. */
  page?: number;
  /** The documented step that meets it, from 1. */
  step: number | null;
  /** Reads on from the place: "imports seaborn, which requirements.txt lacks". */
  message: string;
  fix: string;
  edit?: Edit;
}

/** A row of `problems` in `check --format json`. */
export interface Problem extends Omit<FoundProblem, "blocks" | "minor"> {
  criterion: string;
  severity: Severity;
  waiver?: ReportedVerdict["waiver"];
  /** For a file that is missing at a path on the authors' machine: that path's problem. People are shown the two as one. */
  part_of?: string;
}

export interface Judged {
  verdicts: readonly ReportedVerdict[];
  findings: readonly Finding[];
  criteria: readonly Criterion[];
  /** The ids of the criteria that the venue requires. */
  required: readonly string[];
}

/** What tells a problem from the others of its criterion. `path` starts at the package's root. */
interface Identity {
  kind: string;
  subject: string;
  path: string;
  line: number;
}

/** An id for each, which lasts when lines shift or the package is zipped. Look-alikes in one file are counted off. */
export function problemIds(criterion: string, problems: readonly Identity[]): string[] {
  const ids = new Map<Identity, string>();
  const keyOf = ({ kind, subject, path }: Identity): string => JSON.stringify([kind, subject, path]);
  for (const [key, alike] of Map.groupBy(problems, keyOf)) {
    for (const [index, problem] of alike.sort((a, b) => a.line - b.line).entries()) {
      ids.set(problem, `${criterion}.${sha256Hex(key + index).slice(0, 8)}`);
    }
  }
  return problems.map((problem) => ids.get(problem)!);
}

/** The criterion that a problem's id starts with. Any other name comes back as it is. */
export function criterionOf(id: string): string {
  return id.replace(/\.[\da-f]{8}$/, "");
}

/** All the problems behind the verdicts, with what a reviewer would hit first at the top. */
export function problemsOf({ verdicts, findings, criteria, required }: Judged): Problem[] {
  const lists = verdicts.map((verdict) => {
    const finding = findings.find(({ criterion }) => criterion === verdict.criterion);
    return behind(verdict, finding, required.includes(verdict.criterion));
  });
  // Paths start at the source, in which the package may lie some folders down.
  const top = lists.flat().reduce((least, { path }) => path ? Math.min(least, depthOf(path)) : least, Infinity);
  const isRemote = ({ step, path, certain, severity }: Problem): boolean =>
    step === null && (!certain || severity === "suggested") && depthOf(path ?? "") - top > MAX_NEAR_DEPTH;
  const paths = lists.flat().filter(({ kind, waiver }) => kind === "machine-path" && !waiver);
  const [inFile, byId] = [Map.groupBy(paths, ({ path }) => path), new Map(paths.map((path) => [path.id, path]))];
  for (
    const problem of lists.flat().filter(({ kind, waiver }) => /^missing-(?:input|resource)$/.test(kind) && !waiver)
  ) {
    const near = inFile.get(problem.path) ?? [];
    const cause = near.find(({ line }) => line === problem.line) ??
      near.find(({ subject }) => leadsTo(subject, problem.subject));
    if (cause) problem.part_of = cause.id;
  }
  const isEcho = ({ part_of, severity }: Problem): boolean =>
    part_of !== undefined && (byId.get(part_of)!.severity === "blocker" || severity !== "blocker");
  const ranked = lists.flatMap((problems) => {
    const stopsRuns = criteria.find(({ id }) => id === problems[0]?.criterion)?.stops_runs ?? false;
    const turns = turnsOf(problems.filter((problem) => !isEcho(problem)), isRemote);
    return problems.map((problem) => ({ problem, rank: rankOf(problem, stopsRuns, turns.get(problem) ?? REPEAT) }));
  });
  return ranked.sort((a, b) => compareRanks(a.rank, b.rank)).map(({ problem }) => problem);
}

/** `/home/ada/study/data` leads to `data/a.csv`, as the dry run looks for that file in the package. */
function leadsTo(folder: string, file: string): boolean {
  const steps = folder.split(/[/\\]+/).filter(Boolean);
  return file.startsWith(folder) || steps.some((_, at) => file.startsWith(`${steps.slice(at).join("/")}/`));
}

function behind(verdict: ReportedVerdict, finding: Finding | undefined, isRequired: boolean): Problem[] {
  const { criterion, outcome, waiver, waived_problems } = verdict;
  // Where a jury or a reviewer overturned the rules, the rules' problems no longer stand.
  const found = outcome === finding?.lean ? finding.problems ?? [] : [];
  const graded = (verdict.review ?? verdict.earlier_review)?.severity && verdict.decided_by === "reviewer";
  const isOwed = graded ? verdict.severity !== "suggested" : isRequired;
  const problems = found.map(({ blocks, minor, ...problem }): Problem => ({
    ...problem,
    criterion,
    severity: blocks && verdict.severity === "blocker" ? "blocker" : isOwed && !minor ? "required" : "suggested",
    ...waived_problems?.[problem.id] && { waiver: waived_problems[problem.id] },
  }));
  if (outcome === "fail" && found.every(({ minor }) => minor)) problems.unshift(wholeFailure(verdict));
  // A reviewer marked the verdict as a blocker.
  if (
    outcome === "fail" && verdict.severity === "blocker" && problems.every(({ severity }) => severity !== "blocker")
  ) {
    (problems.find((problem) => !problem.waiver) ?? problems[0]!).severity = "blocker";
  }
  return waiver ? problems.map((problem) => ({ ...problem, waiver: problem.waiver ?? waiver })) : problems;
}

/** A failure that lists no problems is one problem itself, as a missing licence is. */
function wholeFailure(verdict: ReportedVerdict): Problem {
  const { criterion, severity, settled, decided_by, headline, suggestion, edit, evidence: [place] } = verdict;
  return {
    id: criterion,
    kind: criterion,
    subject: "",
    certain: settled || decided_by === "reviewer",
    path: place?.path ?? null,
    line: place?.start_line ?? null,
    ...place?.page !== undefined && { page: place.page },
    step: null,
    message: headline,
    fix: suggestion ?? "",
    ...edit && { edit },
    criterion,
    severity,
  };
}

/** After so many of one kind, the rest wait until every other kind has had its turn. */
const OF_A_KIND_IN_A_ROUND = 3;
const LAST_ROUND = 2;

/** Code that lies deeper, and that no step reaches, is often a copied library's. What is unsure or minor there can wait. */
const MAX_NEAR_DEPTH = 3;

interface Turn {
  round: number;
  /** An earlier problem has the same cause, so this one tells nothing new. */
  repeats: boolean;
}

const REPEAT: Turn = { round: LAST_ROUND + 1, repeats: true };

function depthOf(path: string): number {
  return path.split("/").length;
}

/** What one repair would mend together, among the problems of a kind. */
function causeOf({ kind, subject, path }: Problem): string {
  if (kind === "python-2") return "";
  if (kind === "machine-path") return `${path} ${subject.split(/[/\\]+/, 3)}`;
  if (kind === "local-requirement" || kind === "windows-path") return path ?? "";
  // Each file has to define or import a name for itself.
  return kind === "undefined-name" ? `${path} ${subject}` : subject;
}

/** When each of a criterion's problems comes up. The first place of a cause stands for the others. */
function turnsOf(problems: readonly Problem[], isRemote: (problem: Problem) => boolean): Map<Problem, Turn> {
  const causesByKind = new Map<string, Set<string>>();
  // What a documented step meets, even unsurely, takes its turn before code that no step reaches.
  const lateness = (problem: Problem): number => {
    if (problem.severity === "blocker") return 0;
    if (problem.step !== null && problem.severity === "required") return problem.certain ? 1 : 2;
    return isRemote(problem) ? 4 : 3;
  };
  return new Map(
    problems.toSorted((a, b) => lateness(a) - lateness(b)).map((problem) => {
      const causes = causesByKind.getOrInsert(problem.kind, new Set());
      const repeats = causes.has(causeOf(problem));
      const round = Math.floor(causes.size / OF_A_KIND_IN_A_ROUND) + Number(isRemote(problem));
      causes.add(causeOf(problem));
      return [problem, repeats ? REPEAT : { round: Math.min(round, LAST_ROUND), repeats }];
    }),
  );
}

function rankOf({ severity, certain, step, waiver }: Problem, stopsRuns: boolean, { round, repeats }: Turn): number[] {
  const isBlocker = severity === "blocker";
  return [
    Number(waiver !== undefined),
    Number(!isBlocker || (repeats && stopsRuns)),
    Number(!stopsRuns),
    round,
    Number(!isBlocker),
    Number(severity === "suggested"),
    Number(stopsRuns && !certain),
    step ?? Number.MAX_SAFE_INTEGER,
  ];
}

function compareRanks(a: number[], b: number[]): number {
  const at = a.findIndex((value, index) => value !== b[index]);
  return at < 0 ? 0 : a[at]! - b[at]!;
}
