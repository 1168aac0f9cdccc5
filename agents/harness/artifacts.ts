import { createHash } from "node:crypto";
import { closeSync, constants, fstatSync, lstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../core/system/errors.ts";

/** The most that a check reads. Of a larger artifact, only the size and hash are kept. */
export const MAX_CONTENT_BYTES = 16 * 1024 * 1024;
const CHUNK_BYTES = 1024 * 1024;

export type Artifact =
  | { state: "present"; size: number; sha256: string; content: Uint8Array | undefined }
  | { state: "missing" | "unsafe" | "unrecordable"; problem: string };

/**
 * Reads a file that an agent wrote, once, so that what is scored is what is hashed. No link is followed: we can read
 * files that the agent cannot, its checks among them.
 */
export function readArtifact(folder: string, path: string, maxBytes: number): Artifact {
  let descriptor: number | undefined;
  try {
    const obstacle = obstacleOn(folder, path);
    if (obstacle) return obstacle;
    descriptor = openSync(join(folder, path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const { size, ino } = fstatSync(descriptor);
    // Again, in case a process that is still dying put a link on the way in between.
    if (obstacleOn(folder, path) || lstatSync(join(folder, path)).ino !== ino) {
      return { state: "unsafe", problem: "artifact was replaced while it was read" };
    }
    if (size > maxBytes) return { state: "unrecordable", problem: `it has ${size} bytes; the limit is ${maxBytes}` };
    return { state: "present", ...digest(descriptor, size) };
  } catch (error) {
    const { code } = error as { code?: string };
    if (code === "ENOENT" || code === "ENOTDIR") return { state: "missing", problem: "artifact is missing" };
    return { state: "unrecordable", problem: `it could not be read (${code ?? messageOf(error)})` };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function obstacleOn(folder: string, path: string): Artifact | undefined {
  let current = folder;
  let info: Deno.FileInfo | undefined;
  for (const part of ["", ...path.split("/")]) {
    current = join(current, part);
    info = Deno.lstatSync(current);
    if (info.isSymlink) {
      return { state: "unsafe", problem: `artifact is, or lies behind, a symlink: ${path}` };
    }
  }
  if (!info?.isFile) {
    return { state: "missing", problem: "artifact is missing: it is not a regular file" };
  }
}

function digest(
  descriptor: number,
  expectedSize: number,
): { size: number; sha256: string; content: Uint8Array | undefined } {
  const hash = createHash("sha256");
  const isKept = expectedSize <= MAX_CONTENT_BYTES;
  const buffer = new Uint8Array(isKept ? expectedSize : CHUNK_BYTES);
  let size = 0;
  while (size < expectedSize) {
    const start = isKept ? size : 0;
    const count = readSync(descriptor, buffer, start, Math.min(buffer.length, expectedSize - size), null);
    if (count === 0) break;
    hash.update(buffer.subarray(start, start + count));
    size += count;
  }
  return { size, sha256: hash.digest("hex"), content: isKept ? buffer.subarray(0, size) : undefined };
}
