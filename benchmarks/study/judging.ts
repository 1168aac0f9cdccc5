import type { Figure, SuiteResult, Table } from "../../core/model/bench/result.ts";
import { mean } from "../../core/statistics/descriptive.ts";
import { wilsonInterval } from "../../core/statistics/intervals.ts";
import { decide } from "../../core/model/voting.ts";
import { rateColumn, textColumns } from "../running/figures.ts";
import type { Session } from "../running/session.ts";
import { hear, type Layout, type Rating } from "./ratings.ts";
import type { Judge } from "./judge.ts";
import { type Grade, KNOWN_PAIRS } from "./known-pairs.ts";
import type { Study } from "./study.ts";

/** What the paper's judge reached on its own known sample. */
const EXACT_TARGET = 0.85;
/** Below this share of known pairs on the right side of 2.5, a judge's grades mean nothing. */
const SIDE_TARGET = 0.85;

const COMPARISONS = {
  known: "Known pairs",
  juror_between_runs: "Jurors' reasons, between runs",
  reason_between_runs: "Report's reasons, between runs",
  suggestion_between_runs: "Suggestions, between runs",
  juror_against_labels: "Jurors' reasons, against labels",
  reason_against_labels: "Report's reasons, against labels",
  suggestion_against_labels: "Suggestions, against labels",
};

type Pair = {
  comparison: keyof typeof COMPARISONS;
  /** Names the pair within its comparison. */
  pair: string;
  first: string;
  second: string;
  known?: Grade;
};

type Graded = Pair & { grade: Grade | null };

export interface Judging {
  judge: Judge;
  /** Pairs of runs for each dossier. */
  pairs: number;
  deadline: number;
}

/** Checks the judge on known pairs, then has it compare the first variation's reasons and suggestions. */
export async function judgeResult(
  study: Study,
  layout: Layout,
  { judge, pairs, deadline }: Judging,
  session: Session,
): Promise<SuiteResult> {
  const ratings = hear(study, layout, { panel: study.panels[0]!, seats: layout.votes });
  const planned: Pair[] = [
    ...KNOWN_PAIRS.map(([known, first, second], index): Pair => (
      { comparison: "known", pair: `${index + 1}`, first, second, known }
    )),
    ...ratings.flatMap((rating) => pairsOf(rating, Math.min(pairs, layout.runs >> 1))),
  ];
  const graded: Graded[] = [];
  for (const pair of planned) {
    if (performance.now() > deadline) break;
    session.progress(`${judge.juror.name} judges pair ${graded.length + 1} of ${planned.length}`);
    graded.push({ ...pair, grade: await judge.grade(pair.first, pair.second) });
  }
  const [exact, side] = checkFigures(graded.filter(({ known }) => known));
  const { name, digest } = judge.juror;
  return {
    key: "judge",
    title: `Reasons and suggestions, graded from 1 to 4 by ${name}`,
    figures: [exact, side, ...gradeFigures(graded)],
    tables: [pairTable(graded)],
    charts: [],
    notes: [
      ...(side.value ?? 0) < SIDE_TARGET ? [`${name} failed its check, so do not rely on its grades.`] : [],
      "1 is not consistent, and 4 fully. Equal texts get 4, and a text against none gets 1, without the model.",
      "The known pairs are invented and model-labelled.",
    ],
    inputs: { ...study.inputs, models: [{ name, digest }], settings: { ...study.inputs.settings, ...layout, pairs } },
    partial: study.partial || graded.length < planned.length,
  };
}

/** Runs differ only in their seeds, so pairing neighbours is pairing at random. */
function pairsOf({ item, ballots }: Rating, pairs: number): Pair[] {
  const texts = ballots.slice(0, 2 * pairs).map((cast) => {
    const poll = { criterion: item.criterion.id, seats: cast.length, ballots: cast };
    const { outcome, reason, suggestion } = decide(item.finding, poll, "required");
    const juror = (cast.find(({ vote }) => vote === outcome) ?? cast[0]!).reason;
    return { juror, reason, suggestion: suggestion ?? "" };
  });
  const { label, labelReason = "" } = item;
  return (["juror", "reason", "suggestion"] as const).flatMap((kind) =>
    Array.from({ length: pairs }, (_, index): Pair[] => {
      const [first, second] = [texts[2 * index]![kind], texts[2 * index + 1]![kind]];
      const pair = `${item.package} ${item.criterion.id} ${index + 1}`;
      // A label gives no suggestion, but the reason for a failure names what one should mend.
      const hasReference = labelReason !== "" && (kind === "suggestion" ? label === "fail" : first !== "");
      return [
        ...first || second ? [{ comparison: `${kind}_between_runs` as const, pair, first, second }] : [],
        ...hasReference ? [{ comparison: `${kind}_against_labels` as const, pair, first, second: labelReason }] : [],
      ];
    }).flat()
  );
}

function checkFigures(known: Graded[]): [exact: Figure, side: Figure] {
  const figure = (key: string, label: string, target: number, isRight: (pair: Graded) => boolean): Figure => {
    const value = mean(known.map((pair) => Number(isRight(pair))));
    const detail = `${known.filter(isRight).length} of ${known.length}`;
    return { ...rateColumn(key, label), value, interval: wilsonInterval(value ?? 0, known.length), detail, target };
  };
  const isOnSide = ({ grade, known }: Graded): boolean => grade !== null && grade > 2 === known! > 2;
  return [
    figure("known_exact", "Known pairs: the exact grade", EXACT_TARGET, ({ grade, known }) => grade === known),
    figure("known_side", "Known pairs: the right side of 2.5", SIDE_TARGET, isOnSide),
  ];
}

function gradeFigures(graded: Graded[]): Figure[] {
  return Object.entries(COMPARISONS).filter(([key]) => key !== "known").flatMap(([key, label]): Figure[] => {
    const pairs = graded.filter(({ comparison }) => comparison === key);
    if (pairs.length === 0) return [];
    const grades = pairs.flatMap(({ grade }) => grade ?? []);
    const equal = pairs.filter(({ first, second }) => first === second).length;
    const unreadable = pairs.length - grades.length;
    const detail = `${pairs.length} pairs, ${equal} equal${unreadable > 0 ? `, ${unreadable} not graded` : ""}`;
    return [{ key, label, unit: "score", better: "higher", value: mean(grades), detail }];
  });
}

function pairTable(graded: Graded[]): Table {
  return {
    key: "pairs",
    title: "Graded pairs",
    layout: "data",
    columns: textColumns({ comparison: "Comparison", pair: "Pair", first: "First", second: "Second" }),
    identity: ["comparison", "pair"],
    rows: graded,
  };
}
