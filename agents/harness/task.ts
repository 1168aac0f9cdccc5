import { Buffer } from "node:buffer";
import { InputError, messageOf } from "../../core/errors.ts";
import { assertPortable, listField, numberField, objectField, readJsonFile } from "./fields.ts";
import { refuseUnknown, textField, wrongField } from "./fields.ts";
import { finiteNumber, formatJson, type Json, jsonFingerprint, type JsonObject } from "./json.ts";
import { compilePattern } from "./pattern.ts";

export type Check =
  & { artifact: string }
  & (
    | { type: "artifact_exists" }
    | { type: "json_equals"; json_path: string; expected: Json }
    | { type: "json_numeric"; json_path: string; target: number; abs_tol: number; rel_tol: number }
    | { type: "text_contains"; contains: string }
    | { type: "text_regex"; pattern: string }
    | { type: "file_sha256"; sha256: string }
  );

/** What the agent is shown: a task without its checks, with every default filled in. */
export type TaskRequest = {
  schema_version: 1n;
  task_id: string;
  domain: string;
  paper: string;
  expected_artifacts: string[];
  title: string;
  instructions: string;
  tags: string[];
  timeout_seconds: number;
  metadata: JsonObject;
};

export type Task = TaskRequest & { checks: Check[] };

export interface TaskFile {
  path: string;
  task: Task;
  sha256: string;
}

export const MAX_TASK_BYTES = 1024 * 1024;
export const MAX_TIMEOUT_SECONDS = 86_400;
const DEFAULT_TIMEOUT_SECONDS = 300;
const TASK_FIELDS =
  "schema_version task_id domain paper expected_artifacts title instructions tags timeout_seconds metadata checks"
    .split(" ");
const CHECK_FIELDS: Record<Check["type"], string[]> = {
  artifact_exists: [],
  json_equals: ["json_path", "expected"],
  json_numeric: ["json_path", "target", "abs_tol", "rel_tol"],
  text_contains: ["contains"],
  text_regex: ["pattern"],
  file_sha256: ["sha256"],
};
export const CHECK_TYPES = Object.keys(CHECK_FIELDS) as Check["type"][];

export function loadTask(path: string): TaskFile {
  const task = readJsonFile(path, MAX_TASK_BYTES, parseTask);
  return { path, task, sha256: jsonFingerprint(task) };
}

export function requestOf({ checks: _hidden, ...request }: Task): TaskRequest {
  return request;
}

/** Throws an `InputError` that names the first faulty field. */
export function parseTask(given: JsonObject): Task {
  const defaults = { schema_version: 1n, tags: [], timeout_seconds: DEFAULT_TIMEOUT_SECONDS, metadata: {}, checks: [] };
  const fields: JsonObject = { ...defaults, ...given };
  // First, as a later version's fields would otherwise be reported as unknown.
  if (finiteNumber(fields.schema_version) !== 1) throw wrongField("schema_version", "1", fields.schema_version);
  refuseUnknown(fields, TASK_FIELDS);
  const task: Task = {
    schema_version: 1n,
    task_id: taskId(fields.task_id),
    domain: textField(fields.domain, "domain", 200),
    paper: textField(fields.paper, "paper", 4096),
    expected_artifacts: listField(fields.expected_artifacts, "expected_artifacts", 128, artifactPath),
    title: textField(fields.title ?? "", "title", 500, 0),
    instructions: textField(fields.instructions ?? "", "instructions", 20_000, 0),
    tags: listField(fields.tags, "tags", 64, (tag, name) => textField(tag, name, 128)),
    timeout_seconds: numberField(fields.timeout_seconds, "timeout_seconds", 0.000001, MAX_TIMEOUT_SECONDS),
    metadata: metadata(fields.metadata),
    checks: listField(fields.checks, "checks", 256, parseCheck),
  };
  task.expected_artifacts.forEach((path, index, paths) => {
    if (paths.indexOf(path) < index) throw new InputError(`expected_artifacts[${index}] repeats "${path}"`);
  });
  task.checks.forEach(({ artifact }, index) => {
    if (task.expected_artifacts.includes(artifact)) return;
    throw wrongField(`checks[${index}].artifact`, "one of expected_artifacts", artifact);
  });
  return task;
}

