import type { Criterion } from "../core/criterion.ts";
import { type CheckRun, inDoubt, type ReportedVerdict } from "../core/report.ts";

/** The verdicts that ask something of the author, in the order of a to-do list. None is in two groups. */
export interface Triage {
  blockers: ReportedVerdict[];
  required: ReportedVerdict[];
  suggested: ReportedVerdict[];
  /** Failures that can wait for the deposit. */
  deposit: ReportedVerdict[];
  /** Not failed, but undecided, disputed, or required and in doubt. */
  confirm: ReportedVerdict[];
  /** Not failed and in doubt, where little hangs on it. */
  unsure: ReportedVerdict[];
  /** Whatever their outcome, as a reviewer must see each waiver. */
  waived: ReportedVerdict[];
  /** What they are judged on could not be read or reached. */
  unjudged: ReportedVerdict[];
}

/** Older bundles call these settled, and list no doubts. */
function isUnjudged({ outcome, settled, doubts, evidence }: ReportedVerdict): boolean {
  return outcome === "undecided" && (doubts ? doubts.length === 0 : settled && evidence.length === 0);
}

export function triage(verdicts: readonly ReportedVerdict[]): Triage {
  const groups: Triage = {
    blockers: [],
    required: [],
    suggested: [],
    deposit: [],
    confirm: [],
    unsure: [],
    waived: [],
    unjudged: [],
  };
  const certainFirst = verdicts.toSorted((a, b) => Number(inDoubt(a)) - Number(inDoubt(b)));
  for (const verdict of certainFirst) {
    const group = groupOf(verdict);
    if (group) groups[group].push(verdict);
  }
  return groups;
}

function groupOf(verdict: ReportedVerdict): keyof Triage | undefined {
  const { outcome, severity, can_wait, needs_review } = verdict;
  if (verdict.waiver) return "waived";
  if (isUnjudged(verdict)) return "unjudged";
  if (outcome === "fail") return severity === "blocker" ? "blockers" : can_wait ? "deposit" : severity;
  if (!inDoubt(verdict)) return undefined;
  return outcome === "undecided" || needs_review || severity === "required" ? "confirm" : "unsure";
}

export interface Judged {
  criterion: Criterion;
  verdict: ReportedVerdict;
}

export function judged({ report, criteria }: CheckRun): Judged[] {
  return report.verdicts.flatMap((verdict) => {
    const criterion = criteria.find(({ id }) => id === verdict.criterion);
    return criterion ? [{ criterion, verdict }] : [];
  });
}
