import type { Column, Figure, Measure, Row } from "../../core/model/bench/result.ts";
import type { Rate } from "../accuracy/scores.ts";

export const MODEL_LABELLED = "The labels are model-labelled, and the criteria are our own reconstruction.";

export function textColumns(labels: Record<string, string>): Column[] {
  return Object.entries(labels).map(([key, label]) => ({ key, label }));
}

export function rateColumn(key: string, label: string): Measure {
  return { key, label, unit: "rate", better: "higher" };
}

export function countColumn(key: string, label: string): Measure {
  return { key, label, unit: "count" };
}

export function rateFigure(key: string, label: string, rate: Rate, target?: number): Figure {
  const { value, interval, hits, total } = rate;
  return { ...rateColumn(key, label), value, interval, detail: `${hits} of ${total}`, target };
}

/** A rate as a row holds it: `key`, `key_low` and `key_high`. */
export function rateCells(key: string, { value, interval }: Pick<Rate, "value" | "interval">): Row {
  return { [key]: value, [`${key}_low`]: interval?.low ?? null, [`${key}_high`]: interval?.high ?? null };
}

export function withInterval(column: string): { column: string; low: string; high: string } {
  return { column, low: `${column}_low`, high: `${column}_high` };
}
