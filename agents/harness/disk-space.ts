/** A run may fill the disk before it reaches its own limit. It must still be counted, and cost no other run. */
import { statfsSync } from "node:fs";
import { join } from "node:path";
import { MIB } from "../../core/package/limits.ts";
import { walk } from "../../core/system/walk.ts";
import { removeIfPresent } from "./run-folder.ts";

/** The run met a full disk that was not its own doing, and says nothing about the agent. */
export class NoRoom extends Error {}

const PROBE_BYTES = 128 * 1024;

export function isNoRoom(error: unknown): boolean {
  return error instanceof NoRoom || (error instanceof Error && /No space left|quota exceeded/i.test(error.message));
}

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** After a failure it tries a write whatever the free space, in which a quota or a lack of inodes does not show. */
export function isDiskFull(folder: string, { afterFailure = false } = {}): boolean {
  if (!afterFailure && freeBytes(folder) > 16 * MIB) return false;
  const probe = join(folder, `.probe-${crypto.randomUUID()}`);
  try {
    Deno.writeFileSync(probe, new Uint8Array(PROBE_BYTES), { createNew: true });
    return false;
  } catch (error) {
    return isNoRoom(error);
  } finally {
    removeIfPresent(probe);
  }
}

export function bytesUnder(folder: string): number {
  return walk(folder).reduce((sum, { info }) => sum + (info?.size ?? 0), 0);
}

/** Removes all that the agent wrote but its small declared artifacts. The result has the hashes of the large ones. */
export function makeRoom(artifacts: string, declared: readonly string[]): void {
  if (!Deno.lstatSync(artifacts).isDirectory) return;
  const clear = (prefix: string): void => {
    for (const { name, isDirectory } of [...Deno.readDirSync(join(artifacts, prefix))]) {
      const [path, whole] = [prefix + name, join(artifacts, prefix, name)];
      if (isDirectory && declared.some((one) => one.startsWith(`${path}/`))) clear(`${path}/`);
      else if (isDirectory || !declared.includes(path) || Deno.lstatSync(whole).size > MIB) removeIfPresent(whole);
    }
  };
  clear("");
}
