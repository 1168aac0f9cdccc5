import { join } from "node:path";
import { messageOf } from "../../core/system/errors.ts";
import type { ArtifactRecord, FailureClass, Limits, RunResult, Status } from "../../core/model/harness/result.ts";
import { MAX_ARTIFACT_BYTES } from "../../core/model/harness/result.ts";
import { type Log, type ProcessOutcome, runBounded } from "../../core/sandbox/bounded-process.ts";
import { type Bounds, boundsWith, boundText } from "../../core/sandbox/bounds.ts";
import { refusalIn } from "../../core/sandbox/bubblewrap.ts";
import { findDenials } from "../../core/sandbox/denials.ts";
import type { Store } from "../../core/store/store.ts";
import project from "../../package.json" with { type: "json" };
import { type Agent, DEFAULT_LOG_BYTES } from "./agent.ts";
import { readArtifact } from "./artifacts.ts";
import { RunBundle } from "./bundle.ts";
import { bytesUnder, isDiskFull, makeRoom, NoRoom } from "./disk-space.ts";
import { jsonFingerprint } from "../../core/schema/json.ts";
import { layOutRun, removeIfPresent, type RunFolder, writeAfresh } from "./run-folder.ts";
import { RESERVE_FILE, TELEMETRY_FILE, TELEMETRY_FOLDER } from "./run-folder.ts";
import { scoreTask } from "./scoring.ts";
import { requestOf, type TaskFile } from "./task.ts";
import { MAX_TELEMETRY_BYTES, readTelemetry } from "./telemetry.ts";

export interface FinishedRun {
  result: RunResult;
  folder: string;
  filledDisk: boolean;
  /** The end of the agent's standard error, without the values of granted variables. */
  errorOutput: string;
}

export interface RunOptions {
  signal?: AbortSignal;
  /** Set while other runs may be under way. */
  sharedDisk?: {
    /** What was free before any of them began. A run that took half of it is the one that filled the disk. */
    freeBytes: number;
    /** Whether another run has found the disk full since this one began. */
    wasFull(): boolean;
  };
}

type Outcome = Omit<ProcessOutcome, "exitCode"> & {
  exitCode: number | null;
  launchError?: string;
  refusedHosts?: string[];
};

const DISK_FULL = "the disk was full when the agent ended, so its large and undeclared files were removed";
const NO_LOG: Log = { content: new Uint8Array(), truncated: false, tail: "" };
const FAILURE_OF_STATUS: Partial<Record<Status, FailureClass>> = {
  launch_error: "launch_error",
  timeout: "timeout",
  agent_error: "agent_nonzero_exit",
  telemetry_error: "invalid_telemetry",
};

/**
 * Runs the agent on one task, scores it and stores it. An interrupted run keeps its logs, and has no result. One that
 * found the disk filled by something else leaves nothing, and throws `NoRoom`.
 */
