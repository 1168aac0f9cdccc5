import type { Command } from "commander";
import { loadTask } from "../../agents/harness/task.ts";
import { jsonText } from "../../reports/escape.ts";
import { print } from "../output/print.ts";
import { callerPath } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";

export function register(program: Command): void {
  program.command("validate")
    .description("check one task file")
    .argument("<task>", "a task file")
    .addHelpText("after", examples("reprojury validate tasks/hello-reprojudge.json")).action((path: string) => {
      const { task: { schema_version, task_id, domain }, sha256 } = loadTask(callerPath(path));
      print(jsonText({ valid: true, schema_version: Number(schema_version), task_id, domain, task_sha256: sha256 }));
    });
}
