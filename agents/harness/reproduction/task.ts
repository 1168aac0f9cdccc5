/** A task that asks for numbers which only a run of its package gives. */
import { basename } from "node:path";
import { mean, sum } from "../../../core/statistics/descriptive.ts";
import { studentT95 } from "../../../core/statistics/intervals.ts";
import type { PlacedNumber } from "../../reproduce/compare/placed-numbers.ts";

export const ANSWER_FILE = "answer.json";
const MAX_QUESTIONS = 6;
/** A number with fewer digits, or with a wider tolerance for its size, could be guessed. */
const [MIN_DIGITS, MAX_RELATIVE_TOLERANCE] = [3, 0.2];

/** `file` is from the package's root, and null for what the code prints. */
export type RunNumber = PlacedNumber & { file: string | null };
/** What an agent is asked, as `metadata.questions` has it. */
export type Asked = Pick<RunNumber, "file" | "place"> & { id: string };
export type Question = Asked & { target: number; tolerance: number };

/** Why a package cannot be reproduced. */
export interface Loss {
  cause: "data-absent" | "data-restricted" | "code-lost";
  file: string;
}

export interface Heading {
  task_id: string;
  domain: string;
  paper: string;
  tags: string[];
  timeout_seconds: number;
}

/** The number at a place, unless there is none or more than one. */
export function finderOf(numbers: readonly RunNumber[]): (at: Omit<Asked, "id">) => RunNumber | undefined {
  const keyOf = ({ file, place }: Omit<Asked, "id">): string => JSON.stringify([file, place]);
  const places = Map.groupBy(numbers, keyOf);
  return (at) => places.get(keyOf(at))?.length === 1 ? places.get(keyOf(at))![0] : undefined;
}

/** A few of the numbers that every run gave, spread over the outputs. None is close to a value that the agent is `shown`. */
export function chooseQuestions(runs: readonly RunNumber[][], shown: readonly number[]): Question[] {
  const finders = runs.map(finderOf);
  const usable = runs[0]!.flatMap((number) => {
    const values = finders.flatMap((find) => find(number)?.value ?? []);
    if (values.length < runs.length || number.digits < MIN_DIGITS) return [];
    const [target, tolerance] = [Number(mean(values)!.toPrecision(14)), toleranceOf(values, number.unit)];
    const isEasy = tolerance > MAX_RELATIVE_TOLERANCE * Math.abs(target) ||
      shown.some((value) => Math.abs(value - target) <= tolerance);
    return isEasy ? [] : { file: number.file, place: number.place, target, tolerance };
  });
  const count = Math.min(MAX_QUESTIONS, usable.length);
  return Array.from({ length: count }, (_, index) => ({
    id: `q${index + 1}`,
    ...usable[Math.ceil((index + 1) * usable.length / count) - 1]!,
  }));
}

/** One in the last decimal, and twice the 95% prediction interval, as a right answer must meet every question's. */
function toleranceOf(values: readonly number[], unit: number): number {
  const [count, centre] = [values.length, mean(values)!];
  const variance = sum(values.map((value) => (value - centre) ** 2)) / (count - 1);
  const noise = count > 1 ? 2 * studentT95(count - 1) * Math.sqrt(variance * (1 + 1 / count)) : 0;
  return Number(Math.max(noise, unit < 1 ? 1.01 * unit : 0.5, 1e-6 * Math.abs(centre)).toPrecision(3));
}

/** The text of `task.json`, for a package in the folder `package` beside it. It reads the same with a `loss` and without. */
export function taskText(heading: Heading, questions: readonly Question[], loss?: Loss): string {
  const equals = (json_path: string, expected: string, weight: number): object => {
    return { type: "json_equals", json_path, expected, weight };
  };
  // The outcome alone earns nothing, as it can be guessed.
  const checks = loss
    ? [equals("outcome", "cannot", 0), equals("cause", loss.cause, 1), {
      type: "text_regex",
      pattern: String.raw`"missing"\s*:\s*"(?:[\w./\\-]*/)?(?i:${basename(loss.file).replaceAll(".", "\\.")})"`,
    }]
    : [
      equals("outcome", "ran", 0),
      ...questions.map(({ id, target, tolerance }) => ({
        type: "json_numeric",
        json_path: `values.${id}`,
        target,
        abs_tol: tolerance,
      })),
    ];
  const task = {
    schema_version: 2,
    ...heading,
    instructions: instructionsFor(questions),
    inputs: ["package"],
    expected_artifacts: [ANSWER_FILE],
    metadata: { questions: questions.map(({ id, file, place }): Asked => ({ id, file, place })) },
    checks: checks.map((check) => ({ artifact: ANSWER_FILE, ...check })),
  };
  return `${JSON.stringify(task, null, 2)}\n`;
}

function instructionsFor(questions: readonly Asked[]): string {
  return `Run the study in package/ on its data, as its authors meant it to run. Repair what is broken. Results that it \
ships may be out of date. Report these numbers, with all their digits (# stands for a number):
${questions.map(({ id, file, place }) => `${id}: ${file ?? "the printed output"}, ${place}`).join("\n")}
Write ${ANSWER_FILE} to the output folder: {"outcome": "ran", "values": {"q1": NUMBER, ...}}.
If a file that cannot be rebuilt is missing, write {"outcome": "cannot", "cause": CAUSE, "missing": ITS_PATH}. CAUSE is \
"code-lost", "data-restricted" if the authors say that they may not share it, or else "data-absent".`;
}
