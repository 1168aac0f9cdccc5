import { join } from "node:path";
import { runBatch } from "../../agents/committee/batch.ts";
import { readSubmissions } from "../../agents/committee/list.ts";
import { LocalChecker } from "../../agents/committee/local.ts";
import { type Checker, termsAmong } from "../../agents/committee/order.ts";
import { purgeBatch } from "../../agents/committee/purge.ts";
import { earlierFolder } from "../../agents/committee/rows.ts";
import type { QueueChecker } from "../../agents/committee/queue/chair.ts";
import { settleBatchTerms } from "../../agents/committee/terms.ts";
import { storeAt } from "../../agents/inputs.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { aftermathLines } from "../../reports/evidence.ts";
import { storePath } from "../store-option.ts";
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
import { prepareOutput, removeOutput, TABLES, updateOutputs, writeReport, writeTables } from "./output.ts";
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
  prepareOutput(output, submissions.map(({ id }) => id), [
    ...infoOf(list)?.isFile ? [{ path: list, role: "the list" }] : [],
    ...given.profile ? [{ path: given.profile, role: "the venue's file" }] : [],
    ...storeAt(permissions.store),
    ...submissions.flatMap(({ id, parts, paper }) =>
      [...parts, ...paper ? [paper] : []].map((path) => ({ path, role: `submission ${id}`, ignoresLinks: true }))
    ),
  ]);
  using store = openStore(permissions.store);
  await using checker: Checker = queue === undefined
    ? new LocalChecker(permissions)
    : await queueChecker(queue, store, output, { expectsWorkers: true });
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
  writeTables(output, batch, earlierFolder(store, batch, real(options.since)));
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
  const { deleted, ...purged } = purgeBatch(store, storePath(options), output);
  if (deleted.length + jobs === 0 && !purged.downloads) {
    throw new InputError(`This store knows no batch in ${output}. Give the --output and --store that it ran with.`);
  }
  updateOutputs(store, { ...purged, deleted: [] });
  if (removeOutput(output, purged.ids)) printNote(`The columns that you added stay in ${join(output, TABLES.csv)}.`);
  printAs(options, { ...purged, runs: deleted.length, jobs }, (screen) => {
    const page = new Page(screen).add(
      `Purged ${plural(purged.ids.length, "submission")}: their checks, reviews, reports and downloads${
        jobs > 0 ? `, and ${plural(jobs, "job")} in the queue` : ""
      }. Your list and its files are untouched.`,
    );
    for (const line of aftermathLines(purged)) page.add(line);
    return page;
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
  const waiting = [["review_again", "Earlier decisions need another look"], [
    "waiver_requests",
    "Waivers wait for a reviewer",
  ]] as const;
  for (const [field, lead] of waiting) {
    const ids = rows.filter(({ check }) => check?.[field].length).map(({ id }) => id);
    if (ids.length > 0) page.gap().add(`${lead} in: ${ids.join(", ")}.`, { maxLines: 2 });
  }
  if (rows.some(({ status }) => status === "pending")) page.gap().add("The same command goes on from here.");
  return page.gap().addWhole(["Committee table: ", styled("bold", join(output, TABLES.html)), ` and ${TABLES.csv}`]);
}
