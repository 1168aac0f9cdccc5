import { join } from "node:path";
import type { RunAccess } from "../../core/sandbox/confinement.ts";
import { makeFolder, taskFolder } from "./agent.ts";
import { formatJson } from "../../core/schema/json.ts";
import { requestOf, type Task } from "./task.ts";

export interface RunFolder {
  runId: string;
  folder: string;
  /** The parts of it that the agent gets. */
  access: RunAccess;
}

export const TELEMETRY_FILE = "agent-telemetry.json";
export const TRANSCRIPT_FILE = "transcript.jsonl";
/** Where the agent starts, for a task of version 2. */
export const WORK_FOLDER = "work";
/** The agent may not write to the run's own folder, yet must be able to create, or rename into place, its telemetry. */
export const TELEMETRY_FOLDER = ".telemetry";

/** Holds room for the result while the agent runs, wherever on the disk the agent writes. */
export const RESERVE_FILE = ".reserve";
const RESERVE = new Uint8Array(64 * 1024);

/** Makes the folder of a new run, with its request. */
export function layOutRun(output: string, task: Task): RunFolder {
  const runId = crypto.randomUUID().slice(-12);
  const folder = join(taskFolder(output, task.task_id), runId);
  const [manifest, artifacts, telemetry] = ["request.json", "artifacts", TELEMETRY_FOLDER]
    .map((name) => join(folder, name)) as [string, string, string];
  try {
    makeFolder(artifacts);
    makeFolder(telemetry);
    Deno.writeTextFileSync(manifest, `${formatJson(requestOf(task), "  ")}\n`);
    Deno.writeFileSync(join(folder, RESERVE_FILE), RESERVE);
  } catch (error) {
    removeIfPresent(folder);
    throw error;
  }
  const variables = {
    REPROJUDGE_RUN_ID: runId,
    REPROJUDGE_TASK_ID: task.task_id,
    REPROJUDGE_TASK_MANIFEST: manifest,
    REPROJUDGE_OUTPUT_DIR: artifacts,
    REPROJUDGE_TELEMETRY_PATH: join(telemetry, TELEMETRY_FILE),
    REPROJUDGE_TRANSCRIPT_PATH: join(telemetry, TRANSCRIPT_FILE),
  };
  return { runId, folder, access: { read: [manifest], write: [artifacts, telemetry], variables } };
}

/** An unconfined agent may have left a link at `path`, or removed its folder. */
export function writeAfresh(path: string, content: Uint8Array): void {
  try {
    Deno.writeFileSync(path, content, { createNew: true });
  } catch {
    removeIfPresent(path);
    makeFolder(join(path, ".."));
    Deno.writeFileSync(path, content, { createNew: true });
  }
}

export function removeIfPresent(path: string): void {
  try {
    Deno.removeSync(path, { recursive: true });
  } catch {
    // If it is still in the way, the write that follows says so.
  }
}
