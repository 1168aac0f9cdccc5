import { join } from "node:path";
import * as z from "zod";
import { causeOf, InputError } from "../../core/system/errors.ts";
import { recordOf, type RunRecord } from "../../core/model/harness/records.ts";
import { ANSWER, STATUS, TELEMETRY } from "../../core/model/harness/result.ts";
import { compareText } from "../../core/system/hash.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { list, number, openFields, parseWith, text, version } from "../../core/schema/fields.ts";
import { readJsonFile } from "../../core/schema/json-file.ts";
import { withoutNulls } from "../../core/schema/json.ts";

export interface StoredRun {
  folder: string;
  /** Which of its results was read, from 1. */
  scoring: number;
  record: RunRecord;
}

export interface LoadedResults {
  runs: StoredRun[];
  records: RunRecord[];
  /** One for each result that could not be read, and so is not counted. */
  problems: string[];
  /** Runs that were started and have no result. */
  unfinished: number;
}

const MAX_RESULT_BYTES = 4 * 1024 * 1024;

const anyText = text(16_384, 0);

/** Only the fields that statistics read, and few of them required, so that ReproJudge's results can be read too. */
const STORED_RESULT = openFields({
  result_schema_version: version().optional(),
  status: STATUS,
  passed: z.unknown().optional(),
  run_id: z.string().optional().catch(undefined),
  retry_of: anyText.nullish(),
  domain: anyText.nullish(),
  tags: list(anyText, 64).nullish(),
  score: number(0, 1).nullish(),
  task_id: text(200),
  task_sha256: anyText.nullish(),
  setup_sha256: anyText.nullish(),
  model_variables_sha256: anyText.nullish(),
  command: list(anyText, 256).nullish(),
  duration_seconds: number(0).nullish(),
  failure_taxonomy: list(anyText, 256).nullish(),
  artifacts: list(openFields({ sha256: anyText }), 128).nullish(),
  answers: list(ANSWER, 512).nullish(),
  // Older results have null for what the agent left out.
  telemetry: z.preprocess(withoutNulls, TELEMETRY).nullish(),
  sandbox: openFields({ gaps: list(anyText, 256) }).nullish(),
}).superRefine(({ status, passed }, context) => {
  if (passed === undefined || passed === (status === "passed")) return;
  const message = `must be ${status === "passed"} when status is ${status}`;
  context.addIssue({ code: "custom", path: ["passed"], message });
});

export function isRunFolder(entries: readonly Deno.DirEntry[]): boolean {
  return ["request.json", "artifacts"].every((wanted) => entries.some(({ name }) => name === wanted));
}

/** A run's first result, and then one for each time that it was rescored. */
export function resultFile(scoring: number): string {
  return scoring === 1 ? "result.json" : `result.${scoring}.json`;
}

/**
 * Reads each run's latest result under `root`, or its `original` one. It never looks below a run's folder, where the agent
 * wrote what it liked.
 */
export function loadResults(root: string, { original = false } = {}): LoadedResults {
  if (!infoOf(root)?.isDirectory) throw new InputError(`${root} is not a folder. Name the one given to --output.`);
  const loaded: LoadedResults = { runs: [], records: [], problems: [], unfinished: 0 };
  const seen = new Set<string>();
  const visit = (folder: string): void => {
    try {
      const entries = [...Deno.readDirSync(folder)].sort((a, b) => compareText(a.name, b.name));
      if (entries.some(({ name, isDirectory }) => name === "result.json" && !isDirectory)) {
        let scoring = 1;
        while (!original && entries.some(({ name }) => name === resultFile(scoring + 1))) scoring++;
        const path = join(folder, resultFile(scoring));
        const result = readJsonFile(path, MAX_RESULT_BYTES, (value) => parseWith(STORED_RESULT, value));
        // A run that was copied is still one run.
        const key = typeof result.run_id === "string" ? `${result.task_id}/${result.run_id}` : path;
        if (!seen.has(key)) loaded.runs.push({ folder, scoring, record: recordOf(result) });
        seen.add(key);
      } else if (isRunFolder(entries)) loaded.unfinished++;
      else for (const { name, isDirectory } of entries) if (isDirectory) visit(join(folder, name));
    } catch (error) {
      loaded.problems.push(error instanceof InputError ? error.message : `${folder}: ${causeOf(error)}.`);
    }
  };
  visit(root);
  return { ...loaded, records: loaded.runs.map(({ record }) => record) };
}
