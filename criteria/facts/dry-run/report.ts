import type { ReportedStep, StepStatus } from "../../../core/model/step.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import type { Defect } from "../../detector.ts";
import { isAbsolute, UNKNOWN } from "../paths.ts";
import type { DryRun } from "./dry-run.ts";
import { isInPackage } from "./shipped.ts";
import type { Run } from "./trace.ts";

const MAX_PATHS = 200;

export function statusOf(run: Run, { problems, inputs }: DryRun): StepStatus {
  const own = problems.filter((problem) => problem.run === run);
  if (own.some(({ stops }) => stops)) return "stops";
  const isOpen = run.gaps.some(({ unreached }) => !unreached) || own.some(({ minor }) => !minor) ||
    run.step?.folderIs === "foreign" ||
    run.events.some(({ isMachinePath, action, unreached }) => isMachinePath && !unreached && action !== "name") ||
    inputs.some(({ read, status }) =>
      read.run === run && !read.unreached && read.reach !== "guarded" && /^(?:missing|unknown|restricted)$/.test(status)
    );
  return isOpen ? "unknown" : "ready";
}

/** The route, as `check --format json` gives it. Paths are from the source, as those of evidence are. */
export function reportedSteps(dryRun: DryRun, ofEnvironment: readonly Defect[] = []): ReportedStep[] {
  const { tree } = dryRun.shipped;
  const cited = (path: string): string =>
    mask(tree.at(path)?.file.path ?? (isInPackage(path) ? tree.wrapper + path : path));
  return dryRun.runs.flatMap((run) => {
    const { step } = run;
    const events = run.events.filter(({ unreached }) => !unreached);
    if (!step?.number) return [];
    const pathsOf = (...actions: string[]): string[] => {
      const paths = events.filter(({ action, kind, file }) =>
        actions.includes(action) && (kind !== "code" || file?.role !== "code")
      )
        .map(({ path }) => path).filter((path) => path !== UNKNOWN && path !== "" && !path.startsWith("/dev/"));
      return [...new Set(paths)].slice(0, MAX_PATHS).map(cited);
    };
    const obstacles = ofEnvironment.filter((problem) => problem.step === step.number && !problem.minor);
    const status = statusOf(run, dryRun);
    return [{
      command: mask(step.command),
      folder: isAbsolute(step.folder) ? mask(step.folder) : cited(step.folder).replace(/\/$/, "") || ".",
      path: step.entry.file.path,
      line: tree.text(step.entry)?.origin?.(step.line).line ?? step.line,
      source: step.source,
      kind: step.kind,
      status: obstacles.some(({ blocks }) => blocks)
        ? "stops"
        : obstacles[0] && status === "ready"
        ? "unknown"
        : status,
      reads: pathsOf("read"),
      writes: pathsOf("write", "download"),
    }];
  });
}
