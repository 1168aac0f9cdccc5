import { type Cell, type Column, type Figure, meetsTarget, type Unit } from "../../core/model/bench/result.ts";
import type { Machine } from "../../core/model/bench/result.ts";

const NO_VALUE = "n/a";

const FORMS: Record<Unit, (value: number) => string> = {
  rate: (value) => `${fixed(value * 100, 1)}%`,
  points: (value) => `${value > 0 ? "+" : ""}${fixed(value * 100, 1)} points`,
  count: (value) => value.toLocaleString("en", { maximumFractionDigits: 1 }),
  seconds: (value) => `${fixed(value, Math.abs(value) < 0.1 ? 3 : Math.abs(value) < 100 ? 2 : 0)} s`,
  megabytes: (value) => `${fixed(value, Math.abs(value) < 10 ? 1 : 0)} MB`,
  ratio: (value) => `${fixed(value, Math.abs(value) < 10 ? 2 : 1)}×`,
  score: (value) => fixed(value, 3),
};

function fixed(value: number, digits: number): string {
  return value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export function quantity(value: number | null, unit: Unit): string {
  return value === null ? NO_VALUE : FORMS[unit](value);
}

export function cellText(cell: Cell | undefined, { unit }: Column): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (typeof cell === "number") return quantity(cell, unit ?? "count");
  return cell ?? (unit ? NO_VALUE : "");
}

export function intervalText({ interval, unit }: Figure): string {
  return interval ? `${quantity(interval.low, unit)} to ${quantity(interval.high, unit)}` : "";
}

export function targetText(figure: Figure): string {
  const met = meetsTarget(figure);
  if (met === undefined) return "";
  return `${met ? "meets" : "misses"} ${figure.better === "lower" ? "≤" : "≥"} ${
    quantity(figure.target!, figure.unit)
  }`;
}

export function changeText(before: number | null, { value, unit }: Figure): string {
  if (before === null || value === null) return "";
  if (value === before) return "same";
  if (unit === "rate" || unit === "points") return quantity(value - before, "points");
  return (value > before ? "+" : "") + quantity(value - before, unit);
}

export function machineText({ processor, cores, memory_megabytes, os, deno, load }: Machine): string {
  const memory = Math.round(memory_megabytes / 1000);
  return `${processor}, ${cores} ${cores === 1 ? "core" : "cores"}, ${memory} GB, ${os}, Deno ${deno}, load ${load}`;
}
