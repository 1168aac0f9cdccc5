import type { Finding } from "./finding.ts";
import type { Problem } from "./problem.ts";

/** `unknown` where the dry run could not follow a step to its end, or could not tell where an input comes from. */
export type StepStatus = "ready" | "stops" | "unknown";

/** Where a file that a run reads comes from. */
export type InputStatus = "shipped" | "produced" | "linked" | "restricted" | "missing" | "unknown";

export interface StepInput {
  path: string;
  status: InputStatus;
  /** The earlier step that writes or downloads it, from 1. */
  step?: number;
}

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
  /** Where each of `reads` comes from. A file that the step does without, or writes for itself, is left out. */
  inputs: StepInput[];
  /** With `unknown`: why. It reads on from "Step 2". */
  doubt?: string;
  /** The ids of the problems that it meets. A problem's own `step` is only the first to meet it. */
  problems: string[];
  /** Only where a real run of the same files got through it. */
  ran?: "as-documented" | "after-repairs";
}

type Sighting = Pick<Problem, "kind" | "subject" | "path" | "line">;

/** A step before the criteria have given its defects their ids. */
export interface SurveyedStep extends Omit<ReportedStep, "problems"> {
  defects: Sighting[];
}

/** One problem stands for all defects of its kind with its subject, or else on its line. */
export function withProblemIds(steps: readonly SurveyedStep[], findings: readonly Finding[]): ReportedStep[] {
  const subjectOf = ({ kind, subject }: Sighting): string => `${kind} ${subject}`;
  const lineOf = ({ kind, path, line }: Sighting): string => `${kind} ${line} ${path}`;
  const found = findings.flatMap(({ problems = [] }) => problems).filter(({ minor, step }) => !minor && step !== null);
  const [bySubject, byLine] = [Map.groupBy(found, subjectOf), Map.groupBy(found, lineOf)];
  const byStep = Map.groupBy(found, ({ step }) => step);
  return steps.map(({ defects, ...step }, index) => {
    const met = defects.flatMap((defect) => {
      const alike = bySubject.get(subjectOf(defect)) ?? byLine.get(lineOf(defect)) ?? [];
      return alike.find(({ path }) => path === defect.path) ?? alike[0] ?? [];
    });
    return { ...step, problems: [...new Set([...byStep.get(index + 1) ?? [], ...met].map(({ id }) => id))] };
  });
}

/** For each step, those of its problems that nobody has waived or overruled, gravest first. */
export function standingProblems(steps: readonly ReportedStep[], problems: readonly Problem[]): Problem[][] {
  const ranks = new Map(problems.flatMap(({ id, waiver }, rank) => waiver ? [] : [[id, rank]]));
  return steps.map((step) =>
    step.problems.flatMap((id) => ranks.get(id) ?? []).sort((a, b) => a - b).map((rank) => problems[rank]!)
      // A blocker that repeats an earlier one ranks low, and stops its step all the same.
      .sort((a, b) => Number(b.severity === "blocker") - Number(a.severity === "blocker"))
  );
}

/** A step stops where a blocker stands in it, whichever criterion found that. Any other problem leaves it open. */
export function withStatuses(steps: readonly ReportedStep[], problems: readonly Problem[]): ReportedStep[] {
  return standingProblems(steps, problems).map((standing, index) => {
    const { doubt, ...step } = steps[index]!;
    const stops = standing.some(({ severity, certain }) =>
      severity === "blocker" || (certain && step.status === "stops")
    );
    if (stops) return { ...step, status: "stops" };
    if (standing.length > 0) return { ...step, status: "unknown", doubt: doubt ?? "has a problem that may stop it" };
    const isExcused = step.problems.length > 0 && step.status !== "ready";
    return isExcused
      ? { ...step, status: "unknown", doubt: "has a problem that was waived or overruled" }
      : steps[index]!;
  });
}
