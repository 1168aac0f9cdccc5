import { ROOT } from "../../dry-run/machine.ts";
import { UNKNOWN as ANY } from "../../paths.ts";
import type { Evaluator } from "../evaluator.ts";
import { Presence } from "../files.ts";
import {
  Either,
  equal,
  isExact,
  isExactText,
  Items,
  itemsOf,
  joinText,
  List,
  PLATFORM,
  Table,
  textOf,
  Thing,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "../values.ts";
import { join, PathValue } from "./paths.ts";
import { contains, float, numberOf, percentFormat, WholeFloat, withoutRoot } from "./text.ts";

const ARITHMETIC: Record<string, (a: number, b: number) => number | boolean> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "//": (a, b) => Math.floor(a / b),
  "%": (a, b) => ((a % b) + b) % b,
  "**": (a, b) => a ** b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
};

export function operate(run: Evaluator, written: string, operands: readonly Value[]): Value {
  const [a = null, b = null] = operands;
  if (operands.includes(PLATFORM) && written !== "+") return PLATFORM;
  if (written === "slice") return slice(a, operands.slice(1));
  if (operands.length === 1) return written === "-" ? operate(run, "*", [a, -1]) : UNKNOWN;
  const isInPlace = written.endsWith("=") && !Object.hasOwn(ARITHMETIC, written);
  const operator = isInPlace ? written.slice(0, -1) : written;
  const [x, y] = [numberOf(a), numberOf(b)];
  if (x !== undefined && y !== undefined && Object.hasOwn(ARITHMETIC, operator)) {
    const result = ARITHMETIC[operator]!(x, y);
    const isFloat = operator === "/" ||
      [a, b].some((each, index) => each instanceof WholeFloat || !Number.isInteger([x, y][index]));
    return typeof result === "boolean"
      ? result
      : isFloat
      ? float(result)
      : Math.abs(result) < 2 ** 53
      ? result
      : UNKNOWN;
  }
  switch (operator) {
    case "==":
    case "is":
      if (a instanceof Presence && typeof b === "boolean") return b ? a : a.opposite;
      return equal(typeof a === "string" ? withoutRoot(a) : a, b) ?? UNKNOWN;
    case "in":
      return holds(run, b, a) ?? UNKNOWN;
    case "+":
      if (a instanceof List && isInPlace) return a.extend(run, itemsOf(b)), a;
      if (a instanceof List || b instanceof List) return new List(itemsOf(a).concat(itemsOf(b)));
      return isText(a) || isText(b) ? joinText([textOf(a), textOf(b)]) : unknownFrom(operands);
    case "/":
      return [a, b].some((each) => each instanceof PathValue || isText(each))
        ? new PathValue(join([textOf(a), textOf(b)]))
        : UNKNOWN;
    case "%":
      return isText(a) ? percentFormat(textOf(a), b) : UNKNOWN;
    case "|":
      if (a instanceof Table && isInPlace) return a.update(run, b), a;
      return UNKNOWN;
    default:
      if (isInPlace && a instanceof List) a.shuffle(run, UNKNOWN);
      return UNKNOWN;
  }
}

export function indexInto(of: Value, key: Value): Value {
  if (typeof of === "string") return typeof key === "number" && isPlain(of) ? of.at(key) ?? ANY : ANY;
  if (!(of instanceof List)) return unknownFrom([of]);
  const items = of.items();
  const found = typeof key === "number" && (key >= 0 || items.isWhole) ? items.known.at(key) : undefined;
  if (found !== undefined) return found;
  return typeof key === "number" && key >= 0 ? items.rest ?? UNKNOWN : items.any;
}

function isText(value: Value): boolean {
  return typeof value === "string" || (value instanceof Either && value.text() !== ANY);
}

function isPlain(text: string): boolean {
  return isExactText(text) && !text.includes(ROOT);
}

function holds(run: Evaluator, whole: Value, part: Value): boolean | undefined {
  if (typeof whole === "string") return contains(whole, part);
  if (whole instanceof Table) return whole.has(part);
  if (!(whole instanceof List)) return undefined;
  const { known, isWhole } = whole.items();
  run.spend(known.length >> 3);
  const answers = known.map((item) => equal(item, part));
  return answers.includes(true) || (isWhole && !answers.includes(undefined) ? false : undefined);
}

function slice(of: Value, bounds: readonly Value[]): Value {
  const isKnown = bounds.every((bound) => isExact(bound) && typeof bound !== "string") && bounds[2] === null;
  const [from, to] = bounds.map(numberOf);
  if (typeof of === "string") {
    // Cutting an ending off leaves the start as it is, whatever is unknown there.
    const cutsEnd = from === undefined && to !== undefined && to < 0 && !/[*>]/.test(of.slice(to));
    return isKnown && (isPlain(of) || cutsEnd) ? of.slice(from, to) : ANY;
  }
  if (!(of instanceof List)) return of instanceof Thing ? unknownFrom([of]) : UNKNOWN;
  const items = of.items();
  if (isKnown && items.isWhole) return new List(items.known.slice(from, to));
  if (isKnown && to === undefined && (from ?? 0) >= 0) {
    return new List(new Items(items.known.slice(from), items.rest, items.likely));
  }
  return new List(new Items([], items.any, items.likely));
}
