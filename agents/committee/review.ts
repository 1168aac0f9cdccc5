/** Records people's decisions. Each is a bundle of its own, chained to the check, which itself never changes. */
import { InputError } from "../../core/system/errors.ts";
import { mask } from "../../core/sensitive/masking.ts";
import { inDoubt, type ReportedVerdict, SEVERITIES } from "../../core/model/report.ts";
import {
  type AnyReview,
  CONFIRMED,
  type Decision,
  hasNote,
  isDisputed,
  type Review,
  type ReviewerSummary,
  reviewSummary,
  type Stored,
  type SummaryNote,
  type WaiverDecision,
  type WaiverReview,
} from "../../core/model/review.ts";
import { endsOf } from "../../core/model/review-chain.ts";
import { REVIEW, REVIEW_ENTRY } from "../../core/store/bundle.ts";
import type { Store } from "../../core/store/store.ts";
import { CHOICES } from "../../core/model/verdict.ts";
import { checkEntry } from "../check/record.ts";
import { criterionIn } from "../check/planner/names.ts";
import { loadReviewed, type ReviewedRun } from "./decisions.ts";

const MAX_TEXT_LENGTH = 1000;
const MAX_SUMMARY_LENGTH = 10_000;
const MAX_NAME_LENGTH = 100;

/** What a person typed. */
interface Given {
  /** The private note. */
  reason?: string;
  /** For the authors. Left out, it stays as it was while the outcome does. */
  message?: string;
  reviewer?: string;
  /** The digest of the last decision on the subject that the person was shown, or "" for none. */
  seen?: string;
}

type Words = Pick<Decision, "reason" | "message" | "reviewer">;

export interface GivenVerdict extends Given {
  criterion: string;
  /** Without one, the verdict is confirmed as it stands. */
  outcome?: string;
  severity?: string;
}

/** Someone else has decided since the person was shown the subject. */
export class StaleReview extends InputError {}

/** The verdicts to put to a person, those first that most need one. */
export function reviewQueue(
  run: ReviewedRun,
  { criterion, all }: { criterion?: string; all?: boolean },
): ReportedVerdict[] {
  if (criterion !== undefined) return [verdictOn(criterion, run)];
  const disputed = ({ review }: ReportedVerdict): boolean => review !== undefined && isDisputed(review);
  return run.order.map((id) => verdictOn(id, run))
    .filter((verdict) => all ? !verdict.review || disputed(verdict) : inDoubt(verdict))
    .sort((a, b) => Number(disputed(b)) - Number(disputed(a)));
}

/** Throws `InputError` for a change without a reason. What repeats the last decision is not stored again. */
export function appendReview(store: Store, name: string, given: GivenVerdict): Review {
  return store.transaction(() => {
    const run = loadReviewed(store, name, { privateNotes: true });
    const verdict = verdictOn(given.criterion, run);
    const { criterion } = verdict;
    const last = verdict.review ?? verdict.earlier_review;
    const outcome = CHOICES.find((choice) => choice === (given.outcome ?? verdict.outcome));
    const kept = last?.outcome === outcome ? last : undefined;
    const words = wordsOf(given, kept);
    const severity = SEVERITIES.find((severity) => severity === (given.severity ?? kept?.severity));
    if (isRepeat(words, kept) && severity === kept!.severity) return kept!;
    refuseStale(criterion, last, given);
    if (!outcome) throw new InputError(`Give ${criterion} an outcome: pass, fail or not-applicable.`);
    if (severity && outcome !== "fail") {
      throw new InputError(`Only a failure has a severity, and ${criterion} would not fail.`);
    }
    if (given.severity && verdict.waiver) {
      throw new InputError(
        `${criterion} is waived, so a severity would have no effect. In a batch, refuse the waiver.`,
      );
    }
    if (!words.reason && !words.message && outcome !== verdict.outcome && !kept) {
      throw new InputError(`Give a reason for changing ${criterion} from ${verdict.outcome} to ${outcome}.`);
    }
    const checked = checkEntry(store.load(run.report.bundle.digest), "verdicts.json")
      .find((verdict) => verdict.criterion === criterion)!.outcome;
    const reason = words.reason || (outcome === checked ? CONFIRMED : "");
    return append<Decision>(store, run, { criterion, outcome, checked, ...words, reason, ...severity && { severity } });
  });
}

