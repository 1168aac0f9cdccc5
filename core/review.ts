import type { Outcome } from "./finding.ts";
import { problemsOf } from "./problem.ts";
import { type CheckRun, inDoubt, type ReportedVerdict } from "./report.ts";
import { summarizeTopics } from "./summaries.ts";
import type { Choice } from "./verdict.ts";

/** The one entry of a review's bundle. It is a stored format: add to it, and change nothing. */
export interface Decision {
  /** The digest of the check. */
  run: string;
  /** The digest of the review before this one on the same check, so that none can be dropped unseen. */
  previous: string | null;
  criterion: string;
  outcome: Choice;
  /** What the check itself had said. */
  checked: Outcome;
  reason: string;
  reviewer: string | null;
}

export interface Review extends Decision {
  digest: string;
  created_at: string;
}

/** A check as its reviewers have left it. `reviews` are oldest first, and the last on a criterion stands. */
export function withReviews(run: CheckRun, reviews: Review[]): CheckRun {
  const verdicts = run.report.verdicts.map((verdict) => {
    const review = reviews.findLast(({ criterion }) => criterion === verdict.criterion);
    return review ? decided(verdict, review, run) : verdict;
  });
  const problems = problemsOf({ ...run, verdicts, required: run.report.profile.required });
  const summaries = summarizeTopics(run.criteria, verdicts);
  return { ...run, report: { ...run.report, verdicts, problems, summaries, reviews } };
}

function decided(verdict: ReportedVerdict, review: Review, { findings, report }: CheckRun): ReportedVerdict {
  const confirmed: ReportedVerdict = { ...verdict, decided_by: "reviewer", needs_review: false, review };
  if (review.outcome === verdict.outcome) return confirmed;
  const { edit: _edit, ...rest } = confirmed;
  const failed = review.outcome === "fail"
    ? findings.find(({ criterion }) => criterion === verdict.criterion)
    : undefined;
  return {
    ...rest,
    outcome: review.outcome,
    severity: failed?.blocks
      ? "blocker"
      : report.profile.required.includes(verdict.criterion)
      ? "required"
      : "suggested",
    headline: review.reason,
    reason: review.reason,
    suggestion: failed?.suggestion ?? null,
  };
}

/** Split and undecided verdicts, then other doubts, then settled failures. Deciding one moves none of the others. */
export function reviewOrder(checked: readonly ReportedVerdict[]): string[] {
  const rank = (verdict: ReportedVerdict): number =>
    2 *
      [verdict.needs_review, verdict.outcome === "undecided", inDoubt(verdict), verdict.outcome === "fail", true]
        .indexOf(true) +
    Number(verdict.severity === "suggested");
  return checked.toSorted((a, b) => rank(a) - rank(b)).map(({ criterion }) => criterion);
}
