import { statfsSync } from "node:fs";
import { join } from "node:path";
import { infoOf, orUndefined } from "./paths.ts";

/** What an entry costs at the least, so that a flood of empty files counts too. */
const BLOCK_BYTES = 4096;
/** How often and how far it counts while the disk's free space gives no cause for more. */
const ROUTINE = { intervalMs: 2000, entries: 5000, entriesAtEnd: 500 };

/** What a run has added to its writable folders. They may be huge, so they are not measured before it starts. */
export class DiskUse {
  readonly #started = Date.now();
  /** A folder on each disk. */
  readonly #disks: string[];
  #mostFree: number;
  #last = { free: 0, bytes: 0, nextAt: performance.now() + ROUTINE.intervalMs };

  constructor(readonly folders: readonly string[], readonly maxBytes: number) {
    this.#disks = [...new Map(folders.map((folder) => [infoOf(folder)?.dev, folder])).values()];
    this.#mostFree = this.#last.free = this.#freeBytes();
  }

  /** `unlistedBytes` are the run's, and in no folder. */
  isExceeded({ unlistedBytes = 0, hasEnded = false }): boolean {
    const free = this.#freeBytes();
    this.#mostFree = Math.max(this.#mostFree, free);
    // Other programs write to the disk too, so this says when to count, and not who is to blame.
    const lost = this.#mostFree - free;
    const room = this.maxBytes - unlistedBytes;
    const mayBeOver = this.#last.bytes + Math.max(0, this.#last.free - free) > room;
    const started = performance.now();
    if (!hasEnded && !mayBeOver && started < this.#last.nextAt) return false;
    const routine = hasEnded ? ROUTINE.entriesAtEnd : ROUTINE.entries;
    const { added, unknown } = this.#count(lost > room / 2 ? Infinity : routine);
    const bytes = added + Math.min(unknown, Math.max(0, lost - added - unlistedBytes));
    this.#last = { free, bytes, nextAt: started + Math.max(ROUTINE.intervalMs, 100 * (performance.now() - started)) };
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
        const { isDirectory, size, dev, ino, nlink, blocks, birthtime, mtime, ctime } = Deno.lstatSync(path);
        if (isDirectory) { for (const { name } of Deno.readDirSync(path)) paths.push(join(path, name)); }
        if (linked.has(`${dev} ${ino}`)) continue;
        if (nlink !== 1) linked.add(`${dev} ${ino}`);
        const bytes = Math.max(size, 512 * (blocks ?? 0), BLOCK_BYTES);
        if (Number(birthtime) > this.#started) added += bytes;
        else if (Math.max(Number(mtime), Number(ctime)) > this.#started) unknown += bytes;
      } catch (error) {
        // A name that is not valid Unicode is listed, and then not found.
        if (!(error instanceof Deno.errors.NotFound) || path.includes("\uFFFD")) unknown = Infinity;
      }
    }
    return { added, unknown };
  }
}
