/** What a benchmark measures and what its words mean, for a reader who has seen no other. */
import type { SuiteResult } from "../../core/model/bench/result.ts";

/** By the first word of a result's key. */
const QUESTIONS: Record<string, string> = {
  accuracy: "How often is a verdict right? Each is set against a label, which is the answer written down beforehand.",
  mutation: "Does a verdict follow its cause? A mutation is one deliberate change to a copy of a package: a break " +
    "must fail one criterion alone, and a harmless change must change no verdict.",
  speed: "How much time and memory does a check take?",
  batch: "How much time and memory does a batch of submissions take?",
  consistency: "Does a jury of models give the same verdict when it is asked again?",
  plans: "Does the same package get the same plan each time?",
  jury: "How often are the rules, one model and a majority of several ballots right?",
  checks: "Which of the rules' verdicts does the jury correct, and which does it spoil?",
  sentences: "Is a single sentence in a README read as a person would read it?",
  stoppers: "Are the defects that people reported in real packages among the first problems listed?",
  false: "How often is a package that a committee ran and badged wrongly said to have a blocker?",
  fixes: "How many failures go away once the suggested patch is applied?",
  outputs: "Is a changed result noticed, and a harmless change forgiven?",
  claims: "Are the paper's numbers found in the results that its package ships?",
  paper: "Are the links from a paper to its own code and data found?",
  retrieval: "Does a search of a package find the files that decide a criterion?",
};

const TERMS: [term: string, use: RegExp, meaning: string][] = [
  ["Label", /\blabel/i, "The right verdict on one criterion for one package, written down beforehand."],
  ["Micro accuracy", /\bmicro\b/i, "The share of all verdicts that equal their label."],
  ["Macro accuracy", /\bmacro\b/i, "The same, averaged over groups, so that a small group counts as a large one does."],
  ["Baseline", /\bbaseline/i, "What a guess would score that never opens the package."],
  ["Precision", /\bprecision/i, "Of the verdicts of one kind, such as fail, the share that are right."],
  ["Recall", /\brecall/i, "Of the labels of one kind, the share that were found."],
  ["F1", /\bF1\b/, "Precision and recall in one number: their harmonic mean."],
  [
    "Settled, open",
    /\b(?:settled|open)\b/i,
    "A verdict is settled if the rules are sure of it. An open one goes to the jury, if there is one.",
  ],
  ["Lean", /\bleans?\b/i, "The rules' best guess on an open verdict."],
  ["Ballot", /\bballots?\b/i, "One answer of one model. A vote is the majority of several."],
  ["Dossier", /\bdossiers?\b/i, "The excerpts that a model is shown for one criterion of one package."],
  [
    "Alpha, kappa, AC1",
    /\b(?:alpha|kappa|AC1)\b/,
    "Agreement between runs: 1 is perfect, and 0 is what chance would give.",
  ],
  ["Side effect", /\bside effects/i, "Another verdict that a mutation changed, and should not have."],
  ["sha256sum", /\bsha256sum/, "A program that only hashes the files, as the least that reading them costs."],
];

export function questionOf({ key }: SuiteResult): string | undefined {
  const name = key.split("-")[0]!;
  return Object.hasOwn(QUESTIONS, name) ? QUESTIONS[name] : undefined;
}

/** Those that the result's figures and headings use. */
export function termsIn({ figures, tables }: SuiteResult): [term: string, meaning: string][] {
  const columns = tables.filter(({ layout }) => layout !== "data").flatMap(({ columns }) => columns);
  const words = [...figures, ...columns].map(({ label }) => label).join("\n");
  const terms = TERMS.filter(([, use]) => use.test(words)).map((
    [term, , meaning],
  ): [string, string] => [term, meaning]);
  return figures.some(({ interval }) => interval)
    ? [...terms, ["A range", "The 95% confidence interval. The fewer the packages, the wider it is."]]
    : terms;
}
