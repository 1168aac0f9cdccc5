import type { Command } from "commander";
import { measureFixes } from "../../benchmarks/fixes/suite.ts";
import { examples } from "../terminal/program.ts";
import { addCorpusOptions, addRunOptions, corpusOf } from "./options.ts";
import type { CorpusOptions, RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

export function register(program: Command): void {
  const command = program.command("fixes")
    .description("count the failures that the patch of `check --fixes` removes")
    .argument("[folders...]", "packages to patch copies of, in place of a corpus");
  addRunOptions(addCorpusOptions(command)).addHelpText("after", examples("deno task bench fixes my-package")).action(
    fixes,
  );
}

async function fixes(folders: string[], options: CorpusOptions & RunOptions): Promise<void> {
  const corpus = corpusOf(options, folders);
  await runSuite(
    "fixes",
    options,
    async (session) => ({ subject: corpus.name, results: [await measureFixes(corpus, session)] }),
  );
}
