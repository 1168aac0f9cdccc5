import type { Command } from "commander";
import { loadRegistry } from "../../agents/harness/registry.ts";
import { InputError } from "../../core/system/errors.ts";
import { jsonText } from "../../reports/escape.ts";
import { print } from "../output/print.ts";
import { callerPath } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";

export function register(program: Command): void {
  program.command("registry")
    .description("check and list a folder of tasks")
    .argument("<folder>", "a folder of task files")
    .addHelpText("after", examples("reprojury registry tasks")).action((folder: string) => {
      const { tasks, problems } = loadRegistry(callerPath(folder));
      if (problems.length > 0) throw new InputError(problems.join("\n"));
      const listed = tasks.map(({ task: { task_id }, sha256 }) => ({ task_id, sha256 }));
      print(jsonText({ valid: true, count: listed.length, tasks: listed }));
    });
}
