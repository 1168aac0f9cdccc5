import { type Command, InvalidArgumentError, Option } from "commander";
import { type AgentOptions, DEFAULT_LOG_BYTES } from "../../agents/harness/agent.ts";
import { grantsFromFile, grantsFromFlags, mergeGrants } from "../../agents/harness/grant-options.ts";
import { measureAgent } from "../../agents/harness/measure.ts";
import type { Registry } from "../../agents/harness/registry.ts";
import type { FinishedRun } from "../../agents/harness/run.ts";
import { MAX_TIMEOUT_SECONDS } from "../../agents/harness/task.ts";
import { InputError } from "../../core/system/errors.ts";
import { MAX_ARTIFACT_BYTES } from "../../core/model/harness/result.ts";
import type { Environment } from "../../core/sandbox/environment.ts";
import type { Grants } from "../../core/sandbox/grants.ts";
import { terminalText } from "../../reports/escape.ts";
import { explainFailure } from "../../reports/harness/failure.ts";
import { plural } from "../../reports/wording.ts";
import { parseSize, seconds, wholeNumber } from "../options/arguments.ts";
import { print, printError, printNote } from "../output/print.ts";
import { callerFolder, callerPath } from "../options/paths.ts";
import { addStoreOption, type StoreOption, storePath } from "../options/store.ts";
import { printSummary } from "./reporting.ts";

export interface RunFlags extends StoreOption {
  output: string;
  cwd?: string;
  runs: number;
  jobs: number;
  resume?: boolean;
  retryErrors?: boolean;
  keepWork?: boolean;
  vote?: boolean;
  tag?: string[];
  task?: string[];
  allowRead?: string[];
  allowWrite?: string[];
  allowRun?: string[];
  allowNet?: string[];
  allowEnv?: string[];
  grants?: string;
  inheritEnv?: boolean;
  sandbox: boolean;
  timeout?: number;
  maxMemory?: number;
  maxProcesses?: number;
  maxDisk?: number;
  maxLogBytes?: number;
  maxArtifactBytes?: number;
}

const EXIT_TASK_FAILED = 1;
const EXIT_OF_SIGNAL = [["SIGINT", 130], ["SIGTERM", 143], ["SIGHUP", 129]] as const;

/** Adds what `run` and `suite` share. */
export function addRunOptions(command: Command): Command {
  command
    .argument("[agent...]", "the agent's command, after --")
    .option("--output <folder>", "where each run gets a folder", ".reprojudge/runs")
    .option("--cwd <folder>", "the agent's own folder (default: this one)")
    .option("--runs <n>", "runs of each task", wholeNumber(1, 10_000), 1)
    .option("--jobs <n>", "runs at a time", wholeNumber(1, 256), 1)
    .option("--resume", "count the finished runs in --output, and make only the missing ones")
    .option("--retry-errors", "make again only the runs that a rate limit, a dead server or the like spoiled")
    .option("--keep-work", "keep the working folder that a task of version 2 gives each run")
    .option("--vote", "also score each task's majority answer, and exit by that");
  return addStoreOption(command)
    .optionsGroup("Grants (each can be repeated, or be a list with commas):")
    .option("--allow-read <path>", "a file or folder to read", repeated)
    .option("--allow-write <path>", "a file or folder to read and write", repeated)
    .option("--allow-run <program>", "a program to start", repeated)
    .addOption(
      new Option("--allow-net [host[:port]]", "a host to reach; alone, all hosts").preset("*")
        .argParser(repeated),
    )
    .addOption(
      new Option("--allow-env [name]", "a variable to pass on, or 'PREFIX_*'; alone, all").preset("*").argParser(
        repeated,
      ),
    )
    .optionsGroup("Confinement and limits:")
    .option("--grants <file>", "a JSON file with the lists read, write, run, net and env")
    .option("--inherit-env", "pass on every variable")
    .option("--require-sandbox", "refuse --no-sandbox")
    .addOption(new Option("--no-sandbox", "confine nothing, for an agent that you trust").conflicts("requireSandbox"))
    .option("--timeout <seconds>", "in place of each task's timeout_seconds", seconds(MAX_TIMEOUT_SECONDS))
    .option(
      "--max-memory <size>",
      "for a run and all that it starts, such as 4GB (default: 3/4 of the machine's)",
      parseSize,
    )
    .option(
      "--max-processes <n>",
      "processes and threads at a time (default: 2048, more with many cores)",
      wholeNumber(16, 2 ** 22),
    )
    .option("--max-disk <size>", "that a run may write (default: 50GB)", parseSize)
    .option("--max-log-bytes <n>", `kept of each log (default: ${DEFAULT_LOG_BYTES})`, wholeNumber(0, 2 ** 26))
    .option(
      "--max-artifact-bytes <n>",
      `a larger artifact fails the run (default: ${MAX_ARTIFACT_BYTES})`,
      wholeNumber(0, MAX_ARTIFACT_BYTES),
    )
    .addHelpText(
      "after",
      "\nBy default an agent can read its working folder and its own installation, and write to its output folder." +
        "\nIt cannot read the checks, other runs, the store or your home folder, and has no network.",
    );
}

