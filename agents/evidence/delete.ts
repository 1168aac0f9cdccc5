/** Deletes runs, with all else in the store that repeats them. */
import { join } from "node:path";
import type { BatchReport } from "../../core/model/batch.ts";
import { REPRODUCTION } from "../../core/model/reproduction.ts";
import { InputError } from "../../core/system/errors.ts";
import { ifIntact, REVIEW, type RunListing } from "../../core/store/bundle.ts";
import { liesWithin } from "../../core/store/location.ts";
import type { Store } from "../../core/store/store.ts";
import { pruneUploads, uploadsOf } from "../../core/store/uploads.ts";
import { linkOf } from "../../core/store/verify.ts";
import { CHECK, PLAN } from "../check/record.ts";
import { withDecisions } from "../committee/decisions.ts";
import { BATCH, partsOfLabel } from "../committee/identity.ts";
import { refreshed, roundIn, sealRound } from "../committee/rounds.ts";

export interface Deletion {
  deleted: RunListing[];
  /** Later checks that showed decisions made on the deleted ones, and no longer do. */
  lost_decisions: RunListing[];
  /** False if another process kept the text from being wiped off the disk at once. */
  wiped: boolean;
}

/** `job` is one of the web app's. A job goes with its check, its uploads, and all else that was made of them. */
export function deleteRuns(store: Store, storePath: string, named: { runs?: RunListing[]; job?: string }): Deletion {
  const { runs = [] } = named;
  const review = runs.find(({ kind }) => kind === REVIEW);
  if (review) {
    throw new InputError(
      `Run ${review.id} is a review, and part of a check's history. Add another review, or delete the check.`,
    );
  }
  const digests = new Set(runs.map(({ digest }) => digest));
  const jobs = store.jobs().list().filter(({ id, run }) => id === named.job || digests.has(run!));
  const ofJobs = store.list().filter(({ id, digest, kind, label }) =>
    !digests.has(digest) && (kind === CHECK || kind === PLAN) &&
    jobs.some((job) =>
      digest === job.run || id === job.plan_id || liesWithin(label, join(uploadsOf(storePath), job.id))
    )
  );
  // A batch's runs of a submission go with the last of its checks.
  const reruns = store.list({ kind: REPRODUCTION }).filter(({ digest, label }) =>
    !digests.has(digest) && partsOfLabel(label) && runs.some((run) => run.kind === CHECK && run.label === label) &&
    store.list({ kind: CHECK, label }).every((check) => digests.has(check.digest))
  );
  const deleted = [...runs, ...ofJobs, ...reruns];
  const ids = new Set(deleted.map(({ id }) => id));
  const lost = deleted.some(({ digest }) => store.reviewsOf(digest).length > 0) ? checksCarrying(store, ids) : [];
  const wiped = store.delete(deleted.map(({ digest }) => digest), () => {
    for (const { id } of jobs) store.jobs().remove(id);
    // An import brings earlier rounds' decisions as copies.
    store.remove(
      store.list({ kind: REVIEW }).map(({ digest }) => digest)
        .filter((digest) => ids.has(linkOf(store.sealed(digest))?.carried?.run_id ?? "")),
    );
    rewriteRounds(store, new Set([...ids, ...lost.map(({ id }) => id)]));
  });
  pruneUploads(storePath, store);
  return { deleted, lost_decisions: lost, wiped };
}

function checksCarrying(store: Store, ids: ReadonlySet<string>): RunListing[] {
  return store.list({ kind: CHECK }).filter(({ id, digest }) =>
    !ids.has(id) &&
    ifIntact(() => withDecisions(store, store.load(digest)))?.decisions.some(({ carried }) => ids.has(carried?.run_id!))
  );
}

/** A round's table quotes its checks and their reviews, so it is stored anew, under its old date. */
function rewriteRounds(store: Store, ids: ReadonlySet<string>): void {
  const quotes = (round: BatchReport): boolean =>
    round.rows.some(({ check }) => ids.has(check?.run_id!) || ids.has(check?.reproduction?.run_id!));
  for (const { digest, created_at } of store.list({ kind: BATCH })) {
    const round = roundIn(store, digest);
    if (!round || !quotes(round)) continue;
    store.remove([digest]);
    store.add(sealRound(refreshed(store, round), new Date(created_at)));
  }
}
