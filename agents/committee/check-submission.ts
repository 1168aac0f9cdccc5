/** One row of a batch: its stored check where nothing has changed, and otherwise a new one. */
import type { BatchReport, BatchRow } from "../../core/model/batch.ts";
import { contentOf } from "../../core/model/comparison.ts";
import { InputError, messageOf } from "../../core/system/errors.ts";
import type { CheckRun } from "../../core/model/report.ts";
import { ifIntact } from "../../core/store/bundle.ts";
import type { Store } from "../../core/store/store.ts";
import { CHECK, checkEntry } from "../check/record.ts";
import type { Stamp } from "../check/request.ts";
import type { Batch } from "./batch.ts";
import { loadReviewed } from "./decisions.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { downloadsOf, labelOf } from "./identity.ts";
import type { Checker, Order } from "./order.ts";
import { lineageOf } from "./resubmission.ts";
import { authorsFaultsIn, checkedOf } from "./rows.ts";
import type { Submission } from "./submission.ts";

/** A batch that is under way. */
interface Round extends Batch {
  store: Store;
  checker: Checker;
  /** The last round of each other output folder that it follows. */
  elsewhere: BatchReport[];
  signal: AbortSignal;
}

/** A check with one of these is worth making again. */
const UNFINISHED = ["jury-fault", "jury-interrupted"];

/** A fault costs only this row. */
export async function checkSubmission(
  submission: Submission,
  round: Round,
): Promise<Partial<BatchRow> & { run?: CheckRun }> {
  const { id, parts, paper, fromAuthors, problem } = submission;
  const { store, terms, checker, packageSeconds, signal } = round;
  if (problem) return { status: "failed", error: problem, to_authors: ["We found no usable link or upload."] };
  try {
    const label = labelOf(round.output, id);
    const latest = latestCheck(store, label);
    const followed = latest?.stamp?.follows ?? [];
    const follows = [...new Set([...followed, ...labelsElsewhere(submission, round)])];
    const stamp = { terms: terms.digest, files: fingerprintOf(submission), ...follows.length > 0 && { follows } };
    const isReusable = !round.fresh && latest?.isWhole && latest.stamp?.terms === stamp.terms &&
      follows.length === followed.length;
    const earlier = isReusable ? latest : undefined;
    const order: Order = {
      label,
      stamp,
      parts,
      paper,
      fromAuthors,
      terms: terms.terms,
      packageSeconds,
      downloads: downloadsOf(round.output),
      unlessContentIs: earlier?.content,
    };
    const made = stamp.files !== null && stamp.files === earlier?.stamp?.files
      ? null
      : await checker.check(order, signal);
    const run = loadReviewed(store, made ?? earlier!.digest);
    const error = run.report.error?.message ?? null;
    return {
      status: error ? "failed" : "checked",
      error,
      to_authors: authorsFaultsIn(run.report),
      reused: made === null,
      check: checkedOf(run.report),
      run,
    };
  } catch (error) {
    // Any other cause may be the chair's own, such as a full disk, and its message may name the chair's paths.
    const [, fault] = error instanceof InputError && /^(corrupt|encrypted)-archive$/.exec(error.code ?? "") || [];
    return { status: "failed", error: messageOf(error), to_authors: fault ? [`The archive is ${fault}.`] : [] };
  }
}

/** What the submission's checks are listed under in rounds that were written to other folders. */
function labelsElsewhere({ id, title }: Submission, { elsewhere, store, since }: Round): string[] {
  return elsewhere.flatMap(({ output, rows }) => {
    // A list's file may be used again for another venue, whose numbers start at 1 too.
    const former = rows.find((row) => row.id === id)?.title;
    if (since === undefined && title && former && title !== former) return [];
    const [check] = store.list({ kind: CHECK, label: labelOf(output, id), limit: 1 });
    return check ? ifIntact(() => lineageOf(store, store.load(check.digest))) ?? [check.label] : [];
  });
}

function latestCheck(
  store: Store,
  label: string,
): { digest: string; content: string; stamp?: Stamp; isWhole: boolean } | undefined {
  const [latest] = store.list({ kind: CHECK, label, limit: 1 });
  return latest && ifIntact(() => {
    const { digest } = latest;
    const bundle = store.load(digest);
    const run = checkEntry(bundle, "run.json");
    const isIntact = [digest, ...store.reviewsOf(digest)].every((digest) => store.verify(digest).length === 0);
    return {
      digest,
      content: contentOf(run.package.digest, run.paper, run.sources),
      stamp: checkEntry(bundle, "options.json").stamp as Stamp | undefined,
      isWhole: isIntact && !run.error && !run.warnings.some(({ code }) => UNFINISHED.includes(code)),
    };
  });
}