function repeated(value: string, earlier: string[] = []): string[] {
  // The parser hands over whatever follows the flag, the -- before the agent included.
  if (value.startsWith("--")) throw new InvalidArgumentError("Name what is granted: it cannot be granted whole.");
  return [...earlier, value];
}

/** Prints a line for each run and then the summary, and sets the exit status. */
export async function runTasks(registry: Registry, command: string[], flags: RunFlags): Promise<void> {
  const caller = Deno.env.toObject();
  const agent: AgentOptions = {
    command,
    folder: callerPath(flags.cwd ?? "."),
    output: callerPath(flags.output),
    storePath: storePath(flags),
    grants: grantsOf(flags, caller),
    caller,
    sandbox: flags.sandbox ? "on" : "off",
    limits: {
      timeout_seconds: flags.timeout,
      log_bytes: flags.maxLogBytes,
      artifact_bytes: flags.maxArtifactBytes,
      memory_bytes: flags.maxMemory,
      processes: flags.maxProcesses,
      disk_bytes: flags.maxDisk,
    },
  };
  const { runs, jobs, resume = false, retryErrors, keepWork, vote } = flags;
  const interruption = new AbortController();
  using listeners = new DisposableStack();
  const { summary, passed, problems, resumed, outdated } = await measureAgent(registry, agent, {
    runs,
    jobs,
    resume,
    retryErrors,
    keepWork,
    vote,
    tags: flags.tag,
    ids: flags.task,
    onRun,
    onReady(warnings): AbortSignal {
      for (const warning of warnings) printNote(`warning: ${warning}`);
      // Agents have their own process groups, so a Ctrl-C reaches them only through us.
      for (const [name, status] of EXIT_OF_SIGNAL.slice(0, Deno.build.os === "windows" ? 1 : undefined)) {
        const interrupt = (): void => interruption.abort(status);
        Deno.addSignalListener(name, interrupt);
        listeners.defer(() => Deno.removeSignalListener(name, interrupt));
      }
      return interruption.signal;
    },
  });
  if (resume || resumed > 0) printError(`Resumed after ${plural(resumed, "finished run")}.\n`);
  if (outdated > 0) printError(`Not reused: ${plural(outdated, "run")} made with other files, settings or limits.\n`);
  printSummary(summary);
  if (summary.errors > 0) {
    printError(`To make the ${plural(summary.errors, "error")} again, repeat the command with --retry-errors.\n`);
  }
  if (interruption.signal.aborted) {
    printError("Interrupted. The finished runs are kept; to go on, add --resume to the same command.\n");
    Deno.exitCode = interruption.signal.reason;
  } else if (problems.length > 0) {
    throw new InputError(`${problems.join("\n")}\nThe other results are kept. Fix this, and add --resume.`);
  } else if (!passed) Deno.exitCode = EXIT_TASK_FAILED;
}

function grantsOf(flags: RunFlags, caller: Environment): Grants {
  const base = { folder: callerFolder(), home: caller.HOME, searchPath: caller.PATH ?? caller.Path };
  const { allowRead: read, allowWrite: write, allowRun: run, allowNet: net, allowEnv: env } = flags;
  return mergeGrants(
    grantsFromFlags({ read, write, run, net, env }, base),
    flags.grants === undefined ? {} : grantsFromFile(callerPath(flags.grants), base),
    flags.inheritEnv ? { env: ["*"] } : {},
  );
}

function onRun(
  { result, folder, errorOutput, hint }: FinishedRun,
  { made, planned }: { made: number; planned: number },
): void {
  if (planned > 1 && Deno.stdout.isTerminal()) print(`[${made}/${planned}] `);
  print(`${result.task_id}: ${result.status} -> ${terminalText(folder)}\n`);
  printError(explainFailure(result, errorOutput));
  if (hint && !result.passed) printNote(`  ${hint}`);
}
