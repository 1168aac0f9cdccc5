/** Appends each sentence of a table to a README that lacks the fact, and checks its criterion. */
import { basename, join } from "node:path";
import { findCriterion } from "../../agents/check/planner/built-in.ts";
import { BENCHMARK_STAMP } from "../../agents/check/request.ts";
import { runCheck } from "../../agents/check/run.ts";
import type { SuiteResult } from "../../core/model/bench/result.ts";
import type { CheckReport } from "../../core/model/report.ts";
import { type Choice, CHOICES } from "../../core/model/verdict.ts";
import { InputError } from "../../core/system/errors.ts";
import { rateOf } from "../accuracy/scores.ts";
import { readTableFile } from "../loading/table-file.ts";
import { countColumn, rateFigure, textColumns } from "../running/figures.ts";
import { scratchFolder } from "../running/scratch.ts";
import type { Session } from "../running/session.ts";
import { checkWithJury, type JuryChoices } from "./checks.ts";

const README = `# Slopes of growth

This repository holds the code and data for our paper on how fast seedlings grow.

## Usage

Run \`python fit.py\`.

## Notes

`;

const FILES = {
  "fit.py": `import argparse
import csv

parser = argparse.ArgumentParser()
parser.add_argument("--rows", type=int)
rows = list(csv.DictReader(open("growth.csv")))[: parser.parse_args().rows]
print(f"slope={sum(float(row['height']) for row in rows) / sum(float(row['day']) for row in rows)}")
`,
  "growth.csv": "day,height\n1,2.5\n2,5.0\n3,7.5\n",
};

const TARGET = 0.85;

/** Without `jury`, by the rules alone. */
export async function checkSentences(
  path: string,
  jury: JuryChoices | undefined,
  session: Session,
): Promise<SuiteResult> {
  const { digest, rows: given } = readTableFile(path, ["sentence"]);
  if (given.length === 0) throw new InputError(`${path} lists no sentence. Add a row under its header.`);
  const sentences = given.map(({ place, cells: { criterion = "", expected = "", sentence = "" } }) => {
    if (!CHOICES.includes(expected as Choice)) {
      throw new InputError(`${place}: the column expected must hold one of ${CHOICES.join(", ")}.`);
    }
    if (findCriterion(criterion).scope === "paper") throw new InputError(`${place}: ${criterion} is about a paper.`);
    return { criterion, expected, sentence };
  });

  using folder = scratchFolder("sentences");
  for (const [name, text] of Object.entries(FILES)) Deno.writeTextFileSync(join(folder.path, name), text);
  const rows = [];
  let models: CheckReport["models"] = [];
  for (const [index, row] of sentences.entries()) {
    session.progress(`Checking sentence ${index + 1} of ${sentences.length}`);
    Deno.writeTextFileSync(join(folder.path, "README.md"), `${README}${row.sentence}\n`);
    const request = { source: folder.path, only: [row.criterion], store: session.storePath, stamp: BENCHMARK_STAMP };
    const report = jury
      ? await checkWithJury({ ...jury, ...request })
      : (await runCheck({ ...request, rulesOnly: true })).report;
    const { lean, settled, outcome } = report.verdicts[0]!;
    if (report.models.length > 0) models = report.models;
    rows.push({ ...row, package: String(index), lean, settled, outcome });
  }
  return {
    key: "sentences",
    title: `Sentences of ${basename(path)}`,
    figures: [
      rateFigure("rules_right", "Right by the rules alone", rateOf(rows, ({ lean, expected }) => lean === expected)),
      {
        ...countColumn("settled_wrongly", "Settled wrongly"),
        better: "lower",
        target: 0,
        value: rows.filter(({ lean, expected, settled }) => settled && lean !== expected).length,
      },
      ...jury
        ? [rateFigure("jury_right", "Right with the jury", rateOf(rows, (it) => it.outcome === it.expected), TARGET)]
        : [],
    ],
    tables: [{
      key: "wrong",
      title: "Wrong by the rules, or with the jury",
      columns: textColumns({
        ...{ criterion: "Criterion", expected: "Expected", lean: "Rules" },
        ...jury && { outcome: "Jury" },
        sentence: "Sentence",
      }),
      identity: ["criterion", "sentence"],
      rows: rows.filter(({ lean, outcome, expected }) => lean !== expected || outcome !== expected),
    }],
    charts: [],
    notes: [],
    inputs: {
      digests: { [basename(path)]: digest },
      models: models.map(({ name, digest }) => ({ name, digest })),
      seeds: [],
      settings: { mode: jury ? "jury" : "rules-only" },
    },
  };
}
