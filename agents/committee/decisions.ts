/**
 * Reads a check with people's decisions on it. Those from earlier rounds are looked up each time and never copied, so
 * each is stored once, and goes when its own check is deleted.
 */
import { ALL_CRITERIA } from "../../criteria/catalogue.ts";
import type { Warning } from "../../core/package/types.ts";
import type { CheckReport, CheckRun } from "../../core/model/report.ts";
import {
  type AnyReview,
  type Decision,
  isDisputed,
  isOnVerdict,
  type ReviewerSummary,
  reviewOrder,
  type SummaryNote,
  type WaiverDecision,
  withoutNote,
  withReviews,
} from "../../core/model/review.ts";
import { decisionsIn, inChainOrder, subjectOf, summariesIn, viewLine, viewsOf } from "../../core/model/review-chain.ts";
import { AlteredEvidence, type Bundle, ifIntact, REVIEW_ENTRY, runIdOf } from "../../core/store/bundle.ts";
import type { Store } from "../../core/store/store.ts";
import { CHECK, readCheck } from "../check/record.ts";
import { withLatestRerun } from "../check/latest-rerun.ts";
import { changeUnder } from "./changes.ts";
import { earlierReviewed } from "./resubmission.ts";
import { changeUnderRequest, withWaiverDecisions } from "./waiver-requests.ts";
import { type Version, versionOf } from "./version.ts";

export interface ReviewedRun extends CheckRun {
  /** The ids of the criteria, those first that most need a person. */
  order: string[];
  /** All that bear on it: those from earlier rounds, and then its own. */
  decisions: AnyReview[];
  /** The same with the reviewers' summaries, in the order of their chain. */
  chain: (AnyReview | ReviewerSummary)[];
}

export interface NotesOption {
  /** Keeps reviewers' private notes. Without it, what is returned can be shown to the authors. */
  privateNotes?: boolean;
}

/** `name` is `last`, or the start of a check's id. Throws `AlteredEvidence` if its reviews cannot be trusted. */
export function loadReviewed(store: Store, name: string, options?: NotesOption): ReviewedRun {
  return withDecisions(store, loadCheck(store, name), options);
}

export function loadCheck(store: Store, name: string): Bundle {
  return store.load(store.find(name, CHECK).digest);
}

/** The check itself need not be stored. */
export function withDecisions(store: Store, bundle: Bundle, { privateNotes }: NotesOption = {}): ReviewedRun {
  const run = withLatestRerun(store, withHarmful(readCheck(bundle)), bundle.listing.label);
  const own = readChain(store, bundle.listing.digest);
  const stored = decisionsIn(own);
  let version: Version | undefined;
  const now = (): Version => version ??= versionOf(bundle);
  const { carried, warnings } = fromEarlierRounds(store, bundle, now, stored.filter(({ carried }) => carried));
  const all = [...carried, ...stored.filter(({ carried }) => !carried)];
  const decisions = privateNotes ? all : all.map(withoutNote);
  const reviewed = withWaiverDecisions(withReviews(run, decisions), decisions, now);
  reviewed.report.warnings = [...run.report.warnings, ...warnings, ...whatWaits(reviewed.report)];
  reviewed.report.reviewer_summaries = summariesIn(own);
  const chain = [...carried, ...own.filter(({ carried }) => !carried)].map((link) =>
    privateNotes ? link : withoutNote(link)
  );
  return { ...reviewed, order: reviewOrder(withReviews(run, carried).report.verdicts), decisions, chain };
}

/** Oldest first. Throws `AlteredEvidence` if any is missing or altered, as the rest may then mislead. */
export function readReviews(store: Store, run: string): AnyReview[] {
  return decisionsIn(readChain(store, run));
}

