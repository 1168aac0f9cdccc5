import { type Command, Option } from "commander";
import { locatePaper } from "../../benchmarks/papers/locate.ts";
import { loadPaperSet } from "../../benchmarks/papers/sets.ts";
import { type CheckStudy, type JuryChoices, studyChecks } from "../../benchmarks/study/checks.ts";
import { checkSentences } from "../../benchmarks/study/sentences.ts";
import { MAX_VOTES } from "../../core/model/jury.ts";
import { collect, seconds, wholeNumber } from "../options/arguments.ts";
import type { JuryFlags, ServerFlags } from "../options/jury.ts";
import { callerFolder, callerPath } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { addCorpusOptions, addRunOptions, corpusOf, type CorpusOptions, type RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

type JuryOptions = JuryFlags & ServerFlags & RunOptions;

interface Options extends JuryOptions, CorpusOptions {
  runs: number;
  papers?: string[];
}

export function register(program: Command): void {
  const study = program.command("study")
    .description("run whole checks: what the jury corrects and spoils, and how far runs agree")
    .argument("[packages...]", "folders or archives, in place of a corpus")
    .option("--runs <n>", "checks of each, all with fresh ballots if there are several", wholeNumber(1, 1000), 1)
    .addOption(
      new Option("--papers <set>", "papers in place of packages, as `papers --corpus` names them").argParser(collect)
        .conflicts(["corpus", "split", "package"]),
    );
  addRunOptions(addCorpusOptions(addJurors(study)))
    .addHelpText("after", examples("deno task bench study --corpus dev", "deno task bench study my-package --runs 10"))
    .action((packages: string[], options: Options) => {
      const study = { ...subjectsOf(packages, options), runs: options.runs, jury: juryOf(options) };
      return runSuite("study", options, async (session) => (
        { subject: study.name, results: [await studyChecks(study, session)] }
      ));
    });

  const sentences = program.command("sentences")
    .description("check single sentences in a README, with and without the jury")
    .argument("<table>", "with the columns criterion, expected and sentence")
    .option("--rules-only", "ask no model");
  addRunOptions(addJurors(sentences)).addHelpText("after", examples("deno task bench sentences my-sentences.tsv"))
    .action((table: string, options: JuryOptions) =>
      runSuite("sentences", options, async (session) => ({
        subject: table,
        results: [await checkSentences(callerPath(table), options.rulesOnly ? undefined : juryOf(options), session)],
      }))
    );
}

function addJurors(command: Command): Command {
  return command.optionsGroup("The jury:")
    .option("--model <name>", "a juror; repeat it for several (default: the default jury)", collect)
    .option("--votes <n>", "ballots on each passage or criterion", wholeNumber(1, MAX_VOTES))
    .option("--trust-jury", "let models judge whole criteria without qualifying")
    .option("--embeddings <model>", "the model of embeddings (default: that of `models setup`)")
    .option("--no-embeddings", "leave the classifier out, and find passages by words alone")
    .option("--timeout <seconds>", "the longest wait for one answer (default: 300)", seconds());
}

function juryOf({ model: models, votes, trustJury, embeddings, timeout: timeoutSeconds }: JuryOptions): JuryChoices {
  return { models, votes, trustJury, embeddings, timeoutSeconds };
}

function subjectsOf(packages: string[], options: Options): Omit<CheckStudy, "runs" | "jury"> {
  if (!options.papers) {
    const corpus = corpusOf(options, packages);
    const subjects = corpus.packages.map(({ name, labels, origin, locate }) => (
      { name, isPaper: false, labels: [...labels.values()], pin: typeof origin !== "string" && origin, locate }
    ));
    return { ...corpus, subjects };
  }
  const set = loadPaperSet({ ...options, corpus: options.papers, from: callerFolder() });
  const [mirror, cache] = [options.mirror, options.cache].map((path) => path && callerPath(path));
  const subjects = set.papers.filter(({ labels }) => labels.length > 0).map((paper) => ({
    ...{ name: paper.name, isPaper: true, labels: paper.labels, pin: paper.commit && [paper.commit, paper.path] },
    locate: () => locatePaper(paper, { mirror, cache }),
  }));
  return { ...set, modelLabelled: set.isBundled, subjects };
}
