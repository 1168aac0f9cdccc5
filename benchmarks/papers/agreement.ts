import type { Figure, Inputs, SuiteResult, Table } from "../../core/model/bench/result.ts";
import type { StudyProfile } from "../../core/model/finding.ts";
import { CHOICES } from "../../core/model/verdict.ts";
import { ALL_CRITERIA } from "../../criteria/catalogue.ts";
import { counted } from "../../criteria/facts/words.ts";
import type { Judgement } from "../accuracy/judgements.ts";
import { groupsOf, isRight, precisionOf, rateOf, recallOf } from "../accuracy/scores.ts";
import {
  baselineFigure,
  breakdown,
  citesLabelledEvidence,
  disagreementTable,
  outcomeTable,
  verdictTable,
} from "../accuracy/tables.ts";
import { MODEL_LABELLED, rateFigure, withInterval } from "../running/figures.ts";
import { pageName } from "./labels.ts";
import type { Reading } from "./readings.ts";
import type { PaperSet } from "./sets.ts";

const TARGET = 0.85;
const PACKED = new Set(ALL_CRITERIA.filter(({ pack }) => pack).map(({ id }) => id));
/** A pack should be on where one of these applies. Any study with participants has a sampling, so that says nothing. */
const SWITCHES: { pack: string; flag: keyof StudyProfile; criteria: string[] }[] = [
  { pack: "qualitative", flag: "is_qualitative", criteria: ["researcher-reflexivity"] },
  { pack: "llm-study", flag: "prompts_language_model", criteria: ["llm-open-baseline", "llm-human-validation"] },
];

/** Agreement with the labels: one result for the core criteria, and one for the packs', if they have labels. */
export function agreementResults(
  set: PaperSet,
  readings: Reading[],
  inputs: Inputs,
  { disagreements = false } = {},
): SuiteResult[] {
  const all = readings.flatMap((reading) => judgementsOf(reading, set));
  return [false, true].flatMap((isPack): SuiteResult[] => {
    const judgements = all.filter(({ criterion }) => PACKED.has(criterion) === isPack);
    if (judgements.length === 0) return [];
    const papers = groupsOf(judgements, "package").length;
    const details = set.totalsOnly ? [] : [
      breakdown(judgements, "criterion"),
      verdictTable(judgements),
      ...disagreements ? [disagreementTable(judgements)] : [],
    ];
    const series = [withInterval("accuracy"), { column: "baseline" }];
    return [{
      key: isPack ? "paper-packs" : "paper-criteria",
      title: `${isPack ? "The packs'" : "Core"} criteria on ${set.name}: ${counted(papers, "paper")}, ` +
        `${judgements.length} labels, rules only`,
      figures: [
        ...figuresOf(judgements, set.isBundled && !inputs.settings.only ? TARGET : undefined),
        ...isPack ? switchFigures(readings) : [],
      ].filter(({ value }) => value !== null),
      tables: [outcomeTable(judgements, CHOICES), ...details.map(ofPapers)],
      charts: set.totalsOnly ? [] : [{
        title: "Accuracy by criterion, beside the baseline",
        kind: "bars",
        table: "criterion",
        label: "criterion",
        series,
      }],
      notes: isPack ? ["These criteria are judged here whether or not the paper switches their pack on."] : [
        "Undecided counts as wrong, and labels marked skip are left out. Intervals are 95%, clustered by paper.",
        "The baseline guesses each criterion's commonest label in these same papers, which flatters it.",
        ...set.isBundled ? [MODEL_LABELLED] : [],
        ...set.totalsOnly ? ["Totals only: nothing is shown or stored about single papers or criteria."] : [],
      ],
      inputs,
    }];
  });
}

/** A paper stands for a package, and a page for a file, so that the tables of `bench accuracy` serve here too. */
function judgementsOf({ paper, report }: Reading, { totalsOnly }: PaperSet): Judgement[] {
  return paper.labels.flatMap(({ label, ...labelled }): Judgement[] => {
    const verdict = report?.verdicts.find(({ criterion }) => criterion === labelled.criterion);
    if (!verdict || label === "skip") return [];
    const { topic, subtopic } = ALL_CRITERIA.find(({ id }) => id === verdict.criterion)!;
    const pages = new Set(verdict.evidence.flatMap(({ page }) => page ?? []));
    return [{
      ...labelled,
      // What does not apply has nothing to cite.
      evidence: label === "not-applicable" ? [] : labelled.evidence,
      label,
      package: paper.name,
      field: "",
      topic,
      subtopic,
      outcome: verdict.outcome,
      verdict: {
        ...verdict,
        evidence: [...pages].map((page) => ({ ...verdict.evidence[0]!, path: pageName(page), start_line: undefined })),
      },
      runId: totalsOnly ? null : report!.run_id,
    }];
  });
}

function ofPapers(table: Table): Table {
  return {
    ...table,
    columns: table.columns.map((column) => column.key === "package" ? { ...column, label: "Paper" } : column),
  };
}

function figuresOf(judgements: Judgement[], target: number | undefined): Figure[] {
  const where = (test: (judgement: Judgement) => boolean) => rateOf(judgements.filter(test), isRight);
  const paged = judgements.filter(({ evidence }) => evidence.length > 0);
  return [
    rateFigure("accuracy", "Accuracy", rateOf(judgements, isRight), target),
    baselineFigure(judgements),
    rateFigure(
      "applicable_accuracy",
      "Accuracy where the criterion applies",
      where(({ label }) => label !== "not-applicable"),
    ),
    rateFigure("fail_precision", "Fail precision", precisionOf(judgements, "fail")),
    rateFigure("fail_recall", "Fail recall", recallOf(judgements, "fail")),
    rateFigure("settled", "Settled by the facts", rateOf(judgements, ({ verdict }) => verdict.settled)),
    rateFigure("settled_accuracy", "Accuracy where settled", where(({ verdict }) => verdict.settled)),
    rateFigure("open_accuracy", "Accuracy where open", where(({ verdict }) => !verdict.settled)),
    rateFigure("page_cited", "Cites a labelled page", rateOf(paged, citesLabelledEvidence)),
  ];
}

function switchFigures(readings: Reading[]): Figure[] {
  return SWITCHES.map(({ pack, flag, criteria }) => {
    const rows = readings.flatMap(({ paper, report }) => {
      const labels = paper.labels.filter(({ criterion, label }) => criteria.includes(criterion) && label !== "skip");
      const applies = labels.some(({ label }) => label !== "not-applicable");
      return report && labels.length > 0 ? [{ package: paper.name, right: report.study[flag] === applies }] : [];
    });
    return rateFigure(
      `${pack.replace("-", "_")}_switch`,
      `Switches ${pack} rightly`,
      rateOf(rows, ({ right }) => right),
    );
  });
}
