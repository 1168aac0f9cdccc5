import { availableParallelism, totalmem } from "node:os";
import process from "node:process";
import { sizeText } from "../system/words.ts";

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

const GIB = 2 ** 30;

/** Wide enough for real analyses, and they leave the machine usable. */
export function defaultBounds(): Bounds {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return {
    seconds: 3600,
    memoryBytes: Math.floor(memory * 0.75 / 2 ** 20) * 2 ** 20,
    // Numerical libraries start a thread for each core, in each of as many workers.
    processes: Math.max(2048, 4 * availableParallelism() ** 2),
    diskBytes: 50 * GIB,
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
