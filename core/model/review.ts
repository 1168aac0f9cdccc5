/** People's decisions on a check. They are stored formats: add to them, and change nothing. */
import { badgesOf } from "./badges.ts";
import type { Outcome } from "./finding.ts";
import type { WaiverRequest } from "./plan.ts";
import { problemsOf } from "./problem.ts";
import { withStatuses } from "./step.ts";
import { type CheckRun, inDoubt, type ReportedVerdict, SEVERITIES } from "./report.ts";
import { summarizeTopics } from "./summaries.ts";
import type { Choice, Severity } from "./verdict.ts";

/** What every review's entry has. */
export interface ChainLink {
  /** The digest of the check. */
  run: string;
  /** The digest of the review before this one on the same check, so that none can be dropped unseen. */
  previous: string | null;
  /** Where reviewers worked apart: the last reviews of the other forks that this one was made with knowledge of. */
  also_follows?: string[];
  /** The reviewer's private note. It is empty wherever the notes were not asked for. */
  reason: string;
  /** What the authors are told. */
  message?: string;
  reviewer: string | null;
  /** Only on a decision that was made on an earlier check of the same submission. */
  carried?: {
    run_id: string;
    /** What has changed of that which it rests on, so that it needs another look. Null if it stands. */
    changed: string | null;
  };
  /** In an export: the digest of the review that this one stands for. */
  copy_of?: string;
  /** Decisions on the same subject that stand beside this one, as neither was made with knowledge of the other. */
  other_views?: View[];
}

/** What one reviewer decided, with no private note. */
export interface View extends Pick<Decision, "reviewer" | "severity" | "message"> {
  choice: Choice | "accepted" | "refused";
}

/** On a verdict. */
export interface Decision extends ChainLink {
  criterion: string;
  outcome: Choice;
  /** What the check itself had said. */
  checked: Outcome;
  /** Only where the reviewer chose how grave a failure is. */
  severity?: Severity;
}

/** On a waiver that the authors asked for. */
export interface WaiverDecision extends ChainLink {
  /** The request's name. */
  waiver: string;
  accepted: boolean;
}

/** A reviewer's words on the package as a whole. It is not carried to a later version. */
export interface SummaryNote extends ChainLink {
  /** Paragraphs, with an empty line between them. Empty to withdraw an earlier one. */
  summary: string;
}

export type Stored<T extends ChainLink> = T & { digest: string; created_at: string };
export type Review = Stored<Decision>;
export type WaiverReview = Stored<WaiverDecision>;
export type AnyReview = Review | WaiverReview;
export type ReviewerSummary = Stored<SummaryNote>;

export interface ReviewedRequest extends WaiverRequest {
  status: "open" | "accepted" | "refused";
  /** The ids of the problems that it would excuse. */
  problems: string[];
  /** The last decision on it. The request is open again if that needs another look. */
  review?: WaiverReview;
}

/** The `reason` of a confirmation that has no note. */
export const CONFIRMED = "Confirmed.";

const FOUND: Record<Choice, string> = {
  "pass": "A reviewer found that this is met",
  "fail": "A reviewer found that this is not met",
  "not-applicable": "A reviewer found that this does not apply",
};

export function isOnVerdict(review: AnyReview): review is Review {
  return "criterion" in review;
}

export function isSummary(review: AnyReview | ReviewerSummary): review is ReviewerSummary {
  return "summary" in review;
}

/** For listings. */
export function reviewSummary(decision: Decision | WaiverDecision | SummaryNote): string {
  if ("summary" in decision) return decision.summary ? "a reviewer's summary" : "a reviewer's summary, withdrawn";
  if ("waiver" in decision) return `waiver of ${decision.waiver}: ${decision.accepted ? "accepted" : "refused"}`;
  const { criterion, outcome, checked } = decision;
  return `${criterion}: ${outcome}${outcome === checked ? ", confirmed" : `, was ${checked}`}`;
}

export function needsAnotherLook({ carried }: ChainLink): boolean {
  return Boolean(carried?.changed);
}

/** Reviewers who worked apart decided otherwise, and nobody has decided since. */
export function isDisputed(review: AnyReview): boolean {
  return review.other_views?.some(({ choice, severity }) =>
    isOnVerdict(review)
      ? choice !== review.outcome || severity !== review.severity
      : (choice === "accepted") !== review.accepted
  ) ?? false;
}

