import type { Command } from "commander";
import { planCheck } from "../../agents/check/planner/built-in.ts";
import { accuracyResult } from "../../benchmarks/accuracy/accuracy.ts";
import { type Checking, judgeCorpus } from "../../benchmarks/accuracy/judgements.ts";
import { accuracyVersus, assertMapped } from "../../benchmarks/accuracy/versus.ts";
import { loadPeer } from "../../benchmarks/peers/peer.ts";
import { MAX_VOTES } from "../../core/model/jury.ts";
import { collect, collectIds, wholeNumber } from "../options/arguments.ts";
import { callerFolder } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { addCorpusOptions, addRunOptions, assertTotalsKept, corpusOf } from "./options.ts";
import type { CorpusOptions, RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

interface Options extends CorpusOptions, RunOptions {
  only?: string[];
  disagreements?: boolean;
  peer?: string[];
  jury?: boolean;
  model?: string[];
  votes?: number;
  trustJury?: boolean;
}

const EXAMPLES = examples(
  "deno task bench accuracy --corpus dev --disagreements --only licence,citation",
  "deno task bench accuracy --corpus dev --split aside --compare",
  "deno task bench accuracy --corpus my-packages.tsv --labels my-labels.tsv -o accuracy.html",
);

export function register(program: Command): void {
  const command = program.command("accuracy")
    .description("score the checker's verdicts against labels")
    .optionsGroup("What to score:")
    .option("--only <ids>", "only these criteria, separated by commas", collectIds)
    .option("--disagreements", "list each verdict that differs from its label, with both reasons")
    .option("--peer <peer>", "score another checker too: rrdoctor, or a peer file", collect)
    .optionsGroup("The jury (default: rules only):")
    .option("--jury", "ask the default jury on open findings")
    .option("--model <name>", "ask this juror; repeat it for several", collect)
    .option("--votes <n>", "ballots per criterion", wholeNumber(1, MAX_VOTES))
    .option("--trust-jury", "count the ballots of models that did not qualify");
  addRunOptions(addCorpusOptions(command)).addHelpText("after", EXAMPLES).action(accuracy);
}

async function accuracy(options: Options): Promise<void> {
  const { only, model: models, votes, trustJury, disagreements } = options;
  const corpus = corpusOf(options);
  assertTotalsKept(corpus, { only, disagreements });
  planCheck({ only });
  const peers = (options.peer ?? []).map((named) => loadPeer(named, callerFolder()));
  peers.forEach(assertMapped);
  const checking: Checking = {
    rulesOnly: !(options.jury || models || votes || trustJury),
    models,
    votes,
    trustJury,
    only,
  };
  await runSuite("accuracy", options, async (session) => {
    const judged = await judgeCorpus(corpus, checking, session);
    const results = [accuracyResult(corpus, judged, { disagreements })];
    for (const peer of peers) results.push(await accuracyVersus(peer, corpus, judged, session));
    return { subject: [corpus.name, ...only ?? [], ...checking.rulesOnly ? [] : ["jury"]].join(", "), results };
  });
}
