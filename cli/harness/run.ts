import type { Command } from "commander";
import { loadTask } from "../../agents/harness/task.ts";
import { callerPath } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { addRunOptions, type RunFlags, runTasks } from "./running.ts";

export function register(program: Command): void {
  const command = program.command("run")
    .description("run an agent on one task, and score it")
    .usage("<task> [options] -- <agent...>")
    .argument("<task>", "a task file");
  addRunOptions(command).addHelpText(
    "after",
    examples("reprojury run tasks/hello-reprojudge.json --output runs -- python3 agent.py"),
  ).action(async (path: string, agent: string[], flags: RunFlags) => {
    const task = loadTask(callerPath(path));
    await runTasks({ tasks: [task], paths: [task.path], problems: [] }, agent, flags);
  });
}
