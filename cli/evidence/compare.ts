import { CHECK } from "../../agents/check/record.ts";
import { replayCheck } from "../../agents/check/replay.ts";
import { loadCheck } from "../../agents/committee/decisions.ts";
import { diffChecks } from "../../agents/evidence/diff.ts";
import { diffPage, replayPage } from "../../reports/evidence.ts";
import { type ListOptions, printAs } from "../output/report.ts";
import { existingStore, EXIT_VERIFICATION_FAILED } from "./existing-store.ts";
import { runNamed } from "./names.ts";

export function diff(first: string | undefined, second: string | undefined, options: ListOptions): void {
  using store = existingStore(options);
  const check = (name = "last"): string => runNamed(store, name, CHECK).digest;
  const names = second === undefined ? { later: check(first) } : { earlier: check(first), later: check(second) };
  const { before, after, changes: { run_id: _earlier, ...outcomes }, files } = diffChecks(store, names);
  const result = { from: before.run_id, to: after.run_id, ...outcomes, files };
  printAs(options, result, (screen) => diffPage(before, after, result, screen));
}

export function replay(name: string, options: ListOptions): void {
  using store = existingStore(options);
  const result = replayCheck(loadCheck(store, runNamed(store, name, CHECK).digest));
  printAs(options, result, (screen) => replayPage(result, screen));
  if (!result.equal) Deno.exitCode = EXIT_VERIFICATION_FAILED;
}
