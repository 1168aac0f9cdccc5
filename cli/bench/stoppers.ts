import type { Command } from "commander";
import { measureStoppers } from "../../benchmarks/stoppers/suite.ts";
import { examples } from "../terminal/program.ts";
import { addCorpusOptions, addRunOptions, corpusOf } from "./options.ts";
import type { CorpusOptions, RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

const EXAMPLES = examples("deno task bench stoppers --split all", "deno task bench stoppers --corpus my-reports.tsv");

export function register(program: Command): void {
  const command = program.command("stoppers")
    .description("look for the defects that people reported among the first ten problems");
  addRunOptions(addCorpusOptions(command)).addHelpText("after", EXAMPLES).action(stoppers);
}

async function stoppers(options: CorpusOptions & RunOptions): Promise<void> {
  const corpus = corpusOf({ corpus: ["reported"], ...options });
  await runSuite(
    "stoppers",
    options,
    async (session) => ({ subject: corpus.name, results: [await measureStoppers(corpus, session)] }),
  );
}
