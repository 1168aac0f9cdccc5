import type { Figure, Row, Table } from "../../core/model/bench/result.ts";
import { compareText } from "../../core/system/hash.ts";
import type { Choice } from "../../core/model/verdict.ts";
import { countColumn, rateCells, rateColumn, rateFigure, textColumns } from "../running/figures.ts";
import type { Judgement } from "./judgements.ts";
import { citesLabelled, commonestGuesses, f1Of, groupsOf, isRight, jackknifeInterval, type Scored } from "./scores.ts";
import { macroAccuracy, precisionOf, rateOf, recallOf } from "./scores.ts";

const VERDICT_IDENTITY = ["package", "criterion"];

export function baselineFigure(rows: readonly Scored[]): Figure {
  const rate = rateOf(commonestGuesses(rows), isRight);
  return { ...rateFigure("baseline", "Baseline: commonest label", rate), better: undefined };
}

export function outcomeTable(judgements: Judgement[], choices: readonly Choice[]): Table {
  const outcomes = [...choices, "undecided"] as const;
  return {
    key: "outcomes",
    title: "By label",
    columns: [
      { key: "label", label: "Label" },
      countColumn("labels", "Labels"),
      rateColumn("precision", "Precision"),
      rateColumn("recall", "Recall"),
      rateColumn("f1", "F1"),
      ...outcomes.map((outcome) => countColumn(`judged_${outcome.replace("-", "_")}`, `→ ${outcome}`)),
    ],
    rows: choices.map((choice) => {
      const labelled = judgements.filter(({ label }) => label === choice);
      const f1 = (rows: readonly Judgement[]): number | null => f1Of(rows, choice);
      return {
        label: choice,
        labels: labelled.length,
        ...rateCells("precision", precisionOf(judgements, choice)),
        ...rateCells("recall", recallOf(judgements, choice)),
        ...rateCells("f1", { value: f1(judgements), interval: jackknifeInterval(judgements, f1) }),
        ...Object.fromEntries(outcomes.map((outcome) => [
          `judged_${outcome.replace("-", "_")}`,
          labelled.filter((judgement) => judgement.outcome === outcome).length,
        ])),
      };
    }),
  };
}

/** Accuracy for each value of `key`, the worst first. */
export function breakdown(judgements: Judgement[], key: "topic" | "criterion" | "field" | "package"): Table {
  const guesses = Map.groupBy(commonestGuesses(judgements), (guess) => guess[key]);
  const rows = groupsOf(judgements, key).map((group): Row => ({
    [key]: group[0]![key],
    labels: group.length,
    wrong: group.filter((judgement) => !isRight(judgement)).length,
    ...rateCells("accuracy", rateOf(group, isRight)),
    ...key === "topic" && { macro: macroAccuracy(group) },
    baseline: rateOf(guesses.get(group[0]![key])!, isRight).value,
    fail_precision: precisionOf(group, "fail").value,
    settled: rateOf(group, ({ verdict }) => verdict.settled).value,
  }));
  return {
    key,
    title: `By ${key}`,
    columns: [
      { key, label: key[0]!.toUpperCase() + key.slice(1) },
      countColumn("labels", "Labels"),
      countColumn("wrong", "Wrong"),
      rateColumn("accuracy", "Accuracy"),
      ...key === "topic" ? [rateColumn("macro", "Macro")] : [],
      rateColumn("baseline", "Baseline"),
      rateColumn("fail_precision", "Fail precision"),
      rateColumn("settled", "Settled"),
    ],
    rows: rows.sort((a, b) => Number(a.accuracy) - Number(b.accuracy) || compareText(`${a[key]}`, `${b[key]}`)),
    layout: key === "package" ? "data" : "grid",
  };
}

/** It holds no place and no text of a package, so that a run can be published. */
export function verdictTable(judgements: Judgement[]): Table {
  return {
    key: "verdicts",
    title: "Verdicts",
    columns: [...VERDICT_IDENTITY, "label", "outcome", "agreement"].map((key) => ({ key, label: key })),
    identity: VERDICT_IDENTITY,
    layout: "data",
    watch: ["agreement"],
    rows: judgements.map((judgement) => ({
      package: judgement.package,
      criterion: judgement.criterion,
      label: judgement.label,
      outcome: judgement.outcome,
      agreement: `${isRight(judgement) ? "right" : "wrong"} (${judgement.outcome})`,
      sure: judgement.sure,
      settled: judgement.verdict.settled,
      decided_by: judgement.verdict.decided_by,
      cites_labelled: judgement.evidence.length > 0 ? citesLabelledEvidence(judgement) : null,
    })),
  };
}

export function citesLabelledEvidence({ verdict, evidence }: Judgement): boolean {
  return citesLabelled(verdict.evidence.map(({ path }) => path), evidence);
}

export function disagreementTable(judgements: Judgement[]): Table {
  const wrong = judgements.filter((judgement) => !isRight(judgement));
  const columns = {
    criterion: "Criterion",
    package: "Package",
    label: "Label",
    label_reason: "Its reason",
    label_evidence: "Its evidence",
    outcome: "Verdict",
    reason: "Our reason",
    evidence: "Our evidence",
    run_id: "Check",
  };
  return {
    key: "disagreements",
    title: `Disagreements (${wrong.length})`,
    columns: textColumns(columns),
    identity: ["criterion", "package"],
    layout: "records",
    note: "`reprojury evidence show CHECK CRITERION` has the excerpts behind each.",
    rows: wrong.sort((a, b) => compareText(a.criterion, b.criterion)).map(({ verdict, ...judgement }) => ({
      criterion: judgement.criterion,
      package: judgement.package,
      label: `${judgement.label}, ${judgement.sure ? "sure" : "unsure"}`,
      label_reason: judgement.reason,
      label_evidence: judgement.evidence.join("; "),
      outcome: `${verdict.outcome}, ${verdict.settled ? "settled" : "open"}, by ${verdict.decided_by}`,
      reason: verdict.reason,
      evidence: verdict.evidence.map(({ path, start_line }) => start_line ? `${path}:${start_line}` : path).join("; "),
      run_id: judgement.runId,
    })),
  };
}
