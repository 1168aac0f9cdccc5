import type { Figure, Measure, Row, SuiteResult, Table } from "../../core/model/bench/result.ts";
import { tally } from "../../core/statistics/descriptive.ts";
import { countColumn, rateCells, rateColumn, textColumns, withInterval } from "../running/figures.ts";
import { hear, juriesOf, type Layout, leanRatings, type Rating } from "./ratings.ts";
import { ACCURACY, accuracyOf, agreementOf, CONSISTENCY, consistencyOf, estimate } from "./measures.ts";
import { evidenceOverlapOf, flips } from "./measures.ts";
import type { Study } from "./study.ts";
import { ballotTable, sampleTable, studyNotes, SYSTEMS, systemTable, variationName } from "./tables.ts";

const TARGETS = { majority: 0.95, system: 0.99 };

const AGREEMENT: Measure[] = [
  { key: "alpha", label: "Krippendorff's alpha", unit: "score", better: "higher" },
  { key: "kappa", label: "Fleiss' kappa", unit: "score", better: "higher" },
  { key: "ac1", label: "Gwet's AC1", unit: "score", better: "higher" },
  rateColumn("evidence", "Overlap of cited evidence"),
];
const SHORT: Record<string, string> = { alpha: "Alpha", kappa: "Kappa", ac1: "AC1", evidence: "Evidence" };

/** The headline figures are those of the first variation, with all the models dealt to the seats. */
export function consistencyResult(study: Study, layout: Layout): SuiteResult {
  const panel = study.panels[0]!;
  const majority = hear(study, layout, { panel, seats: layout.votes });
  const system = systemTable(study, layout, layout.votes);
  const juries = juryTable(study, layout);
  const series = [CONSISTENCY.key, ...study.sample.some(({ label }) => label) ? [ACCURACY.key] : []].map(withInterval);
  return {
    key: "consistency",
    title: `Consistency on ${study.frozen.subject}: ${study.sample.length} dossiers, ${layout.runs} runs`,
    figures: [...juryFigures(study, layout, majority), ...systemFigures(system)],
    tables: [juries, system, topicTable(majority), flipTable(majority), sampleTable(study), ballotTable(study, layout)],
    charts: [{ title: "Consistency beside accuracy", kind: "bars", table: juries.key, label: "jury", series }],
    notes: [
      ...studyNotes(study),
      ...study.panels.length > 1 ? [`All but the table of juries is for ${variationName(study, panel)}.`] : [],
    ],
    inputs: { ...study.inputs, settings: { ...study.inputs.settings, ...layout } },
    partial: study.partial,
  };
}

function juryFigures(study: Study, layout: Layout, majority: Rating[]): Figure[] {
  const single = hear(study, layout, { panel: study.panels[0]!, seats: 1 });
  const pair = (key: string, name: string, ratings: Rating[], target?: number): Figure[] => [
    { ...rateColumn(`${key}_consistency`, `Consistency, ${name}`), ...estimate(ratings, consistencyOf), target },
    { ...rateColumn(`${key}_accuracy`, `Accuracy, ${name}`), ...estimate(ratings, accuracyOf) },
  ];
  const agreement: Record<string, number | null> = { ...agreementOf(majority), evidence: evidenceOverlapOf(majority) };
  return [
    ...layout.votes > 1 ? pair("majority", `majority of ${layout.votes}`, majority, TARGETS.majority) : [],
    ...pair("ballot", "one ballot", single),
    { ...rateColumn("lean_accuracy", "Accuracy of the leans"), ...estimate(leanRatings(study, layout), accuracyOf) },
  ].filter(({ value }) => value !== null).concat(AGREEMENT.map((it) => ({ ...it, value: agreement[it.key]! })));
}

function systemFigures({ rows }: Table): Figure[] {
  return (["trusted", "check"] as const).flatMap((key) =>
    rows.filter(({ system }) => system === SYSTEMS[key]).map((row) => ({
      ...rateColumn(`${key}_system_consistency`, `Whole system, ${SYSTEMS[key]}`),
      value: row.consistency as number,
      detail: `the jury decides ${row.by_jury} of ${row.verdicts} verdicts`,
      target: TARGETS.system,
    }))
  );
}

function juryTable(study: Study, layout: Layout): Table {
  const sizes = [...new Set([1, layout.votes])];
  const rows = study.panels.flatMap((panel) =>
    juriesOf(panel).flatMap((jury) =>
      sizes.filter((seats) => seats > 1 || jury.panel.length === 1).map((seats) => {
        const name = [`${seats} × ${jury.name}`, variationName(study, panel)].filter(Boolean).join(", ");
        return juryRow(name, hear(study, layout, { panel: jury.panel, seats }));
      })
    )
  );
  const conditions = study.panels.flat();
  if (conditions.length > 1) {
    const each = conditions.map((condition) => hear(study, layout, { panel: [condition], seats: layout.votes }));
    rows.push(juryRow(`${layout.votes} × any one, pooled`, pooled(each)));
  }
  return {
    key: "juries",
    title: "Juries",
    columns: [
      ...[{ key: "jury", label: "Jury" }, CONSISTENCY, ACCURACY],
      ...AGREEMENT.map((measure) => ({ ...measure, label: SHORT[measure.key]! })),
      countColumn("flips", "Flips"),
    ],
    rows,
    ...conditions.length > 1 && { note: "Pooled: the runs of every model and variation, compared with each other." },
  };
}

function juryRow(jury: string, ratings: Rating[]): Row {
  const ballots = ratings.flatMap(({ ballots }) => ballots.flat());
  return {
    jury,
    ...rateCells(CONSISTENCY.key, estimate(ratings, consistencyOf)),
    ...rateCells(ACCURACY.key, estimate(ratings, accuracyOf)),
    ...agreementOf(ratings),
    evidence: evidenceOverlapOf(ratings),
    flips: ratings.filter(flips).length,
    unreadable: ballots.filter(({ vote }) => vote === "unreadable").length,
  };
}

function pooled(juries: Rating[][]): Rating[] {
  return juries[0]!.map((first, index) => ({
    ...first,
    ballots: juries.flatMap((ratings) => ratings[index]!.ballots),
    outcomes: juries.flatMap((ratings) => ratings[index]!.outcomes),
  }));
}

function topicTable(ratings: Rating[]): Table {
  const topics = [...Map.groupBy(ratings, ({ item }) => item.criterion.topic)].sort(([a], [b]) => a < b ? -1 : 1);
  return {
    key: "topics",
    title: "By topic",
    columns: [{ key: "topic", label: "Topic" }, countColumn("dossiers", "Dossiers"), CONSISTENCY, ACCURACY],
    rows: topics.map(([topic, group]) => (
      { topic, dossiers: group.length, consistency: consistencyOf(group), accuracy: accuracyOf(group) }
    )),
  };
}

function flipTable(ratings: Rating[]): Table {
  const rows = ratings.filter(flips).map((rating) => ({
    criterion: rating.item.criterion.id,
    package: rating.package,
    outcomes: [...tally(rating.outcomes)].sort(([, a], [, b]) => b - a).map(([it, runs]) => `${runs} ${it}`).join(
      ", ",
    ),
    consistency: consistencyOf([rating])!,
  }));
  return {
    key: "flips",
    title: "Verdicts that flip",
    columns: textColumns({ criterion: "Criterion", package: "Package", outcomes: "Runs" }),
    identity: ["criterion", "package"],
    rows: rows.sort((a, b) => a.consistency - b.consistency),
  };
}
