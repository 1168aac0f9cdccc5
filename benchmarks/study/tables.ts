import type { Row, Table } from "../../core/model/bench/result.ts";
import type { JurorSettings } from "../../core/model/jury.ts";
import { CHOICES } from "../../core/model/verdict.ts";
import { counted } from "../../criteria/facts/words.ts";
import { countColumn, MODEL_LABELLED, textColumns } from "../running/figures.ts";
import type { Condition } from "./ballot-box.ts";
import { checkRatings, hear, type Layout, leanRatings } from "./ratings.ts";
import { ACCURACY, CONSISTENCY, placesCited, systemScore } from "./measures.ts";
import type { Study } from "./study.ts";

function factorsOf({ temperature, prompt, excerptOrder, shown, searches }: JurorSettings): Row {
  return { prompt, temperature, excerpt_order: excerptOrder, shown, searches };
}

/** Names a variation by the factors in which the study's variations differ. Empty where there is only one. */
export function variationName({ panels }: Study, [condition]: Condition[]): string {
  const all = panels.map(([first]) => factorsOf(first!.settings));
  return Object.entries(factorsOf(condition!.settings))
    .filter(([factor, value]) => all.some((other) => other[factor] !== value))
    .map(([factor, value]) => `${factor} ${value}`).join(", ");
}

/** Tidy: a row for each ballot, with every factor beside it. */
export function ballotTable({ panels, sample, box }: Study, { runs, votes }: Layout): Table {
  const rows = panels.flat().flatMap((condition) =>
    sample.flatMap((item) =>
      box.seriesOf(condition, item).draws.slice(0, runs * votes).map((draw, index): Row => ({
        package: item.package,
        criterion: item.criterion.id,
        topic: item.criterion.topic,
        subtopic: item.criterion.subtopic,
        model: condition.juror.name,
        model_digest: condition.juror.digest,
        ...factorsOf(condition.settings),
        run: Math.floor(index / votes) + 1,
        seat: index % votes + 1,
        seed: draw.seed,
        vote: draw.vote,
        lean: item.finding.lean,
        settled: item.finding.settled,
        label: item.label ?? null,
        ...Object.fromEntries(CHOICES.map((it) => [`p_${it.replace("-", "_")}`, draw.probabilities?.[it] ?? null])),
        cited: placesCited(item, draw).join("; "),
        reason: draw.reason,
        searched: draw.searches.join("; "),
        prompt_tokens: draw.prompt_tokens,
        reply_tokens: draw.reply_tokens,
        seconds: draw.seconds,
      }))
    )
  );
  const identity = ["package", "criterion", "model", ...Object.keys(factorsOf(panels[0]![0]!.settings)), "run", "seat"];
  const columns = identity.map((key) => ({ key, label: key }));
  return { key: "ballots", title: "Ballots", layout: "data", columns, identity, rows };
}

/** As CSV, it can be given to `--sample`. */
export function sampleTable({ sample }: Study): Table {
  return {
    key: "sample",
    title: "Sample",
    layout: "data",
    columns: textColumns({ package: "Package", criterion: "Criterion", lean: "Lean", label: "Label" }),
    identity: ["package", "criterion"],
    rows: sample.map(({ package: name, criterion, finding, label = null }) => (
      { package: name, criterion: criterion.id, lean: finding.lean, label }
    )),
  };
}

export const SYSTEMS = { rules: "rules alone", trusted: "every ballot counted", check: "qualified ballots counted" };

/** All the verdicts on the packages, with the first variation's models dealt to `seats`. */
export function systemTable(study: Study, layout: Layout, seats: number): Table {
  const { frozen, sample, panels: [panel], qualifications } = study;
  const ratings = {
    [SYSTEMS.rules]: leanRatings(study, layout),
    [SYSTEMS.trusted]: hear(study, layout, { panel: panel!, seats }),
    ...qualifications.size > 0 && { [SYSTEMS.check]: checkRatings(study, layout, panel!, seats) },
  };
  const open = frozen.matters.filter(({ finding }) => !finding.settled);
  const unheard = new Set(open).difference(new Set(sample)).size;
  return {
    key: "system",
    title: `The whole system, with ${counted(seats, "seat")}`,
    columns: [
      { key: "system", label: "System" },
      ...[CONSISTENCY, ACCURACY, countColumn("verdicts", "Verdicts"), countColumn("by_jury", "Decided by jury")],
    ],
    rows: Object.entries(ratings).map(([system, heard]) => ({ system, ...systemScore(frozen, heard) })),
    ...unheard > 0 && {
      note: `With a jury it is an estimate: the sample stands in for ${unheard} of the ${open.length} open findings.`,
    },
  };
}

export function studyNotes({ frozen }: Study): string[] {
  return [
    "Consistency is each dossier's share of runs with its commonest outcome, averaged by criterion, subtopic and " +
    "topic in turn. A model that always says the same scores 100%, so read it with accuracy and alpha.",
    "Every ballot is counted, and undecided is wrong. Intervals are 95%, clustered by package.",
    ...frozen.modelLabelled ? [MODEL_LABELLED] : [],
  ];
}
