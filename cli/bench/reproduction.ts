import { join } from "node:path";
import type { Command } from "commander";
import { ollamaBaseline, reproduceBaseline } from "../../agents/baselines/baselines.ts";
import { measureAgent } from "../../agents/harness/measure.ts";
import { loadRegistry } from "../../agents/harness/registry.ts";
import { loadResults } from "../../agents/harness/results.ts";
import { writeShard } from "../../benchmarks/suites/reproduction/shard.ts";
import { buildLeaderboard } from "../../core/model/harness/leaderboard.ts";
import { permittedHost } from "../../core/ollama/host.ts";
import { infoOf, textStartOf } from "../../core/sandbox/paths.ts";
import { InputError } from "../../core/system/errors.ts";
import { leaderboardMarkdown } from "../../reports/harness/markdown.ts";
import { wholeNumber } from "../options/arguments.ts";
import { callerPath } from "../options/paths.ts";
import { print, printNote } from "../output/print.ts";
import { EXIT_INTERRUPTED, Interruption } from "../terminal/interruption.ts";
import { examples } from "../terminal/program.ts";

interface Options {
  output: string;
  seed?: string;
  runs: number;
  jobs: number;
  task?: string[];
  reproduce: boolean;
  model?: string;
  turns: number;
  modelOptions: string;
}

export function register(program: Command): void {
  program.command("reproduction")
    .description("draw the reproduction shard's tasks, run the baselines on them, and rank them")
    .option("--output <folder>", "for the tasks and the runs; the same command goes on there", ".reprojudge/shard")
    .option("--seed <text>", "what the data and the losses are drawn from (default: a random one)")
    .option("--runs <n>", "runs of each task; 0 only writes the tasks", wholeNumber(0, 10_000), 5)
    .option("--jobs <n>", "runs at a time", wholeNumber(1, 256), 1)
    .option("--task <ids...>", "only these tasks")
    .option("--no-reproduce", "leave out the baseline `reproduce`")
    .option("--model <name>", "also run the small agent, on this Ollama model")
    .option("--turns <n>", "the small agent's turns", wholeNumber(1), 15)
    .option("--model-options <json>", "Ollama's options, such as num_predict", "{}")
    .addHelpText("after", examples("deno task bench reproduction --model qwen3:4b")).action(reproduction);
}

async function reproduction(options: Options): Promise<void> {
  const { runs, jobs, model, turns, modelOptions } = options;
  const [folder, caller] = [callerPath(options.output), Deno.env.toObject()];
  const [tasks, output, storePath] = [join(folder, "tasks"), join(folder, "runs"), join(folder, "store.db")];
  const flags = ["--turns", String(turns), "--options", modelOptions];
  const baselines = [
    ...options.reproduce ? [reproduceBaseline()] : [],
    ...model ? [ollamaBaseline(permittedHost(caller.OLLAMA_HOST, false), model, flags)] : [],
  ];
  await drawTasks(tasks, options.seed);
  if (runs === 0) return;

  using interruption = new Interruption();
  interruption.listen({ alsoTermination: true });
  for (const baseline of baselines) {
    const agent = { ...baseline, output, storePath, caller, limits: {} };
    const { problems } = await measureAgent(loadRegistry(tasks), agent, {
      ...{ runs, jobs, ids: options.task, resume: true, retryErrors: true },
      onReady: () => interruption.signal,
      onRun: ({ result: { telemetry, task_id, status, error } }, { made, planned }) =>
        printNote(
          `[${made}/${planned}] ${telemetry?.agent_name ?? "?"} on ${task_id}: ${status}${
            status.endsWith("_error") && error ? `. ${error}` : ""
          }`,
        ),
    });
    if (problems.length > 0) throw new InputError(problems.join("\n"));
    if (interruption.signal.aborted) {
      Deno.exitCode = EXIT_INTERRUPTED;
      return printNote("Interrupted. The same command goes on from here.");
    }
  }
  print(leaderboardMarkdown(buildLeaderboard(loadResults(output).records, {})));
  if (!model) printNote("Add --model NAME to run the small agent too.");
}

/** The seed is kept among the tasks, which no agent can read. */
async function drawTasks(tasks: string, wanted: string | undefined): Promise<void> {
  if (!infoOf(tasks)) await writeShard(wanted ?? crypto.randomUUID(), tasks);
  const seed = textStartOf(join(tasks, "seed.txt"));
  if (!seed || seed !== (wanted ?? seed)) {
    throw new InputError(`${tasks} holds other tasks${seed && `, of the seed ${seed}`}. Give another --output.`);
  }
  printNote(`The tasks of the seed ${seed} are in ${tasks}.`);
}
