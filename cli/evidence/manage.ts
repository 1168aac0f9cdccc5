import { deleteRuns } from "../../agents/evidence/delete.ts";
import { exportRuns } from "../../agents/evidence/export.ts";
import { importFiles } from "../../agents/evidence/verify.ts";
import { inputsOfRun } from "../../agents/check/inputs.ts";
import { openStore, type RunListing, type Store } from "../../core/store/store.ts";
import { writeOutput } from "../../core/system/output-file.ts";
import { aftermathLines } from "../../reports/evidence.ts";
import { Page } from "../../reports/layout.ts";
import { verificationPage } from "../../reports/verification.ts";
import { plural } from "../../reports/wording.ts";
import { updateOutputs } from "../batch/output.ts";
import { print, printError, printNote } from "../output/print.ts";
import { callerPath } from "../options/paths.ts";
import { type ListOptions, outputFile, printAs } from "../output/report.ts";
import { type StoreOption, storePath } from "../options/store.ts";
import { existingStore, EXIT_VERIFICATION_FAILED } from "./existing-store.ts";

export function exportCommand(
  names: string[],
  options: StoreOption & { output?: string; privateNotes?: boolean },
): void {
  using store = existingStore(options);
  const runs = findAll(store, names);
  const path = outputFile(options, {
    kind: "export",
    reads: runs.flatMap(({ digest }) => inputsOfRun(store.load(digest))),
  });
  const text = exportRuns(store, runs, options);
  if (!options.privateNotes && runs.some(({ digest }) => store.reviewsOf(digest).length > 0)) {
    printNote("Reviewers' private notes are left out. --private-notes includes them.");
  }
  if (!path) return print(text);
  // It quotes unpublished work, as the store does.
  writeOutput(path, text, { mode: 0o600 });
  printNote(`Wrote ${plural(runs.length, "run")} to ${path}`);
  for (const { digest } of runs) printError(`  ${digest}\n`);
}

export function importCommand(files: string[], options: ListOptions): void {
  const { verification, imported } = importFiles(files.map(callerPath), () => openStore(storePath(options)));
  if (!verification.ok) {
    const result = { ...verification, imported };
    printAs(options, result, (screen) => verificationPage(verification, screen).add("Nothing was imported."));
    Deno.exitCode = EXIT_VERIFICATION_FAILED;
    return;
  }
  printAs(options, { ok: true, imported }, (screen) => {
    const page = new Page(screen);
    for (const run of imported) page.add(`${run.already_stored ? "Already had" : "Imported"} ${describe(run)}`);
    return page;
  });
}

export function deleteCommand(names: string[], options: ListOptions): void {
  using store = existingStore(options);
  const deletion = deleteRuns(store, storePath(options), { runs: findAll(store, names) });
  printAs(options, deletion, (screen) => {
    const page = new Page(screen);
    for (const run of deletion.deleted) page.add(`Deleted ${describe(run)}`);
    for (const line of aftermathLines(deletion)) page.add(line);
    return page;
  });
  for (const folder of updateOutputs(store, deletion)) printNote(`Updated the table and reports in ${folder}`);
}

/** All names are resolved first, so that a wrong one changes nothing. */
function findAll(store: Store, names: string[]): RunListing[] {
  return [...new Map(names.map((name) => store.find(name)).map((run) => [run.digest, run])).values()];
}

function describe({ id, kind, label }: RunListing): string {
  return `${id}, a ${kind} of ${label}`;
}
