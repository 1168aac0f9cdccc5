import { baseName, folderOf, isReadme } from "../../../core/package/names.ts";
import type { Warning } from "../../../core/package/types.ts";
import { isSelfContained } from "../../../core/sources/file-names.ts";

/** The folder of a repository that is the package, or the one file in that folder that is. */
export interface Selection {
  folder: string;
  file?: string;
  warnings: Warning[];
}

/** What a link to one of a repository's files stands for. */
export function selectionForFile(path: string, isSymlink = false): Selection {
  const folder = folderOf(path).replace(/\/$/, "");
  if (isSelfContained(path) && !isSymlink) return { folder, file: baseName(path), warnings: [] };
  if (isReadme(path)) return { folder, warnings: [] };
  const message = `The address names the file ${path}, and the whole repository was taken.`;
  return { folder: "", warnings: [{ code: "whole-repository", message }] };
}
