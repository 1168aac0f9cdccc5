// Runs in a worker thread. It is loaded as text, so it can import nothing of ours: to load a worker from its file,
// Deno would need a read grant beyond the package.
import { hash } from "node:crypto";
import { closeSync, constants, openSync, readSync } from "node:fs";

export interface HashRequest {
  paths: string[];
  /** Larger files are left to the main thread. */
  maxBytes: number;
  startBytes: number;
}

export interface HashReply {
  /** Null for a file that is large or cannot be read. */
  hashes: (string | null)[];
  sizes: number[];
  /** Each hashed file's first `startBytes`, end to end. */
  starts: Uint8Array<ArrayBuffer>;
}

const FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);
const thread = globalThis as unknown as Worker;
let buffer: Uint8Array | undefined;

thread.onmessage = ({ data: { paths, maxBytes, startBytes } }: MessageEvent<HashRequest>) => {
  buffer ??= new Uint8Array(maxBytes + 1);
  const reply: HashReply = { hashes: [], sizes: [], starts: new Uint8Array(paths.length * startBytes) };
  let offset = 0;
  for (const path of paths) {
    const size = readInto(buffer, path);
    reply.sizes.push(size);
    reply.hashes.push(size > maxBytes ? null : hash("sha256", buffer.subarray(0, size), "hex"));
    if (size > maxBytes) continue;
    reply.starts.set(buffer.subarray(0, Math.min(size, startBytes)), offset);
    offset += Math.min(size, startBytes);
  }
  thread.postMessage(reply, [reply.starts.buffer]);
};

function readInto(buffer: Uint8Array, path: string): number {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, FLAGS);
    let size = 0;
    for (let count = 1; count > 0 && size < buffer.length; size += count) {
      count = readSync(descriptor, buffer, size, buffer.length - size, null);
    }
    return size;
  } catch {
    return Infinity;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
