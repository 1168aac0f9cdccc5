import type { Command } from "commander";
import { measureMutations } from "../../benchmarks/mutation/suite.ts";
import { selectMutations } from "../../benchmarks/mutation/trials.ts";
import { collectIds } from "../options/arguments.ts";
import { examples } from "../terminal/program.ts";
import { addCorpusOptions, addRunOptions, assertTotalsKept, corpusOf } from "./options.ts";
import type { CorpusOptions, RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

interface Options extends CorpusOptions, RunOptions {
  mutation?: string[];
  faults?: boolean;
}

export function register(program: Command): void {
  const command = program.command("mutation")
    .description("break one thing in a package, and expect that verdict alone to change")
    .argument("[folders...]", "packages to mutate copies of, in place of a corpus")
    .option("--mutation <ids>", "only these mutations, separated by commas", collectIds)
    .option("--faults", "list each verdict that was not as expected, with its reason");
  addRunOptions(addCorpusOptions(command)).addHelpText(
    "after",
    examples("deno task bench mutation my-package --faults"),
  ).action(mutation);
}

async function mutation(folders: string[], options: Options): Promise<void> {
  const corpus = corpusOf(options, folders);
  assertTotalsKept(corpus, { faults: options.faults, mutation: options.mutation });
  const mutations = selectMutations(options.mutation);
  await runSuite("mutation", options, async (session) => ({
    subject: [corpus.name, ...options.mutation ?? []].join(", "),
    results: [await measureMutations(corpus, mutations, session, { listFaults: options.faults })],
  }));
}
