/** What stands in a repository's tree for content that is kept outside it. */
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { textStartOf } from "../../sandbox/paths.ts";
import { walk } from "../../system/walk.ts";
import type { LeftOut } from "../types.ts";

const MAX_POINTER_BYTES = 1023;
const VERSION = /^version https:\/\/(?:git-lfs|hawser)\.github\.com\/spec\/v1\r?\n/;

export interface LfsPointer {
  /** The content's SHA-256. */
  oid: string;
  size: number;
}

export function parsePointer(text: string): LfsPointer | undefined {
  const oid = /^oid sha256:([a-f\d]{64})\r?$/m.exec(text)?.[1];
  const size = /^size (\d{1,15})\r?$/m.exec(text)?.[1];
  return VERSION.test(text) && oid && size ? { oid, size: Number(size) } : undefined;
}

/** The Git LFS pointers below `root`. No symlink is followed. */
export function pointersIn(root: string): (LfsPointer & { path: string })[] {
  return [...walk(root)].flatMap(({ path, info }) => {
    const pointer = info?.isFile() && info.size <= MAX_POINTER_BYTES && parsePointer(textStartOf(join(root, path)));
    return pointer ? [{ ...pointer, path }] : [];
  });
}

/** The pointers in a checkout, and its empty folders: git writes one only for a submodule. */
export function placeholdersIn(root: string): Pick<LeftOut, "path" | "size">[] {
  const empty = [...walk(root)].filter(({ path, info }) =>
    path !== "" && info?.isDirectory() && readdirSync(join(root, path)).length === 0
  );
  return [
    ...empty.map(({ path }) => ({ path })),
    ...pointersIn(root).map(({ path, size }) => ({ path: path || ".", size })),
  ];
}

/** Whether `path` is a folder below `root` with no symlink on the way, as a forged tree could have put there. */
export function isPlainFolder(root: string, path: string): boolean {
  const parts = path.split("/");
  return parts.every((_, last) =>
    lstatSync(join(root, ...parts.slice(0, last + 1)), { throwIfNoEntry: false })?.isDirectory()
  );
}
