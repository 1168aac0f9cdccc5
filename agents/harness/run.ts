import { join } from "node:path";
import { messageOf } from "../../core/system/errors.ts";
import { EXIT_INFRASTRUCTURE_ERROR, isError, serverFailureIn } from "../../core/model/harness/errors.ts";
import type { FailureClass, Limits, RunResult, Status } from "../../core/model/harness/result.ts";
import { MAX_ARTIFACT_BYTES } from "../../core/model/harness/result.ts";
import { type Log, type ProcessOutcome, runBounded } from "../../core/sandbox/bounded-process.ts";
import { type Bounds, boundsWith, boundText } from "../../core/sandbox/bounds.ts";
import { refusalIn } from "../../core/sandbox/bubblewrap.ts";
import { findDenials } from "../../core/sandbox/denials.ts";
import { grantedValues } from "../../core/sandbox/environment.ts";
import { removeTree } from "../../core/sandbox/workspace.ts";
import type { Store } from "../../core/store/store.ts";
import project from "../../package.json" with { type: "json" };
import { type Agent, DEFAULT_LOG_BYTES } from "./agent.ts";
import { RunBundle } from "./bundle.ts";
import { bytesUnder, isDiskFull, makeRoom, NoRoom } from "./disk-space.ts";
import { jsonFingerprint } from "../../core/schema/json.ts";
import { layOutRun, removeIfPresent, type RunFolder, writeAfresh } from "./run-folder.ts";
import { RESERVE_FILE, TELEMETRY_FILE, TELEMETRY_FOLDER, TRANSCRIPT_FILE, WORK_FOLDER } from "./run-folder.ts";
import { requestOf, type TaskFile } from "./task.ts";
import { digestOf, type TaskFiles } from "./task-files.ts";
import { readTelemetry, type Reported } from "./telemetry.ts";
import { scoreOf, verdictOn } from "./verdict.ts";
import { folderHint, layOutWork } from "./work-folder.ts";

export interface FinishedRun {
  result: RunResult;
  folder: string;
  filledDisk: boolean;
  /** The end of the agent's standard error, without the values of granted variables. */
  errorOutput: string;
  /** What may have gone wrong with the working folder. */
  hint?: string;
}