export async function runTask(
  { task, sha256 }: TaskFile,
  agent: Agent,
  store: Store,
  { signal, sharedDisk }: RunOptions = {},
): Promise<FinishedRun | undefined> {
  const run = layOutRun(agent.output, task);
  const { runId, folder } = run;
  const { memory_bytes, processes, disk_bytes } = agent.limits;
  const bounds = boundsWith({ memoryBytes: memory_bytes, processes, diskBytes: disk_bytes });
  const limits: Limits = {
    timeout_seconds: agent.limits.timeout_seconds ?? task.timeout_seconds,
    log_bytes: agent.limits.log_bytes ?? DEFAULT_LOG_BYTES,
    artifact_bytes: agent.limits.artifact_bytes ?? MAX_ARTIFACT_BYTES,
    ...agent.sandbox === "on" &&
      { memory_bytes: bounds.memoryBytes, processes: bounds.processes, disk_bytes: bounds.diskBytes },
  };
  const startedAt = new Date().toISOString();
  const outcome = await execute(agent, run, limits, bounds, signal);
  const exceeded = outcome.exceeded === "time" ? undefined : outcome.exceeded;
  const filledDisk = isDiskFull(agent.output, { afterFailure: outcome.exitCode !== 0 });
  removeIfPresent(join(folder, RESERVE_FILE));
  if (signal?.aborted) return undefined;

  const bundle = new RunBundle(agent, task, outcome);
  const telemetryFile = readArtifact(join(folder, TELEMETRY_FOLDER), TELEMETRY_FILE, MAX_TELEMETRY_BYTES);
  const { telemetry, problem: telemetryProblem } = readTelemetry(telemetryFile);
  const artifacts: ArtifactRecord[] = [];
  const score = scoreTask(task, (path) => {
    const artifact = readArtifact(join(folder, "artifacts"), path, limits.artifact_bytes);
    if (artifact.state !== "present") return artifact;
    artifacts.push({ path, size_bytes: artifact.size, sha256: artifact.sha256 });
    bundle.addArtifact(path, artifact.content);
    return artifact;
  });
  const status = statusOf(outcome, telemetryProblem, score.failures);
  const isToBlame = filledDisk && (!sharedDisk || bytesUnder(folder) >= sharedDisk.freeBytes / 2);
  if (!isToBlame && (filledDisk || (status !== "passed" && sharedDisk?.wasFull()))) {
    removeIfPresent(folder);
    throw new NoRoom("the disk is full");
  }
  if (filledDisk || exceeded === "disk") makeRoom(join(folder, "artifacts"), task.expected_artifacts);
  // Removing a folder waits for the disk, so it goes on beside the rest, unless the room is needed.
  const tidied = Deno.remove(join(folder, TELEMETRY_FOLDER), { recursive: true }).catch(() => {});
  if (filledDisk) await tidied;
  const output = `${outcome.stdout.tail}\n${outcome.stderr.tail}`;
  const denials = status === "passed" ? [] : findDenials(output, agent.confinement, outcome.refusedHosts);
  const failure = exceeded ? `${exceeded}_limit` as const : FAILURE_OF_STATUS[status];
  const result = bundle.withoutGrantedValues({
    result_schema_version: 1,
    run_id: runId,
    task_id: task.task_id,
    domain: task.domain,
    status,
    passed: status === "passed",
    failure_taxonomy: [
      ...denials.length > 0 ? ["permission_denied" as const] : [],
      ...failure ? [failure] : score.failures,
      ...filledDisk && status !== "passed" ? ["disk_full" as const] : [],
    ],
    exit_code: outcome.exitCode,
    timed_out: outcome.timedOut,
    error: outcome.launchError ??
      (exceeded
        ? `ended at its limit of ${boundText(exceeded, bounds)}; --max-${exceeded} raises it`
        : filledDisk
        ? DISK_FULL
        : telemetryProblem),
    started_at: startedAt,
    duration_seconds: Number(outcome.seconds.toFixed(6)),
    command: agent.command,
    checks: score.checks,
    answers: score.answers,
    artifacts,
    stdout_path: "stdout.log",
    stderr_path: "stderr.log",
    stdout_truncated: outcome.stdout.truncated,
    stderr_truncated: outcome.stderr.truncated,
    telemetry,
    grants: agent.grants,
    sandbox: agent.confinement.report,
    denials,
    limits,
    platform: `${Deno.build.os}-${Deno.osRelease()}-${Deno.build.arch}`,
    deno_version: Deno.version.deno,
    evaluator: "reprojury",
    evaluator_version: project.version,
    task_sha256: sha256,
    request_sha256: jsonFingerprint(requestOf(task)),
    setup_sha256: agent.setupSha256,
    ...agent.modelVariablesSha256 && { model_variables_sha256: agent.modelVariablesSha256 },
  });
  try {
    const { id, digest } = store.save(bundle.draft(result));
    result.bundle = { id, digest };
  } finally {
    // Also when the store fails, as the run may have taken hours. By renaming, so that no reader finds half a result.
    writeAfresh(join(folder, ".result"), new TextEncoder().encode(`${JSON.stringify(result, null, 2)}\n`));
    if (!agent.confinement.report.enforced_by.includes("bubblewrap")) removeIfPresent(join(folder, "result.json"));
    Deno.renameSync(join(folder, ".result"), join(folder, "result.json"));
    if (telemetryFile.state === "present") writeAfresh(join(folder, TELEMETRY_FILE), telemetryFile.content!);
    await tidied;
  }
  return { result, folder, filledDisk, errorOutput: bundle.scrubbed(outcome.stderr.tail) };
}

async function execute(
  agent: Agent,
  { folder, access }: RunFolder,
  limits: Limits,
  bounds: Bounds,
  signal: AbortSignal | undefined,
): Promise<Outcome> {
  using stdout = Deno.createSync(join(folder, "stdout.log"));
  using stderr = Deno.createSync(join(folder, "stderr.log"));
  try {
    using relay = await agent.confinement.openRelay();
    const launch = agent.confinement.launch(access, relay, bounds);
    const outcome = await runBounded(launch, {
      timeoutSeconds: limits.timeout_seconds,
      logBytes: limits.log_bytes,
      logFiles: [stdout, stderr],
      signal,
    });
    const refusal = launch.contained && refusalIn(outcome);
    if (refusal) return { ...outcome, exitCode: null, launchError: refusal };
    return { ...outcome, refusedHosts: [...relay?.refused ?? []] };
  } catch (error) {
    return {
      exitCode: null,
      launchError: messageOf(error),
      timedOut: false,
      seconds: 0,
      stdout: NO_LOG,
      stderr: NO_LOG,
    };
  }
}

function statusOf(outcome: Outcome, telemetryProblem: string | null, failures: readonly FailureClass[]): Status {
  if (outcome.launchError !== undefined) return "launch_error";
  if (outcome.timedOut) return "timeout";
  if (outcome.exitCode !== 0 || outcome.exceeded) return "agent_error";
  if (telemetryProblem !== null) return "telemetry_error";
  return failures.length > 0 ? "failed" : "passed";
}
