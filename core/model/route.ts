/** How far a reviewer would get along the steps, for every format to show. */
import type { Problem } from "./problem.ts";
import type { CheckReport } from "./report.ts";
import { type ReportedStep, standingProblems } from "./step.ts";

/** Only a blocker `stops` a step. Any other problem `may stop` it. */
export type StepState = "stops" | "may stop" | "unknown" | "ready";

export interface RouteStep extends Omit<ReportedStep, "problems"> {
  number: number;
  state: StepState;
  /** Those that stand, gravest first. */
  problems: Problem[];
}

export interface Route {
  steps: RouteStep[];
  /** The gravest state of a step, or `unknown` where the steps leave something out. */
  state: StepState;
  /** "A reviewer would stop at step 2 of 5." */
  sentence: string;
  /** The same for a cell of a table: "stops at step 2 of 5". */
  brief: string;
  /** Says which steps the docs do not give, if any. */
  inferred?: string;
}

/** Gravest first. */
export const STATES: readonly StepState[] = ["stops", "may stop", "unknown", "ready"];

/** Undefined where there is nothing to run, or the check did not look for all that stops a step. */
export function routeOf(report: CheckReport): Route | undefined {
  const steps = standingProblems(report.steps, report.problems).map((problems, index): RouteStep => {
    const step = report.steps[index]!;
    return { ...step, number: index + 1, state: stateOf(step, problems), problems };
  });
  const isJudged = report.only === null &&
    report.verdicts.some(({ criterion, outcome }) => criterion === "steps-run" && outcome !== "not-applicable");
  const isAsked = isJudged && report.study.has_code;
  if (!isAsked && steps.every(({ problems }) => problems.length === 0)) return undefined;
  return { steps, ...outlookAfterRun(steps, report) ?? outlookOf(steps, report), inferred: inferredLine(steps) };
}

function stateOf({ status }: ReportedStep, [gravest]: Problem[]): StepState {
  if (gravest) return gravest.severity === "blocker" ? "stops" : "may stop";
  return status === "ready" ? "ready" : "unknown";
}

/** What was run outranks what was guessed, unless the run stopped through no fault of the package. */
function outlookAfterRun(
  steps: RouteStep[],
  report: CheckReport,
): Pick<Route, "state" | "sentence" | "brief"> | undefined {
  const { reproduction } = report;
  if (!reproduction) return undefined;
  const { as_documented, outcome, started_at, summary } = reproduction;
  const sentence = `A run was ${outcome === "not-attempted" ? "tried" : "made"} on ${started_at.slice(0, 10)}. ${
    summary.replace(/(?<=\.) Of the .*/, "")
  }`;
  if (
    as_documented !== "stopped" && as_documented !== "not-attempted" &&
    steps.every(({ ran, kind }) => ran || kind !== "run")
  ) {
    return { state: "ready", sentence, brief: "ran as documented" };
  }
  const guess = outlookOf(steps, report);
  const isBlocked = as_documented === "stopped" &&
    report.problems.some(({ severity, waiver }) => severity === "blocker" && !waiver);
  if (guess.state === "stops") {
    return { ...guess, sentence: outcome === "stopped" ? sentence : `${sentence} ${guess.sentence}` };
  }
  return {
    state: isBlocked ? "stops" : guess.state === "ready" ? "unknown" : guess.state,
    sentence,
    brief: as_documented === "stopped" ? "stopped when it was run" : guess.brief,
  };
}

/** A step's state in a word or two. */
export function stateWord({ state, ran }: RouteStep): string {
  return ran === "as-documented" ? "ran" : ran && state !== "stops" ? "ran after repairs" : state;
}

function outlookOf(steps: RouteStep[], { problems }: CheckReport): Pick<Route, "state" | "sentence" | "brief"> {
  const [stop, risk, open] = STATES.map((wanted) => steps.find(({ state }) => state === wanted));
  const named = ({ number }: RouteStep): string =>
    steps.length === 1 ? "the only step" : `step ${number} of ${steps.length}`;
  if (stop) {
    const sooner = risk && risk.number < stop.number ? `, if not at step ${risk.number}` : "";
    const sentence = `A reviewer would stop at ${named(stop)}${sooner}.`;
    return { state: "stops", sentence, brief: `stops at ${named(stop)}` };
  }
  if (risk) {
    const sentence = `A reviewer may stop at ${named(risk)}.`;
    return { state: "may stop", sentence, brief: `may stop at ${named(risk)}` };
  }
  // The results do not hang on a test.
  const needed = steps.find(({ state, kind }) => state === "unknown" && kind !== "test");
  const why = steps.length === 0
    ? "no step to run was found in the docs"
    : steps.every(({ kind }) => kind === "install" || kind === "other")
    ? "set-up is all that the docs were seen to give"
    : (needed || (open && steps.every(({ kind }) => kind !== "run"))) &&
      `${named(needed ?? open!)} ${doubtOf(needed ?? open!)}`;
  if (why) {
    const sentence = `How far a reviewer would get cannot be told: ${why}.`;
    return { state: "unknown", sentence, brief: `cannot be told: ${why}` };
  }
  const isBlocked = problems.some(({ severity, waiver }) => severity === "blocker" && !waiver);
  const but = isBlocked ? ", but see the blockers" : open ? `, but step ${open.number} ${doubtOf(open)}` : "";
  const within = steps.length === 1 ? "the only step" : `the ${steps.length} steps`;
  return {
    state: but ? "unknown" : "ready",
    sentence: `Nothing that would stop a reviewer was found in ${within}${but}.`,
    brief: `no stop found in ${within}${but}`,
  };
}

function inferredLine(steps: RouteStep[]): string | undefined {
  const count = steps.filter(({ source }) => source === "inferred").length;
  if (count === 0) return undefined;
  const which = count === 1 ? `${steps.length === 1 ? "this" : "one"} step is` : `${count} steps are`;
  return `The docs were not seen to say what to run, so ${which} inferred from file names.`;
}

export function doubtOf({ doubt }: RouteStep): string {
  // The dry run saw it stop, at something that was not judged.
  return doubt ?? "meets a problem that this report does not list";
}
