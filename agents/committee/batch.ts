/** Checks many submissions. All its state is in the stored checks, so it resumes after any stop. */
import type { BatchReport, BatchRow } from "../../core/model/batch.ts";
import { InputError, messageOf } from "../../core/system/errors.ts";
import type { CheckRun } from "../../core/model/report.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { liesWithin } from "../../core/store/location.ts";
import { openStore, type Store } from "../../core/store/store.ts";
import { uploadsOf } from "../../core/store/uploads.ts";
import type { Input } from "../../core/system/output-file.ts";
import { storeAt } from "../check/inputs.ts";
import { checkSubmission } from "./check-submission.ts";
import { loadReviewed } from "./decisions.ts";
import { readSubmissions } from "./list.ts";
import { LocalChecker } from "./local.ts";
import type { Checker, Permissions, Terms } from "./order.ts";
import { LocalRunner, reproduceSubmission, type RunGrants, type Runner, type RunTerms } from "./reproducing.ts";
import { checkedOf } from "./rows.ts";
import { againstLastRound, earlierRounds, roundIn, sealRound } from "./rounds.ts";
import type { ListOptions, Submission } from "./submission.ts";
import { settleBatchTerms, type SettledTerms } from "./terms.ts";

/** Enough to keep a good many workers busy. */
const JOBS_IN_QUEUE = 64;

export interface BatchRequest extends ListOptions {
  /** Real paths. `since` is the output folder of the round to compare with. */
  list: string;
  output: string;
  since?: string;
  terms: Terms;
  permissions: Permissions & { store: string };
  /** The address of a queue whose workers do the checks. */
  queue?: string;
  /** How many are under way at once. */
  jobs?: number;
  /** The longest that downloading and reading one package may take. */
  packageSeconds: number;
  /** Check even what is unchanged. */
  fresh?: boolean;
  /** Also runs each package's code. */
  reproduce?: RunTerms & RunGrants;
}

export interface Batch extends Omit<BatchRequest, "terms"> {
  terms: SettledTerms;
  submissions: Submission[];
  /** On how the list was read, and on the jury. */
  notices: string[];
  /** What no output may replace. */
  reads: Input[];
}

export interface Listener {
  /** Leaves the rest pending. */
  signal: AbortSignal;
  onNotice(line: string): void;
  /** Gets each row as it is finished. Its run is not kept, so that memory stays flat. */
  onRow(row: BatchRow, run: CheckRun | undefined): void;
  /** Once all are checked: how many are to be run, what the one on this machine is at, and each row once more. */
  onRunsStart?(count: number): void;
  onRunStage?(label: string, stage: string): void;
  onRun?(row: BatchRow, run: CheckRun, isNew: boolean): void;
}

/** Reads the list, and writes nothing. Throws `InputError` for an option or a list that cannot be used. */
export async function prepareBatch(request: BatchRequest): Promise<Batch> {
  const { list, output, permissions, queue } = request;
  const terms = await settleBatchTerms(request.terms, queue === undefined ? permissions : undefined);
  const ignore = [output, uploadsOf(permissions.store)];
  const { submissions, notices } = await readSubmissions(list, { ...request, ignore });
  const holder = submissions.find(({ parts }) => parts.some((part) => liesWithin(output, part)));
  if (holder || output === list) {
    const fault = holder ? `lies inside submission ${holder.id}` : "holds the submissions";
    throw new InputError(`${output} ${fault}. Choose another --output.`);
  }
  const { profile } = request.terms;
  const reads = [
    ...infoOf(list)?.isFile ? [{ path: list, role: "the list" }] : [],
    ...profile ? [{ path: profile, role: "the venue's file" }] : [],
    ...storeAt(permissions.store),
    ...submissions.flatMap(({ id, parts, paper }) =>
      [...parts, ...paper ? [paper] : []].map((path) => ({ path, role: `submission ${id}`, ignoresLinks: true }))
    ),
  ];
  return { ...request, terms, submissions, notices: [...notices, ...terms.notice ? [terms.notice] : []], reads };
}

/** Checks each submission that has changed, and stores the round. `earlier` is another folder that holds the last one. */
export async function runBatch(
  batch: Batch,
  listener: Listener,
): Promise<{ report: BatchReport; earlier?: string }> {
  const { submissions, list, output, terms, permissions, queue } = batch;
  const { signal, onNotice, onRow } = listener;
  const startedAt = performance.now();
  using store = openStore(permissions.store);
  const rounds = earlierRounds(store, batch);
  const elsewhere = [...Map.groupBy(rounds, (digest) => store.find(digest).label)]
    .flatMap(([folder, [latest]]) => folder === output ? [] : roundIn(store, latest!) ?? []);
  await using workers = queue === undefined
    ? undefined
    : await (await import("./queue/chair.ts")).openQueue(queue, { store, output, onNotice });
  await workers?.noticeAbsence({ toRun: batch.reproduce !== undefined });
  const checker: Checker = workers ?? new LocalChecker(permissions);
  const rows = submissions.map(pendingRow);
  const waiting = submissions.entries();
  const jobs = batch.jobs ?? (queue === undefined ? navigator.hardwareConcurrency : JOBS_IN_QUEUE);
  await Promise.all(Array.from({ length: jobs }, async () => {
    for (const [at, submission] of waiting) {
      if (signal.aborted) return;
      const { run, ...result } = await checkSubmission(submission, { ...batch, store, checker, elsewhere, signal });
      // Ctrl-C reaches the readers too, and that is no fault of a package.
      if (!signal.aborted) onRow(rows[at] = { ...rows[at]!, ...result }, run);
    }
  }));
  if (batch.reproduce && !signal.aborted) {
    const runner = workers ?? new LocalRunner(permissions, batch.reproduce, listener.onRunStage);
    // One run may take most of a machine's memory, and another beside it would spoil its times.
    await reproduceRows(rows, batch, { ...listener, store, runner, jobs: workers ? jobs : 1 });
  }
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
  // A list's file may be used again for another venue.
  const isOurs = ({ id, title }: BatchRow): boolean => rows.some((row) => row.id === id && row.title === title);
  return { report, earlier: elsewhere.find((round) => batch.since !== undefined || round.rows.some(isOurs))?.output };
}

/** A fault costs only that row's run. */
async function reproduceRows(
  rows: BatchRow[],
  { submissions, output, fresh, reproduce }: Batch,
  { store, runner, jobs, signal, onRunsStart, onRun }: Listener & { store: Store; runner: Runner; jobs: number },
): Promise<void> {
  const checked = [...rows.entries()].filter(([, { status }]) => status === "checked");
  onRunsStart?.(checked.length);
  const waiting = checked.values();
  await Promise.all(Array.from({ length: jobs }, async () => {
    for (const [at, row] of waiting) {
      if (signal.aborted) return;
      const load = (): CheckRun => loadReviewed(store, row.check!.run_id);
      const context = { store, runner, output, terms: reproduce!, fresh, signal };
      const result = await reproduceSubmission(submissions[at]!, load().report, context)
        .then((isNew) => ({ isNew, run_error: undefined }), (error) => ({ isNew: true, run_error: messageOf(error) }));
      if (signal.aborted && result.run_error) return;
      const run = load();
      rows[at] = { ...row, check: checkedOf(run.report), run_error: result.run_error };
      onRun?.(rows[at], run, result.isNew);
    }
  }));
}

function pendingRow({ id, title = "" }: Submission): BatchRow {
  return { id, title, status: "pending", error: null, to_authors: [], reused: false, check: null };
}
