import { availableParallelism, totalmem } from "node:os";
import process from "node:process";
import { sizeText } from "../system/words.ts";
import { orUndefined } from "./paths.ts";

/** What a command and all that it starts may use together. */
export interface Bounds {
  seconds: number;
  /** With shared memory, and files in folders that are kept in memory. */
  memoryBytes: number;
  /** At one time. A thread counts as one. */
  processes: number;
  /** Of what it adds to the folders that it can write. */
  diskBytes: number;
}

export type Bound = "time" | "memory" | "processes" | "disk";

/** The bounds besides time, which only a sandbox can keep. */
export type ResourceBounds = Omit<Bounds, "seconds">;

export const DEFAULT_DISK_BYTES = 50e9;

let machineMemory: number | undefined;

/** The defaults are wide enough for real analyses, and leave the machine usable. */
export function boundsWith(given: Partial<Bounds> = {}): Bounds {
  machineMemory ??= Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return {
    seconds: given.seconds ?? 3600,
    memoryBytes: given.memoryBytes ?? Number((machineMemory * 0.75).toPrecision(2)),
    // Numerical libraries start a thread for each core, in each of as many workers.
    processes: given.processes ?? Math.max(2048, 4 * availableParallelism() ** 2),
    diskBytes: given.diskBytes ?? DEFAULT_DISK_BYTES,
  };
}

/** As in "It was ended at its limit of 2 GB of memory". */
export function boundText(bound: Bound, { seconds, memoryBytes, processes, diskBytes }: Bounds): string {
  return {
    time: `${seconds} s`,
    memory: `${sizeText(memoryBytes)} of memory`,
    processes: `${processes} processes and threads`,
    disk: `${sizeText(diskBytes)} written to disk`,
  }[bound];
}

/**
 * Resource limits, as `name=value`, against what could do harm between two looks of the watch: one call that takes the
 * whole disk, and a fork bomb. They are wider than the bounds, so that the watch still sees a bound passed. `nproc` counts
 * by user, and so suits only a user namespace.
 */
export function kernelLimits({ memoryBytes, processes, diskBytes }: ResourceBounds, { nproc = true } = {}): string[] {
  const own = orUndefined(() => Deno.readTextFileSync("/proc/self/limits")) ?? "";
  const within = (name: string, wanted: number): number =>
    Math.min(wanted, Number(new RegExp(`^Max ${name} +(\\d+)`, "m").exec(own)?.[1] ?? Number.MAX_SAFE_INTEGER));
  // Podman holds itself to this, and its containers can have no more.
  const pidMax = Number(orUndefined(() => Deno.readTextFileSync("/proc/sys/kernel/pid_max")) ?? 32_768);
  const [major, minor] = Deno.osRelease().split(".").map((part) => parseInt(part)) as [number, number];
  return [
    "core=0",
    // Under root, podman would ask for more than a machine may allow.
    `nofile=${within("open files", 2 ** 20)}`,
    // It also holds for files in memory.
    `fsize=${within("file size", 2 ** 20 + Math.max(diskBytes, memoryBytes))}`,
    // Before Linux 5.14 the user's processes outside the namespace count too.
    `nproc=${within("processes", nproc && major * 100 + minor >= 514 ? 2 * processes + 16 : pidMax)}`,
  ];
}
