import type { Command } from "commander";
import { measureOutputs } from "../../benchmarks/outputs/suite.ts";
import { wholeNumber } from "../options/arguments.ts";
import { examples } from "../terminal/program.ts";
import { addCorpusOptions, addRunOptions, corpusOf } from "./options.ts";
import type { CorpusOptions, RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

export function register(program: Command): void {
  const command = program.command("outputs")
    .description("change shipped results, and count what the comparison of `reproduce` catches")
    .argument("[folders...]", "packages whose results to change in memory, in place of a corpus")
    .option("--seed <number>", "which changes are drawn", wholeNumber(0), 1)
    .option("--trials <number>", "how many changed numbers, and as many harmless changes", wholeNumber(1), 100);
  addRunOptions(addCorpusOptions(command)).addHelpText("after", examples("deno task bench outputs --corpus dev"))
    .action(outputs);
}

async function outputs(
  folders: string[],
  options: CorpusOptions & RunOptions & { seed: number; trials: number },
): Promise<void> {
  const corpus = corpusOf(options, folders);
  await runSuite(
    "outputs",
    options,
    async (session) => ({ subject: corpus.name, results: [await measureOutputs(corpus, session, options)] }),
  );
}
