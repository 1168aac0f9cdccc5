import { replayCheck } from "../../agents/check/replay.ts";
import { loadCheck } from "../../agents/committee/decisions.ts";
import { diffChecks } from "../../agents/evidence/diff.ts";
import { diffPage, replayPage } from "../../reports/evidence.ts";
import { type ListOptions, printAs } from "../output/report.ts";
import { existingStore, EXIT_VERIFICATION_FAILED } from "./existing-store.ts";

export function diff(first: string | undefined, second: string | undefined, options: ListOptions): void {
  using store = existingStore(options);
  const names = second === undefined ? { later: first ?? "last" } : { earlier: first, later: second };
  const { before, after, changes: { run_id: _earlier, ...outcomes }, files } = diffChecks(store, names);
  const result = { from: before.run_id, to: after.run_id, ...outcomes, files };
  printAs(options, result, (screen) => diffPage(before, after, result, screen));
}

export function replay(name: string, options: ListOptions): void {
  using store = existingStore(options);
  const result = replayCheck(loadCheck(store, name));
  printAs(options, result, (screen) => replayPage(result, screen));
  if (!result.equal) Deno.exitCode = EXIT_VERIFICATION_FAILED;
}
