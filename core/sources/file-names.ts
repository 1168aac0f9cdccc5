import { Buffer } from "node:buffer";
import { extensionOf } from "../package/names.ts";
import type { FileSystem } from "./types.ts";

const NAME_BYTES = 200;
const PATH_BYTES = 700;

/** A short name for a package, which is safe as a folder's and in a shell. */
export function shortName(name: string): string {
  return safeName(name.replace(/[^\w.-]+/g, "-").slice(0, 60).replace(/^[.-]+|(?<![.-])[.-]+$/g, "") || "package");
}

/** Whether a file of this name is a package or a paper by itself. */
export function isSelfContained(name: string): boolean {
  return /\.(?:pdf|zip|7z|rar|tar|tgz|tar\.(?:gz|bz2|xz|zst))$/i.test(name);
}

/** One part of a path, whatever a server sent. */
export function safeName(name: string): string {
  let safe = name.toWellFormed().normalize("NFC").replace(/[\p{Cc}/\\]/gu, "_");
  if (Deno.build.os === "windows") safe = forWindows(safe);
  // In a `.git` folder, a stranger's settings would apply to any git command that the user runs there.
  if (/^(?:\.{0,2}|\.git)$/i.test(safe)) return `_${safe}`;
  if (Buffer.byteLength(safe) <= NAME_BYTES) return safe;
  return `${[...safe].slice(0, 40).join("")}~.${[...extensionOf(safe)].slice(0, 8).join("")}`;
}

/**
 * A relative path for each of `paths`, which stays inside its folder and replaces no other. Case does not tell names
 * apart, so that a record gives the same package on every disk.
 */
export function safePaths(paths: readonly string[]): string[] {
  const split = paths.map((path) => {
    const parts = path.split(/[\\/]/).filter((part) => !/^\.{0,2}$/.test(part)).slice(-50).map(safeName);
    while (Buffer.byteLength(parts.join("/")) > PATH_BYTES) parts.shift();
    return parts.length > 0 ? parts : ["file"];
  });
  const folders = split.flatMap((parts) => parts.map((_, end) => parts.slice(0, end).join("/")));
  const taken = new Set(folders.map((folder) => folder.toLowerCase()));
  const copies = new Map<string, number>();
  return split.map((parts) => {
    const wanted = parts.join("/");
    let [path, copy] = [wanted, copies.get(wanted.toLowerCase()) ?? 1];
    while (taken.has(path.toLowerCase())) path = wanted.replace(/(?<=[^/])(\.[^./]*)?$/, ` (${++copy})$1`);
    copies.set(wanted.toLowerCase(), copy);
    taken.add(path.toLowerCase());
    return path;
  });
}

/** The ordinary paths among `paths` that `safePaths` has `given` to no file, so that code would look for them in vain. */
export function lostNames(paths: readonly string[], given: readonly string[]): string[] {
  const kept = new Set(given);
  const isPlain = (path: string): boolean => path.split("/").every((part) => !/^\.{0,2}$|[\p{Cc}\\]/u.test(part));
  return [...new Set(paths)].filter((path) => !kept.has(path.normalize("NFC")) && isPlain(path));
}

/** Those of `paths` that cannot be written as they are spelt, beside the ones before them. */
export function unwritablePaths(paths: readonly string[], { ignoresCase, windows }: FileSystem): Set<string> {
  const spellings = new Map<string, string>();
  return new Set(paths.filter((path) => {
    const parts = path.split("/");
    if (windows && parts.some((part) => /[\p{Cc}\\]/u.test(part) || forWindows(part) !== part)) return true;
    return ignoresCase && parts.some((_, last) => {
      const start = parts.slice(0, last + 1).join("/");
      const folded = start.normalize("NFC").toLowerCase();
      if (!spellings.has(folded)) spellings.set(folded, start);
      return spellings.get(folded) !== start;
    });
  }));
}

function forWindows(name: string): string {
  return name.replace(/[<>:"|?*]|[. ]$/g, "_").replace(/^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/i, "_");
}
