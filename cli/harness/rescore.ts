import type { Command } from "commander";
import { loadRegistry } from "../../agents/harness/registry.ts";
import { rescore } from "../../agents/harness/rescore.ts";
import { loadResults } from "../../agents/harness/results.ts";
import { openStore } from "../../core/store/store.ts";
import { InputError } from "../../core/system/errors.ts";
import { plural } from "../../reports/wording.ts";
import { callerPath } from "../options/paths.ts";
import { addStoreOption, type StoreOption, storePath } from "../options/store.ts";
import { printLine, printNote } from "../output/print.ts";
import { examples } from "../terminal/program.ts";
import { printSummary } from "./reporting.ts";
import { summarize } from "../../core/model/harness/summary.ts";

export function register(program: Command): void {
  const command = program.command("rescore")
    .description("score stored runs against changed checks, and keep both results")
    .argument("<runs>", "a folder of runs, as given to --output")
    .requiredOption("--tasks <folder>", "the tasks as they are now")
    .option("--no-sandbox", "do not confine script checks");
  addStoreOption(command).addHelpText("after", examples("reprojury rescore runs --tasks tasks"))
    .action(async (runs: string, flags: StoreOption & { tasks: string; sandbox: boolean }) => {
      const registry = loadRegistry(callerPath(flags.tasks));
      using store = openStore(storePath(flags));
      const { rescored, changed, current, warnings, problems } = await rescore(callerPath(runs), registry, {
        store,
        caller: Deno.env.toObject(),
        sandbox: flags.sandbox ? "on" : "off",
        onRun(before, { task_id, status }, folder): void {
          if (status !== before) printLine(`${task_id}: ${status} -> ${folder} (was ${before})`);
        },
      });
      for (const warning of warnings) printNote(`warning: ${warning}`);
      printNote(
        `Rescored ${plural(rescored, "run")}, of which ${changed} changed status. Up to date already: ${current}.`,
      );
      printSummary(summarize(loadResults(callerPath(runs)).records));
      if (problems.length > 0) throw new InputError(`Not rescored:\n${problems.join("\n")}`);
    });
}
