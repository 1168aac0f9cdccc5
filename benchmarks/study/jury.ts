import { defaultVotes } from "../../agents/check/jury/seating.ts";
import type { Figure, Measure, Row, SuiteResult, Table } from "../../core/model/bench/result.ts";
import { median, ratio, sum, tally } from "../../core/statistics/descriptive.ts";
import { countColumn, rateCells, rateColumn, withInterval } from "../running/figures.ts";
import { costOfFive, type PromptSize, promptSizes } from "./economy.ts";
import { byProbability, checkRatings, hear, juriesOf, type Layout, leanRatings, type Rating } from "./ratings.ts";
import { ACCURACY, accuracyOf, CONSISTENCY, consistencyOf, costOf, effectiveVotesOf } from "./measures.ts";
import { estimate, gainOverLeans } from "./measures.ts";
import type { Study } from "./study.ts";
import { ballotTable, sampleTable, studyNotes, systemTable } from "./tables.ts";

const TARGETS = { gain: 0.05, costOfFive: 2, smallerPrompts: 10 };
const SIZES = [1, 3, 5, 9];
const HEADLINE_SEATS = 5;

const GAIN: Measure = { key: "gain", label: "Over the leans", unit: "points", better: "higher" };

/** Juries of several sizes from one variation's ballots, beside the rules' leans on the same dossiers. */
export function juryResult(study: Study, layout: Layout): SuiteResult {
  const panel = study.panels[0]!;
  const seats = Math.min(defaultVotes(panel.length), layout.votes);
  const sizes = promptSizes(study, panel[0]!);
  const juries = juryTable(study, layout, seats);
  const series = [ACCURACY.key, CONSISTENCY.key].map(withInterval);
  return {
    key: "jury",
    title: `Juries on ${study.frozen.subject}: ${study.sample.length} dossiers, ${layout.runs} runs`,
    figures: [...accuracyFigures(study, layout), ...economyFigures(study, sizes)],
    tables: [
      ...[juries, modelTable(study, layout), systemTable(study, layout, seats)],
      ...[sizeTable(sizes), sampleTable(study), ballotTable(study, layout)],
    ],
    charts: [{ title: "Accuracy and consistency", kind: "bars", table: juries.key, label: "jury", series }],
    notes: studyNotes(study),
    inputs: { ...study.inputs, settings: { ...study.inputs.settings, ...layout } },
    partial: study.partial,
  };
}

function accuracyFigures(study: Study, layout: Layout): Figure[] {
  const jury = { panel: study.panels[0]!, seats: Math.min(HEADLINE_SEATS, layout.votes) };
  const majority = hear(study, layout, jury);
  const weighed = hear(study, layout, { ...jury, count: byProbability });
  const [commonest, count] = [...tally(study.sample.map(({ label }) => label))].sort(([, a], [, b]) => b - a)[0]!;
  return [
    { ...rateColumn("jury_accuracy", `Accuracy, majority of ${jury.seats}`), ...estimate(majority, accuracyOf) },
    { ...rateColumn("lean_accuracy", "Accuracy of the leans"), ...estimate(leanRatings(study, layout), accuracyOf) },
    { ...GAIN, ...estimate(majority, gainOverLeans), target: TARGETS.gain },
    { ...rateColumn("weighed_accuracy", "Accuracy, weighed by probability"), ...estimate(weighed, accuracyOf) },
    { key: "baseline", label: `Baseline: always ${commonest}`, unit: "rate", value: count / study.sample.length },
    {
      key: "effective_votes",
      label: "Independent votes",
      unit: "score",
      better: "higher",
      value: effectiveVotesOf(majority),
      detail: `of ${jury.seats}`,
    },
  ];
}

