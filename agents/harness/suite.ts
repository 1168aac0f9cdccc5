import { messageOf } from "../../core/errors.ts";
import { recordOf, type RunRecord } from "../../core/harness/records.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import type { Store } from "../../core/store/store.ts";
import { type Agent, taskFolder } from "./agent.ts";
import { loadResults } from "./results.ts";
import { type FinishedRun, runTask } from "./run.ts";
import type { TaskFile } from "./task.ts";

export interface SuiteOptions {
  runs: number;
  jobs: number;
  /** Count the finished runs of the same task and setup towards `runs`. */
  resume: boolean;
  signal?: AbortSignal;
  onRun?(run: FinishedRun): void;
}

export interface SuiteOutcome {
  /** Of this call's runs, and of those that it resumed from. */
  records: RunRecord[];
  resumed: number;
  /** One for each run that we could not carry out, such as for a full disk. */
  problems: string[];
}

export async function runSuite(
  tasks: readonly TaskFile[],
  agent: Agent,
  store: Store,
  { runs, jobs, resume, signal, onRun }: SuiteOptions,
): Promise<SuiteOutcome> {
  const finished = tasks.map((task) => resume ? finishedRuns(task, agent) : []);
  const outcome: SuiteOutcome = { records: finished.flat(), resumed: finished.flat().length, problems: [] };
  // Round by round, so that an interrupted suite has run every task about equally often.
  const queue = (function* (): Generator<TaskFile, undefined> {
    for (let round = 0; round < runs; round++) yield* tasks.filter((_, index) => finished[index]!.length <= round);
  })();
  const work = async (): Promise<void> => {
    for (let file; !signal?.aborted && (file = queue.next().value);) {
      try {
        const run = await runTask(file, agent, store, { signal });
        if (!run) return;
        outcome.records.push(recordOf(run.result));
        onRun?.(run);
      } catch (error) {
        outcome.problems.push(`${file.task.task_id}: ${messageOf(error)}`);
      }
    }
  };
  await Promise.all(Array.from({ length: jobs }, work));
  return outcome;
}

/** A run that never started says nothing about the agent, and is made again. A failure is not: that would be a retry. */
function finishedRuns({ task, sha256 }: TaskFile, agent: Agent): RunRecord[] {
  const folder = taskFolder(agent.output, task.task_id);
  if (!infoOf(folder)?.isDirectory) return [];
  return loadResults(folder).records.filter(({ task_sha256, setup_sha256, status }) =>
    task_sha256 === sha256 && setup_sha256 === agent.setupSha256 && status !== "launch_error"
  );
}
