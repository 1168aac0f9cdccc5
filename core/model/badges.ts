import type { Profile } from "./criterion.ts";
import type { ReportedVerdict } from "./report.ts";

/** A row of `badges` in `check --format json`. People award a badge, so nothing here says that one is earned. */
export interface BadgeStanding {
  name: string;
  /** The criteria that it takes, and that fail without a waiver. */
  failing: string[];
  /** Those that were not judged or not decided. */
  undecided: string[];
  needs_run: boolean;
}

export function badgesOf({ badges = [] }: Profile, verdicts: readonly ReportedVerdict[]): BadgeStanding[] {
  const outcomes = new Map(verdicts.map(({ criterion, outcome, waiver }) => [criterion, waiver ? "waived" : outcome]));
  return badges.map(({ name, required, needs_run = false }) => ({
    name,
    failing: required.filter((id) => outcomes.get(id) === "fail"),
    undecided: required.filter((id) => (outcomes.get(id) ?? "undecided") === "undecided"),
    needs_run,
  }));
}