function readChain(store: Store, run: string): (AnyReview | ReviewerSummary)[] {
  const reviews = new Map<string, AnyReview | ReviewerSummary>();
  for (const digest of store.reviewsOf(run)) {
    const fault = store.has(digest) ? store.verify(digest)[0]?.message : "it is missing";
    if (fault) {
      throw new AlteredEvidence(
        `The reviews of run ${runIdOf(run)} cannot be trusted. Review ${runIdOf(digest)}: ${fault}. ` +
          `See \`reprojury evidence verify ${runIdOf(run)}\`.`,
      );
    }
    const bundle = store.load(digest);
    const { copy_of, ...decision } = bundle.json(REVIEW_ENTRY) as Decision | WaiverDecision | SummaryNote;
    const review = { ...decision, digest: copy_of ?? digest, created_at: bundle.listing.created_at };
    if (!copy_of || !reviews.has(copy_of)) reviews.set(review.digest, review);
  }
  return inChainOrder([...reviews.values()]);
}

/** The last earlier decision on each subject. `imported` are those that came with the check from another store. */
function fromEarlierRounds(
  store: Store,
  bundle: Bundle,
  now: () => Version,
  imported: AnyReview[],
): { carried: AnyReview[]; warnings: Warning[] } {
  const latest = new Map<string, { review: AnyReview; version: Version }>();
  const warnings: Warning[] = [];
  for (const { digest, version } of earlierReviewed(store, bundle, now)) {
    const reviews = ifIntact(() => readReviews(store, digest));
    if (!version || !reviews) warnings.push(notApplied(runIdOf(digest), !reviews || store.verify(digest).length > 0));
    else for (const review of reviews) latest.set(subjectOf(review), { review, version });
  }
  const found = [...latest.values()].flatMap(({ review, version }): AnyReview[] => {
    const change = !isOnVerdict(review)
      ? changeUnderRequest(review, version, now())
      : now().criteria.some(({ id }) => id === review.criterion)
      ? changeUnder(review, version, now())
      : undefined;
    if (change === undefined) return [];
    const changed = review.carried?.changed ?? change;
    return [{ ...review, carried: { run_id: review.carried?.run_id ?? version.report.run_id, changed } }];
  });
  return { carried: [...imported.filter((review) => !latest.has(subjectOf(review))), ...found], warnings };
}

/** As warnings, so that every format shows them. */
function whatWaits({ verdicts, waiver_requests: requests = [] }: CheckReport): Warning[] {
  const asked = (wanted: string): string[] =>
    requests.filter(({ status }) => status === wanted).map(({ name, reason }) => `${name} ("${reason}")`);
  const disputes = [...verdicts, ...requests].flatMap(({ review }) =>
    review && isDisputed(review) ? `${subjectOf(review)} (${viewsOf(review).map(viewLine).join("; ")})` : []
  );
  const lists = [
    ["reviews-disagree", "Reviewers disagree, and the graver view counts until someone decides again", disputes],
    [
      "review-again",
      "The package changed, so a reviewer's decision needs another look",
      verdicts.flatMap(({ earlier_review }) => earlier_review?.criterion ?? []),
    ],
    [
      "waiver-requested",
      "The authors ask for waivers, which have no effect until a reviewer accepts them",
      asked("open"),
    ],
    ["waiver-refused", "A reviewer refused to waive", asked("refused")],
  ] as const;
  return lists.filter(([, , names]) => names.length > 0)
    .map(([code, lead, names]) => ({ code, message: `${lead}: ${names.join(", ")}.` }));
}

function notApplied(run: string, isAltered: boolean): Warning {
  return isAltered
    ? {
      code: "reviews-altered",
      message: `The decisions on the earlier run ${run} were altered, and are not applied. ` +
        `See \`reprojury evidence verify ${run}\`.`,
    }
    : {
      code: "reviews-not-carried",
      message: `The decisions on the earlier run ${run} are not applied, as it seems to be another package. ` +
        "Delete that run once they have been looked at.",
    };
}

/** The criteria in a bundle of the first release do not say which are harmful. */
function withHarmful(run: CheckRun): CheckRun {
  const ids = new Set(ALL_CRITERIA.filter(({ harmful }) => harmful).map(({ id }) => id));
  return { ...run, criteria: run.criteria.map((each) => ids.has(each.id) ? { ...each, harmful: true } : each) };
}
