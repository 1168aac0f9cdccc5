/** Paths as people type them, and where they lead. */

import { realpathSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, isAbsolute, relative, resolve, sep } from "node:path";
import { decoded } from "../../../core/sources/target.ts";
import { isNamedAsPaper } from "./names.ts";

/** Nothing for a path that is missing, too long, or not to be looked at. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function isPaperAt(path: string): boolean {
  return isNamedAsPaper(basename(path)) && (statOf(path)?.isFile() ?? false);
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
  return paths.find(statOf) ?? paths[0]!;
}

/** Whether `path` lies below `folder`, links followed, and in nothing hidden such as `.ssh`. */
export function isPlainlyInside(path: string, folder: string): boolean {
  const within = statOf(path) ? relative(realpathSync(folder), realpathSync(path)) : relative(folder, path);
  return within !== "" && !isAbsolute(within) && !within.split(sep).some((name) => name.startsWith("."));
}
