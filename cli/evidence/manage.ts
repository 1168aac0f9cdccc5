import { inputsOfRun } from "../../agents/inputs.ts";
import { InputError } from "../../core/errors.ts";
import { REVIEW } from "../../core/store/bundle.ts";
import { openStore, type RunListing, type Store } from "../../core/store/store.ts";
import { exportBundles } from "../../core/store/transfer.ts";
import { pruneUploads } from "../../core/store/uploads.ts";
import { writeOutput } from "../../core/system/output-file.ts";
import { Page } from "../../reports/layout.ts";
import { verificationPage } from "../../reports/verification.ts";
import { plural } from "../../reports/wording.ts";
import { print, printError, printNote } from "../output.ts";
import { callerPath } from "../paths.ts";
import { type ListOptions, outputFile, printAs } from "../report-output.ts";
import { type StoreOption, storePath } from "../store-option.ts";
import { existingStore, EXIT_VERIFICATION_FAILED } from "./existing-store.ts";
import { examineFile, summarize } from "./verify.ts";

export function exportRuns(names: string[], options: StoreOption & { output?: string }): void {
  using store = existingStore(options);
  const runs = findAll(store, names);
  const path = outputFile(options, {
    kind: "export",
    reads: runs.flatMap(({ digest }) => inputsOfRun(store.load(digest))),
  });
  const text = exportBundles(runs.flatMap(({ digest }) => store.withReviews(digest)));
  if (!path) return print(text);
  // It quotes unpublished work, as the store does.
  writeOutput(path, text, { mode: 0o600 });
  printNote(`Wrote ${plural(runs.length, "run")} to ${path}`);
  for (const { digest } of runs) printError(`  ${digest}\n`);
}

export function importRuns(files: string[], options: ListOptions): void {
  const examined = files.flatMap((file) => examineFile(callerPath(file)));
  const verification = summarize(examined);
  if (!verification.ok) {
    const result = { ...verification, imported: [] };
    printAs(options, result, (screen) => verificationPage(verification, screen).add("Nothing was imported."));
    Deno.exitCode = EXIT_VERIFICATION_FAILED;
    return;
  }
  using store = openStore(storePath(options));
  const known = new Set(store.list().map(({ digest }) => digest));
  const imported = examined.map(({ sealed }) => ({ ...store.add(sealed), already_stored: known.has(sealed.digest) }));
  printAs(options, { ok: true, imported }, (screen) => {
    const page = new Page(screen);
    for (const run of imported) page.add(`${run.already_stored ? "Already had" : "Imported"} ${describe(run)}`);
    return page;
  });
}

export function deleteRuns(names: string[], options: ListOptions): void {
  using store = existingStore(options);
  const deleted = findAll(store, names);
  const review = deleted.find(({ kind }) => kind === REVIEW);
  if (review) {
    throw new InputError(
      `Run ${review.id} is a review, and part of a check's history. Add another review, or delete the check.`,
    );
  }
  const wiped = store.delete(deleted.map(({ digest }) => digest));
  pruneUploads(storePath(options), store);
  printAs(options, { deleted, wiped }, (screen) => {
    const page = new Page(screen);
    for (const run of deleted) page.add(`Deleted ${describe(run)}`);
    return wiped ? page : page.add("Another process is reading the store. The text leaves the disk when it ends.");
  });
}

/** All names are resolved first, so that a wrong one changes nothing. */
function findAll(store: Store, names: string[]): RunListing[] {
  return [...new Map(names.map((name) => store.find(name)).map((run) => [run.digest, run])).values()];
}

function describe({ id, kind, label }: RunListing): string {
  return `${id}, a ${kind} of ${label}`;
}
