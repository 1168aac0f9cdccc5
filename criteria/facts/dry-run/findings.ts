/** What the finders of problems with files and folders share. */
import type { Defect as Problem } from "../../detector.ts";
import { isAbsolute } from "../paths.ts";
import type { Place, Tree } from "../tree.ts";
import { shorten } from "../words.ts";
import { isInPackage } from "./shipped.ts";
import type { FileEvent } from "./trace.ts";

/** What is wrong, before it is known where a run meets it. */
export type Finding = Pick<Problem, "kind" | "subject" | "message" | "fix" | "certain" | "absent" | "edit"> & {
  doubt?: string;
};

/** A path as its author would know it. */
export function shown({ path, spelled, isMachinePath, isFolderAssumed }: FileEvent): string {
  const isAsSpelt = isMachinePath ? !isInPackage(path) : isFolderAssumed && isInPackage(path) && !isAbsolute(spelled);
  return shorten(isAsSpelt ? spelled.replace(/^\.\/|(?<=\/)\/+/g, "") : path.replace(/^\*\//, ""), 200);
}

export function folderName(folder: string): string {
  return folder === "" ? "the root folder" : `${folder}/`;
}

export function editAt({ entry, line }: Place, from: string, to: string, tree: Tree): Problem["edit"] {
  const before = line === undefined ? undefined : tree.lines(entry)[line - 1]?.trim();
  if (!before?.includes(from) || before.length > 200 || from === to) return undefined;
  return { before, after: before.replace(from, () => to) };
}
