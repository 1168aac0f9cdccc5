/** Keeps the cache of environments within its bounds. */
import { join } from "node:path";
import { entriesOf, infoOf, orUndefined } from "../../../core/sandbox/paths.ts";
import { removeTree } from "../../../core/sandbox/workspace.ts";
import { walk } from "../../../core/system/walk.ts";

export const DAY_MS = 86_400_000;
const KEPT_DAYS = 30;
/** A run may still be using a younger layer. */
const SPARED_DAYS = 2;
const MAX_BYTES = { layers: 30e9, downloads: 20e9 };

export function sizeOf(folder: string): number {
  return orUndefined(() => walk(folder).reduce((sum, { info }) => sum + (info?.isFile() ? Number(info.size) : 0), 0)) ??
    0;
}

/** Installers share this lock, and whoever empties the downloads holds it alone. */
export function downloadsLock(root: string): Deno.FsFile {
  return Deno.openSync(join(root, "downloads.lock"), { create: true, write: true });
}

/** Removes the layers that no run has used for a month, and the least recently used of those over the bound. */
export function pruneCache(root: string, max = MAX_BYTES): void {
  const recordOf = (key: string): string => join(root, "records", `${key}.json`);
  const daysUnused = (key: string): number => (Date.now() - Number(infoOf(recordOf(key))?.mtime ?? 0)) / DAY_MS;
  const keys = entriesOf(join(root, "records")).filter(({ name }) => name.endsWith(".lock"))
    .map(({ name }) => name.slice(0, -".lock".length)).sort((a, b) => daysUnused(a) - daysUnused(b));
  let bytes = 0;
  for (const key of keys) {
    bytes += orUndefined(() => JSON.parse(Deno.readTextFileSync(recordOf(key))).bytes) ?? 0;
    const isOld = (): boolean => daysUnused(key) > (bytes > max.layers ? SPARED_DAYS : KEPT_DAYS);
    if (!isOld()) continue;
    using lock = Deno.openSync(join(root, "records", `${key}.lock`), { write: true });
    if (lock.tryLockSync(true) && isOld()) {
      for (const path of [recordOf(key), join(root, "layers", key)]) removeTree(path);
    }
  }
  // Layers hold links or copies of their own, so they outlast the downloads. Adding these up takes seconds.
  const [downloads, measured] = [join(root, "layers", "downloads"), join(root, "downloads.measured")];
  if (Date.now() - Number(infoOf(measured)?.mtime ?? 0) < DAY_MS / 24) return;
  using lock = downloadsLock(root);
  if (!lock.tryLockSync(true)) return;
  if (sizeOf(downloads) > max.downloads) {
    for (const { name } of entriesOf(downloads)) removeTree(join(downloads, name));
  }
  Deno.writeTextFileSync(measured, new Date().toISOString());
}
