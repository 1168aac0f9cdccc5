import type { TestExpression } from "unbash";
import { fitsPattern, UNKNOWN } from "../paths.ts";
import type { Machine } from "./machine.ts";
import { expandText, type Scope } from "./shell-expansion.ts";

/** Whether a command succeeds or a test holds. `undefined` if only a real run would tell. */
export type Truth = boolean | undefined;

export function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

/** `[[ ... ]]` */
export function decide(test: TestExpression, scope: Scope, machine: Machine): Truth {
  switch (test.type) {
    case "TestUnary":
      return decideWords([test.operator, expandText(test.operand, scope)], machine);
    case "TestBinary":
      return decideWords([expandText(test.left, scope), test.operator, expandText(test.right, scope)], machine);
    case "TestGroup":
      return decide(test.expression, scope, machine);
    case "TestNot": {
      const truth = decide(test.operand, scope, machine);
      return test.negations.length % 2 === 0 ? truth : not(truth);
    }
    case "TestLogical": {
      const [truths, decisive] = [test.operands.map((each) => decide(each, scope, machine)), test.operator === "||"];
      return truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
    }
  }
}

/** `[ ... ]`, without the brackets. */
export function decideWords(words: readonly string[], machine: Machine): Truth {
  const [left = "", operator = "", right = ""] = words;
  if (left === "!") return not(decideWords(words.slice(1), machine));
  if (words.length === 2 && /^-[defrs]$/.test(left)) return machine.exists(operator);
  if (words.length > 3 || words.some((word) => word.includes(UNKNOWN))) return undefined;
  if (words.length === 2) return left === "-z" ? operator === "" : left === "-n" ? operator !== "" : undefined;
  const difference = Number(left) - Number(right);
  const same = fitsPattern(left, right);
  const truths: Record<string, boolean> = { "=": same, "==": same, "!=": !same };
  if (!Number.isNaN(difference)) {
    Object.assign(truths, { "-eq": difference === 0, "-ne": difference !== 0, "-lt": difference < 0 });
    Object.assign(truths, { "-le": difference <= 0, "-gt": difference > 0, "-ge": difference >= 0 });
  }
  return truths[operator];
}
