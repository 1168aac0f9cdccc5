import type { Command } from "commander";
import { juryResult } from "../../benchmarks/study/jury.ts";
import { conductStudy } from "../../benchmarks/study/study.ts";
import { InputError } from "../../core/system/errors.ts";
import { examples } from "../terminal/program.ts";
import { runSuite } from "./run-suite.ts";
import { addStudyOptions, type StudyOptions, studyRequest } from "./study-options.ts";

const EXAMPLES = examples(
  "deno task bench jury --corpus dev --size 60 --model llama3.1:8b --model gemma3:4b",
  "deno task bench jury --ballots last",
);

export function register(program: Command): void {
  const command = program.command("jury").description("compare the rules, each model and majorities of 3, 5 and 9");
  // 45 ballots from each model, so a consistency study's 50 are enough for --ballots.
  addStudyOptions(command, { runs: 5, votes: 9 }, "How jurors are asked:");
  command.addHelpText("after", EXAMPLES).action(jury);
}

async function jury(packages: string[], options: StudyOptions): Promise<void> {
  const request = studyRequest(packages, options, { labelledOnly: true });
  if (Object.values(request.factors).some((values) => values && values.length > 1)) {
    throw new InputError("Juries are compared in one variation. Give each factor one value, or run `consistency`.");
  }
  const layout = { runs: options.runs, votes: options.votes };
  await runSuite(
    "jury",
    options,
    (session) => conductStudy({ ...request, mostVariations: 1 }, session, (study) => [juryResult(study, layout)]),
  );
}
