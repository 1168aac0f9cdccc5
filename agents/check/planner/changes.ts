import type { PlanChange, PlanOutline } from "../../../core/model/plan.ts";

type Drafted = PlanOutline & { profile: string };

/** How each criterion stands in a plan, and why. One that is absent is not asked for. */
export function standings(plan: PlanOutline): Map<string, { standing: string; reason: string }> {
  const as = (standing: string, excuses: { criterion: string; reason?: string }[]) =>
    excuses.map(({ criterion, reason = "" }) => [criterion, { standing, reason }] as const);
  return new Map([
    ...as("judged", plan.subtopics.flatMap(({ criteria }) => criteria.map((criterion) => ({ criterion })))),
    ...as("not applicable", plan.not_applicable),
    ...as(
      "waived",
      plan.waivers.map(({ criterion, problem, reason }) => ({ criterion: problem ?? criterion, reason })),
    ),
    ...as("skipped", plan.skipped),
  ]);
}

export function changesBetween(earlier: Drafted, later: Drafted): PlanChange[] {
  const [before, after] = [standings(earlier), standings(later)];
  const review = ({ anonymous }: Drafted): string => anonymous ? "double-blind" : "open";
  return [
    { subject: "profile", before: earlier.profile, after: later.profile, reason: "" },
    { subject: "anonymous", before: review(earlier), after: review(later), reason: "" },
    ...[...new Set([...before.keys(), ...after.keys()])].map((subject) => ({
      subject,
      before: before.get(subject)?.standing ?? "not asked for",
      after: after.get(subject)?.standing ?? "not asked for",
      reason: after.get(subject)?.reason ?? "",
    })),
  ].filter(({ before, after }) => before !== after);
}
