import { UNKNOWN as ANY } from "../../paths.ts";
import { equal, isExactText, joinText, textOf, truthOf, UNKNOWN, type Value } from "../values.ts";
import { unquoted } from "./statements.ts";

const MAX_EXPRESSION = 400;
const TOKEN = /`"(?:[^"]|"(?!'))*"'|"[^"]*"|c\(\w+\)|[\w.*]+|[=!~<>]=|\S/g;
const PRECEDENCE: Record<string, number> = {
  "|": 1,
  "&": 2,
  "==": 3,
  "!=": 3,
  "~=": 3,
  "<": 3,
  ">": 3,
  "<=": 3,
  ">=": 3,
  "+": 4,
  "-": 4,
};

/** What an expression may ask of the run. */
export interface Surroundings {
  setting(name: string): Value;
  exists(path: string): Value;
}

/** The value of an expression whose macros are filled in. Unknown if any part is not understood. */
export function valueOf(expression: string, around: Surroundings): Value {
  if (expression.length > MAX_EXPRESSION) return UNKNOWN;
  const tokens: string[] = expression.match(TOKEN) ?? [];
  let [next, isMisread] = [0, false];

  const binary = (least: number): Value => {
    let left = operand();
    while ((PRECEDENCE[tokens[next] ?? ""] ?? 0) >= least) {
      const operator = tokens[next++]!;
      left = operate(operator, left, binary(PRECEDENCE[operator]! + 1));
    }
    return left;
  };
  const list = (): Value[] => {
    const values = [binary(1)];
    while (tokens[next] === ",") (next++, values.push(binary(1)));
    isMisread ||= tokens[next++] !== ")";
    return values;
  };
  const operand = (): Value => {
    const token = tokens[next++] ?? "";
    if (token === "!" || token === "~") {
      const truth = truthOf(operand());
      return truth === undefined ? UNKNOWN : Number(!truth);
    }
    if (token === "-") return operate("-", 0, operand());
    if (token === "(") return list()[0]!;
    if (/^`?"/.test(token)) return unquoted(token);
    if (token.startsWith("c(")) return around.setting(token.slice(2, -1));
    if (tokens[next] === "(") return (next++, call(token, list(), around));
    return /^\d{1,9}$/.test(token) ? Number(token) : UNKNOWN;
  };
  const value = binary(1);
  return isMisread || next !== tokens.length ? UNKNOWN : value;
}

function operate(operator: string, a: Value, b: Value): Value {
  if (operator === "&" || operator === "|") {
    const [truths, decides] = [[truthOf(a), truthOf(b)], operator === "|"];
    return truths.includes(decides) ? Number(decides) : truths.includes(undefined) ? UNKNOWN : Number(!decides);
  }
  if (/^[=!~]=$/.test(operator)) {
    const isSame = equal(a, b);
    return isSame === undefined ? UNKNOWN : Number(isSame === (operator === "=="));
  }
  if (operator === "+" && (typeof a === "string" || typeof b === "string")) return joinText([textOf(a), textOf(b)]);
  if (typeof a !== "number" || typeof b !== "number") return UNKNOWN;
  return Number({ "+": a + b, "-": a - b, "<": a < b, ">": a > b, "<=": a <= b, ">=": a >= b }[operator]);
}

function call(name: string, [first = UNKNOWN, ...others]: Value[], around: Surroundings): Value {
  const text = textOf(first);
  switch (name.replace(/^u?str(?=lower|upper|trim)/, "")) {
    case "fileexists":
      return truthOf(around.exists(text)) ? 1 : UNKNOWN;
    case "inlist":
      return others.reduce<Value>((found, other) => operate("|", found, operate("==", first, other)), 0);
    case "lower":
      return text.toLowerCase();
    case "upper":
      return text.toUpperCase();
    case "trim":
      return text.trim();
    case "string":
    case "strofreal":
      return others.length === 0 ? text : ANY;
    case "subinstr": {
      const [from, to] = others;
      return isExactText(from) && isExactText(to) && (from === "\\" || !text.includes(ANY)) && others[2] === UNKNOWN
        ? joinText(text.split(from), to)
        : ANY;
    }
    default:
      return UNKNOWN;
  }
}

/** The numbers of a list such as `1/3 10(5)20`, as text. Nothing if they are many or not known. */
export function numbersOf(list: string, most: number): string[] | undefined {
  const numbers: string[] = [];
  for (
    const part of list.slice(0, MAX_EXPRESSION).replace(/ ?([/(]) ?| ?(\)) ?/g, "$1$2").split(/[ ,]+/).filter(Boolean)
  ) {
    const [, from, step = "1", to = from] = /^(-?\d{1,9})(?:(?:\/|\((-?\d{1,9})\))(-?\d{1,9}))?$/.exec(part) ?? [];
    const count = Math.floor((Number(to) - Number(from)) / Number(step)) + 1;
    if (!(count > 0 && numbers.length + count <= most)) return undefined;
    for (let index = 0; index < count; index++) numbers.push(String(Number(from) + index * Number(step)));
  }
  return numbers;
}
