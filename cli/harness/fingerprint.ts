import type { Command } from "commander";
import { sourceTreeFingerprint } from "../../agents/harness/source-tree.ts";
import { loadTask } from "../../agents/harness/task.ts";
import { print } from "../output/print.ts";
import { callerPath } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";

export function register(program: Command): void {
  program.command("fingerprint")
    .description("print the SHA-256 of a task, or of a source tree")
    .argument("<path>", "a task file, or a folder with --source-tree")
    .option("--source-tree", "hash every file's path, executable bit and content")
    .addHelpText(
      "after",
      examples("reprojury fingerprint tasks/hello-reprojudge.json", "reprojury fingerprint --source-tree ."),
    ).action((path: string, { sourceTree }: { sourceTree?: boolean }) => {
      print(`${sourceTree ? sourceTreeFingerprint(callerPath(path)) : loadTask(callerPath(path)).sha256}\n`);
    });
}
