import type { BatchReport, BatchRow } from "../../core/batch.ts";
import { contentOf } from "../../core/comparison.ts";
import { messageOf } from "../../core/errors.ts";
import type { CheckRun } from "../../core/report.ts";
import type { Store } from "../../core/store/store.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { BATCH, BATCH_ENTRY, downloadsOf, labelOf } from "./identity.ts";
import type { Checker, Order } from "./order.ts";
import { againstLastRound, authorsFaultsIn, checkedOf, earlierRounds } from "./rows.ts";
import type { Submission } from "./submission.ts";
import type { SettledTerms } from "./terms.ts";
import { CHECK, checkEntry } from "../check/record.ts";
import { loadReviewed } from "./review.ts";

export interface BatchRequest {
  submissions: Submission[];
  /** Real paths. `since` is the output folder of the round to compare with. */
  list: string;
  output: string;
  since?: string;
  terms: SettledTerms;
  store: Store;
  checker: Checker;
  /** How many are under way at once. */
  jobs: number;
  patienceSeconds: number;
  /** Check even what is unchanged. */
  fresh?: boolean;
  /** Leaves the rest pending. */
  signal: AbortSignal;
  /** Gets each row as it is finished. Its run is not kept, so that memory stays flat. */
  onRow(row: BatchRow, run: CheckRun | undefined): void;
}

/** A check with one of these is worth making again. */
const UNFINISHED = ["jury-fault", "jury-interrupted"];

/** Checks each submission that has changed. All its state is in the stored checks, so it resumes after any stop. */
export async function runBatch(request: BatchRequest): Promise<BatchReport> {
  const { submissions, store, list, output, terms, signal } = request;
  const startedAt = performance.now();
  const rounds = earlierRounds(store, request);
  const rows = submissions.map(({ id, title = "" }): BatchRow => ({
    id,
    title,
    status: "pending",
    error: null,
    to_authors: [],
    reused: false,
    check: null,
  }));
  const waiting = submissions.entries();
  await Promise.all(Array.from({ length: request.jobs }, async () => {
    for (const [at, submission] of waiting) {
      if (signal.aborted) return;
      const { run, ...result } = await resultOf(submission, request);
      // Ctrl-C reaches the readers too, and that is no fault of a package.
      if (!signal.aborted) request.onRow(rows[at] = { ...rows[at]!, ...result }, run);
    }
  }));
  const report: BatchReport = {
    schema_version: 1,
    created_at: new Date().toISOString(),
    list,
    output,
    profile: terms.profileName,
    mode: rows.some(({ check }) => check?.mode === "jury") ? "jury" : "rules-only",
    seconds: Math.round(performance.now() - startedAt) / 1000,
    ...againstLastRound(store, rounds, rows),
  };
  const summary = `${rows.filter(({ status }) => status === "checked").length} of ${rows.length} checked`;
  if (!signal.aborted) store.save({ kind: BATCH, label: output, summary, entries: { [BATCH_ENTRY]: report } });
  return report;
}

async function resultOf(
  submission: Submission,
  request: BatchRequest,
): Promise<Partial<BatchRow> & { run?: CheckRun }> {
  const { id, parts, paper, fromAuthors, problem } = submission;
  const { store, terms, checker, patienceSeconds, signal } = request;
  if (problem) return { status: "failed", error: problem, to_authors: ["We found no usable link or upload."] };
  try {
    const label = labelOf(request.output, id);
    const stamp = { terms: terms.digest, files: fingerprintOf(submission) };
    const earlier = request.fresh ? undefined : finishedCheck(store, label, stamp.terms);
    const order: Order = {
      label,
      stamp,
      parts,
      paper,
      fromAuthors,
      terms: terms.terms,
      patienceSeconds,
      downloads: downloadsOf(request.output),
      unlessContentIs: earlier?.content,
    };
    const made = stamp.files !== null && stamp.files === earlier?.files ? null : await checker.check(order, signal);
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
    // Only the message crosses from a reader or a worker. Any other cause may be the chair's own, such as a full disk.
    const [fault] = /^The archive [^/\\]*? is (?:corrupt|encrypted)\b/.exec(messageOf(error)) ?? [];
    return { status: "failed", error: messageOf(error), to_authors: fault ? [`${fault}.`] : [] };
  }
}

/** The submission's latest check, if it is intact, whole, and was made on the same terms. */
function finishedCheck(
  store: Store,
  label: string,
  terms: string,
): { digest: string; content: string; files: string | null } | undefined {
  const [latest] = store.list({ kind: CHECK, label, limit: 1 });
  if (!latest || store.verify(latest.digest).length > 0) return undefined;
  const bundle = store.load(latest.digest);
  const run = checkEntry(bundle, "run.json");
  const stamp = checkEntry(bundle, "options.json").stamp as Order["stamp"] | undefined;
  if (stamp?.terms !== terms || run.error || run.warnings.some(({ code }) => UNFINISHED.includes(code))) {
    return undefined;
  }
  return { digest: latest.digest, content: contentOf(run.package.digest, run.paper, run.sources), files: stamp.files };
}
