import { type Command, Option } from "commander";
import { selectTasks } from "../../agents/harness/registry.ts";
import { loadResults } from "../../agents/harness/results.ts";
import { InputError } from "../../core/system/errors.ts";
import type { RunRecord } from "../../core/model/harness/records.ts";
import type { Summary, SummaryOptions } from "../../core/model/harness/summary.ts";
import { writeOutput } from "../../core/system/output-file.ts";
import { jsonText } from "../../reports/escape.ts";
import { summaryText } from "../../reports/harness/text.ts";
import { plural } from "../../reports/wording.ts";
import { wholeNumber } from "../options/arguments.ts";
import { print, printNote } from "../output/print.ts";
import { callerPath } from "../options/paths.ts";
import { outputFile } from "../output/report.ts";

interface ReportFlags extends SummaryOptions {
  format: string;
  output?: string;
  original?: boolean;
  tag?: string[];
  task?: string[];
}

export function addSelection(command: Command): Command {
  const commaList = (
    value: string,
    earlier: string[] = [],
  ): string[] => [...earlier, ...value.split(",").map((item) => item.trim())];
  return command
    .option("--tag <tag>", "only the tasks with this tag; can be repeated", commaList)
    .option("--task <id>", "only this task, or those like 'tide-*'; can be repeated", commaList);
}

/** A table for a person, and JSON for a program. */
export function printSummary(summary: Summary): void {
  print(Deno.stdout.isTerminal() ? summaryText(summary) : jsonText(summary));
}

/** Makes `command` report on a folder of runs, in one of the `formats`. The first is the default. */
export function addReport<Report extends { warnings: string[] }>(
  command: Command,
  build: (records: RunRecord[], options: SummaryOptions) => Report,
  formats: Record<string, (report: Report) => string>,
): void {
  const names = Object.keys(formats);
  addSelection(command)
    .argument("<folder>", "a folder of runs, as given to --output")
    .addOption(new Option("--format <format>", "how to write it").choices(names).default(names[0]))
    .option("--output <file>", "write to a file, not to standard output")
    .option("--k <n>", "the k of pass@k and pass^k (default: the fewest runs of any task)", wholeNumber(1, 10_000))
    .option("--vote", "also score each task's majority answer across runs and agents")
    .option("--original", "use each run's first result, and not the latest from rescore")
    .action((folder: string, { format, output, k, vote, original, tag = [], task = [] }: ReportFlags) => {
      const path = outputFile({ output }, {
        kind: command.name() === "leaderboard" ? "leaderboard" : "summary",
        reads: [{ path: callerPath(folder), role: "the runs" }],
      });
      const { records, problems, unfinished } = loadResults(callerPath(folder), { original });
      const selected = selectTasks(records.map((record) => ({ task: record })), tag, task);
      const report = build(selected.map(({ task }) => task), { k, vote });
      const text = formats[format]!(report);
      if (path) writeOutput(path, text);
      else print(text);
      const warnings = [
        ...records.length === 0 ? [`There is no result under ${folder}.`] : [],
        ...unfinished > 0 ? [`Not counted: ${plural(unfinished, "run")} that did not finish.`] : [],
        // The formats for people hold these themselves.
        ...format === "json" || format === "csv" ? report.warnings : [],
      ];
      for (const warning of warnings) printNote(`warning: ${warning}`);
      if (problems.length > 0) throw new InputError(`These results are not counted:\n${problems.join("\n")}`);
    });
}
