import { CHECK, checkEntry, readCheck } from "../../agents/check/record.ts";
import { replayCheck } from "../../agents/check/replay.ts";
import { compareChecks, compareFiles } from "../../core/comparison.ts";
import { InputError } from "../../core/errors.ts";
import type { Bundle, Store } from "../../core/store/store.ts";
import { diffPage, replayPage } from "../../reports/evidence.ts";
import { type ListOptions, printAs } from "../report-output.ts";
import { existingStore, EXIT_VERIFICATION_FAILED } from "./existing-store.ts";

export function diff(first: string | undefined, second: string | undefined, options: ListOptions): void {
  using store = existingStore(options);
  const later = loadCheck(store, second ?? first ?? "last");
  const after = readCheck(later).report;
  const earlier = second === undefined ? previousCheck(store, later) : loadCheck(store, first!);
  const before = readCheck(earlier).report;
  const { run_id: _earlier, ...outcomes } = compareChecks(before, after);
  const files = compareFiles(checkEntry(earlier, "files.json"), checkEntry(later, "files.json"));
  const result = { from: before.run_id, to: after.run_id, ...outcomes, files };
  printAs(options, result, (screen) => diffPage(before, after, result, screen));
}

export function replay(name: string, options: ListOptions): void {
  using store = existingStore(options);
  const result = replayCheck(loadCheck(store, name));
  printAs(options, result, (screen) => replayPage(result, screen));
  if (!result.equal) Deno.exitCode = EXIT_VERIFICATION_FAILED;
}

function loadCheck(store: Store, name: string): Bundle {
  return store.load(store.find(name, CHECK).digest);
}

/** The one that the report's "Since your last check" spoke of, while it is still stored. */
function previousCheck(store: Store, later: Bundle): Bundle {
  const { id, label, digest } = later.listing;
  const earlier = store.list({ kind: CHECK, label, before: digest });
  const compared = checkEntry(later, "run.json").since_last?.run_id;
  const previous = earlier.find((run) => run.id === compared) ?? earlier[0];
  if (previous) return store.load(previous.digest);
  throw new InputError(`Run ${id} is the first stored check of ${label}. Check it again, or name two runs to compare.`);
}
