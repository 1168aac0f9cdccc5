import type { StepInput, StepStatus, SurveyedStep } from "../../../core/model/step.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import type { Need } from "../dependencies/needs.ts";
import { cached } from "../lookups.ts";
import { isAbsolute, UNKNOWN } from "../paths.ts";
import type { Place, Tree } from "../tree.ts";
import { asFile, shorten, uniqueBy } from "../words.ts";
import type { DryRun } from "./dry-run.ts";
import { shown } from "./findings.ts";
import type { Input } from "./inputs.ts";
import { isInPackage } from "./shipped.ts";
import type { FileEvent, Run } from "./trace.ts";

const MAX_PATHS = 200;
const OF_THE_SYSTEM = /^\/(?:dev|proc|sys)\//;

const byRun = cached(({ problems, inputs }: DryRun) => ({
  problems: Map.groupBy(problems.filter(({ minor }) => !minor), ({ run }) => run),
  // A step does without a file that it only reads if it is there.
  inputs: Map.groupBy(
    inputs.filter(({ read, status }) =>
      !read.unreached && !OF_THE_SYSTEM.test(read.path) && (read.reach !== "guarded" || !isOpen({ status }))
    ),
    ({ read }) => read.run,
  ),
}), new WeakMap());

export function statusOf(run: Run, dryRun: DryRun): StepStatus {
  if (byRun(dryRun).problems.get(run)?.some(({ stops }) => stops)) return "stops";
  return doubtAbout(run, dryRun) ? "unknown" : "ready";
}

function isOpen({ status }: Pick<Input, "status">): boolean {
  return status === "missing" || status === "unknown" || status === "restricted";
}

/** Why a run cannot be called ready, in words that read on from "Step 2". */
function doubtAbout(run: Run, dryRun: DryRun): string | undefined {
  if (run.step?.folderIs === "foreign") return "runs in a folder that the package does not have";
  const own = run.events.find(({ isMachinePath, action, unreached }) =>
    isMachinePath && !unreached && action !== "name"
  );
  if (own) return `uses ${shorten(own.spelled, 200)}, a path on the authors' machine`;
  const open = byRun(dryRun).inputs.get(run)?.filter(isOpen) ?? [];
  const absent = open.find(({ status, read }) => status !== "unknown" && !read.path.startsWith(UNKNOWN));
  if (absent) {
    return `needs ${asFile(shown(absent.read))}, which ${
      absent.status === "restricted" ? "the docs say is withheld" : "was not found"
    }`;
  }
  const gap = run.gaps.find(({ unreached }) => !unreached);
  if (gap) {
    return /\w/.test(gap.program) && !gap.program.includes(UNKNOWN)
      ? `starts ${shorten(gap.program)}, whose work only a real run would tell`
      : "could not be followed to its end";
  }
  if (open[0]) {
    const { path, entry, line } = open[0].read;
    return path.includes(UNKNOWN)
      ? `reads a file at ${entry.path}:${line} whose path only a real run would tell`
      : `reads ${shown(open[0].read)}, which may or may not be there`;
  }
  const problem = byRun(dryRun).problems.get(run)?.[0];
  return problem && `may fail at ${problem.place.entry.path}:${problem.place.line}`;
}

/** A path from the root as one from the source, which is how evidence gives it. */
export function citedPath(tree: Tree, path: string): string {
  return mask(tree.at(path)?.file.path ?? (isInPackage(path) ? tree.wrapper + path : path));
}

export function citedLine(tree: Tree, { entry, line = 1 }: Place): number {
  return tree.text(entry)?.origin?.(line).line ?? line;
}

/** The route, as `check --format json` gives it. Paths are from the source, as those of evidence are. */
export function reportedSteps(dryRun: DryRun, undeclared: readonly Need[] = []): SurveyedStep[] {
  const { tree } = dryRun.shipped;
  const cited = (path: string): string => citedPath(tree, path);
  const lineOf = (place: Place): number => citedLine(tree, place);
  const lastWriters = new Map<string, number>();
  return dryRun.runs.flatMap((run) => {
    const { step } = run;
    if (!step?.number) return [];
    const pathsOf = (...actions: string[]): string[] => {
      const events = run.events.filter((event) => actions.includes(event.action) && isListed(event));
      return [...new Set(events.map(({ path }) => path))].slice(0, MAX_PATHS);
    };
    const [reads, writes] = [pathsOf("read"), pathsOf("write", "download")];
    const given = byRun(dryRun).inputs.get(run)?.filter(({ read, maker }) =>
      isListed(read) && (maker?.run !== run || maker.action === "download") && reads.includes(read.path)
    );
    const inputs = uniqueBy(given ?? [], ({ read }) => read.path).map(({ read, status, maker }): StepInput => {
      const writer = lastWriters.get(read.path) ?? maker?.run.step?.number;
      return { path: cited(read.path), status, ...writer !== undefined && writer < step.number! && { step: writer } };
    });
    for (const path of writes) if (!path.includes(UNKNOWN)) lastWriters.set(path, step.number);
    const status = statusOf(run, dryRun);
    const scripts = new Set(run.loads.map(({ loaded }) => loaded));
    const defects = [
      ...byRun(dryRun).problems.get(run) ?? [],
      ...undeclared.filter(({ entry }) => scripts.has(entry))
        .map((need) => ({ kind: "undeclared-dependency", subject: need.name, place: need })),
    ].slice(0, MAX_PATHS);
    return [{
      command: mask(step.command),
      folder: isAbsolute(step.folder) ? mask(step.folder) : cited(step.folder).replace(/\/$/, "") || ".",
      path: step.entry.file.path,
      line: lineOf(step),
      source: step.source,
      kind: step.kind,
      status,
      reads: reads.map(cited),
      writes: writes.map(cited),
      inputs,
      ...status === "unknown" && { doubt: mask(doubtAbout(run, dryRun)!) },
      defects: defects.map(({ kind, subject, place }) => ({
        kind,
        subject: mask(subject),
        path: place.entry.file.path,
        line: lineOf(place),
      })),
    }];
  });
}

function isListed({ unreached, kind, file, path }: FileEvent): boolean {
  return !unreached && (kind !== "code" || file?.role !== "code") && path !== UNKNOWN && path !== "" &&
    !OF_THE_SYSTEM.test(path);
}
