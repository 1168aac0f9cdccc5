import { dismiss, type Started, startProcess } from "../../core/sandbox/bounded-process.ts";
import type { Agent } from "./agent.ts";
import { layOutRun, removeIfPresent, type RunFolder } from "./run-folder.ts";
import type { Task } from "./task.ts";

/**
 * A run whose sandbox is set up while the run before it is under way. For a quick agent, that set-up is most of a run.
 * The agent itself starts only in its turn, so no more agents run at a time than --jobs says.
 */
export interface Standby extends RunFolder {
  sandbox: Started;
  since: number;
}

/** A sandbox shows and hides the files that were there when it was set up, so it must not wait for long. */
export const MAX_WAIT_MS = 500;

/** Undefined if it cannot be set up. The run then starts in the ordinary way, which reports the cause. */
export function standBy(task: Task, { output, confinement }: Agent): Standby | undefined {
  if (!confinement.canHold) return undefined;
  let run: RunFolder | undefined;
  try {
    run = layOutRun(output, task);
    return { ...run, sandbox: startProcess(confinement.launch(run.access, { held: true })), since: performance.now() };
  } catch {
    if (run) removeIfPresent(run.folder);
  }
}

export function isStale({ since }: Standby): boolean {
  return performance.now() - since > MAX_WAIT_MS;
}

/** Leaves no trace of a run that never started. */
export async function standDown({ sandbox, folder }: Standby): Promise<void> {
  await dismiss(sandbox);
  removeIfPresent(folder);
}
