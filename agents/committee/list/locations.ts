/** Paths as people type them, and where they lead. */

import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, isAbsolute, relative, resolve, sep } from "node:path";
import { infoOf } from "../../../core/sandbox/paths.ts";
import { decoded } from "../../../core/sources/target.ts";
import { isNamedAsPaper } from "./names.ts";

export function isPaperAt(path: string): boolean {
  return isNamedAsPaper(basename(path)) && (infoOf(path)?.isFile ?? false);
}

export function unquoted(text: string): string {
  return /^(?:"[^"]*"|'[^']*'|“[^”]*”|<[^>]*>)$/.test(text) ? text.slice(1, -1).trim() : text;
}

/** The absolute path that `typed` means: in the first of `folders` that has it, or else in the first. */
export function pathOf(typed: string, folders: readonly string[]): string {
  const plain = /^file:\/\//i.test(typed)
    ? decoded(typed.replace(/^file:\/\/(?:localhost)?(?:\/(?=[a-z]:))?/i, ""))
    : typed.replace(/^~(?=[/\\]|$)/, homedir);
  // A list may have been written on Windows, or pasted from a shell.
  const spellings = new Set([plain, plain.replaceAll("\\", "/"), plain.replace(/\\(?=[ ()&'])/g, "")]);
  const paths = folders.flatMap((folder) => [...spellings].map((spelling) => resolve(folder, spelling)));
  return paths.find(infoOf) ?? paths[0]!;
}

/** Whether `path` lies below `folder`, links followed, and in nothing hidden such as `.ssh`. */
export function isPlainlyInside(path: string, folder: string): boolean {
  const within = infoOf(path) ? relative(realpathSync(folder), realpathSync(path)) : relative(folder, path);
  return within !== "" && !isAbsolute(within) && !within.split(sep).some((name) => name.startsWith("."));
}
