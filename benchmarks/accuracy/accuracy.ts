import type { Chart, Figure, Inputs, SuiteResult } from "../../core/model/bench/result.ts";
import { CHOICES } from "../../core/model/verdict.ts";
import { counted } from "../../criteria/facts/words.ts";
import type { Corpus } from "../loading/corpus.ts";
import { MODEL_LABELLED, rateColumn, rateFigure, withInterval } from "../running/figures.ts";
import type { Judgement } from "./judgements.ts";
import { groupsOf, isRight, jackknifeInterval, macroAccuracy, precisionOf, rateOf, recallOf } from "./scores.ts";
import {
  baselineFigure,
  breakdown,
  citesLabelledEvidence,
  disagreementTable,
  outcomeTable,
  verdictTable,
} from "./tables.ts";

const TUNING_TARGETS = { accuracy: 0.9, failPrecision: 0.88, topic: 0.8 };
const HELD_OUT_TARGETS = { accuracy: 0.85, failPrecision: 0.85 };

const CHECKLIST_NOTES = [
  "These labels follow the ML code completeness checklist, whose NeurIPS 2019 labels were made by people at Papers " +
  "with Code (github.com/paperswithcode/releasing-research-code, MIT licence).",
  "A checklist says only whether an item is there, so not-applicable counts as fail. Its definitions are looser " +
  "than our criteria: keep these figures apart from the others.",
];

const INVENTED = "These packages are invented, and ship with the rules. They show that the benchmark works; for " +
  "figures that mean something, run `deno task bench accuracy --corpus dev`.";

export function accuracyResult(
  corpus: Corpus,
  { judgements, inputs }: { judgements: Judgement[]; inputs: Inputs },
  { disagreements = false } = {},
): SuiteResult {
  const isChecklist = corpus.labelForm === "checklist";
  const packages = groupsOf(judgements, "package").length;
  const parts = (["topic", "criterion", "field", "package"] as const)
    .filter((key) => groupsOf(judgements, key).length > 1 && !(isChecklist && key === "topic"));
  const details = corpus.totalsOnly ? [] : [
    ...parts.map((key) => breakdown(judgements, key)),
    verdictTable(judgements),
    ...disagreements ? [disagreementTable(judgements)] : [],
  ];
  const tables = [outcomeTable(judgements, CHOICES.filter((choice) => !isChecklist || choice !== "not-applicable"))];
  return {
    key: isChecklist ? "checklist-accuracy" : "accuracy",
    title: `Accuracy on ${corpus.name}: ${counted(packages, "package")}, ` +
      `${judgements.length} labels, ${inputs.settings.mode === "jury" ? "with the jury" : "rules only"}`,
    ...corpus.isInvented && { caution: INVENTED },
    figures: figuresOf(judgements, corpus, inputs),
    tables: [...tables, ...details],
    charts: chartsOf(details.map(({ key }) => key)),
    notes: [
      "Undecided counts as wrong, and labels marked skip are left out. Intervals are 95%, clustered by package.",
      "The baseline guesses each criterion's commonest label in these same packages, which flatters it.",
      ...isChecklist ? CHECKLIST_NOTES : [],
      ...corpus.modelLabelled ? [MODEL_LABELLED] : [],
      ...corpus.totalsOnly ? ["Totals only: nothing is shown or stored about single packages or criteria."] : [],
    ],
    inputs,
  };
}

function figuresOf(judgements: Judgement[], corpus: Corpus, inputs: Inputs): Figure[] {
  const isHeldOut = corpus.packages.every(({ split }) => split === "aside");
  const hasTargets = corpus.hasTargets && !inputs.settings.only;
  const targets: Partial<typeof TUNING_TARGETS> = hasTargets ? isHeldOut ? HELD_OUT_TARGETS : TUNING_TARGETS : {};
  const where = (test: (judgement: Judgement) => boolean) => rateOf(judgements.filter(test), isRight);
  const [weakest] = groupsOf(judgements, "topic").map((group) => ({ group, rate: rateOf(group, isRight) }))
    .sort((a, b) => a.rate.value! - b.rate.value!);
  const withEvidence = judgements.filter(({ evidence }) => evidence.length > 0);
  const byJury = ({ verdict }: Judgement): boolean => verdict.decided_by === "jury";
  const always: Figure[] = [
    rateFigure("micro_accuracy", "Micro accuracy", rateOf(judgements, isRight), targets.accuracy),
    {
      ...rateColumn("macro_accuracy", "Macro accuracy"),
      value: macroAccuracy(judgements),
      interval: jackknifeInterval(judgements, (rows) => macroAccuracy(rows)),
      detail: "topics weigh alike",
    },
    baselineFigure(judgements),
    rateFigure("fail_precision", "Fail precision", precisionOf(judgements, "fail"), targets.failPrecision),
    rateFigure("fail_recall", "Fail recall", recallOf(judgements, "fail")),
    {
      ...rateFigure("lowest_topic", "Lowest topic", weakest!.rate, targets.topic),
      detail: corpus.totalsOnly ? undefined : weakest!.group[0]!.topic,
    },
    rateFigure("settled", "Settled by the facts", rateOf(judgements, ({ verdict }) => verdict.settled)),
  ];
  const ifAny = [
    rateFigure("settled_accuracy", "Accuracy where settled", where(({ verdict }) => verdict.settled)),
    rateFigure("open_accuracy", "Accuracy where open", where(({ verdict }) => !verdict.settled)),
    rateFigure("jury_accuracy", "Accuracy where the jury decided", where(byJury)),
    ...judgements.some(({ sure }) => !sure)
      ? [rateFigure("sure_accuracy", "Accuracy on sure labels", where(({ sure }) => sure))]
      : [],
    rateFigure("evidence_cited", "Cites a labelled file", rateOf(withEvidence, citesLabelledEvidence)),
  ];
  return [...always, ...ifAny.filter(({ value }) => value !== null)];
}

function chartsOf(tables: string[]): Chart[] {
  const byPart = ["topic", "criterion", "field"].filter((key) => tables.includes(key)).map((key): Chart => ({
    title: `Accuracy by ${key}, beside the baseline`,
    kind: "bars",
    table: key,
    label: key,
    series: [withInterval("accuracy"), { column: "baseline" }],
  }));
  const series = ["precision", "recall"].map(withInterval);
  return [{ title: "Precision and recall", kind: "bars", table: "outcomes", label: "label", series }, ...byPart];
}
