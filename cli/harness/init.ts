import type { Command } from "commander";
import { STARTER_TASK, writeStarter } from "../../agents/harness/starter.ts";
import { shellWord } from "../../core/system/shell-word.ts";
import { printLine } from "../output/print.ts";
import { callerPath } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";

export function register(program: Command): void {
  program.command("init")
    .description("start a benchmark: one task, and an agent in Python and for Deno")
    .argument("[folder]", "a new or empty folder", "reprojudge-starter")
    .addHelpText("after", examples("reprojury init my-benchmark")).action((folder: string) => {
      const files = writeStarter(callerPath(folder));
      const next = `cd ${shellWord(folder)} && reprojury run ${STARTER_TASK} --output runs -- python3 agent.py`;
      printLine(`Wrote ${files.join(", ")} to ${folder}.\nNext: ${next}`);
    });
}
