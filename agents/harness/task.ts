/** The task format. Its schema gives the types, the validation and the task files in schemas/. */
import { Buffer } from "node:buffer";
import * as z from "zod";
import { InputError, messageOf } from "../../core/system/errors.ts";
import { TASK_ID } from "../../core/model/harness/result.ts";
import { fields, list, number, parseWith, SHA256, text } from "../../core/schema/fields.ts";
import { readJsonFile } from "../../core/schema/json-file.ts";
import { formatJson, isObject, type Json, jsonFingerprint, type JsonObject } from "../../core/schema/json.ts";
import { compilePattern } from "./pattern.ts";
import { digestOf, readTaskFiles, type TaskFiles } from "./task-files.ts";

export const MAX_TASK_BYTES = 1024 * 1024;
export const MAX_TIMEOUT_SECONDS = 86_400;
const MAX_DEPTH = 200;

/** An empty, `.` or `..` part, a drive or `~`, or space around it. */
// deno-lint-ignore no-control-regex
const UNSAFE_PATH = /(^|[/\\])\.{0,2}($|[/\\])|^(~|[A-Za-z]:|[\s\x1c-\x1f\x85])|[\s\x1c-\x1f\x85]$/;

const plainPath = (place: string) =>
  z.string("must be a string of 1 to 512 characters")
    .refine((path) => !UNSAFE_PATH.test(path), `must be a plain path inside ${place}`)
    .pipe(text(512).overwrite((path) => path.replaceAll("\\", "/")))
    .meta({ maxLength: 512, not: { pattern: `${UNSAFE_PATH.source}|\\u0000` } })
    .describe("A relative path with no empty, . or .. part, no drive or ~, and no space around it.");
const artifact = plainPath('the output folder, such as "results/table.csv"');
const input = z.preprocess(
  (path) => typeof path === "string" ? path.replace(/^\.\/(?=.)|(?<=.)\/$/g, "") : path,
  plainPath(`the task's folder, such as "data/tides.csv"`),
);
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

const weight = number(0, 1e6).default(1).describe("Its share in the run's score.");
const weighted = <Shape extends z.ZodRawShape>(check: z.ZodObject<Shape>) =>
  fields({ ...check.shape, weight }).describe(check.description!);

const SCRIPT = fields({
  type: z.literal("script"),
  command: list(z.string("must be a string").min(1).max(16_384), 256).min(
    1,
    'must be a list of words, such as ["python3", "check.py"]',
  ),
  timeout_seconds: number(0.000001, MAX_TIMEOUT_SECONDS).default(60),
  weight,
}).describe("The command exits 0. It runs confined in the task's folder, and reads REPROJUDGE_OUTPUT_DIR.");

/** Those that read one artifact. Unlike "script", their names are rare enough to recognise a copy of a task by. */
export const CHECK_TYPES: string[] = CHECKS.map(({ shape }) => shape.type.value);

const CHECK = oneCheckOf(CHECKS, `${CHECK_TYPES.join(", ")}, or script with schema_version 2`);
const [EXISTS, EQUALS, NUMERIC, CONTAINS, REGEX, HASH] = CHECKS;
const CHECK_V2 = oneCheckOf(
  [weighted(EXISTS), weighted(EQUALS), weighted(NUMERIC), weighted(CONTAINS), weighted(REGEX), weighted(HASH), SCRIPT],
  `${CHECK_TYPES.join(", ")}, script`,
);

function oneCheckOf<const Kinds extends readonly [z.ZodObject, ...z.ZodObject[]]>(kinds: Kinds, names: string) {
  return z.preprocess(
    (check) => isObject(check) && typeof check.type === "string" ? { ...check, type: check.type.trim() } : check,
    z.discriminatedUnion("type", kinds, {
      error: ({ input }) => isObject(input) ? `must be one of ${names}` : "must be an object",
    }),
  );
}

function versionField<const Version extends number>(version: Version) {
  return z.preprocess(
    (value) => typeof value === "bigint" ? Number(value) : value,
    z.literal(version, "must be 1 or 2"),
  );
}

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
  schema_version: versionField(1).default(1),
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

export const REQUEST_V2 = fields({
  ...REQUEST.shape,
  schema_version: versionField(2),
  inputs: list(input, 1024).default([]).describe("Files and folders beside the task, copied for each run."),
});

export const TASK = fields({
  ...REQUEST.shape,
  checks: list(CHECK, 256).default([]).describe("Never shown to the agent."),
}).superRefine(assertDeclared);

export const TASK_V2 = fields({
  ...REQUEST_V2.shape,
  checks: list(CHECK_V2, 256).default([]).describe("Never shown to the agent."),
}).superRefine(assertDeclared);

function assertDeclared(task: { checks: Check[]; expected_artifacts: string[] }, context: z.RefinementCtx): void {
  const stray = task.checks.findIndex((check) =>
    "artifact" in check && !task.expected_artifacts.includes(check.artifact)
  );
  if (stray < 0) return;
  context.addIssue({
    code: "custom",
    path: ["checks", stray, "artifact"],
    message: "must be one of expected_artifacts",
  });
}

export type ScriptCheck = z.infer<typeof SCRIPT>;
export type ArtifactCheck = z.infer<typeof CHECK> & { weight?: number };
export type Check = ArtifactCheck | ScriptCheck;
/** The version is an integer to a fingerprint, where any `number` is a float. */
export type Task = Omit<z.infer<typeof REQUEST>, "schema_version"> & {
  schema_version: 1n | 2n;
  inputs?: string[];
  checks: Check[];
};

export interface TaskFile {
  path: string;
  task: Task;
  sha256: string;
  /** Of a task of version 2. */
  files?: TaskFiles;
}

export function loadTask(path: string): TaskFile {
  return readJsonFile(path, MAX_TASK_BYTES, (given) => {
    const task = parseTask(given);
    if (!task.inputs) return { path, task, sha256: jsonFingerprint(task) };
    const commands = task.checks.flatMap((check) => check.type === "script" ? [check.command] : []);
    const files = readTaskFiles(path, task.inputs, commands);
    return { path, task, files, sha256: jsonFingerprint([task, digestOf(files.inputs), digestOf(files.checkFiles)]) };
  });
}

/** Throws an `InputError` that names the first faulty field. */
export function parseTask(given: Json): Task {
  if (isObject(given) && (given.schema_version === 2n || given.schema_version === 2)) {
    return { ...parseWith(TASK_V2, given), schema_version: 2n };
  }
  const newer = isObject(given) && given.inputs !== undefined && Number(given.schema_version ?? 1) === 1;
  if (newer) throw new InputError('inputs needs "schema_version": 2');
  return { ...parseWith(TASK, given), schema_version: 1n };
}

/** A tag may name a task's fault or its answer. Version 1 shows them, as ReproJudge does. */
export function requestOf({ checks: _hidden, ...request }: Task): Omit<Task, "checks"> {
  return request.inputs ? { ...request, tags: [] } : request;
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
