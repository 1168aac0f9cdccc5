import { existsSync } from "node:fs";
import { median, sum } from "../../core/statistics/descriptive.ts";
import { start } from "../running/programs.ts";

const POLL_MS = 20;
const KEPT_ERROR_OUTPUT = 500;
const TICKS_PER_SECOND = 100;

export interface Timing {
  seconds: number;
  /** Null, like memory, on a system without /proc. */
  cpuSeconds: number | null;
  megabytes: number | null;
}

export interface Timed extends Timing {
  /** Null if it was stopped at the time limit. */
  code: number | null;
  errorOutput: string;
}

/** Runs a command from start to exit, with all that it starts. Nothing else may be run meanwhile. */
export async function timeCommand(command: string[], limitSeconds: number): Promise<Timed> {
  const cpuBefore = childrenCpuSeconds();
  const startedAt = performance.now();
  const child = start(command, { stdout: "null", stderr: "piped" });
  const peaks = new Map<string, number>();
  let family: string[] = [];
  const poll = setInterval(() => family = notePeaks(String(child.pid), peaks), POLL_MS);
  let timedOut = false;
  const limit = setTimeout(() => {
    timedOut = true;
    for (const pid of new Set([String(child.pid), ...family])) kill(Number(pid));
  }, limitSeconds * 1000);
  const errorOutput = new Response(child.stderr).text();
  const { code } = await child.status;
  const seconds = (performance.now() - startedAt) / 1000;
  clearInterval(poll);
  clearTimeout(limit);
  return {
    seconds,
    cpuSeconds: cpuBefore === null ? null : childrenCpuSeconds()! - cpuBefore,
    megabytes: peaks.size > 0 ? sum([...peaks.values()]) * 1024 / 1e6 : null,
    code: timedOut ? null : code,
    errorOutput: (await errorOutput).trim().slice(-KEPT_ERROR_OUTPUT),
  };
}

/** The median of the times, and the highest of the peaks. */
export function summarize(timings: Timing[]): Timing {
  const known = (field: keyof Timing): number[] => timings.flatMap((timing) => timing[field] ?? []);
  return {
    seconds: median(known("seconds"))!,
    cpuSeconds: median(known("cpuSeconds")),
    megabytes: known("megabytes").length > 0 ? Math.max(...known("megabytes")) : null,
  };
}

/** Notes each process's own peak in KiB, and returns those that live. The sum is at least the peak of their total. */
function notePeaks(pid: string, peaks: Map<string, number>): string[] {
  try {
    const kibibytes = /VmHWM:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))?.[1];
    if (kibibytes) peaks.set(pid, Number(kibibytes));
    return [pid, ...childrenOf(Number(pid)).flatMap((child) => notePeaks(String(child), peaks))];
  } catch {
    // The process has just ended.
    return [];
  }
}

export function childrenOf(pid: number): number[] {
  return Deno.readTextFileSync(`/proc/${pid}/task/${pid}/children`).match(/\d+/g)?.map(Number) ?? [];
}

/** User and system time of all the descendants that have been waited for. See proc_pid_stat(5). */
function childrenCpuSeconds(): number | null {
  if (!existsSync("/proc/self/stat")) return null;
  const fields = Deno.readTextFileSync("/proc/self/stat").replace(/^.*\) /s, "").split(" ");
  return (Number(fields[13]) + Number(fields[14])) / TICKS_PER_SECOND;
}

function kill(pid: number): void {
  try {
    Deno.kill(pid, "SIGKILL");
  } catch {
    // It has already ended.
  }
}
