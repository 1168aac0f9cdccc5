import type { Command } from "commander";
import { accuracyResult } from "../../benchmarks/accuracy/accuracy.ts";
import { judgeCorpus } from "../../benchmarks/accuracy/judgements.ts";
import { loadCorpus } from "../../benchmarks/loading/corpus.ts";
import { measureMutations } from "../../benchmarks/mutation/suite.ts";
import { MUTATIONS } from "../../benchmarks/mutation/trials.ts";
import { speedOnCorpus } from "../../benchmarks/speed/suite.ts";
import { examples } from "../terminal/program.ts";
import { addRunOptions, type RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

const ONE_ROUND = { peers: [], rounds: 1, limitSeconds: 300 };

export function register(program: Command): void {
  const command = program.command("quick", { isDefault: true })
    .description("accuracy, mutations and speed on the bundled examples, offline and without a model");
  addRunOptions(command).addHelpText("after", examples("deno task bench quick -o results.html")).action(quick);
}

async function quick(options: RunOptions): Promise<void> {
  const corpus = loadCorpus({ corpus: ["examples"] });
  await runSuite("quick", options, async (session) => {
    const accuracy = accuracyResult(corpus, await judgeCorpus(corpus, { rulesOnly: true }, session));
    const mutation = await measureMutations(corpus, MUTATIONS, session);
    return { subject: corpus.name, results: [accuracy, mutation, await speedOnCorpus(corpus, ONE_ROUND, session)] };
  });
}
