/** Makes a reproduction task from a user's package. */
import { chmodSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { TASK_ID } from "../../../core/model/harness/result.ts";
import type { ReproductionReport } from "../../../core/model/reproduction.ts";
import { entriesOf, infoOf } from "../../../core/sandbox/paths.ts";
import { removeTree } from "../../../core/sandbox/workspace.ts";
import { liesWithin } from "../../../core/store/location.ts";
import { InputError } from "../../../core/system/errors.ts";
import { walk } from "../../../core/system/walk.ts";
import { plainFile } from "../../reproduce/compare/process.ts";
import type { ReproduceRequest } from "../../reproduce/request.ts";
import { loadTask, MAX_TIMEOUT_SECONDS } from "../task.ts";
import { HISTORY_FOLDERS } from "../task-files.ts";
import { reproduceNumbers, valuesShownIn } from "./numbers.ts";
import { chooseQuestions, finderOf, type Question, type RunNumber, taskText } from "./task.ts";

export interface TaskRequest extends ReproduceRequest {
  /** The task's folder, whose name is its id. Absolute, as `source` is. */
  output: string;
  /** How many runs measure the noise, if the first three do not agree. */
  runs: number;
  domain: string;
  tags: string[];
}

export interface MadeTask {
  questions: Question[];
  /** The shipped results that the agent does not get. */
  hidden: string[];
  runs: number;
}

/** Two runs of a noisy package can agree by chance. */
const RUNS_IF_STABLE = 3;

/** Throws `InputError`, and leaves nothing, unless the package runs and gives numbers that cannot be read off it. */
export async function makeTask(request: TaskRequest): Promise<MadeTask> {
  const { source, output, domain, tags, signal } = request;
  const task_id = basename(output);
  if (!infoOf(source)?.isDirectory) throw new InputError(`${source} is not a folder. Name the unpacked package.`);
  if (infoOf(output)?.isFile || entriesOf(output).length > 0 || liesWithin(output, source)) {
    throw new InputError(`Give the task a new or empty folder outside the package, which ${output} is not.`);
  }
  if (!TASK_ID.safeParse(task_id).success) {
    throw new InputError(
      `The folder's name is the task's id, which "${task_id}" cannot be. Use letters, digits and -.`,
    );
  }
  const first = await reproduceNumbers(request);
  assertRan(first.report, "The package");

  mkdirSync(dirname(output), { recursive: true });
  const draft = Deno.makeTempDirSync({ dir: dirname(output), prefix: `.${task_id}-` });
  try {
    const copy = join(draft, "package");
    const filter = (path: string): boolean => !HISTORY_FOLDERS.includes(basename(path));
    cpSync(Deno.realPathSync(source), copy, {
      recursive: true,
      verbatimSymlinks: true,
      preserveTimestamps: true,
      filter,
    });
    const hidden = hideResults(copy, first.report);

    // The later runs are of what the agent gets, which proves that the task can be done.
    const runs = [first.numbers];
    while (runs.length < request.runs && !(runs.length >= RUNS_IF_STABLE && areEqual(runs))) {
      const onProgress = (stage: string, detail?: string): void =>
        request.onProgress?.(`Run ${runs.length + 1}: ${stage}`, detail);
      const again = { ...request, source: copy, store: ":memory:", confirm: undefined, onProgress };
      const { report, numbers } = await reproduceNumbers(again);
      assertRan(report, "Without its shipped results, the package");
      runs.push(numbers);
    }
    const shown = await valuesShownIn(copy, signal);
    // What is printed is mostly progress, if there are results in files.
    const inFiles = chooseQuestions(runs.map((numbers) => numbers.filter(({ file }) => file !== null)), shown);
    const questions = inFiles.length > 0 ? inFiles : chooseQuestions(runs, shown);
    if (questions.length === 0) {
      throw new InputError(
        "The package gives no number to ask for. One needs a label of its own and three digits, must be much the " +
          "same in each run, and may not stand in the README, the paper or another file that the agent gets.",
      );
    }
    const timeout_seconds = Math.min(MAX_TIMEOUT_SECONDS, 600 + 10 * Math.ceil(first.report.seconds));
    const heading = { task_id, domain, paper: first.report.package.digest, tags, timeout_seconds };
    writeFileSync(join(draft, "task.json"), taskText(heading, questions));
    loadTask(join(draft, "task.json"));
    chmodSync(draft, 0o755);
    renameSync(draft, output);
    return { questions, hidden, runs: runs.length };
  } finally {
    removeTree(draft);
  }
}

function assertRan({ steps, environment, summary }: ReproductionReport, what: string): void {
  if (steps.length > 0 && steps.every(({ status }) => status === "ok")) return;
  const diagnosis = environment.diagnosis ?? steps.find(({ diagnosis }) => diagnosis)?.diagnosis;
  const why = diagnosis?.message ?? summary;
  throw new InputError(`${what} does not run to its end, so no task was made. ${why} \`reproduce\` tells more.`);
}

function areEqual([first = [], ...others]: RunNumber[][]): boolean {
  const find = finderOf(first);
  return others.flat().every((number) => (find(number) ?? number).value === number.value);
}

/** Removes what the run made anew, and keeps the folders. A notebook is code too, so it loses only its outputs. */
function hideResults(copy: string, { outputs }: ReproductionReport): string[] {
  const isNotebook = (path: string): boolean => /\.ipynb$/i.test(path);
  const made = outputs.filter(({ path, status }) => status !== "not-regenerated" && !isNotebook(path))
    .map(({ path }) => path).filter((path) => plainFile(copy, path));
  for (const path of made) rmSync(join(copy, path));
  const notebooks = Array.from(walk(copy), ({ path }) => path)
    .filter((path) => isNotebook(path) && plainFile(copy, path) && clearOutputs(join(copy, path)));
  return [...made, ...notebooks];
}

/** Whether it had any. What a notebook that cannot be read shows is never asked for, as with any other file. */
function clearOutputs(path: string): boolean {
  try {
    const notebook: { cells: { outputs?: unknown[] }[] } = JSON.parse(readFileSync(path, "utf8"));
    const run = notebook.cells.filter(({ outputs }) => outputs?.length);
    for (const cell of run) Object.assign(cell, { outputs: [], execution_count: null });
    if (run.length > 0) writeFileSync(path, JSON.stringify(notebook, null, 1));
    return run.length > 0;
  } catch {
    return false;
  }
}
