/** People's decisions on a check. Each is a bundle of its own, chained to the check, which itself never changes. */
import { InputError } from "../../core/errors.ts";
import { mask } from "../../core/masking.ts";
import type { CheckRun } from "../../core/report.ts";
import { type Decision, type Review, reviewOrder, withReviews } from "../../core/review.ts";
import { REVIEW, REVIEW_ENTRY } from "../../core/store/bundle.ts";
import type { Store } from "../../core/store/store.ts";
import { CHOICES } from "../../core/verdict.ts";
import { CHECK, readCheck } from "../check/record.ts";
import { criterionIn } from "../planner/names.ts";

export const REASON_LENGTH = 1000;
const NAME_LENGTH = 100;

export interface ReviewedRun extends CheckRun {
  /** The ids of the criteria, those first that most need a person. */
  order: string[];
}

/** `name` is `last`, or the start of a check's id. */
export function loadReviewed(store: Store, name: string): ReviewedRun {
  const run = readCheck(store.load(store.find(name, CHECK).digest));
  return { ...withReviews(run, reviewsOf(store, run.report.bundle.digest)), order: reviewOrder(run.report.verdicts) };
}

function reviewsOf(store: Store, run: string): Review[] {
  return store.list({ kind: REVIEW, label: run }).reverse().map(({ digest, created_at }) => (
    { ...store.load(digest).json(REVIEW_ENTRY) as Decision, digest, created_at }
  ));
}

/** Without an outcome it confirms the verdict as it stands. Throws `InputError` for a change without a reason. */
export function appendReview(
  store: Store,
  name: string,
  given: { criterion: string; outcome?: string; reason?: string; reviewer?: string },
): Review {
  const { report, criteria } = loadReviewed(store, name);
  const { id } = criterionIn(criteria, given.criterion);
  const verdict = report.verdicts.find(({ criterion }) => criterion === id)!;
  const outcome = CHOICES.find((choice) => choice === (given.outcome ?? verdict.outcome));
  if (!outcome) throw new InputError(`Give ${id} an outcome: pass, fail or not-applicable.`);
  const reason = mask(given.reason?.replace(/\s+/g, " ").trim() ?? "");
  if (!reason && outcome !== verdict.outcome) {
    throw new InputError(`Give a reason for changing ${id} from ${verdict.outcome} to ${outcome}.`);
  }
  if (reason.length > REASON_LENGTH) {
    throw new InputError(`The reason has ${reason.length} characters. Shorten it to ${REASON_LENGTH}.`);
  }
  const decision: Decision = {
    run: report.bundle.digest,
    previous: report.reviews.at(-1)?.digest ?? null,
    criterion: id,
    outcome,
    checked: verdict.review?.checked ?? verdict.outcome,
    reason: reason || (verdict.review?.reason ?? "Confirmed."),
    reviewer: given.reviewer?.trim().slice(0, NAME_LENGTH) || null,
  };
  const summary = `${id}: ${outcome}${outcome === decision.checked ? ", confirmed" : `, was ${decision.checked}`}`;
  const { digest, created_at } = store.save({
    kind: REVIEW,
    label: decision.run,
    summary,
    entries: { [REVIEW_ENTRY]: decision },
  });
  return { ...decision, digest, created_at };
}
