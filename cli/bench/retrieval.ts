import type { Command } from "commander";
import { measureRetrieval } from "../../benchmarks/retrieval/suite.ts";
import { addRemoteOption, hostOf, type RemoteOption } from "../models/ollama.ts";
import { examples } from "../terminal/program.ts";
import { addCorpusOptions, addRunOptions, corpusOf } from "./options.ts";
import type { CorpusOptions, RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

interface Options extends CorpusOptions, RunOptions, RemoteOption {
  embeddings?: string;
}

export function register(program: Command): void {
  const command = program.command("retrieval")
    .description("measure how often a search finds the files that the labels cite")
    .option("--embeddings <model>", "search by meaning too, with this model");
  addRunOptions(addCorpusOptions(addRemoteOption(command))).addHelpText(
    "after",
    examples("deno task bench retrieval --corpus examples"),
  ).action(retrieval);
}

async function retrieval(options: Options): Promise<void> {
  const corpus = corpusOf(options);
  await runSuite("retrieval", options, async (session) => ({
    subject: corpus.name,
    results: [await measureRetrieval(corpus, { embeddings: options.embeddings, host: hostOf(options) }, session)],
  }));
}
