import { deleteRuns } from "../../agents/evidence/delete.ts";
import { exportRuns } from "../../agents/evidence/export.ts";
import { type Merged, mergedBy } from "../../agents/evidence/merge.ts";
import { importFiles } from "../../agents/evidence/verify.ts";
import { inputsOfRun } from "../../agents/check/inputs.ts";
import { CHECK } from "../../agents/check/record.ts";
import { partsOfLabel } from "../../agents/committee/identity.ts";
import { runIdOf } from "../../core/store/bundle.ts";
import { openStore, type RunListing, type Store } from "../../core/store/store.ts";
import { InputError } from "../../core/system/errors.ts";
import { writeOutput } from "../../core/system/output-file.ts";
import { aftermathLines } from "../../reports/evidence.ts";
import { decisionLine } from "../../reports/committee/cells.ts";
import { Page, styled } from "../../reports/layout.ts";
import { addSignatures, verificationPage } from "../../reports/verification.ts";
import { plural } from "../../reports/wording.ts";
import { refreshOutputs, updateOutputs } from "../batch/output.ts";
import { print, printError, printNote } from "../output/print.ts";
import { callerPath } from "../options/paths.ts";
import { type ListOptions, outputFile, printAs } from "../output/report.ts";
import { storeFlag, type StoreOption, storePath } from "../options/store.ts";
import { existingStore, EXIT_VERIFICATION_FAILED } from "./existing-store.ts";
import { runNamed } from "./names.ts";
import type { SignersOption } from "./verify.ts";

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

export async function importCommand(files: string[], options: ListOptions & SignersOption): Promise<void> {
  const open = (): Store => openStore(storePath(options));
  const allowedSigners = options.allowedSigners && callerPath(options.allowedSigners);
  const { verification, imported } = await importFiles(files.map(callerPath), open, allowedSigners);
  if (!verification.ok) {
    const result = { ...verification, imported };
    printAs(options, result, (screen) => verificationPage(verification, screen).add("Nothing was imported."));
    Deno.exitCode = EXIT_VERIFICATION_FAILED;
    return;
  }
  using store = open();
  const merged = mergedBy(store, imported);
  printAs(options, { ok: true, imported, merged, files: verification.files }, (screen) => {
    const page = addSignatures(new Page(screen), verification);
    const isMerged = ({ digest, label }: RunListing): boolean =>
      merged.some(({ run_id }) => run_id === runIdOf(digest) || run_id === runIdOf(label));
    for (const run of imported.filter((run) => !isMerged(run))) {
      page.add(`${run.already_stored ? "Already had" : "Imported"} ${describe(run)}`);
    }
    for (const each of merged) addMerged(page, each);
    const handed = imported.find(({ kind, label, already_stored }) =>
      kind === CHECK && partsOfLabel(label) && !already_stored
    );
    if (!handed) return page;
    return page.gap().addWhole(`To review it: reprojury review ${handed.id} --reviewer NAME${storeFlag(options)}`)
      .addWhole(
        `To send your decisions back: reprojury evidence export ${handed.id} --output FILE${storeFlag(options)}`,
      );
  });
  const ids = merged.flatMap(({ run_id, later_run_id }) => [run_id, ...later_run_id ? [later_run_id] : []]);
  for (const folder of refreshOutputs(store, ids.map((id) => store.find(id)))) {
    printNote(`Updated the table and reports in ${folder}`);
  }
}

function addMerged(page: Page, { run_id, label, added, reviewers, later_run_id, decisions }: Merged): void {
  const id = partsOfLabel(label)?.id;
  const subject = id === undefined ? `run ${run_id}` : `submission ${id}`;
  const names = reviewers.map((name) => name ?? "an unnamed reviewer").join(", ");
  page.add(
    added > 0
      ? `Merged ${plural(added, "review")} of ${subject} by ${names}.`
      : `Already had the reviews of ${subject}.`,
  );
  const note = (text: string): Page => page.add(styled("yellow", text), { lead: "  " });
  if (later_run_id) note("It has been checked again since. A decision holds only where its evidence is unchanged.");
  for (const decided of decisions) {
    if (decided.disputed) note(`Reviewers disagree on ${decisionLine(decided)}`);
    if (decided.look_again) note(`Needs another look: ${decisionLine(decided)}`);
  }
  if (decisions.some(({ disputed, look_again }) => disputed || look_again)) {
    page.addWhole(`  To decide: reprojury review ${later_run_id ?? run_id}`);
  }
}

export function deleteCommand(names: string[], options: ListOptions): void {
  using store = existingStore(options);
  if (names.includes("last") && partsOfLabel(runNamed(store, "last").label)) {
    throw new InputError("Nothing was deleted, as a batch makes many runs at once. Name the one that you mean.");
  }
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
  return [...new Map(names.map((name) => runNamed(store, name)).map((run) => [run.digest, run])).values()];
}

function describe({ id, kind, label }: RunListing): string {
  return `${id}, a ${kind} of ${label}`;
}