function economyFigures(study: Study, sizes: PromptSize[]): Figure[] {
  const costs = study.panels[0]!.flatMap((condition) => costOfFive(study, condition).all ?? []);
  const smaller = { unit: "ratio", better: "higher", target: TARGETS.smallerPrompts } as const;
  return [{
    key: "cost_of_five",
    label: "Five ballots against one",
    unit: "ratio",
    better: "lower",
    value: costs.length > 0 ? Math.max(...costs) : null,
    detail: costs.length > 1 ? "in time, for the worst model" : "in time",
    target: TARGETS.costOfFive,
  }, {
    key: "text_per_prompt",
    label: "Package text against one prompt",
    ...smaller,
    value: median(sizes.map(({ text, prompts, dossiers }) => text * dossiers / prompts)),
    detail: "in the median package",
  }, {
    key: "text_per_check",
    label: "Package text against all its prompts",
    ...smaller,
    value: median(sizes.map(({ text, prompts }) => text / prompts)),
    detail: "in the median package",
  }, {
    key: "text_per_corpus",
    label: "All text against all prompts",
    ...smaller,
    value: ratio(sum(sizes.map(({ text }) => text)), sum(sizes.map(({ prompts }) => prompts))),
  }];
}

function juryTable(study: Study, layout: Layout, checkSeats: number): Table {
  const panel = study.panels[0]!;
  const sizes = [...new Set([...SIZES.filter((seats) => seats < layout.votes), layout.votes])];
  const juries = juriesOf(panel).flatMap(({ name, panel }) =>
    sizes.filter((seats) => seats > 1 || panel.length === 1).map((seats) => ({
      ...juryRow(`${seats} × ${name}`, hear(study, layout, { panel, seats })),
      weighed: accuracyOf(hear(study, layout, { panel, seats, count: byProbability })),
    }))
  );
  const asChecked = juryRow("as a check decides", checkRatings(study, layout, panel, checkSeats));
  return {
    key: "juries",
    title: "Juries",
    columns: [
      ...[{ key: "jury", label: "Jury" }, ACCURACY, rateColumn("weighed", "Weighed"), CONSISTENCY],
      { key: "effective_votes", label: "Independent", unit: "score" },
      countColumn("prompt_tokens", "Tokens in"),
      countColumn("reply_tokens", "Out"),
      { key: "seconds", label: "Time", unit: "seconds", better: "lower" },
    ],
    rows: [
      juryRow("rules alone", leanRatings(study, layout)),
      ...juries,
      ...study.qualifications.size > 0 ? [asChecked] : [],
    ],
    note: "Weighed: accuracy when the votes' probabilities are summed. Tokens and time are for one dossier's counted " +
      "ballots, and tokens in include those that the server had cached.",
  };
}

function juryRow(jury: string, ratings: Rating[]): Row {
  return {
    jury,
    ...rateCells(ACCURACY.key, estimate(ratings, accuracyOf)),
    ...rateCells(CONSISTENCY.key, estimate(ratings, consistencyOf)),
    ...rateCells(GAIN.key, estimate(ratings, gainOverLeans)),
    effective_votes: effectiveVotesOf(ratings),
    ...costOf(ratings),
  };
}

function modelTable(study: Study, layout: Layout): Table {
  const rows = study.panels[0]!.map((condition): Row => {
    const gain = gainOverLeans(hear(study, layout, { panel: [condition], seats: 1 }))!;
    const { qualified = null, asked = null, right = null } = study.qualifications.get(condition) ?? {};
    const { all, stopped } = costOfFive(study, condition);
    return {
      model: condition.juror.name,
      qualified,
      exam: asked === null ? null : `${right} of ${asked}`,
      gain,
      predicted: qualified === null ? null : qualified === gain > 0,
      cost_of_five: all,
      cost_of_five_stopped: stopped,
    };
  });
  return {
    key: "models",
    title: "Models",
    columns: [
      ...[{ key: "model", label: "Model" }, { key: "qualified", label: "Qualified" }, { key: "exam", label: "Exam" }],
      ...[GAIN, { key: "predicted", label: "Predicted" }],
      { key: "cost_of_five", label: "Cost of five", unit: "ratio", better: "lower" },
      { key: "cost_of_five_stopped", label: "Stopping early", unit: "ratio", better: "lower" },
    ],
    rows,
    note: "Predicted: the model qualified if, and only if, one ballot of its own beats the leans here.",
  };
}

function sizeTable(sizes: PromptSize[]): Table {
  return {
    key: "sizes",
    title: "Characters of text and of prompts",
    layout: "data",
    columns: [{ key: "package", label: "Package" }, countColumn("text", "Text"), countColumn("prompts", "Prompts")],
    rows: sizes.map((size) => ({ ...size })),
  };
}
