/** The options that say what is read and what it is judged on, which `check` and `plan` share. */
import { type Command, InvalidArgumentError, Option } from "commander";
import type { CheckRequest } from "../../agents/check/request.ts";
import type { ReadingLimits } from "../../core/package/limits.ts";
import { terminalLines } from "../../reports/escape.ts";
import { collect, parseSize } from "./arguments.ts";
import { limitOption } from "./limits.ts";
import { ask, printError } from "../output/print.ts";
import { callerFolder } from "./paths.ts";

export interface DownloadOptions {
  offline?: boolean;
  cache?: string;
  maxDownload?: number;
}

export interface SubmissionOptions extends DownloadOptions {
  paper?: string;
  artifact?: string[];
  follow?: boolean;
  readme?: string;
  allowPrivate?: boolean;
  limit?: ReadingLimits;
  profile?: string;
  plan?: string;
  pack?: string[];
  anonymous?: boolean;
  waive?: Record<string, string>;
}

export const SOURCE_HELP = "a folder, an archive, a paper, a git or web address, or a DOI";

export function addSourceOptions(command: Command): Command {
  command.optionsGroup("What to read:")
    .option("--paper <file>", "the paper that goes with the package, as a file or an address")
    .option("--artifact <source>", "a part of the package, in place of a paper's links; repeat it for several", collect)
    .addOption(new Option("--no-follow", "judge a paper alone, and follow none of its links").conflicts("artifact"))
    .option("--readme <path>", "the package's entry document, where it is not named README")
    .option("--allow-private", "let a paper's link lead to this machine or its network")
    .addOption(limitOption());
  return addDownloadOptions(command);
}

export function addDownloadOptions(command: Command): Command {
  return command
    .option("--offline", "use what was downloaded before, and download nothing")
    .option("--cache <dir>", "where downloads are kept (default: in your cache folder)")
    .option("--max-download <size>", "the most from one address, such as 500MB (default: 2GB)", parseSize);
}

export function addPlanOptions(command: Command): Command {
  return command.optionsGroup("What to judge:")
    .option("--profile <name>", "whose requirements apply: a name such as acm-functional, or a venue's file")
    .option("--plan <plan>", "a plan's file, a stored plan's id, or `last`")
    .option("--pack <name>", "judge a pack whatever the study seems to be: qualitative, llm-study", collect)
    .option("--anonymous", "for double-blind review: list what gives the authors away")
    .option(
      "--waive <waiver>",
      'excuse a criterion or one problem, as "ID: reason"; repeat it for several',
      collectWaiver,
    );
}

/** Downloads and links are announced on standard error, and questions are asked only of a person. */
export function submissionOf(source: string, options: SubmissionOptions): CheckRequest {
  const { artifact: artifacts, pack: packs, limit: limits, maxDownload: maxDownloadBytes, ...rest } = options;
  const isAttended = Deno.stdin.isTerminal() && Deno.stderr.isTerminal() && !Deno.env.get("CI");
  return {
    ...rest,
    source,
    artifacts,
    packs,
    limits,
    maxDownloadBytes,
    from: callerFolder(),
    onNotice: (line) => printError(`${terminalLines(line)}\n`),
    ask: isAttended ? ask : undefined,
  };
}

function collectWaiver(waiver: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, reason] = /^([^:=]+)[:=]\s*(\S.*)$/s.exec(waiver) ?? [];
  if (name && reason) return { ...earlier, [name.trim()]: reason.trim() };
  throw new InvalidArgumentError('A waiver needs its reason, as in "data-available: the data are under NDA".');
}
