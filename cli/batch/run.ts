import { join } from "node:path";
import { runBatch } from "../../agents/committee/batch.ts";
import { readSubmissions } from "../../agents/committee/list.ts";
import { LocalChecker } from "../../agents/committee/local.ts";
import { type Checker, termsAmong } from "../../agents/committee/order.ts";
import { purgeBatch } from "../../agents/committee/purge.ts";
import type { QueueChecker } from "../../agents/committee/queue/chair.ts";
import { settleBatchTerms } from "../../agents/committee/terms.ts";
import { type BatchReport, type BatchRow } from "../../core/batch.ts";
import { InputError } from "../../core/errors.ts";
import { isAtLeast } from "../../core/report.ts";
import { liesWithin, realPath } from "../../core/store/location.ts";
import { openStore, type Store } from "../../core/store/store.ts";
import { uploadsOf } from "../../core/store/uploads.ts";
import type { Severity } from "../../core/verdict.ts";
import { batchLine, fixesOf } from "../../reports/committee/cells.ts";
import { Page, type Screen, styled } from "../../reports/layout.ts";
import { duration, plural } from "../../reports/wording.ts";
import type { BatchOptions } from "../commands/batch.ts";
import { existingStore } from "../evidence/existing-store.ts";
import { EXIT_INTERRUPTED, Interruption } from "../interruption.ts";
import { permissionsOf } from "../machine-options.ts";
import { EXIT_GATE_MISSED, printNote } from "../output.ts";
import { callerPath } from "../paths.ts";
import { profileNamed } from "../profile-argument.ts";
import { printAs } from "../report-output.ts";
import { prepareOutput, removeOutput, TABLES, writeReport, writeTables } from "./output.ts";
import { BatchProgress } from "./progress.ts";

/** Enough to keep a good many workers busy. */
const JOBS_IN_QUEUE = 64;
const SHOWN_FAILURES = 10;

const real = (path: string | undefined): string | undefined => path && realPath(callerPath(path));

export async function checkAll(named: string, options: BatchOptions): Promise<void> {
  const { queue, profile, idColumn, sourceColumn, failOn } = options;
  const [list, output, papers] = [real(named)!, real(options.output)!, real(options.papers)];
  const permissions = permissionsOf(options);
  const given = {
    ...options,
    profile: profile && profileNamed(profile),
    models: options.model,
    packs: options.pack,
  };
  const terms = await settleBatchTerms(termsAmong(given), queue === undefined ? permissions : undefined);
  const { submissions, notices } = await readSubmissions(list, {
    idColumn,
    sourceColumn,
    papers,
    ignore: [output, uploadsOf(permissions.store)],
  });
  const holder = submissions.find(({ parts }) => parts.some((part) => liesWithin(output, part)));
  if (holder || output === list) {
    throw new InputError(
      `${output} ${holder ? `lies inside submission ${holder.id}` : "holds the submissions"}. Choose another --output.`,
    );
  }
  using store = openStore(permissions.store);
  await using checker: Checker = queue === undefined
    ? new LocalChecker(permissions)
    : await queueChecker(queue, store, output, { expectsWorkers: true });
  prepareOutput(output);
  for (const notice of [...notices, ...terms.notice ? [terms.notice] : []]) printNote(notice);
  using interruption = new Interruption().listen({ alsoTermination: true });
  const progress = new BatchProgress(submissions.length);
  const batch = await runBatch({
    submissions,
    list,
    output,
    since: real(options.since),
    terms,
    store,
    checker,
    jobs: options.jobs ?? (queue === undefined ? navigator.hardwareConcurrency : JOBS_IN_QUEUE),
    patienceSeconds: options.packageTimeout,
    fresh: options.fresh,
    signal: interruption.signal,
    onRow(row, run): void {
      writeReport(output, row.id, run);
      progress.add(row);
    },
  }).finally(() => progress[Symbol.dispose]());
  writeTables(output, batch);
  printAs(options, batch, (screen) => summaryPage(batch, screen));
  if (failOn && batch.rows.some((row) => missesGate(row, failOn))) Deno.exitCode = EXIT_GATE_MISSED;
  if (interruption.signal.aborted) Deno.exitCode = EXIT_INTERRUPTED;
}

function missesGate({ status, check }: BatchRow, gate: Severity): boolean {
  if (status === "failed") return true;
  return check !== null && (check.gaps.length > 0 || check.fixes.some(({ severity }) => isAtLeast(gate, severity)));
}

export async function purge(options: BatchOptions): Promise<void> {
  const output = real(options.output)!;
  using store = existingStore(options);
  await using checker = options.queue === undefined ? undefined : await queueChecker(options.queue, store, output);
  const jobs = await checker?.purge() ?? 0;
  const purged = purgeBatch(store, output);
  if (purged.runs + jobs === 0 && !purged.downloads) {
    throw new InputError(`This store knows no batch in ${output}. Give the --output and --store that it ran with.`);
  }
  removeOutput(output, purged.ids);
  printAs(options, { ...purged, jobs }, (screen) => {
    const page = new Page(screen).add(
      `Purged ${plural(purged.ids.length, "submission")}: their checks, reviews, reports and downloads${
        jobs > 0 ? `, and ${plural(jobs, "job")} in the queue` : ""
      }. Your list and its files are untouched.`,
    );
    return purged.wiped
      ? page
      : page.add("Another process is reading the store. The text leaves the disk when it ends.");
  });
}

async function queueChecker(
  address: string,
  store: Store,
  output: string,
  { expectsWorkers = false } = {},
): Promise<QueueChecker> {
  const [{ connectToQueue }, { QueueChecker }] = await Promise.all([
    import("../../agents/committee/queue/connection.ts"),
    import("../../agents/committee/queue/chair.ts"),
  ]);
  const connection = await connectToQueue(address);
  if (connection.warning) printNote(`Warning: ${connection.warning}`);
  const checker = new QueueChecker(connection, store, output);
  if (expectsWorkers && await checker.workers() === 0) {
    printNote(`No worker is at ${connection.place} yet. Start \`reprojury worker --queue ADDRESS\`.`);
  }
  return checker;
}

function summaryPage(batch: BatchReport, screen: Screen): Page {
  const { rows, output, seconds } = batch;
  const blocked = rows.filter(({ check }) => fixesOf(check, "blocker").length > 0).length;
  const page = new Page(screen).add([
    styled("bold", batchLine(batch)),
    ` ${blocked} with blockers. ${duration(seconds)}.`,
  ]).gap();
  const failed = rows.filter(({ status }) => status === "failed");
  page.addTable(
    failed.slice(0, SHOWN_FAILURES).map((
      { id, error },
    ) => [styled("yellow", id.slice(0, 40)), error!.replaceAll("\n", " ")]),
    { maxLines: 2 },
  );
  if (failed.length > SHOWN_FAILURES) page.add(`The table lists ${failed.length - SHOWN_FAILURES} more.`);
  if (rows.some(({ status }) => status === "pending")) page.gap().add("The same command goes on from here.");
  return page.gap().addWhole(["Committee table: ", styled("bold", join(output, TABLES.html)), ` and ${TABLES.csv}`]);
}
