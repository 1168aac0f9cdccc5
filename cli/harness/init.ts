import type { Command } from "commander";
import { STARTER_TASK, writeStarter } from "../../agents/harness/starter.ts";
import { shellWord } from "../../core/sandbox/denials.ts";
import { terminalLines } from "../../reports/escape.ts";
import { print } from "../output.ts";
import { callerPath } from "../paths.ts";

export function register(program: Command): void {
  program.command("init")
    .description("start a benchmark: one task, and an agent in Python and for Deno")
    .argument("[folder]", "a new or empty folder", "reprojudge-starter")
    .action((folder: string) => {
      const files = writeStarter(callerPath(folder));
      const next = `cd ${shellWord(folder)} && reprojury run ${STARTER_TASK} --output runs -- python3 agent.py`;
      print(terminalLines(`Wrote ${files.join(", ")} to ${folder}.\nNext: ${next}\n`));
    });
}
