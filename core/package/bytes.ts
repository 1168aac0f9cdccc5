import { closeSync, constants, openSync, readSync } from "node:fs";
import { MIB } from "./limits.ts";
import type { PackageFile } from "./types.ts";

/** Content that can be read at any position, from the disk or from memory. */
export interface Bytes {
  readonly size: number;
  /** Shorter than `length` only at the end. */
  slice(offset: number, length: number): Uint8Array;
}

export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** The file's content cannot be had, for a reason that lies in the file. */
export class UnreadableContent extends Error {
  override name = "UnreadableContent";

  constructor(readonly reason: NonNullable<PackageFile["unreadable"]>, message: string) {
    super(message);
  }

  /** The code of the warning or the error, where this is an archive's content. */
  get archiveCode(): string {
    return this.reason === "too-large" ? "archive-over-limit" : `${this.reason}-archive`;
  }

  /** The cause in words that read on after the file's path. */
  get afterPath(): string {
    return this.message.startsWith("it ") ? this.message.slice(3) : `cannot be read, as ${this.message}`;
  }
}

export function bytesOf(content: Uint8Array): Bytes {
  return { size: content.length, slice: (offset, length) => content.subarray(offset, offset + length) };
}

export function asChunks(content: Uint8Array | Chunks): Chunks {
  return content instanceof Uint8Array ? [content] : content;
}

export function* chunksOf(bytes: Bytes, chunkSize = MIB / 4): Generator<Uint8Array> {
  for (let offset = 0; offset < bytes.size; offset += chunkSize) yield bytes.slice(offset, chunkSize);
}

/** Opens a file without following a link or waiting on a pipe that has taken its place since it was listed. */
export function openPlainFile(path: string): number {
  return openSync(path, constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0));
}

/** Reads until `buffer` is full or the file ends, and returns the count. A null position means "from here on". */
export function fill(descriptor: number, buffer: Uint8Array, position: number | null): number {
  let filled = 0;
  while (filled < buffer.length) {
    const count = readSync(
      descriptor,
      buffer,
      filled,
      buffer.length - filled,
      position === null ? null : position + filled,
    );
    if (count === 0) break;
    filled += count;
  }
  return filled;
}

export function bytesOnDisk(path: string, size: number): Bytes & Disposable {
  const descriptor = openPlainFile(path);
  return {
    size,
    slice(offset, length): Uint8Array {
      const buffer = new Uint8Array(Math.max(0, Math.min(length, size - offset)));
      return buffer.subarray(0, fill(descriptor, buffer, offset));
    },
    [Symbol.dispose]: () => closeSync(descriptor),
  };
}
