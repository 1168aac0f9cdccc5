import { Buffer } from "node:buffer";
import { delayOf } from "../system/timeouts.ts";
import type { Bound } from "./bounds.ts";
import type { Launch } from "./confinement.ts";
import { infoOf, orUndefined } from "./paths.ts";
import { descendantsOf, firstChildOf, signalAll } from "./process-tree.ts";
import { Watch } from "./watch.ts";
import { endWithParent } from "./watchdog.ts";

export interface Log {
  /** The start of the stream, up to the limit. */
  content: Uint8Array;
  truncated: boolean;
  /** The end of the stream, where errors are, even when it is past the limit. */
  tail: string;
}

export interface ProcessOutcome {
  /** 128 plus the signal's number, if one ended it. */
  exitCode: number;
  timedOut: boolean;
  /** The bound that it went past. */
  exceeded?: Bound;
  peakMemoryBytes?: number;
  seconds: number;
  stdout: Log;
  stderr: Log;
}

export type OutputListener = (chunk: Uint8Array, stream: "stdout" | "stderr") => void;

export interface ProcessBounds {
  timeoutSeconds: number;
  logBytes: number;
  /** Where standard output and error go as they come, so that a long run can be watched. */
  logFiles?: [stdout: Deno.FsFile, stderr: Deno.FsFile];
  onOutput?: OutputListener;
  /** Ends the process early. */
  signal?: AbortSignal;
}

/** Between asking a process to end and killing it. */
const GRACE_MS = 1000;
const LATE_MS = 50;
const SETSID = "/usr/bin/setsid";
const TAIL_BYTES = 16 * 1024;

function spawn(launch: Launch): Deno.ChildProcess {
  // A session of its own keeps the terminal's Ctrl-C away, and can be signalled as a whole. `detached` gives one too,
  // but forks this whole process, which takes ten times as long as a plain start.
  const setsid = launch.contained && infoOf(SETSID) ? [SETSID] : [];
  const [program, ...args] = [...setsid, ...launch.argv];
  return new Deno.Command(program!, {
    args,
    cwd: launch.folder,
    env: launch.environment,
    clearEnv: true,
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
    detached: setsid.length === 0,
  }).spawn();
}

/** Runs a process to its end or one of its bounds, and then ends all that it started. Throws if it cannot start. */
export async function runBounded(launch: Launch, bounds: ProcessBounds): Promise<ProcessOutcome> {
  const watch = launch.bounds && new Watch(launch.bounds, launch.writable ?? []);
  const child = spawn(launch);
  // If the machine runs out of memory first, Linux is to end this, and not the user's own work.
  if (watch) orUndefined(() => Deno.writeTextFileSync(`/proc/${child.pid}/oom_score_adj`, "1000"));
  // With no time for last words: it would go on taking more.
  watch?.start(() => (launch.findInit ?? firstChildOf)(child.pid), (init) => signalAll([init ?? child.pid], "SIGKILL"));
  const started = performance.now();
  // Bubblewrap sees to this itself.
  const watched = launch.contained || endWithParent(child, { withGroup: true });
  const readers = [child.stdout.getReader(), child.stderr.getReader()];
  const logs = Promise.all(readers.map((reader, index) => capture(reader, index, bounds)));

  const limitMs = delayOf(bounds.timeoutSeconds);
  let finished = await settlesWithin(child.status, limitMs, bounds.signal);
  // If we were busy when the limit passed, news of an end that came in time may still be waiting.
  if (!finished && performance.now() - started > limitMs + LATE_MS) {
    finished = await settlesWithin(child.status, LATE_MS);
  }
  if (!finished) await endTree(child, launch.contained);
  const { code, signal } = await child.status;
  watch?.stop(code);
  // A Ctrl-C can still come just before the session. It is on its way to us too, and is not the agent's failure.
  if (signal === "SIGINT") await settlesWithin(new Promise(() => {}), GRACE_MS, bounds.signal);
  const seconds = (performance.now() - started) / 1000;
  if (!launch.contained) signalAll([-child.pid], "SIGKILL");
  // Without bubblewrap, a daemon may have left the group and still hold the pipes.
  if (!await settlesWithin(logs, GRACE_MS)) await Promise.all(readers.map((reader) => reader.cancel()));
  await watched;
  const [stdout, stderr] = await logs as [Log, Log];
  const timedOut = !finished && !bounds.signal?.aborted;
  const exceeded = timedOut ? "time" : watch?.exceeded;
  return { exitCode: code, timedOut, exceeded, peakMemoryBytes: watch?.peakMemoryBytes, seconds, stdout, stderr };
}

async function endTree(child: Deno.ChildProcess, contained: boolean): Promise<void> {
  const descendants = descendantsOf(child.pid);
  // Bubblewrap is spared at first, as its end would leave the agent no time to write its last words.
  signalAll(contained ? descendants : [...descendants, child.pid], "SIGTERM");
  const ended = await settlesWithin(child.status, GRACE_MS);
  if (ended && contained) return;
  signalAll([...descendants, ...ended ? [] : [...descendantsOf(child.pid), child.pid]], "SIGKILL");
}

function settlesWithin(work: Promise<unknown>, milliseconds: number, signal?: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const finish = (settled: boolean): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
      resolve(settled);
    };
    const giveUp = (): void => finish(false);
    const timer = setTimeout(giveUp, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", giveUp);
    work.then(() => finish(true), () => finish(true));
  });
}

/** Reads on past the limit, or the process would block on a full pipe. */
async function capture(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  index: number,
  { logFiles, logBytes, onOutput }: ProcessBounds,
): Promise<Log> {
  const kept: Uint8Array[] = [];
  let tail = Buffer.alloc(0);
  let room = logBytes;
  let truncated = false;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    tail = Buffer.concat([tail, read.value.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    // A copy: each chunk lies in a buffer of 64 KiB, however short it is.
    const chunk = read.value.slice(0, room);
    if (chunk.length > 0) kept.push(chunk);
    onOutput?.(read.value, index === 0 ? "stdout" : "stderr");
    room = !logFiles || appended(logFiles[index]!, chunk) ? room - chunk.length : 0;
    truncated ||= chunk.length < read.value.length;
  }
  return { content: Buffer.concat(kept), truncated, tail: tail.toString() };
}

/** False on a full disk, which must not leave the process running unwatched. */
function appended(file: Deno.FsFile, chunk: Uint8Array): boolean {
  try {
    for (let written = 0; written < chunk.length;) written += file.writeSync(chunk.subarray(written));
    return true;
  } catch {
    return false;
  }
}
