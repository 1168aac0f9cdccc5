import type { Command } from "commander";
import { speedOfBatch } from "../../benchmarks/speed/batch.ts";
import { wholeNumber } from "../options/arguments.ts";
import { examples } from "../terminal/program.ts";
import { addCorpusOptions, addRunOptions, corpusOf } from "./options.ts";
import type { CorpusOptions, RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

export function register(program: Command): void {
  const command = program.command("batch")
    .description("time a batch on one core and on several, and watch its memory")
    .option("--size <n>", "submissions, for which the corpus is repeated", wholeNumber(1, 100_000), 200)
    .option("--cores <n>", "the cores to set against one", wholeNumber(2, 1024), 2);
  addRunOptions(addCorpusOptions(command)).addHelpText("after", examples("deno task bench batch --size 20")).action(
    batch,
  );
}

async function batch(options: CorpusOptions & RunOptions & { size: number; cores: number }): Promise<void> {
  const corpus = corpusOf(options);
  await runSuite("batch", options, async (session) => ({
    subject: `${options.size} from ${corpus.name}`,
    results: [await speedOfBatch(corpus, options, session)],
  }));
}
