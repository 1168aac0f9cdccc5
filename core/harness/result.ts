import type { ConfinementReport } from "../sandbox/confinement.ts";
import type { Denial } from "../sandbox/denials.ts";
import type { Grants } from "../sandbox/grants.ts";

export const STATUSES = ["passed", "failed", "agent_error", "timeout", "launch_error", "telemetry_error"] as const;
export type Status = typeof STATUSES[number];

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
  | "disk_full";

/** What an agent says of itself. It is reported, and never decides a verdict. */
export interface Telemetry {
  agent_name?: string;
  agent_version?: string;
  model?: string;
  provider?: string;
  token_usage?: number;
  model_cost_usd?: number;
  interventions: string[];
}

export interface CheckOutcome {
  name: string;
  passed: boolean;
  detail: string;
}

export interface ArtifactRecord {
  path: string;
  size_bytes: number;
  sha256: string;
}

/** What one scorer saw: a token that is equal for equal answers, or a number with the tolerance to compare it by. */
export type Answer = string | { value: number; abs_tol: number; rel_tol: number };

export interface Limits {
  timeout_seconds: number;
  log_bytes: number;
  artifact_bytes: number;
}

/** `result.json`, as schemas/result-v1.schema.json describes it. Fields may be added; none changes its meaning. */
export interface RunResult {
  result_schema_version: 1;
  run_id: string;
  task_id: string;
  domain: string;
  status: Status;
  passed: boolean;
  failure_taxonomy: FailureClass[];
  exit_code: number | null;
  timed_out: boolean;
  error: string | null;
  started_at: string;
  duration_seconds: number;
  command: string[];
  checks: CheckOutcome[];
  answers: Answer[] | null;
  artifacts: ArtifactRecord[];
  stdout_path: "stdout.log";
  stderr_path: "stderr.log";
  stdout_truncated: boolean;
  stderr_truncated: boolean;
  telemetry: Telemetry | null;
  grants: Grants;
  sandbox: ConfinementReport;
  denials: Denial[];
  limits: Limits;
  platform: string;
  deno_version: string;
  evaluator: "reprojury";
  evaluator_version: string;
  task_sha256: string;
  request_sha256: string;
  setup_sha256: string;
  model_variables_sha256?: string;
  /** The run's bundle in the store, which holds all the other fields. */
  bundle?: { id: string; digest: string };
}
