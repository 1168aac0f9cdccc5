import { join } from "node:path";
import { causeOf, InputError } from "../../core/errors.ts";
import { recordOf, type RunRecord } from "../../core/harness/records.ts";
import { STATUSES } from "../../core/harness/result.ts";
import { compareText } from "../../core/hash.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { listField, numberField, objectField, readJsonFile, textField, wrongField } from "./fields.ts";
import { isObject, type Json, type JsonObject } from "./json.ts";
import { parseTelemetry } from "./telemetry.ts";

export interface LoadedResults {
  records: RunRecord[];
  /** One for each result that could not be read, and so is not counted. */
  problems: string[];
  /** Runs that were started and have no result. */
  unfinished: number;
}

export const RUN_ID = /^[0-9a-f]{12}$/;
const MAX_RESULT_BYTES = 4 * 1024 * 1024;

export function isRunFolder(entries: readonly Deno.DirEntry[]): boolean {
  return ["request.json", "artifacts"].every((wanted) => entries.some(({ name }) => name === wanted));
}

/** Reads the results under `root`. It never looks below a run's folder, where the agent wrote what it liked. */
export function loadResults(root: string): LoadedResults {
  if (!infoOf(root)?.isDirectory) throw new InputError(`${root} is not a folder. Name the one given to --output.`);
  const loaded: LoadedResults = { records: [], problems: [], unfinished: 0 };
  const seen = new Set<string>();
  const visit = (folder: string): void => {
    try {
      const entries = [...Deno.readDirSync(folder)].sort((a, b) => compareText(a.name, b.name));
      if (entries.some(({ name, isDirectory }) => name === "result.json" && !isDirectory)) {
        const path = join(folder, "result.json");
        const [id, record] = readJsonFile(
          path,
          MAX_RESULT_BYTES,
          (fields) => [fields.run_id, parseResult(fields)] as const,
        );
        // A run that was copied is still one run.
        const key = typeof id === "string" ? `${record.task_id}/${id}` : path;
        if (!seen.has(key)) loaded.records.push(record);
        seen.add(key);
      } else if (isRunFolder(entries)) loaded.unfinished++;
      else for (const { name, isDirectory } of entries) if (isDirectory) visit(join(folder, name));
    } catch (error) {
      loaded.problems.push(error instanceof InputError ? error.message : `${folder}: ${causeOf(error)}.`);
    }
  };
  visit(root);
  return loaded;
}

/** Checks the fields that statistics read, and ignores the others. */
function parseResult(fields: JsonObject): RunRecord {
  const { result_schema_version: version = 1n, passed } = fields;
  if (version !== 1n) throw wrongField("result_schema_version", "1", version);
  const status = STATUSES.find((known) => known === fields.status);
  if (!status) throw wrongField("status", `one of ${STATUSES.join(", ")}`, fields.status);
  if (passed !== undefined && passed !== (status === "passed")) {
    throw wrongField("passed", `${status === "passed"} when status is ${status}`, passed);
  }
  const optional = <T>(name: string, parse: (value: Json, name: string) => T): T | undefined =>
    fields[name] === undefined || fields[name] === null ? undefined : parse(fields[name], name);
  const text = (value: Json | undefined, name: string): string => textField(value, name, 16_384, 0);
  const texts = (value: Json | undefined, name: string): string[] => listField(value, name, 256, text);
  const objects = (value: Json, name: string): JsonObject[] => listField(value, name, 128, objectField);
  return recordOf({
    task_id: textField(fields.task_id, "task_id", 200),
    status,
    task_sha256: optional("task_sha256", text),
    setup_sha256: optional("setup_sha256", text),
    model_variables_sha256: optional("model_variables_sha256", text),
    command: optional("command", texts),
    duration_seconds: optional("duration_seconds", (value, name) => numberField(value, name, 0)),
    failure_taxonomy: optional("failure_taxonomy", texts) as [] | undefined,
    artifacts: optional("artifacts", objects)?.map(({ sha256 }) => ({
      path: "",
      size_bytes: 0,
      sha256: text(sha256, "an artifact's sha256"),
    })),
    answers: fields.answers === null
      ? null
      : optional("answers", (value, name) =>
        listField(value, name, 512, (answer, name) => {
          if (!isObject(answer)) return text(answer, name);
          const number = (key: string): number => numberField(answer[key], `${name}.${key}`);
          return { value: number("value"), abs_tol: number("abs_tol"), rel_tol: number("rel_tol") };
        })),
    // Older results have null for what the agent left out.
    telemetry: optional(
      "telemetry",
      (value, name) =>
        parseTelemetry(
          Object.fromEntries(Object.entries(objectField(value, name)).filter(([, item]) => item !== null)),
        ),
    ),
    sandbox: optional("sandbox", (value, name) => ({
      enforced_by: [],
      gaps: texts(objectField(value, name).gaps, "sandbox.gaps"),
      notes: [],
      installation: [],
    })),
  });
}
