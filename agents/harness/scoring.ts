import { createContext, Script } from "node:vm";
import { messageOf } from "../../core/system/errors.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import type { Answer, CheckOutcome, FailureClass } from "../../core/model/harness/result.ts";
import { isClose } from "../../core/model/harness/vote.ts";
import { ratio, sum } from "../../core/statistics/descriptive.ts";
import { type Artifact, MAX_CONTENT_BYTES } from "./artifacts.ts";
import { comparableJson, finiteNumber, isObject, type Json, parseJson, previewJson } from "../../core/schema/json.ts";
import { compilePattern } from "./pattern.ts";
import type { ArtifactCheck, Check, ScriptCheck, Task } from "./task.ts";

const MAX_TEXT_BYTES = 4 * 1024 * 1024;
const PATTERN_TIME_LIMIT_MS = 1000;

export interface Score {
  checks: CheckOutcome[];
  failures: FailureClass[];
  /** The share of the checks' weight that passed. */
  credit: number;
  /** What each scorer saw. Null if one saw nothing: the run then has no answer to vote with. */
  answers: Answer[] | null;
}

export interface Judgement {
  passed: boolean;
  detail: string;
  answer?: Answer;
  failure?: FailureClass;
}

type Present = Extract<Artifact, { state: "present" }>;

const FAILURE_OF_STATE = {
  missing: "expected_artifact_missing",
  unsafe: "artifact_path_violation",
  unrecordable: "artifact_evidence_unrecordable",
} as const;

/** Applies a task's checks. `read` is asked once for each declared artifact, and only one is held at a time. */
export function scoreTask(
  task: Task,
  read: (path: string) => Artifact,
  scripts?: ReadonlyMap<ScriptCheck, Judgement>,
): Score {
  const unchecked = task.expected_artifacts.filter((path) =>
    !task.checks.some((check) => check.type !== "script" && check.artifact === path)
  );
  const checks = [
    ...task.checks,
    ...unchecked.map((artifact): Check => ({ type: "artifact_exists", artifact, weight: 0 })),
  ];
  const judgements = checks.map((check) => check.type === "script" ? scripts?.get(check) : undefined) as Judgement[];
  const evidence: CheckOutcome[] = [];
  for (const path of task.expected_artifacts) {
    const artifact = read(path);
    const judge = artifact.state === "present" ? judgeOf(artifact) : () => absent(artifact);
    checks.forEach((check, index) =>
      check.type !== "script" && check.artifact === path && (judgements[index] = judge(check))
    );
    const name = `artifact_evidence:${path}`;
    if (artifact.state === "present") evidence.push({ name, passed: true, detail: "size and SHA-256 recorded" });
    if (artifact.state === "unrecordable") evidence.push({ name, passed: false, detail: artifact.problem });
  }
  const outcomes = judgements.map(({ passed, detail }, index) => {
    const check = checks[index]!;
    const subject = check.type === "script" ? check.command.join(" ").slice(0, 80).toWellFormed() : check.artifact;
    return { name: `${check.type}:${subject}`, passed, detail };
  });
  const failed = judgements.filter(({ passed }) => !passed);
  const answers = judgements.map(({ answer }) => answer);
  const weights = checks.map(({ weight = 1 }) => weight);
  const earned = sum(weights.filter((_, index) => judgements[index]!.passed));
  return {
    credit: ratio(earned, sum(weights)) ?? Number(failed.length === 0),
    checks: [...outcomes, ...evidence],
    failures: [...new Set(failed.map(({ failure }) => failure ?? "evaluator_check_mismatch"))],
    answers: answers.every((answer) => answer !== undefined) ? answers : null,
  };
}

function absent({ state, problem }: Exclude<Artifact, Present>): Judgement {
  return { passed: false, detail: problem, failure: FAILURE_OF_STATE[state] };
}

function judgeOf(artifact: Present): (check: ArtifactCheck) => Judgement {
  let document: Json | undefined;
  const json = (): Json => document ??= parseJson(textOf(artifact, MAX_CONTENT_BYTES));
  return (check) => {
    try {
      return judge(check, artifact, json);
    } catch (error) {
      return { passed: false, detail: `could not be checked: ${messageOf(error)}` };
    }
  };
}

function judge(check: ArtifactCheck, artifact: Present, json: () => Json): Judgement {
  switch (check.type) {
    case "artifact_exists":
      return { passed: true, detail: "artifact exists", answer: "exists" };
    case "file_sha256": {
      const { sha256 } = artifact;
      return {
        passed: sha256 === check.sha256,
        detail: `observed=${sha256}, expected=${check.sha256}`,
        answer: sha256,
      };
    }
    case "text_contains": {
      const passed = linesOf(artifact).includes(check.contains);
      return { passed, detail: `contains=${previewJson(check.contains)}`, answer: passed ? "found" : "absent" };
    }
    case "text_regex": {
      const passed = matchesInTime(compilePattern(check.pattern), linesOf(artifact));
      return { passed, detail: `pattern=${previewJson(check.pattern)}`, answer: passed ? "found" : "absent" };
    }
    case "json_equals": {
      const observed = valueAt(json(), check.json_path);
      const comparable = comparableJson(observed);
      const detail = `observed=${previewJson(observed)}, expected=${previewJson(check.expected)}`;
      return { passed: comparable === comparableJson(check.expected), detail, answer: sha256Hex(comparable) };
    }
    case "json_numeric": {
      const observed = valueAt(json(), check.json_path);
      const value = finiteNumber(observed);
      if (value === undefined) throw new Error(`${check.json_path} is ${previewJson(observed)}, not a finite number`);
      const { target, abs_tol, rel_tol } = check;
      const detail = `observed=${value}, target=${target}, abs_tol=${abs_tol}, rel_tol=${rel_tol}`;
      return { passed: isClose(value, target, check), detail, answer: { value, abs_tol, rel_tol } };
    }
  }
}

function textOf({ size, content }: Present, maxBytes: number): string {
  if (!content || size > maxBytes) throw new Error(`it has ${size} bytes, and this check reads at most ${maxBytes}`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(content);
  } catch {
    throw new Error("it is not UTF-8 text");
  }
}

/** With every kind of line ending as `\n`, so that a task holds on any platform. */
function linesOf(artifact: Present): string {
  return textOf(artifact, MAX_TEXT_BYTES).replace(/\r\n?/g, "\n");
}

function valueAt(document: Json, path: string): Json {
  let value = document;
  for (const step of path.split(".")) {
    let next: Json | undefined;
    if (Array.isArray(value) && /^\d+$/.test(step)) next = value[Number(step)];
    if (isObject(value) && Object.hasOwn(value, step)) next = value[step];
    if (next === undefined) throw new Error(`it has no value at ${path}`);
    value = next;
  }
  return value;
}

let searchContext: { search?: () => boolean } | undefined;

/** A script's time limit is the one way to interrupt a search that backtracks without end. */
function matchesInTime(pattern: RegExp, text: string): boolean {
  searchContext ??= createContext({});
  searchContext.search = () => pattern.test(text);
  try {
    return new Script("search()").runInContext(searchContext, { timeout: PATTERN_TIME_LIMIT_MS });
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Error(`the pattern took more than ${PATTERN_TIME_LIMIT_MS} ms`);
  } finally {
    delete searchContext.search;
  }
}
