import { join } from "node:path";
import { prepareBatch, runBatch } from "../../agents/committee/batch.ts";
import { partsOfLabel } from "../../agents/committee/identity.ts";
import { termsAmong } from "../../agents/committee/order.ts";
import { purgeBatch } from "../../agents/committee/purge.ts";
import { missesGate } from "../../agents/committee/rows.ts";
import { realPath } from "../../core/store/location.ts";
import { openStore } from "../../core/store/store.ts";
import { summaryPage } from "../../reports/committee/summary.ts";
import { aftermathLines } from "../../reports/evidence.ts";
import { Page, styled } from "../../reports/layout.ts";
import { plural } from "../../reports/wording.ts";
import type { BatchOptions } from "../commands/batch.ts";
import { existingStore } from "../evidence/existing-store.ts";
import { EXIT_INTERRUPTED, Interruption } from "../terminal/interruption.ts";
import { permissionsOf } from "../options/machine.ts";
import { EXIT_GATE_MISSED, printNote } from "../output/print.ts";
import { callerPath } from "../options/paths.ts";
import { profileNamed } from "../options/profile.ts";
import { printAs } from "../output/report.ts";
import { storePath } from "../options/store.ts";
import { confirmRuns, grantsOf } from "./consent.ts";
import { prepareOutput, removeOutput, TABLES, updateOutputs, writeReport, writeTables } from "./output.ts";
import { BatchProgress } from "./progress.ts";

const real = (path: string | undefined): string | undefined => path && realPath(callerPath(path));

export async function checkAll(list: string, options: BatchOptions): Promise<void> {
  const { profile, model: models, pack: packs, failOn } = options;
  const output = real(options.output)!;
  const grants = await grantsOf(options, { runsHere: options.queue === undefined });
  const batch = await prepareBatch({
    ...options,
    list: real(list)!,
    output,
    since: real(options.since),
    papers: real(options.papers),
    terms: termsAmong({ ...options, profile: profile && profileNamed(profile), models, packs }),
    permissions: permissionsOf(options),
    packageSeconds: options.packageTimeout,
    reproduce: grants && { ...grants, repair: options.repair },
  });
  for (const notice of batch.notices) printNote(notice);
  if (batch.reproduce) confirmRuns(batch, options);
  prepareOutput(output, batch.submissions.map(({ id }) => id), batch.reads);
  using store = openStore(batch.permissions.store);
  using interruption = new Interruption().listen({ alsoTermination: true });
  const progress = new BatchProgress(batch.submissions.length);
  const { report, earlier } = await runBatch(batch, {
    signal: interruption.signal,
    onNotice: (line) => progress.note(line),
    onRow(row, run): void {
      writeReport(output, row.id, run, store);
      progress.add(row);
    },
    onRunsStart: (count) => progress.startRuns(count),
    onRunStage: (label, stage) => progress.showStage(partsOfLabel(label)!.id, stage),
    onRun(row, run, isNew): void {
      if (isNew) writeReport(output, row.id, run, store);
      progress.addRun(row, isNew);
    },
  }).finally(() => progress[Symbol.dispose]());
  writeTables(output, report, earlier);
  const tables = ["Committee table: ", styled("bold", join(output, TABLES.html)), ` and ${TABLES.csv}`];
  const { aborted } = interruption.signal;
  printAs(options, report, (screen) => summaryPage(report, screen, aborted).gap().addWhole(tables));
  if (failOn && report.rows.some((row) => missesGate(row, failOn))) Deno.exitCode = EXIT_GATE_MISSED;
  if (aborted) Deno.exitCode = EXIT_INTERRUPTED;
}

export async function purge(options: BatchOptions): Promise<void> {
  const output = real(options.output)!;
  using store = existingStore(options);
  const { deleted, ...purged } = await purgeBatch(store, {
    storePath: storePath(options),
    output,
    queue: options.queue,
    onNotice: printNote,
  });
  updateOutputs(store, { ...purged, deleted: [] });
  if (removeOutput(output, purged.ids)) printNote(`The columns that you added stay in ${join(output, TABLES.csv)}.`);
  const queued = purged.jobs > 0 ? `, and ${plural(purged.jobs, "job")} in the queue` : "";
  const lines = [
    `Purged ${plural(purged.ids.length, "submission")}: their checks, reviews, reports and downloads${queued}. ` +
    "Your list and its files are untouched.",
    ...aftermathLines(purged),
  ];
  printAs(
    options,
    { ...purged, runs: deleted.length },
    (screen) => lines.reduce((page, line) => page.add(line), new Page(screen)),
  );
}
