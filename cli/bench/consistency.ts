import { type Command, Option } from "commander";
import { consistencyResult } from "../../benchmarks/study/consistency.ts";
import { Judge } from "../../benchmarks/study/judge.ts";
import { judgeResult } from "../../benchmarks/study/judging.ts";
import { planStability } from "../../benchmarks/study/plans.ts";
import { conductStudy } from "../../benchmarks/study/study.ts";
import { wholeNumber } from "../options/arguments.ts";
import { examples } from "../terminal/program.ts";
import { corpusOf } from "./options.ts";
import { runSuite } from "./run-suite.ts";
import { addStudyOptions, type StudyOptions, studyRequest } from "./study-options.ts";

interface Options extends StudyOptions {
  /** False with `--no-judge`. */
  judge?: string | false;
  pairs: number;
  plans?: boolean;
  say?: string;
}

const EXAMPLES = examples(
  "deno task bench consistency my-package --model llama3.1:8b",
  "deno task bench consistency my-package --temperature 0.2,0.8 --shown reason,lean --table ballots -o ballots.csv",
  "deno task bench consistency --corpus dev --size 60 --minutes 60",
  'deno task bench consistency my-package --plans --say "nobody here uses Docker" --model llama3.1:8b',
);

export function register(program: Command): void {
  const command = program.command("consistency").description(
    "measure how far a jury's repeated runs, or repeated plans, agree",
  );
  addStudyOptions(command, { runs: 10, votes: 5 }, "Factors (give several values, and every combination is run):");
  command.optionsGroup("The judge of reasons and suggestions:")
    .option("--judge <model>", "the model that grades them (default: the first juror)")
    .option("--no-judge", "leave the judge out")
    .addOption(new Option("--pairs <n>", "pairs of runs for each dossier").argParser(wholeNumber(1)).default(1))
    .optionsGroup("Plans:")
    .addOption(
      new Option("--plans", "measure how far repeated plans agree, in place of ballots").conflicts([
        "dossiers",
        "ballots",
        "sample",
        "size",
      ]),
    )
    .addOption(
      new Option("--say <words>", "feedback for each plan, which --model reads where the rules cannot").implies({
        plans: true,
      }),
    )
    .addHelpText("after", EXAMPLES)
    .action(consistency);
}

async function consistency(packages: string[], options: Options): Promise<void> {
  if (options.plans) return await plans(packages, options);
  const request = { ...studyRequest(packages, options), judge: options.judge || undefined };
  const layout = { runs: options.runs, votes: options.votes };
  await runSuite(
    "consistency",
    options,
    (session) =>
      conductStudy(request, session, async (study, { process, judge, deadline }) => {
        const results = [consistencyResult(study, layout)];
        if (options.judge === false || study.partial) return results;
        const judging = { judge: new Judge(judge, process, session), pairs: options.pairs, deadline };
        return [...results, await judgeResult(study, layout, judging, session)];
      }),
  );
}

async function plans(packages: string[], options: Options): Promise<void> {
  const corpus = corpusOf(options, packages);
  const { runs, seed, say, model: models, allowRemote, allowCloud, timeout: timeoutSeconds } = options;
  const study = { runs, seed, say, models, allowRemote, allowCloud, timeoutSeconds };
  await runSuite("consistency", options, async (session) => ({
    subject: `${corpus.name}, plans`,
    results: [await planStability(corpus, study, session)],
  }));
}
