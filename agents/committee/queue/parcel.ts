/**
 * Carries files through the queue, as a list of names and a Redis list of chunks. It is no archive, since a package's
 * links must arrive as they are, and tar libraries rightly refuse those that lead outside.
 */
import { Buffer } from "node:buffer";
import { basename, dirname, join } from "node:path";
import type { Redis } from "ioredis";
import { InputError } from "../../../core/system/errors.ts";
import { walk } from "../../../core/system/walk.ts";
import { EXPIRY_SECONDS } from "./connection.ts";

const CHUNK_BYTES = 1 << 20;

/** A folder has neither `size` nor `link`. */
export interface Item {
  path: string;
  size?: number;
  link?: string;
}

/** Each root goes into a folder of its own, named by its place in `roots`, and keeps its name. */
export function listParcel(roots: readonly string[]): (Item & { from: string })[] {
  const items: (Item & { from: string })[] = [];
  for (const [at, root] of roots.entries()) {
    items.push({ path: String(at), from: dirname(root) });
    for (const { path, info } of walk(root)) {
      const item = {
        path: [at, basename(root), path].filter((name) => name !== "").join("/"),
        from: path ? join(root, path) : root,
      };
      if (!info) throw new InputError(`${item.from} cannot be opened by its name. Rename it, or send an archive.`);
      if (info.isSymbolicLink()) items.push({ ...item, link: Deno.readLinkSync(item.from) });
      else if (info.isFile()) items.push({ ...item, size: info.size });
      else if (info.isDirectory()) items.push(item);
    }
  }
  return items;
}

export async function sendParcel(redis: Redis, key: string, items: (Item & { from: string })[]): Promise<void> {
  await redis.del(key);
  const chunk = Buffer.alloc(CHUNK_BYTES);
  let filled = 0;
  const flush = async (): Promise<void> => {
    await redis.rpush(key, chunk.subarray(0, filled));
    await redis.expire(key, EXPIRY_SECONDS);
    filled = 0;
  };
  for (const { from, size } of items) {
    if (!size) continue;
    using file = await Deno.open(from);
    for (let left = size; left > 0;) {
      const count = await file.read(chunk.subarray(filled, Math.min(CHUNK_BYTES, filled + left)));
      if (!count) throw new InputError(`${from} changed while it was being sent. Run the batch again.`);
      [filled, left] = [filled + count, left - count];
      if (filled === CHUNK_BYTES) await flush();
    }
  }
  if (filled > 0) await flush();
}

/** Writes only inside `folder`: each item must lie in a folder that this very parcel has made, and so in no link. */
export async function receiveParcel(redis: Redis, key: string, items: readonly Item[], folder: string): Promise<void> {
  const folders = new Set([""]);
  let [rest, next]: [Uint8Array, number] = [new Uint8Array(), 0];
  for (const { path, size, link } of items) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    const isName = !/^\.{0,2}$/.test(name) && !(Deno.build.os === "windows" && /[\\:]/.test(name));
    if (!isName || !folders.has(path.slice(0, -name.length))) {
      throw new InputError(`The queue sent ${path}, which is no path in a package.`);
    }
    if (link !== undefined) await Deno.symlink(link, join(folder, path), { type: "file" });
    else if (size === undefined) await Deno.mkdir(join(folder, path)).then(() => folders.add(`${path}/`));
    else {
      using file = await Deno.open(join(folder, path), { write: true, createNew: true });
      for (let left = size; left > 0;) {
        if (rest.length === 0) rest = await redis.lindexBuffer(key, next++) ?? rest;
        if (rest.length === 0) throw new InputError("The queue has lost this package's files. Run the batch again.");
        const count = await file.write(rest.subarray(0, left));
        [rest, left] = [rest.subarray(count), left - count];
      }
    }
  }
}
