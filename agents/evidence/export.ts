import { type AnyReview, type ReviewerSummary, reviewSummary, withoutNote } from "../../core/model/review.ts";
import { REVIEW, REVIEW_ENTRY, runIdOf, sealBundle, type SealedBundle } from "../../core/store/bundle.ts";
import type { RunListing, Store } from "../../core/store/store.ts";
import { exportBundles, readExport } from "../../core/store/transfer.ts";
import { linkOf } from "../../core/store/verify.ts";
import { CHECK } from "../check/record.ts";
import { loadReviewed, type NotesOption } from "../committee/decisions.ts";
import { BATCH } from "../committee/identity.ts";
import { refreshed, roundIn, sealRound } from "../committee/rounds.ts";

/** The text of an exported file. A check takes along the decisions that bear on it, those of earlier rounds too. */
export function exportRuns(store: Store, runs: readonly RunListing[], options: NotesOption = {}): string {
  const bundles = runs.flatMap((run) => bundlesOf(store, run, options));
  return exportBundles([...new Map(bundles.map((sealed) => [sealed.digest, sealed])).values()]);
}

/**
 * A check with its real run, and what earlier rounds decided. It holds no decision on the check itself, so that each
 * reviewer judges alone, and any difference between them comes before the chair.
 */
export function exportForReviewer(store: Store, name: string): string {
  const { report: { bundle: { digest }, reproduction }, chain } = loadReviewed(store, name);
  return exportBundles([
    store.sealed(digest),
    ...reproduction ? [store.sealed(store.find(reproduction.run_id).digest)] : [],
    ...chain.filter(({ carried }) => carried).map((review) => copyOf(review, digest)),
  ]);
}

export function holdsUnknownReviews(store: Store, path: string): boolean {
  return readExport(path).some((sealed) => {
    const link = linkOf(sealed);
    return link && !link.carried && !store.has(sealed.digest) && !store.has(link.copy_of ?? "");
  });
}

function bundlesOf(store: Store, { digest, kind, label }: RunListing, options: NotesOption): SealedBundle[] {
  // A review means nothing without its check.
  if (kind === REVIEW) return bundlesOf(store, store.find(label), options);
  if (kind === BATCH && !options.privateNotes) return [roundWithoutNotes(store, digest)];
  if (kind !== CHECK) return [store.sealed(digest)];
  const reviews = loadReviewed(store, digest, { privateNotes: true }).chain.map((review) => {
    const shown = options.privateNotes ? review : withoutNote(review);
    return shown === review && !review.carried && store.has(review.digest)
      ? store.sealed(review.digest)
      : copyOf(shown, digest);
  });
  return [store.sealed(digest), ...reviews];
}

/** A bundle cannot lose its note and keep its digest, so another stands for it. One from an earlier round is in no chain. */
function copyOf({ digest, created_at, ...decision }: AnyReview | ReviewerSummary, run: string): SealedBundle {
  const copy = {
    ...decision,
    run,
    ...decision.carried && { previous: null, also_follows: undefined },
    copy_of: digest,
  };
  return sealBundle(
    { kind: REVIEW, label: run, summary: reviewSummary(copy), entries: { [REVIEW_ENTRY]: copy } },
    new Date(created_at),
  );
}

/** Tables that were stored before notes were private may quote them. */
function roundWithoutNotes(store: Store, digest: string): SealedBundle {
  const round = roundIn(store, digest);
  const quotesNote = round?.rows.some(({ check }) =>
    check && check.reviewed === undefined && store.reviewed().some((run) => runIdOf(run) === check.run_id)
  );
  return quotesNote
    ? sealRound(refreshed(store, round!), new Date(store.find(digest).created_at))
    : store.sealed(digest);
}
