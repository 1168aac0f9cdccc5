/** One stored check, seen as one version of a submission. */
import { basename } from "node:path";
import type { FileDigest } from "../../core/model/comparison.ts";
import type { CheckRun } from "../../core/model/report.ts";
import type { Bundle } from "../../core/store/bundle.ts";
import { type CheckEntries, checkEntry, readCheck } from "../check/record.ts";

export interface Version extends CheckRun {
  /** Hashes by path. The paths lack the folder that wraps them all, whose name often changes between rounds. */
  files: Map<string, string>;
  paperFiles: Map<string, string>;
  /** A path of the package as `files` has it. */
  unwrapped(path: string): string;
}

export function versionOf(bundle: Bundle): Version {
  const files = checkEntry(bundle, "files.json");
  const paper = bundle.json("paper.json") as CheckEntries["paper.json"];
  const wrapper = wrapperOf(files);
  const unwrapped = (path: string): string => path.startsWith(wrapper) ? path.slice(wrapper.length) : path;
  return {
    ...readCheck(bundle),
    files: new Map(files.map(({ path, sha256 }) => [unwrapped(path), sha256])),
    paperFiles: new Map(paper?.files.map(({ path, sha256 }) => [basename(path), sha256])),
    unwrapped,
  };
}

function wrapperOf(files: readonly FileDigest[]): string {
  const folders = files[0]?.path.split("/").slice(0, -1) ?? [];
  for (; folders.length > 0; folders.pop()) {
    const wrapper = `${folders.join("/")}/`;
    if (files.every(({ path }) => path.startsWith(wrapper))) return wrapper;
  }
  return "";
}
