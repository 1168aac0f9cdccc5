import type { Problem } from "./problem.ts";

/** `unknown` where the dry run could not follow a step to its end, or could not tell where an input comes from. */
export type StepStatus = "ready" | "stops" | "unknown";

/** A row of `steps` in `check --format json`: one thing that a reviewer runs on the way to the results. */
export interface ReportedStep {
  command: string;
  /** The working folder. `.` is the source's own. */
  folder: string;
  /** Where the docs give it. For an inferred step, the script. */
  path: string;
  line: number;
  /** The docs give the `command`, name the script in `prose`, or say nothing, so that it is `inferred` from its name. */
  source: "command" | "prose" | "inferred";
  kind: "install" | "build" | "test" | "run" | "other";
  status: StepStatus;
  /** `*` stands for the part of a path that only a real run would tell. */
  reads: string[];
  writes: string[];
}

/** Other criteria know of more that stops a step: a path on the authors' machine, or a list that cannot be installed. */
export function withBlockers(steps: readonly ReportedStep[], problems: readonly Problem[]): ReportedStep[] {
  const stopped = new Set(problems.filter(({ severity }) => severity === "blocker").map(({ step }) => step));
  return steps.map((step, index) => stopped.has(index + 1) ? { ...step, status: "stops" } : step);
}
