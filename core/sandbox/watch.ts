import type { Bound, ResourceBounds } from "./bounds.ts";
import { DiskUse } from "./disk-use.ts";
import { processFolderOf, usageOf } from "./usage.ts";

/** By SIGXFSZ. */
const EXIT_FILE_TOO_LARGE = 153;
const INTERVAL_MS = 50;
const MAX_INTERVAL_MS = 500;
/** Looking takes at most one part in this many of a core, until the longest interval is reached. */
const REST_FACTOR = 25;

/** Holds a whole sandbox to its bounds on memory, processes and disk, by looking at it several times a second. */
export class Watch {
  /** Undefined if the run ended before the first look. */
  peakMemoryBytes: number | undefined;
  exceeded: Bound | undefined;
  readonly #disk: DiskUse;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #init: number | undefined;

  /** Make it before the process starts. */
  constructor(readonly bounds: ResourceBounds, writable: readonly string[]) {
    this.#disk = new DiskUse(writable, bounds.diskBytes);
  }

  /** `findInit` gives the id of the sandbox's first process, once there is one. */
  start(findInit: () => number | undefined, onExceeded: (init: number | undefined) => void, delay = INTERVAL_MS): void {
    this.#timer = setTimeout(() => {
      const started = performance.now();
      this.#init ??= findInit();
      this.exceeded = this.#look();
      if (this.exceeded) return onExceeded(this.#init);
      const rest = REST_FACTOR * (performance.now() - started);
      const isNear = (this.peakMemoryBytes ?? 0) > this.bounds.memoryBytes / 2;
      this.start(findInit, onExceeded, Math.min(Math.max(INTERVAL_MS, isNear ? rest / 5 : rest), MAX_INTERVAL_MS));
    }, delay);
  }

  /** What was written since the last look is still there to be counted. */
  stop(exitCode: number): void {
    clearTimeout(this.#timer);
    if (!this.exceeded && (exitCode === EXIT_FILE_TOO_LARGE || this.#disk.isExceeded({ hasEnded: true }))) {
      this.exceeded = "disk";
    }
  }

  #look(): Bound | undefined {
    const { memoryBytes, processes } = this.bounds;
    const folder = this.#init && processFolderOf(this.#init);
    const peak = this.peakMemoryBytes ?? 0;
    const usage = folder ? usageOf(folder, peak, processes) : undefined;
    if (usage) this.peakMemoryBytes = Math.max(peak, usage.memoryBytes);
    if (usage && usage.threads > processes) return "processes";
    if (usage && usage.memoryBytes > memoryBytes) return "memory";
    return this.#disk.isExceeded({ unlistedBytes: usage?.deletedBytes }) ? "disk" : undefined;
  }
}
