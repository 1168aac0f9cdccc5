import type { Command } from "commander";
import { makeTask } from "../../agents/harness/reproduction/from-package.ts";
import { MAX_TIMEOUT_SECONDS } from "../../agents/harness/task.ts";
import { shellWord } from "../../core/system/shell-word.ts";
import { terminalText } from "../../reports/escape.ts";
import { plural } from "../../reports/wording.ts";
import { collect, seconds, wholeNumber } from "../options/arguments.ts";
import { callerPath } from "../options/paths.ts";
import { addStoreOption, namedStorePath, type StoreOption } from "../options/store.ts";
import { submissionOf } from "../options/submission.ts";
import { printLine, printNote } from "../output/print.ts";
import { attended } from "../terminal/attended-run.ts";
import { EXIT_INTERRUPTED } from "../terminal/interruption.ts";
import { examples } from "../terminal/program.ts";

interface Options extends StoreOption {
  runs: number;
  domain: string;
  tag?: string[];
  yes?: boolean;
  steps?: string;
  with?: string[];
  timeout?: number;
}

export function register(program: Command): void {
  const command = program.command("task")
    .summary("make a task that asks an agent to reproduce your package")
    .description(
      "Make a task from a package: run it as `reproduce` does, ask for some of its numbers within their noise, and hide the shipped results.",
    )
    .argument("<package>", "the package's folder")
    .argument("<folder>", "a new folder for the task, whose name is its id")
    .option("--runs <n>", "runs that measure the noise; three that agree are enough", wholeNumber(2, 100), 5)
    .option("--domain <name>", "the field of research", "unknown")
    .option("--tag <tag>", "a tag for the task; repeat it for several", collect)
    .option("-y, --yes", "do not ask first")
    .option("--steps <file>", "run these steps in place of the docs'")
    .option("--with <package>", "install this too, though nothing declares it; repeat it for several", collect)
    .option("--timeout <seconds>", "for each step (default: 3600)", seconds(MAX_TIMEOUT_SECONDS));
  addStoreOption(command).addHelpText("after", examples("reprojury task my-package tasks/my-study")).action(task);
}

async function task(source: string, folder: string, options: Options): Promise<void> {
  const { ask, from } = submissionOf(source, {});
  const { runs, domain, tag: tags = [], steps, timeout: timeoutSeconds } = options;
  const request = { source: callerPath(source), output: callerPath(folder), store: namedStorePath(options) };
  const made = await attended(
    { ask, yes: options.yes },
    (hooks) => makeTask({ ...request, ...hooks, from, runs, domain, tags, steps, timeoutSeconds, with: options.with }),
  );
  if (!made) {
    Deno.exitCode = EXIT_INTERRUPTED;
    return printNote("Interrupted. No task was made.");
  }
  const lines = [
    `Wrote the task to ${folder}, from ${made.runs} runs. It asks for:`,
    ...made.questions.map(({ file, place, target, tolerance }) =>
      `  ${file ?? "the printed output"}, ${place}: ${target} ± ${tolerance}`
    ),
    `Hidden from the agent: ${plural(made.hidden.length, "shipped result")}.`,
    `Next: reprojury suite ${shellWord(folder)} --output runs -- YOUR_AGENT`,
  ];
  printLine(lines.map(terminalText).join("\n"));
}
