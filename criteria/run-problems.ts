/** Shares the dry run's problems out among the criteria. */
import { isDeep } from "./facts/dry-run/purposes.ts";
import { ALL_CRITERIA } from "./catalogue.ts";
import { type Conclusion, type Defect, fail } from "./detector.ts";
import type { RunProblem } from "./facts/dry-run/problems.ts";
import type { Facts } from "./facts/facts.ts";
import type { Place } from "./facts/tree.ts";
import { uniqueBy } from "./facts/words.ts";

const CRITERION_BY_KIND = new Map(
  ALL_CRITERIA.flatMap(({ id, run_problems = [] }) => run_problems.map((kind) => [kind, id])),
);

export type PlacedDefect = Defect & { place: Place; doubt?: string };

/** Each of a criterion's problems once. Those in code that the docs do not offer to the reader fail nothing. */
export function runProblemsOf(criterion: string, { dryRun, workflow }: Facts): RunProblem[] {
  const problems = dryRun.problems.filter(({ kind }) =>
    (CRITERION_BY_KIND.get(kind) ?? CRITERION_BY_KIND.get("*")) === criterion
  )
    .map((problem) => {
      const { step, start } = problem.run;
      const isOffered = step
        ? step.purpose !== "elsewhere" && step.purpose !== "deprecated" && (step.isSure || !isDeep(step.entry))
        : workflow.has(start!);
      return { ...problem, minor: problem.minor || !isOffered };
    });
  // A loop reads many files on one line, and a script names one file on many.
  const distinct = uniqueBy(
    uniqueBy(
      problems.sort((a, b) => Number(a.minor) - Number(b.minor)),
      ({ kind, subject, absent, place }) => `${kind} ${absent ?? subject} ${place.entry.path}`,
    ),
    ({ kind, subject, absent, place }) =>
      `${kind} ${absent === undefined && subject} ${place.line} ${place.entry.path}`,
  );
  const first = new Set(uniqueBy(distinct, ({ kind, subject }) => `${kind} ${subject}`));
  return [...first, ...distinct.filter((problem) => !first.has(problem))];
}

/** A failure that the first of its problems stands for. */
export function failWith(
  problems: readonly PlacedDefect[],
  details: Pick<Conclusion, "reason" | "doubts">,
): Conclusion {
  const failing = problems.filter(({ minor }) => !minor);
  const { message, fix, edit } = failing[0]!;
  return fail({
    ...details,
    doubts: [...details.doubts ?? [], !failing.some(({ certain }) => certain) && failing[0]!.doubt],
    problems,
    headline: message,
    suggestion: fix,
    edit,
    places: failing.map(({ place, message }) => ({ ...place, note: message })),
  });
}
