import type { BatchReport, BatchRow } from "../../core/batch.ts";
import { contentOf } from "../../core/comparison.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import type { CheckRun } from "../../core/report.ts";
import type { Store } from "../../core/store/store.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { downloadsOf, labelOf } from "./identity.ts";
import type { Checker, Order } from "./order.ts";
import type { Stamp } from "../check/request.ts";
import { againstLastRound, authorsFaultsIn, checkedOf, earlierRounds, roundIn, sealRound } from "./rows.ts";
import type { Submission } from "./submission.ts";
import type { SettledTerms } from "./terms.ts";
import { CHECK, checkEntry } from "../check/record.ts";
import { loadReviewed } from "./decisions.ts";
import { ifIntact, lineageOf } from "./resubmission.ts";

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
  const elsewhere = [...Map.groupBy(rounds, (digest) => store.find(digest).label)]
    .flatMap(([folder, [latest]]) => folder === output ? [] : roundIn(store, latest!) ?? []);
  const waiting = submissions.entries();
  await Promise.all(Array.from({ length: request.jobs }, async () => {
    for (const [at, submission] of waiting) {
      if (signal.aborted) return;
      const { run, ...result } = await resultOf(submission, elsewhere, request);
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
  store.add(sealRound(report));
  return report;
}

async function resultOf(
  submission: Submission,
  elsewhere: BatchReport[],
  request: BatchRequest,
): Promise<Partial<BatchRow> & { run?: CheckRun }> {
  const { id, parts, paper, fromAuthors, problem } = submission;
  const { store, terms, checker, patienceSeconds, signal } = request;
  if (problem) return { status: "failed", error: problem, to_authors: ["We found no usable link or upload."] };
  try {
    const label = labelOf(request.output, id);
    const latest = latestCheck(store, label);
    const followed = latest?.stamp?.follows ?? [];
    const follows = [...new Set([...followed, ...labelsIn(elsewhere, submission, request)])];
    const stamp = { terms: terms.digest, files: fingerprintOf(submission), ...follows.length > 0 && { follows } };
    const isReusable = !request.fresh && latest?.isWhole && latest.stamp?.terms === stamp.terms &&
      follows.length === followed.length;
    const earlier = isReusable ? latest : undefined;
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
function labelsIn(rounds: BatchReport[], { id, title }: Submission, { store, since }: BatchRequest): string[] {
  return rounds.flatMap(({ output, rows }) => {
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
