import { type Command, Option } from "commander";
import { InputError } from "../../core/system/errors.ts";
import { SEVERITIES } from "../../core/model/report.ts";
import type { Severity } from "../../core/model/verdict.ts";
import { collect, collectIds, seconds, wholeNumber } from "../options/arguments.ts";
import { addJuryOptions, type JuryFlags } from "../options/jury.ts";
import { addMachineOptions, type MachineOptions } from "../options/machine.ts";
import { addRunOptions, type RunFlags } from "../options/running.ts";
import { examples } from "../terminal/program.ts";
import { formatOption, type ListOptions } from "../output/report.ts";

export interface BatchOptions extends MachineOptions, JuryFlags, ListOptions, RunFlags {
  output: string;
  purge?: boolean;
  since?: string;
  fresh?: boolean;
  jobs?: number;
  packageTimeout: number;
  queue?: string;
  papers?: string;
  idColumn?: string;
  sourceColumn?: string;
  profile?: string;
  only?: string[];
  pack?: string[];
  anonymous?: boolean;
  failOn?: Severity;
  reproduce?: boolean;
  yes?: boolean;
  repair: boolean;
}

const NOTES = `
The same command resumes, and skips what is unchanged. A package that cannot be checked costs only its own row.`;

const EXAMPLES = examples(
  "reprojury batch submissions/ --output round-1 --profile acm-functional",
  "reprojury batch hotcrp.csv --papers pdfs/ --output round-2 --since round-1",
  "reprojury batch submissions/ --output round-1 --reproduce --step-timeout 600",
  "reprojury batch --output round-1 --purge",
);

export function register(program: Command): void {
  const command = program.command("batch")
    .summary("check many submissions, and write a committee's table")
    .description("Check many submissions, and write a report for each and a table for the committee.")
    .argument(
      "[list]",
      "a folder of submissions, a list of sources, or a table from HotCRP, EasyChair or a spreadsheet",
    )
    .requiredOption("-o, --output <dir>", "where the table and the reports go; it also names the batch")
    .option("--since <dir>", "the output of the round to compare with (default: this one's last)")
    .option("--fresh", "check and run even what is unchanged")
    .option("--purge", "remove this batch's checks, reviews, reports and downloads")
    .option("-j, --jobs <n>", "packages at once (default: one for each core, or 64 in a queue)", wholeNumber(1, 1024))
    .option("--package-timeout <seconds>", "the longest to download and read one", seconds(), 3600)
    .option("--queue <address>", "send the packages to `reprojury worker`s, through redis://HOST:PORT")
    .addOption(formatOption())
    .optionsGroup("The list:")
    .option("--papers <dir>", "a folder of papers, named by their submissions' ids")
    .option("--id-column <heading>", "a table's column of ids (default: guessed)")
    .option("--source-column <heading>", "a table's column of links or paths (default: guessed)")
    .optionsGroup("What to judge:")
    .option("--profile <name>", "whose requirements apply: a name such as acm-functional, or a venue's file")
    .option("--only <ids>", "judge only these criteria, separated by commas", collectIds)
    .option("--pack <name>", "judge a pack whatever a study seems to be: qualitative, llm-study", collect)
    .option("--anonymous", "for double-blind review")
    .addOption(
      new Option("--fail-on <severity>", "exit 1 if any has a failure this grave, or cannot be checked").choices(
        SEVERITIES,
      ),
    )
    .optionsGroup("Running the packages:")
    .option("--reproduce", "also run each package in a sandbox, as `reproduce` does")
    .option("-y, --yes", "do not ask first")
    .option("--no-repair", "run as documented, and try no repair");
  addRunOptions(command);
  addMachineOptions(addJuryOptions(command)).addHelpText("after", `${NOTES}\n${EXAMPLES}`).action(batch);
}

async function batch(list: string | undefined, options: BatchOptions): Promise<void> {
  const { checkAll, purge } = await import("../batch/run.ts");
  if (options.purge) return await purge(options);
  if (!list) throw new InputError("Name the submissions: a folder, a list or a table.");
  await checkAll(list, options);
}
