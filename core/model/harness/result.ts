/** `result.json` and an agent's telemetry. The schemas give the types, the validation and the files in schemas/. */
import * as z from "zod";
import { GRANT_KINDS } from "../../sandbox/grants.ts";
import { fields, list, number, oneOf, SHA256, text, version, wholeNumber } from "../../schema/fields.ts";

export const MAX_ARTIFACT_BYTES = 256 * 1024 * 1024;
export const RUN_ID = /^[0-9a-f]{12}$/;

export const TASK_ID = text(200)
  .regex(/^[A-Za-z0-9][A-Za-z0-9._:-]*$/, "must be ASCII letters, digits and . _ : - with a letter or digit first")
  .meta({ pattern: "^[A-Za-z0-9][A-Za-z0-9._:-]*$" });

export const STATUS = oneOf([
  "passed",
  "failed",
  "agent_error",
  "timeout",
  "launch_error",
  "telemetry_error",
  "infrastructure_error",
]);

export type FailureClass =
  | "launch_error"
  | "timeout"
  | "agent_nonzero_exit"
  | "invalid_telemetry"
  | "artifact_path_violation"
  | "expected_artifact_missing"
  | "artifact_evidence_unrecordable"
  | "evaluator_check_mismatch"
  | "permission_denied"
  | "memory_limit"
  | "processes_limit"
  | "disk_limit"
  | "disk_full"
  | "rate_limit"
  | "server_refused"
  | "server_unavailable"
  | "reported_by_agent"
  | "check_not_started";

// deno-lint-ignore no-control-regex
const CONTROL = /[\u0000-\u001f\u007f]/;
const label = text(256).refine((value) => !CONTROL.test(value), "must be free of control characters")
  .meta({ not: { pattern: CONTROL.source } });

/** What an agent says of itself. It is reported, and never makes a run pass. */
export const TELEMETRY = fields({
  agent_name: label.optional(),
  agent_version: label.optional(),
  model: label.optional(),
  provider: label.optional(),
  token_usage: wholeNumber().optional().describe("All tokens. Default: the sum of the next two."),
  input_tokens: wholeNumber().optional(),
  output_tokens: wholeNumber().optional(),
  model_cost_usd: number(0).optional(),
  interventions: list(label, 64).default([]).describe("Each time that a person helped."),
  infrastructure_error: text(65_536).optional().describe("What kept the agent from trying, such as a rate limit."),
  extra: z.record(z.string(), z.unknown(), "must be an object").optional().describe("The agent's own fields."),
});

export const WRITTEN_TELEMETRY = fields({
  ...TELEMETRY.shape,
  transcript: z.union([z.string(), z.array(z.unknown())], "must be a string, or a list of messages").optional(),
});

/** What one scorer saw: a token that is equal for equal answers, or a number with the tolerance to compare it by. */
export const ANSWER = z.union(
  [z.string(), fields({ value: number(), abs_tol: number(0), rel_tol: number(0) })],
  "must be a string, or a value with its abs_tol and rel_tol",
);

const strings = z.array(z.string());

/** Fields may be added; none changes its meaning. */
export const RESULT = z.object({
  result_schema_version: version(),
  run_id: z.string().regex(RUN_ID),
  task_id: TASK_ID,
  domain: text(200),
  status: STATUS,
  passed: z.boolean(),
  score: number(0, 1).optional().describe("For a task of version 2: the share of the checks' weight that passed."),
  tags: strings.optional(),
  retry_of: z.string().regex(RUN_ID).optional().describe("The run that ended in an error, and that this one replaces."),
  rescored: fields({ at: z.string(), previous_status: STATUS, previous_task_sha256: z.string().nullable() }).optional(),
  failure_taxonomy: strings.max(64)
    .meta({ uniqueItems: true, description: "The failure classes. Empty for a pass; later versions may add classes." }),
  exit_code: z.int().nullable(),
  timed_out: z.boolean(),
  error: z.string().nullable().describe(
    "An error of the infrastructure, what is wrong with the telemetry, or a limit that was passed.",
  ),
  started_at: z.string(),
  duration_seconds: number(0),
  command: z.array(z.string().min(1).max(16_384)).min(1).max(256),
  checks: list(fields({ name: z.string(), passed: z.boolean(), detail: z.string().max(4096) }), 512),
  answers: z.array(ANSWER).nullable().describe("What each scorer saw, for voting. Null if one saw nothing."),
  artifacts: list(fields({ path: z.string(), size_bytes: wholeNumber(MAX_ARTIFACT_BYTES), sha256: SHA256 }), 128),
  stdout_path: z.literal("stdout.log"),
  stderr_path: z.literal("stderr.log"),
  stdout_truncated: z.boolean(),
  stderr_truncated: z.boolean(),
  telemetry: TELEMETRY.nullable(),
  grants: fields({ read: strings, write: strings, run: strings, net: strings, env: strings }),
  sandbox: z.object({
    enforced_by: z.array(z.enum(["bubblewrap", "deno"])),
    gaps: strings.describe("Where the agent could do more than its grants say."),
    notes: strings,
    installation: strings.describe("What was shown so that the program can start."),
  }),
  denials: z.array(fields({
    kind: z.enum(GRANT_KINDS),
    target: z.string(),
    grant: z.string().nullable().describe("The flag that would allow it. Null if none does."),
    withheld: z.literal(true).optional().describe(
      "The target was hidden for what it is, such as a copy of the checks.",
    ),
  })),
  limits: z.object({
    timeout_seconds: number(0),
    log_bytes: wholeNumber(),
    artifact_bytes: wholeNumber(),
    memory_bytes: wholeNumber().optional(),
    processes: wholeNumber().optional(),
    disk_bytes: wholeNumber().optional(),
  }),
  platform: z.string(),
  deno_version: z.string(),
  evaluator: z.literal("reprojury"),
  evaluator_version: z.string(),
  task_sha256: SHA256,
  request_sha256: SHA256,
  inputs_sha256: SHA256.optional(),
  setup_sha256: SHA256.describe("Equal for runs that are repeats of each other."),
  model_variables_sha256: SHA256.optional().describe("Over the granted variables that have MODEL in their names."),
  bundle: fields({ id: z.string(), digest: z.string() }).optional().describe("The run's bundle in the store."),
}).meta({
  allOf: [["passed", "passed"], ["timed_out", "timeout"]].map(([flag, status]) => ({
    if: { properties: { status: { const: status } } },
    then: { properties: { [flag!]: { const: true } } },
    else: { properties: { [flag!]: { const: false } } },
  })),
});

export type RunResult = z.infer<typeof RESULT>;
export type Status = RunResult["status"];
export type Limits = RunResult["limits"];
export type CheckOutcome = RunResult["checks"][number];
export type ArtifactRecord = RunResult["artifacts"][number];
export type Telemetry = z.infer<typeof TELEMETRY>;
export type Answer = z.infer<typeof ANSWER>;
