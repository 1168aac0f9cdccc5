/** The task format. Its schema gives the types, the validation and schemas/task-v1.schema.json. */
import { Buffer } from "node:buffer";
import * as z from "zod";
import { messageOf } from "../../core/system/errors.ts";
import { TASK_ID } from "../../core/model/harness/result.ts";
import { fields, list, number, parseWith, SHA256, text, version } from "../../core/schema/fields.ts";
import { readJsonFile } from "../../core/schema/json-file.ts";
import { formatJson, isObject, type Json, jsonFingerprint, type JsonObject } from "../../core/schema/json.ts";
import { compilePattern } from "./pattern.ts";

export const MAX_TASK_BYTES = 1024 * 1024;
export const MAX_TIMEOUT_SECONDS = 86_400;
const MAX_DEPTH = 200;

/** An empty, `.` or `..` part, a drive or `~`, or space around it. */
// deno-lint-ignore no-control-regex
const UNSAFE_PATH = /(^|[/\\])\.{0,2}($|[/\\])|^(~|[A-Za-z]:|[\s\x1c-\x1f\x85])|[\s\x1c-\x1f\x85]$/;
const PLAIN_PATH = 'must be a plain path inside the output folder, such as "results/table.csv"';

const artifact = z.string("must be a string of 1 to 512 characters")
  .refine((path) => !UNSAFE_PATH.test(path), PLAIN_PATH)
  .pipe(text(512).overwrite((path) => path.replaceAll("\\", "/")))
  .meta({ maxLength: 512, not: { pattern: `${UNSAFE_PATH.source}|\\u0000` } })
  .describe("A relative path with no empty, . or .. part, no drive or ~, and no space around it.");
const json_path = text(512).describe("Keys and list indexes, joined by dots.");
const tolerance = number(0).default(0);
const pattern = text(4096).superRefine((pattern, context) => {
  try {
    compilePattern(pattern);
  } catch (error) {
    context.addIssue(`cannot be used: ${messageOf(error)}`);
  }
});

const CHECKS = [
  fields({ type: z.literal("artifact_exists"), artifact }).describe("The artifact is a regular file."),
  fields({ type: z.literal("json_equals"), artifact, json_path, expected: anyJson(64 * 1024) })
    .describe("A JSON value equals the expected one, of up to 64 KiB."),
  fields({
    type: z.literal("json_numeric"),
    artifact,
    json_path,
    target: number(),
    abs_tol: tolerance,
    rel_tol: tolerance,
  })
    .describe("A JSON number is within either tolerance of the target."),
  fields({ type: z.literal("text_contains"), artifact, contains: text(4096) }).describe("The text holds a string."),
  fields({ type: z.literal("text_regex"), artifact, pattern })
    .describe("A pattern in Python's syntax matches somewhere in the text."),
  fields({ type: z.literal("file_sha256"), artifact, sha256: SHA256 }).describe("The file has exactly these bytes."),
] as const;

export const CHECK_TYPES: string[] = CHECKS.map(({ shape }) => shape.type.value);

const CHECK = z.preprocess(
  (check) => isObject(check) && typeof check.type === "string" ? { ...check, type: check.type.trim() } : check,
  z.discriminatedUnion("type", CHECKS, {
    error: ({ input }) => isObject(input) ? `must be one of ${CHECK_TYPES.join(", ")}` : "must be an object",
  }),
);

// Not a record, which would be a copy without any key named __proto__, and so have another fingerprint.
const METADATA = anyJson<JsonObject>(128 * 1024).superRefine((metadata, context) => {
  if (!isObject(metadata)) return context.addIssue("must be an object");
  const keys = Object.keys(metadata);
  if (keys.length > 128) context.addIssue(`has ${keys.length} keys; the limit is 128`);
  if (keys.every((key) => key !== "" && [...key].length <= 128 && !key.includes("\0"))) return;
  context.addIssue("must be an object whose keys have 1 to 128 characters without NUL");
}).meta({
  type: "object",
  maxProperties: 128,
  propertyNames: { type: "string", minLength: 1, maxLength: 128, not: { pattern: "\\u0000" } },
});

const optionalText = (maxLength: number) => z.preprocess((value) => value ?? "", text(maxLength, 0)).default("");

/** What the agent is shown. */
export const REQUEST = fields({
  schema_version: version().default(1),
  task_id: TASK_ID.describe("Names the task and the folder of its runs."),
  domain: text(200).describe("The field of research."),
  paper: text(4096).describe("A stable reference, such as an arXiv id with its revision."),
  expected_artifacts: list(artifact, 128).superRefine((paths, context) => {
    const repeat = paths.findIndex((path, index) => paths.indexOf(path) < index);
    if (repeat >= 0) context.addIssue({ code: "custom", path: [repeat], message: `repeats "${paths[repeat]}"` });
  }).meta({ uniqueItems: true, description: "The files that the agent must write to its output folder." }),
  title: optionalText(500),
  instructions: optionalText(20_000).describe("What the agent is to do."),
  tags: list(text(128), 64).default([]),
  timeout_seconds: number(0.000001, MAX_TIMEOUT_SECONDS).default(300),
  metadata: METADATA.default({}).describe("Any JSON, up to 128 KiB. The agent sees it."),
});

export const TASK = fields({
  ...REQUEST.shape,
  checks: list(CHECK, 256).default([]).describe("Never shown to the agent."),
}).superRefine(({ checks, expected_artifacts }, context) => {
  const stray = checks.findIndex(({ artifact }) => !expected_artifacts.includes(artifact));
  if (stray < 0) return;
  context.addIssue({
    code: "custom",
    path: ["checks", stray, "artifact"],
    message: "must be one of expected_artifacts",
  });
});

export type Check = z.infer<typeof CHECK>;
/** The version is an integer to a fingerprint, where any `number` is a float. */
export type Task = Omit<z.infer<typeof TASK>, "schema_version"> & { schema_version: 1n };

export interface TaskFile {
  path: string;
  task: Task;
  sha256: string;
}

export function loadTask(path: string): TaskFile {
  const task = readJsonFile(path, MAX_TASK_BYTES, parseTask);
  return { path, task, sha256: jsonFingerprint(task) };
}

/** Throws an `InputError` that names the first faulty field. */
export function parseTask(given: Json): Task {
  return { ...parseWith(TASK, given), schema_version: 1n };
}

export function requestOf({ checks: _hidden, ...request }: Task): Omit<Task, "checks"> {
  return request;
}

function anyJson<T extends Json = Json>(maxBytes: number): z.ZodType<T> {
  return (z.unknown() as z.ZodType<T>).superRefine((value, context) => {
    const fault = value === undefined ? "must be a JSON value" : unwritable(value, 0);
    if (fault) context.addIssue(fault);
    else if (Buffer.byteLength(formatJson(value)) > maxBytes) context.addIssue(`is larger than ${maxBytes} bytes`);
  });
}

/** What parses but cannot be written back: 1e999, half a surrogate pair, endless nesting. */
function unwritable(value: Json, depth: number): string | undefined {
  if (depth > MAX_DEPTH) return `is nested more than ${MAX_DEPTH} deep`;
  if (typeof value === "number" && !Number.isFinite(value)) return "holds an infinite number";
  if (typeof value === "string" && !value.isWellFormed()) return "holds invalid Unicode";
  if (value === null || typeof value !== "object") return undefined;
  return Object.entries(value).flat().values().map((part) => unwritable(part, depth + 1)).find(Boolean);
}
