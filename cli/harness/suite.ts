import type { Command } from "commander";
import { loadRegistry } from "../../agents/harness/registry.ts";
import { callerPath } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { addSelection } from "./reporting.ts";
import { addRunOptions, type RunFlags, runTasks } from "./running.ts";

export function register(program: Command): void {
  const command = program.command("suite")
    .description("run an agent on every task in a folder")
    .usage("<folder> [options] -- <agent...>")
    .argument("<folder>", "a folder of task files");
  addRunOptions(addSelection(command)).addHelpText(
    "after",
    examples("reprojury suite tasks --runs 3 --output runs -- python3 agent.py"),
  ).action(async (folder: string, agent: string[], flags: RunFlags) => {
    await runTasks(loadRegistry(callerPath(folder)), agent, flags);
  });
}