export function hasNote({ reason }: ChainLink): boolean {
  return reason !== "" && reason !== CONFIRMED;
}

export function withoutNote<T extends ChainLink>(review: T): T {
  return hasNote(review) ? { ...review, reason: "" } : review;
}

/** A check as its reviewers have left it. `all` are oldest first, and the last on a criterion stands. */
export function withReviews(run: CheckRun, all: readonly AnyReview[]): CheckRun {
  const reviews = all.filter(isOnVerdict);
  const verdicts = run.report.verdicts.map((verdict) => {
    const review = reviews.findLast(({ criterion }) => criterion === verdict.criterion);
    if (!review) return verdict;
    return needsAnotherLook(review) ? reopened(verdict, review, run) : decided(verdict, review, run);
  });
  return withVerdicts({ ...run, report: { ...run.report, reviews } }, verdicts);
}

/** With all that follows from the verdicts worked out again. */
export function withVerdicts(run: CheckRun, verdicts: ReportedVerdict[]): CheckRun {
  const problems = problemsOf({ ...run, verdicts, required: run.report.profile.required });
  const [steps, summaries] = [withStatuses(run.report.steps, problems), summarizeTopics(run.criteria, verdicts)];
  const badges = badgesOf(run.report.profile, verdicts);
  return { ...run, report: { ...run.report, verdicts, problems, steps, summaries, badges } };
}

/** Until someone has looked again, the graver view counts, unless the check itself has seen the fault go. */
function reopened(verdict: ReportedVerdict, review: Review, run: CheckRun): ReportedVerdict {
  const sawItGo = review.checked === "fail" && verdict.outcome !== "fail" && verdict.outcome !== "undecided" &&
    !verdict.unread?.length;
  const stillCounts = review.outcome === "fail" && !sawItGo;
  const { review: _review, ...standing } = stillCounts ? decided(verdict, review, run) : verdict;
  return { ...standing, needs_review: true, earlier_review: review };
}

function decided(verdict: ReportedVerdict, review: Review, { findings, criteria, report }: CheckRun): ReportedVerdict {
  const { criterion } = verdict;
  const { outcome, message } = review;
  const finding = findings.find((finding) => finding.criterion === criterion)!;
  const fails = outcome === "fail";
  const usual = outcome === verdict.outcome
    ? verdict.severity
    : fails && (finding.blocks || criteria.some(({ id, harmful }) => id === criterion && harmful))
    ? "blocker"
    : report.profile.required.includes(criterion)
    ? "required"
    : "suggested";
  const graded = [review, ...review.other_views?.filter(({ choice }) => choice === outcome) ?? []];
  const severity = SEVERITIES.find((wanted) => graded.some(({ severity = usual }) => severity === wanted)) ?? usual;
  const confirmed: ReportedVerdict = {
    ...verdict,
    decided_by: "reviewer",
    needs_review: isDisputed(review),
    severity,
    can_wait: verdict.can_wait && severity === "suggested",
    review,
  };
  if (outcome === verdict.outcome) return confirmed;
  const { edit: _edit, ...rest } = confirmed;
  const { question } = criteria.find(({ id }) => id === criterion)!;
  const words = outcome === finding.lean ? { headline: finding.headline, reason: finding.reason } : {
    headline: message ? `A reviewer writes: ${message}` : fails ? `${FOUND.fail}: ${question}` : FOUND[outcome],
    reason: message ?? `${FOUND[outcome]}.`,
  };
  return { ...rest, ...words, outcome, suggestion: fails ? finding.suggestion : null };
}

/**
 * Those that need another look, split and undecided verdicts, other doubts, then settled failures. Pass the verdicts as
 * they were before this check's own reviews, so that deciding one moves none of the others.
 */
export function reviewOrder(checked: readonly ReportedVerdict[]): string[] {
  const rank = (verdict: ReportedVerdict): number => {
    const { earlier_review, needs_review, outcome, severity } = verdict;
    const kinds = [earlier_review, needs_review, outcome === "undecided", inDoubt(verdict), outcome === "fail", true];
    return 2 * kinds.findIndex(Boolean) + Number(severity === "suggested");
  };
  return checked.toSorted((a, b) => rank(a) - rank(b)).map(({ criterion }) => criterion);
}