export interface RunOptions {
  signal?: AbortSignal;
  /** The id of the run that this one replaces. */
  retryOf?: string;
  /** Leave the working folder of a task of version 2 in the run's folder. */
  keepWork?: boolean;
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

/**
 * Runs the agent on one task, scores it and stores it. An interrupted run keeps its logs, and has no result. One that
 * found the disk filled by something else leaves nothing, and throws `NoRoom`.
 */
export async function runTask(
  file: TaskFile,
  agent: Agent,
  store: Store,
  { signal, sharedDisk, retryOf, keepWork }: RunOptions = {},
): Promise<FinishedRun | undefined> {
  const { task, sha256, files } = file;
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
  const outcome = await execute(agent, run, files, limits, bounds, signal);
  const exceeded = outcome.exceeded === "time" ? undefined : outcome.exceeded;
  const filledDisk = isDiskFull(agent.output, { afterFailure: outcome.exitCode !== 0 });
  removeIfPresent(join(folder, RESERVE_FILE));
  const hint = files && folderHint(agent, task, folder, outcome.stderr.tail);
  const bytesWritten = filledDisk ? bytesUnder(folder) : 0;
  if (files && (!keepWork || filledDisk || exceeded === "disk")) removeTree(join(folder, WORK_FOLDER));
  if (signal?.aborted) return undefined;
  const scripts = files && await agent.scriptChecks.judge(file, folder, signal);
  if (signal?.aborted) return undefined;

  const reported = readTelemetry(join(folder, TELEMETRY_FOLDER));
  const bundle = new RunBundle(grantedValues(agent.caller, agent.grants.env), task, {
    "stdout.log": outcome.stdout.content,
    "stderr.log": outcome.stderr.content,
    [TRANSCRIPT_FILE]: reported.transcript,
  });
  const verdict = verdictOn(task, folder, { maxBytes: limits.artifact_bytes, scripts, bundle });
  const hasFailed = verdict.status !== "passed" || outcome.exitCode !== 0 || outcome.timedOut;
  const output = `${outcome.stdout.tail}\n${outcome.stderr.tail}`;
  const refusals = hasFailed ? findDenials(output, agent.confinement, outcome.refusedHosts) : [];
  const mayConnect = agent.sandbox === "off" || agent.grants.net.length > 0;
  const died = mayConnect && hasFailed ? serverFailureIn(outcome.stderr.tail) : undefined;
  // A server that the agent may not reach is a missing grant, which no retry mends.
  const server = died?.kind === "server_unavailable" && refusals.some(({ kind }) => kind === "net") ? undefined : died;
  const { status, failure_taxonomy, error } = endingOf(outcome, reported, server, bounds) ?? verdict;
  const isToBlame = filledDisk && (!sharedDisk || bytesWritten >= sharedDisk.freeBytes / 2);
  if (!isToBlame && (filledDisk || (status !== "passed" && sharedDisk?.wasFull()))) {
    removeIfPresent(folder);
    throw new NoRoom("the disk is full");
  }
  if (filledDisk || exceeded === "disk") makeRoom(join(folder, "artifacts"), task.expected_artifacts);
  // Removing a folder waits for the disk, so it goes on beside the rest, unless the room is needed.
  const tidied = Deno.remove(join(folder, TELEMETRY_FOLDER), { recursive: true }).catch(() => {});
  if (filledDisk) await tidied;
  const denials = isError(status) ? [] : refusals;
  const result = bundle.withoutGrantedValues({
    result_schema_version: 1,
    run_id: runId,
    task_id: task.task_id,
    domain: task.domain,
    status,
    passed: status === "passed",
    ...scoreOf(task, status, verdict.credit),
    ...task.tags.length > 0 && { tags: task.tags },
    ...retryOf && { retry_of: retryOf },
    failure_taxonomy: [
      ...denials.length > 0 ? ["permission_denied" as const] : [],
      ...failure_taxonomy,
      ...filledDisk && status !== "passed" ? ["disk_full" as const] : [],
    ],
    exit_code: outcome.exitCode,
    timed_out: outcome.timedOut,
    error: filledDisk && !exceeded && !isError(status) ? DISK_FULL : error,
    started_at: startedAt,
    duration_seconds: Number(outcome.seconds.toFixed(6)),
    command: agent.command,
    checks: verdict.checks,
    answers: verdict.answers,
    artifacts: verdict.artifacts,
    stdout_path: "stdout.log",
    stderr_path: "stderr.log",
    stdout_truncated: outcome.stdout.truncated,
    stderr_truncated: outcome.stderr.truncated,
    telemetry: reported.telemetry,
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
    ...files && { inputs_sha256: digestOf(files.inputs) },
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
    if (reported.content) writeAfresh(join(folder, TELEMETRY_FILE), reported.content);
    if (reported.transcript) writeAfresh(join(folder, TRANSCRIPT_FILE), reported.transcript);
    await tidied;
  }
  return { result, folder, filledDisk, hint, errorOutput: bundle.scrubbed(outcome.stderr.tail) };
}

async function execute(
  agent: Agent,
  run: RunFolder,
  files: TaskFiles | undefined,
  limits: Limits,
  bounds: Bounds,
  signal: AbortSignal | undefined,
): Promise<Outcome> {
  const { folder } = run;
  using stdout = Deno.createSync(join(folder, "stdout.log"));
  using stderr = Deno.createSync(join(folder, "stderr.log"));
  try {
    const access = files ? layOutWork(agent, run, files) : run.access;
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

/** Undefined if the agent ended well, so that its artifacts decide. */
function endingOf(
  { launchError, timedOut, exceeded, exitCode, stderr }: Outcome,
  { telemetry, problem }: Reported,
  server: ReturnType<typeof serverFailureIn>,
  bounds: Bounds,
): Pick<RunResult, "status" | "failure_taxonomy" | "error"> | undefined {
  const ending = (status: Status, failure: FailureClass, error = problem) => ({
    status,
    failure_taxonomy: [failure],
    error,
  });
  if (launchError !== undefined) return ending("launch_error", "launch_error", launchError);
  if (timedOut) return ending("timeout", "timeout");
  if (exceeded && exceeded !== "time") {
    const error = `ended at its limit of ${boundText(exceeded, bounds)}; --max-${exceeded} raises it`;
    return ending("agent_error", `${exceeded}_limit`, error);
  }
  if (telemetry?.infrastructure_error || exitCode === EXIT_INFRASTRUCTURE_ERROR) {
    const said = telemetry?.infrastructure_error ??
      (stderr.tail.trim().split("\n").at(-1) || `exit status ${exitCode}`);
    return ending("infrastructure_error", "reported_by_agent", said);
  }
  if (exitCode !== 0 && server) return ending("infrastructure_error", server.kind, server.line);
  if (exitCode !== 0) return ending("agent_error", "agent_nonzero_exit");
  return problem === null ? undefined : ending("telemetry_error", "invalid_telemetry");
}
