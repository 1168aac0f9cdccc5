import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { ollamaBaseline, reproduceBaseline } from "../../agents/baselines/baselines.ts";
import { measureAgent } from "../../agents/harness/measure.ts";
import { loadRegistry } from "../../agents/harness/registry.ts";
import { loadResults } from "../../agents/harness/results.ts";
import { writeShard } from "../../benchmarks/suites/reproduction/shard.ts";
import { buildLeaderboard } from "../../core/model/harness/leaderboard.ts";
import { glanceAtModels } from "../../core/ollama/glance.ts";
import { type OllamaHost, parseHost } from "../../core/ollama/host.ts";
import { fullName } from "../../core/ollama/names.ts";
import { infoOf, orUndefined, textStartOf } from "../../core/sandbox/paths.ts";
import { InputError } from "../../core/system/errors.ts";
import { explainFailure } from "../../reports/harness/failure.ts";
import { leaderboardMarkdown } from "../../reports/harness/markdown.ts";
import { wholeNumber } from "../options/arguments.ts";
import { callerPath } from "../options/paths.ts";
import { print, printError, printNote } from "../output/print.ts";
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
    .option("--model-options <json>", "Ollama's options, such as num_predict", jsonObject, "{}")
    .addHelpText("after", examples("deno task bench reproduction --model qwen3:4b")).action(reproduction);
}

async function reproduction(options: Options): Promise<void> {
  const { runs, jobs, model, turns, modelOptions } = options;
  const [folder, caller] = [callerPath(options.output), Deno.env.toObject()];
  const [tasks, output, storePath] = [join(folder, "tasks"), join(folder, "runs"), join(folder, "store.db")];
  const flags = ["--turns", String(turns), "--options", modelOptions];
  const baselines = [
    ...options.reproduce ? [reproduceBaseline()] : [],
    ...model ? [ollamaBaseline(await hostOf(model, caller.OLLAMA_HOST), model, flags)] : [],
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
      onRun({ result, errorOutput }, { made, planned }): void {
        printNote(`[${made}/${planned}] ${result.telemetry?.agent_name ?? "?"} on ${result.task_id}: ${result.status}`);
        if (result.status !== "failed") printError(explainFailure(result, errorOutput));
      },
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

/** It may be anywhere, as only our own packages are sent there. */
async function hostOf(model: string, spelling: string | undefined): Promise<OllamaHost> {
  const host = parseHost(spelling);
  const models = await glanceAtModels(host);
  if (!models) throw new InputError(`No Ollama server answers at ${host.url}. Start one, or leave out --model.`);
  if (models.includes(fullName(model))) return host;
  throw new InputError(`${host.url} has no model ${model}. It has: ${models.join(", ") || "none"}.`);
}

function jsonObject(text: string): string {
  if (text.trim().startsWith("{") && orUndefined(() => JSON.parse(text))) return text;
  throw new InvalidArgumentError(`It must be a JSON object, such as '{"num_predict": 200}'.`);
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
