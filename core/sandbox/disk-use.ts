import { statfsSync } from "node:fs";
import { join } from "node:path";
import { infoOf, orUndefined } from "./paths.ts";

/** What an entry costs at the least, so that a flood of empty files counts too. */
const BLOCK_BYTES = 4096;
/** How far a count goes while the disk's free space gives no cause for more. */
const QUICK_ENTRIES = 500;
/** File systems stamp files by a coarse clock. */
const CLOCK_SLACK_MS = 20;

/** What a run has added to its writable folders. They may be huge, so they are not measured before it starts. */
export class DiskUse {
  readonly #started = Date.now() - CLOCK_SLACK_MS;
  /** A folder on each disk. */
  readonly #disks: string[];
  #mostFree: number;
  #last = { free: 0, bytes: 0, nextAt: 0 };

  constructor(readonly folders: readonly string[], readonly maxBytes: number) {
    this.#disks = [...new Map(folders.map((folder) => [infoOf(folder)?.dev, folder])).values()];
    this.#mostFree = this.#last.free = this.#freeBytes();
  }

  /** `unlistedBytes` are the run's, and in no folder. */
  isExceeded(unlistedBytes = 0): boolean {
    const free = this.#freeBytes();
    this.#mostFree = Math.max(this.#mostFree, free);
    // Other programs write to the disk too, so this says when to count, and not who is to blame.
    const lost = this.#mostFree - free;
    const room = this.maxBytes - unlistedBytes;
    const mayBeOver = this.#last.bytes + this.#last.free - free > room;
    const started = performance.now();
    if (!mayBeOver && started < this.#last.nextAt) return false;
    const { added, unknown } = this.#count(lost > room / 2 ? Infinity : QUICK_ENTRIES);
    const bytes = added + Math.min(unknown, Math.max(0, lost - added - unlistedBytes));
    const took = performance.now() - started;
    this.#last = { free, bytes, nextAt: lost > room / 2 && took > 100 ? started + 20 * took : 0 };
    return bytes > room;
  }

  #freeBytes(): number {
    return this.#disks.map((folder) => orUndefined(() => statfsSync(folder)))
      .reduce((total, disk) => total + (disk ? disk.bavail * disk.bsize : 0), 0);
  }

  /** `unknown` is the most that older files can have grown by, or that folders which cannot be listed can hold. */
  #count(maxEntries: number): { added: number; unknown: number } {
    let [added, unknown] = [0, 0];
    const linked = new Set<string>();
    const paths = [...this.folders];
    for (let count = 0; paths.length > 0 && count < maxEntries && added <= this.maxBytes; count++) {
      const path = paths.pop()!;
      try {
        const { isDirectory, size, dev, ino, nlink, blocks, birthtime, ctime } = Deno.lstatSync(path);
        if (isDirectory) { for (const { name } of Deno.readDirSync(path)) paths.push(join(path, name)); }
        if (linked.has(`${dev} ${ino}`)) continue;
        if (nlink !== 1) linked.add(`${dev} ${ino}`);
        const bytes = Math.max(size, 512 * (blocks ?? 0), BLOCK_BYTES);
        if (Number(birthtime) >= this.#started) added += bytes;
        else if (Number(ctime) >= this.#started) unknown += bytes;
      } catch (error) {
        // A name that is not valid Unicode is listed, and then not found.
        if (!(error instanceof Deno.errors.NotFound) || path.includes("\uFFFD")) unknown = Infinity;
      }
    }
    return { added, unknown };
  }
}
