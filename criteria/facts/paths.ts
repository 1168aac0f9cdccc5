import { baseName } from "../../core/package/names.ts";

export { fitsPattern } from "../../core/package/names.ts";

/** Stands for the part of a path that only running the code would tell. */
export const UNKNOWN = "*";

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function stemOf(path: string): string {
  const name = baseName(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(0, dot) : name;
}

/** Joins and tidies. Steps above the root stay as leading `..`. */
export function joinPath(...parts: string[]): string {
  const steps: string[] = [];
  for (const step of parts.join("/").split(/[/\\]+/)) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps.join("/");
}

/** The folder itself, then each folder above it, ending with the root. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  while (folders.at(-1) !== "") folders.push(folderOf(folders.at(-1)!));
  return folders;
}

export function isInside(path: string, folder: string): boolean {
  return folder === "" || path.startsWith(`${folder}/`);
}

export function relativePath(fromFolder: string, path: string): string {
  const above = foldersUpFrom(fromFolder);
  const shared = above.findIndex((folder) => isInside(path, folder));
  const base = above[shared]!;
  return "../".repeat(shared) + (base ? path.slice(base.length + 1) : path);
}

/** A path as docs write it, with forward slashes, and with `*` for `<name>`, `{name}`, `$NAME` and `[name]`. */
export function withUnknowns(written: string): string {
  return written.replaceAll("\\", "/").replace(/<[^>]{0,200}>|\$?\{[^}]{0,200}\}|\$\w+|\[[^\]]{0,200}\]/g, UNKNOWN);
}

export function isAddress(text: string): boolean {
  return /^(?:[a-z][a-z\d+]{1,12}:\/\/|mailto:|www\.|doi:|data:|git@|\/\/)/i.test(text);
}

export function isAbsolute(path: string): boolean {
  return /^(?:[/~\\]|[a-z]:[/\\])/i.test(path);
}
