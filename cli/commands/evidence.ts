import { type Command, Option } from "commander";
import { wholeNumber } from "../options/arguments.ts";
import { diff, replay } from "../evidence/compare.ts";
import { handOut } from "../evidence/hand-out.ts";
import { labels } from "../evidence/labels.ts";
import { deleteCommand, exportCommand, importCommand } from "../evidence/manage.ts";
import { list, show } from "../evidence/read.ts";
import { trace } from "../evidence/trace.ts";
import { sign, verify } from "../evidence/verify.ts";
import { otlpOption } from "../output/otlp.ts";
import { examples } from "../terminal/program.ts";
import { addReportOptions, formatOption, REPORT_FORMATS } from "../output/report.ts";
import { REPRODUCTION_FORMATS } from "../output/reproduction.ts";
import { addStoreOption } from "../options/store.ts";

const RUN = "the start of a run's id, `last`, or a batch's FOLDER#ID";
const ALLOWED_SIGNERS = [
  "--allowed-signers <file>",
  "who must have signed it, as lines of a name and a public key",
] as const;
const PRIVATE_NOTES = ["--private-notes", "include reviewers' private notes, which are not for the authors"] as const;

export function register(program: Command): void {
  const evidence = program.command("evidence").description("read, compare, verify, share and delete stored runs")
    .addHelpText("after", examples("reprojury evidence list", "reprojury evidence show last"));
  const subcommand = (name: string, description: string): Command =>
    addStoreOption(evidence.command(name).description(description));

  subcommand("list", "list the stored runs, newest first")
    .option("--kind <kind>", "only runs of this kind, such as check")
    .option("--limit <n>", "show at most this many (default: 20 as text, all as JSON)", wholeNumber(1))
    .addOption(formatOption())
    .addHelpText("after", examples("reprojury evidence list --kind check")).action(list);
  addReportOptions(
    subcommand("show", "show a run: for a check, each verdict with its evidence, votes and guidelines"),
    [...new Set([...REPORT_FORMATS, ...REPRODUCTION_FORMATS])],
  )
    .argument("[run]", RUN, "last")
    .argument("[criterion]", "show this criterion alone, with the text around each excerpt")
    .option(...PRIVATE_NOTES)
    .option("--details", "add evidence, votes and ids to Markdown and HTML, which are otherwise fit to send")
    .option("--entries", "list the entries of the run's bundle")
    .addOption(new Option("--entry <name>", "print one entry as it is stored").conflicts(["entries", "format"]))
    .addHelpText("after", examples("reprojury evidence show last licence")).action(show);
  subcommand("diff", "show what was fixed and broken between two checks, and which files changed")
    .argument("[earlier]", `${RUN}; alone, it is compared with the previous check of its source (default: last)`)
    .argument("[later]", RUN)
    .addOption(formatOption())
    .addHelpText("after", examples("reprojury evidence diff")).action(diff);
  subcommand("verify", "check runs against their digests and signatures, and name what was altered")
    .argument("[run-or-file]", `${RUN}, or an export or signed report (default: every run)`)
    .option("--package <path>", "also read the package again, and name the files that changed")
    .option(...ALLOWED_SIGNERS)
    .addOption(formatOption())
    .addHelpText("after", examples("reprojury evidence verify last --package my-package")).action(verify);
  subcommand("export", "write runs to one self-contained file")
    .argument("<runs...>", RUN)
    .option(...PRIVATE_NOTES)
    .option("-o, --output <file>", "the file to write (default: standard output)")
    .addHelpText("after", examples("reprojury evidence export last -o evidence.json")).action(exportCommand);
  evidence.command("sign").description("sign reports or exports with your SSH key, as FILE.sig")
    .argument("<files...>", "reports or exports")
    .option("--key <file>", "a private key, or the public half of one in your agent (default: yours in ~/.ssh)")
    .addOption(formatOption())
    .addHelpText("after", examples("reprojury evidence sign report.html")).action(sign);
  subcommand("hand-out", "write a file for each submission of a batch, for reviewers who work apart")
    .argument("<batch>", "the batch's output folder")
    .argument("[ids...]", "the submissions (default: all)")
    .requiredOption("-o, --output <dir>", "the folder for the files")
    .addOption(formatOption())
    .addHelpText("after", examples("reprojury evidence hand-out round-1 12 17 -o for-ada")).action(handOut);
  subcommand("import", "verify exported files, then store their runs and merge their reviews")
    .argument("<files...>", "made by `evidence export` or `hand-out`")
    .option(...ALLOWED_SIGNERS)
    .addOption(formatOption())
    .addHelpText("after", examples("reprojury evidence import evidence.json")).action(importCommand);
  subcommand("replay", "derive a check's verdicts again from its stored findings and ballots, with no model")
    .argument("[run]", RUN, "last")
    .addOption(formatOption())
    .addHelpText("after", examples("reprojury evidence replay last")).action(replay);
  subcommand("trace", "show a run's steps, searches and model calls with their times, or export them")
    .argument("[run]", RUN, "last")
    .addOption(
      new Option("--format <format>", "otlp is OpenTelemetry's JSON").choices(["text", "json", "otlp"]).default("text"),
    )
    .addOption(otlpOption().conflicts("format"))
    .addHelpText("after", examples("reprojury evidence trace last")).action(trace);
  subcommand("labels", "write reviewers' decisions as labels for `deno task bench accuracy --labels`")
    .argument("[runs...]", `${RUN} (default: every reviewed check)`)
    .addOption(
      new Option("--scope <scope>", "those on packages, or on papers").choices(["artifact", "paper"]).default(
        "artifact",
      ),
    )
    .option(...PRIVATE_NOTES)
    .option("-o, --output <file>", "the CSV file to write (default: standard output)")
    .addHelpText("after", examples("reprojury evidence labels -o labels.csv")).action(labels);
  subcommand("delete", "remove runs, and wipe their text from the store")
    .argument("<runs...>", RUN)
    .addOption(formatOption())
    .addHelpText("after", examples("reprojury evidence delete last")).action(deleteCommand);
}
