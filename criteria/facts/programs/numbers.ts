import { Items, UNKNOWN, type Value } from "./values.ts";

export function arithmetic(operator: string, a: number, b: number): Value {
  const result =
    { "+": a + b, "-": a - b, "*": a * b, "/": a / b, "<": a < b, ">": a > b, "<=": a <= b, ">=": a >= b }[operator];
  return typeof result === "boolean" || Number.isFinite(result) ? result! : UNKNOWN;
}

/** Whole numbers, with both ends. More than `most` count the turns of a simulation and name no files, so they are unknown. */
export function rangeOf(from: Value, to: Value, step: Value, most: number): Items {
  const isKnown = Number.isInteger(from) && Number.isInteger(to) && Number.isInteger(step);
  const length = isKnown ? Math.floor((Number(to) - Number(from)) / Number(step)) + 1 : 0;
  return length > 0 && length <= most
    ? new Items(Array.from({ length }, (_, index) => Number(from) + index * Number(step)))
    : new Items([], UNKNOWN, true);
}