/** `waiver` is a request's name. A path may be spelled as in the package's file. */
export function decideWaiver(
  store: Store,
  name: string,
  given: Given & { waiver: string; accepted: boolean },
): WaiverReview {
  return store.transaction(() => {
    const run = loadReviewed(store, name, { privateNotes: true });
    const requests = run.report.waiver_requests ?? [];
    const asPath = `./${given.waiver.replace(/^\.\/|\/$/g, "")}`;
    const request = requests.find(({ name }) => name === given.waiver) ?? requests.find(({ name }) => name === asPath);
    if (!request) {
      const asked = requests.map(({ name }) => name).join(", ") || "none";
      throw new InputError(`Run ${run.report.run_id} asks for no waiver of ${given.waiver}. It asks for: ${asked}.`);
    }
    const { accepted } = given;
    const kept = request.review?.accepted === accepted ? request.review : undefined;
    const words = wordsOf(given, kept);
    if (isRepeat(words, kept)) return kept!;
    refuseStale(`the waiver of ${request.name}`, request.review, given);
    return append<WaiverDecision>(store, run, { waiver: request.name, accepted, ...words });
  });
}

/** It opens the report, in place of the same reviewer's earlier one. An empty one withdraws that. */
export function appendSummary(
  store: Store,
  name: string,
  given: { summary: string; reviewer?: string },
): ReviewerSummary {
  const paragraphs = given.summary.replace(/\r\n?/g, "\n").split("\n").map((line) => line.trim()).join("\n");
  const summary = mask(paragraphs.replace(/\n{3,}/g, "\n\n").trim());
  if (summary.length > MAX_SUMMARY_LENGTH) {
    throw new InputError(`The summary has ${summary.length} characters. Shorten it to ${MAX_SUMMARY_LENGTH}.`);
  }
  return store.transaction(() => {
    const run = loadReviewed(store, name, { privateNotes: true });
    const { reviewer } = wordsOf({ reviewer: given.reviewer }, undefined);
    const last = run.report.reviewer_summaries.find((each) => each.reviewer === reviewer);
    if (last?.summary === summary) return last;
    if (!last && summary === "") throw new InputError("The summary is empty, and there is no earlier one to withdraw.");
    return append<SummaryNote>(store, run, { summary, reason: "", reviewer });
  });
}

/** `kept` is the last decision, if it agrees. A note stays with the check that it was written on, and goes with it. */
function wordsOf(given: Given, kept: AnyReview | undefined): Words {
  const message = given.message === undefined ? kept?.message : cleaned("message", given.message);
  return {
    reason: cleaned("note", given.reason) || (kept && !kept.carried && hasNote(kept) ? kept.reason : ""),
    ...message && { message },
    reviewer: given.reviewer?.trim().slice(0, MAX_NAME_LENGTH) || null,
  };
}

function isRepeat({ reason, message, reviewer }: Words, kept: AnyReview | undefined): boolean {
  return kept !== undefined && !kept.carried && !isDisputed(kept) && kept.reviewer === reviewer &&
    kept.message === message &&
    (reason === "" || reason === kept.reason);
}

function verdictOn(name: string, { criteria, report }: ReviewedRun): ReportedVerdict {
  const { id } = criterionIn(criteria, name);
  return report.verdicts.find(({ criterion }) => criterion === id)!;
}

function refuseStale(subject: string, last: AnyReview | undefined, { seen }: Given): void {
  if (seen === undefined || seen === (last?.digest ?? "")) return;
  throw new StaleReview(
    `Nothing was recorded: ${last?.reviewer ?? "someone"} has decided on ${subject} since you opened it. ` +
      "Look at it as it now stands, and decide again.",
  );
}

function append<T extends Decision | WaiverDecision | SummaryNote>(
  store: Store,
  { report, chain }: ReviewedRun,
  fields: Omit<T, "run" | "previous">,
): Stored<T> {
  const [previous = null, ...also_follows] = endsOf(chain).reverse();
  const links = { run: report.bundle.digest, previous, ...also_follows.length > 0 && { also_follows } };
  const decision = { ...links, ...fields } as T;
  const entries = { [REVIEW_ENTRY]: decision };
  const { digest, created_at } = store.save({
    kind: REVIEW,
    label: decision.run,
    summary: reviewSummary(decision),
    entries,
  });
  return { ...decision, digest, created_at };
}

function cleaned(what: string, text = ""): string {
  const line = text.replace(/\s+/g, " ").trim();
  if (line.length <= MAX_TEXT_LENGTH) return mask(line);
  throw new InputError(`The ${what} has ${line.length} characters. Shorten it to ${MAX_TEXT_LENGTH}.`);
}