function parseCheck(value: Json, name: string): Check {
  const fields: JsonObject = objectField(value, name);
  const type = CHECK_TYPES.find((known) => typeof fields.type === "string" && known === fields.type.trim());
  if (!type) throw wrongField(`${name}.type`, `one of ${CHECK_TYPES.join(", ")}`, fields.type);
  refuseUnknown(fields, ["type", "artifact", ...CHECK_FIELDS[type]], `${name}.`);
  const artifact = artifactPath(fields.artifact, `${name}.artifact`);
  const text = (key: string, maxLength: number): string => textField(fields[key], `${name}.${key}`, maxLength);
  const tolerance = (key: string): number => key in fields ? numberField(fields[key], `${name}.${key}`, 0) : 0;
  switch (type) {
    case "artifact_exists":
      return { type, artifact };
    case "json_equals": {
      const expected = boundedJson(fields.expected, `${name}.expected`, 64 * 1024);
      return { type, artifact, json_path: text("json_path", 512), expected };
    }
    case "json_numeric": {
      const target = numberField(fields.target, `${name}.target`);
      const json_path = text("json_path", 512);
      return { type, artifact, json_path, target, abs_tol: tolerance("abs_tol"), rel_tol: tolerance("rel_tol") };
    }
    case "text_contains":
      return { type, artifact, contains: text("contains", 4096) };
    case "text_regex":
      return { type, artifact, pattern: usablePattern(text("pattern", 4096), `${name}.pattern`) };
    case "file_sha256": {
      const sha256 = text("sha256", 64);
      if (!/^[0-9a-f]{64}$/.test(sha256)) throw wrongField(`${name}.sha256`, "64 lower-case hex digits", sha256);
      return { type, artifact, sha256 };
    }
  }
}

function taskId(value: Json | undefined): string {
  const id = textField(value, "task_id", 200);
  if (/^[A-Za-z0-9][A-Za-z0-9._:-]*$/.test(id)) return id;
  throw wrongField("task_id", "ASCII letters, digits and . _ : - with a letter or digit first", value);
}

function artifactPath(value: Json | undefined, name: string): string {
  const text = textField(value, name, 512);
  const parts = text.split(/[\\/]/);
  if (text !== value || /^~|^[A-Za-z]:/.test(text) || parts.some((part) => ["", ".", ".."].includes(part))) {
    throw wrongField(name, 'a plain path inside the output folder, such as "results/table.csv"', value);
  }
  return parts.join("/");
}

function metadata(value: Json | undefined): JsonObject {
  const fields = objectField(value, "metadata");
  const keys = Object.keys(fields);
  if (keys.length > 128) throw new InputError(`metadata has ${keys.length} keys; the limit is 128`);
  const faulty = keys.find((key) => key === "" || [...key].length > 128 || key.includes("\0"));
  if (faulty !== undefined) throw wrongField("each key of metadata", "1 to 128 characters without NUL", faulty);
  boundedJson(fields, "metadata", 128 * 1024);
  return fields;
}

function boundedJson(value: Json | undefined, name: string, maxBytes: number): Json {
  if (value === undefined) throw wrongField(name, "a JSON value", value);
  assertPortable(value, name);
  if (Buffer.byteLength(formatJson(value)) > maxBytes) throw new InputError(`${name} is larger than ${maxBytes} bytes`);
  return value;
}

function usablePattern(pattern: string, name: string): string {
  try {
    compilePattern(pattern);
    return pattern;
  } catch (error) {
    throw new InputError(`${name} cannot be used: ${messageOf(error)}`, { cause: error });
  }
}
