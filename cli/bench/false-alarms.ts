import type { Command } from "commander";
import { BUNDLED_JUDGEMENTS, readJudgements } from "../../benchmarks/false-alarms/judgements.ts";
import { measureFalseAlarms } from "../../benchmarks/false-alarms/suite.ts";
import { callerPath } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { addCorpusOptions, addRunOptions, corpusOf } from "./options.ts";
import type { CorpusOptions, RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

const EXAMPLES = examples(
  "deno task bench false-alarms --split all",
  "deno task bench false-alarms --corpus my-packages.tsv --judgements my-judgements.tsv",
);

export function register(program: Command): void {
  const command = program.command("false-alarms")
    .description("count the false blockers in packages that a committee ran and badged")
    .option("--judgements <file>", "which blockers are true, in place of the bundled table");
  addRunOptions(addCorpusOptions(command)).addHelpText("after", EXAMPLES).action(falseAlarms);
}

async function falseAlarms(options: CorpusOptions & RunOptions & { judgements?: string }): Promise<void> {
  const corpus = corpusOf({ corpus: ["certified"], ...options });
  const judgements = readJudgements(options.judgements ? callerPath(options.judgements) : BUNDLED_JUDGEMENTS);
  await runSuite(
    "false-alarms",
    options,
    async (session) => ({ subject: corpus.name, results: [await measureFalseAlarms(corpus, judgements, session)] }),
  );
}
