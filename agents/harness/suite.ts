import { messageOf } from "../../core/system/errors.ts";
import { recordOf, type RunRecord } from "../../core/model/harness/records.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import type { Store } from "../../core/store/store.ts";
import { type Agent, taskFolder } from "./agent.ts";
import { freeBytes, isDiskFull, isNoRoom } from "./disk-space.ts";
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
  /** Earlier runs of the same command that were not resumed from, as the task or the setup has changed. */
  outdated: number;
  /** One for each run that we could not carry out, such as for a full disk. */
  problems: string[];
}

export async function runSuite(
  tasks: readonly TaskFile[],
  agent: Agent,
  store: Store,
  { runs, jobs, resume, signal, onRun }: SuiteOptions,
): Promise<SuiteOutcome> {
  const earlier = tasks.map((file) => resume ? earlierRuns(file, agent) : []);
  const finished = earlier.map((records, index) =>
    records.filter(({ task_sha256, setup_sha256 }) =>
      task_sha256 === tasks[index]!.sha256 && setup_sha256 === agent.setupSha256
    )
  );
  const records = finished.flat();
  const outdated = earlier.flat().length - records.length;
  const outcome: SuiteOutcome = { records, resumed: records.length, outdated, problems: [] };
  // Round by round, so that an interrupted suite has run every task about equally often.
  const queue = (function* (): Generator<TaskFile, undefined> {
    for (let round = 0; round < runs; round++) yield* tasks.filter((_, index) => finished[index]!.length <= round);
  })();
  const room = freeBytes(agent.output);
  let fillings = 0;
  const crowdedOut: TaskFile[] = [];
  const runOne = async (file: TaskFile, isAlone: boolean): Promise<void> => {
    const before = fillings;
    try {
      // Or this agent would be blamed for a disk that was full already.
      if (isAlone && isDiskFull(agent.output)) throw new Error(`the disk of ${agent.output} is full. Make room`);
      const sharedDisk = isAlone ? undefined : { freeBytes: room, wasFull: () => fillings > before };
      const run = await runTask(file, agent, store, { signal, sharedDisk });
      if (!run) return;
      if (run.filledDisk) fillings++;
      outcome.records.push(recordOf(run.result));
      onRun?.(run);
    } catch (error) {
      if (isAlone || !isNoRoom(error)) outcome.problems.push(`${file.task.task_id}: ${messageOf(error)}`);
      else {
        fillings++;
        crowdedOut.push(file);
      }
    }
  };
  const work = async (files: Iterator<TaskFile, undefined>, isAlone: boolean): Promise<void> => {
    for (let file; !signal?.aborted && (file = files.next().value);) await runOne(file, isAlone);
  };
  await Promise.all(Array.from({ length: jobs }, () => work(queue, jobs === 1)));
  // One at a time, so that a full disk can only be the run's own doing.
  await work(crowdedOut.values(), true);
  return outcome;
}

/** A run that never started says nothing about the agent, and is made again. A failure is not: that would be a retry. */
function earlierRuns({ task }: TaskFile, agent: Agent): RunRecord[] {
  const folder = taskFolder(agent.output, task.task_id);
  if (!infoOf(folder)?.isDirectory) return [];
  return loadResults(folder).records
    .filter(({ command, status }) => command === agent.command.join(" ") && status !== "launch_error");
}
