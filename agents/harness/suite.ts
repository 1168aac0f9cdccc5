import { setTimeout } from "node:timers/promises";
import { InputError, messageOf } from "../../core/system/errors.ts";
import { isError } from "../../core/model/harness/errors.ts";
import { recordOf, retriedAmong, type RunRecord } from "../../core/model/harness/records.ts";
import type { Status } from "../../core/model/harness/result.ts";
import { sum, tally } from "../../core/statistics/descriptive.ts";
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
  /** Make the runs again that ended in an error. Missing runs are made only with `resume`, or if there are none yet. */
  retryErrors?: boolean;
  retryPausesMs?: readonly number[];
  keepWork?: boolean;
  signal?: AbortSignal;
  onRun?(run: FinishedRun, progress: { made: number; planned: number }): void;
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

/** A run to make, and the error that it replaces. */
interface Job {
  file: TaskFile;
  retryOf?: string;
}

/** Before each further round of retries that follows one which mended nothing. After the last, the errors stay. */
const RETRY_PAUSES_MS = [1000, 2000, 4000];

export async function runSuite(
  tasks: readonly TaskFile[],
  agent: Agent,
  store: Store,
  { runs, jobs, resume, retryErrors, keepWork, signal, onRun, retryPausesMs = RETRY_PAUSES_MS }: SuiteOptions,
): Promise<SuiteOutcome> {
  const earlier = tasks.map((file) => resume || retryErrors ? earlierRuns(file, agent) : []);
  const records = earlier.flatMap((records, index) =>
    records.filter(({ task_sha256, setup_sha256 }) =>
      task_sha256 === tasks[index]!.sha256 && setup_sha256 === agent.setupSha256
    )
  );
  const outdated = earlier.flat().length - records.length;
  if (retryErrors && !resume && records.length === 0 && outdated > 0) {
    throw new InputError(
      "Nothing was made again: the earlier runs had other tasks, files, grants or limits, so a new run could not take " +
        "their place. Repeat their options exactly, or add --resume to run everything anew.",
    );
  }
  const standing = (): RunRecord[] => {
    const isRetried = retriedAmong(records);
    return records.filter((record) => !isRetried(record));
  };
  const files = new Map(tasks.map((file) => [file.task.task_id, file]));
  const retries = (isDue: (status: Status) => boolean): Job[] =>
    standing().filter(({ status }) => isDue(status)).map((run) => ({
      file: files.get(run.task_id)!,
      retryOf: run.run_id,
    }));
  // A run that never started says nothing about the agent, and is made again. A failure is not: that would be a retry.
  const due = retries((status) => retryErrors ? isError(status) : status === "launch_error");
  const counts = tally(standing().map(({ task_id }) => task_id));
  const outcome: SuiteOutcome = { records, resumed: standing().length - due.length, outdated, problems: [] };
  const wanted = resume || records.length === 0 ? runs : 0;
  // Round by round, so that an interrupted suite has run every task about equally often.
  const queue = (function* (): Generator<Job, undefined> {
    yield* due;
    for (let round = 0; round < wanted; round++) {
      for (const [id, file] of files) if ((counts.get(id) ?? 0) <= round) yield { file };
    }
  })();
  const missing = sum([...files.keys()].map((id) => Math.max(0, wanted - (counts.get(id) ?? 0))));
  const progress = { made: 0, planned: due.length + missing };
  const room = freeBytes(agent.output);
  let fillings = 0;
  const crowdedOut: Job[] = [];
  const runOne = async (job: Job, isAlone: boolean): Promise<void> => {
    const { file, retryOf } = job;
    const before = fillings;
    try {
      // Or this agent would be blamed for a disk that was full already.
      if (isAlone && isDiskFull(agent.output)) throw new Error(`the disk of ${agent.output} is full. Make room`);
      const sharedDisk = isAlone ? undefined : { freeBytes: room, wasFull: () => fillings > before };
      const run = await runTask(file, agent, store, { signal, sharedDisk, retryOf, keepWork });
      if (!run) return;
      if (run.filledDisk) fillings++;
      outcome.records.push(recordOf(run.result));
      progress.made++;
      onRun?.(run, progress);
    } catch (error) {
      if (isAlone || !isNoRoom(error)) outcome.problems.push(`${file.task.task_id}: ${messageOf(error)}`);
      else {
        fillings++;
        crowdedOut.push(job);
      }
    }
  };
  const work = async (queue: Iterator<Job, undefined>, isAlone: boolean): Promise<void> => {
    for (let job; !signal?.aborted && (job = queue.next().value);) await runOne(job, isAlone);
  };
  const runAll = async (queue: Iterator<Job, undefined>): Promise<void> => {
    await Promise.all(Array.from({ length: jobs }, () => work(queue, jobs === 1)));
    // One at a time, so that a full disk can only be the run's own doing.
    await work(crowdedOut.splice(0).values(), true);
  };
  await runAll(queue);
  const pauses = [...retryPausesMs];
  for (
    let before = due.length || Infinity, left;
    retryErrors && (left = retries(isError)).length > 0;
    before = left.length
  ) {
    if (signal?.aborted || outcome.problems.length > 0 || (left.length >= before && pauses.length === 0)) break;
    if (left.length < before) pauses.splice(0, Infinity, ...retryPausesMs);
    else await setTimeout(pauses.shift(), undefined, { signal }).catch(() => {});
    progress.planned += left.length;
    await runAll(left.values());
  }
  return outcome;
}

function earlierRuns({ task }: TaskFile, agent: Agent): RunRecord[] {
  const folder = taskFolder(agent.output, task.task_id);
  if (!infoOf(folder)?.isDirectory) return [];
  return loadResults(folder).records.filter(({ command }) => command === agent.command.join(" "));
}
