/** Reads the files of one folder: which must be hidden, and what the others hold. */
import { join } from "node:path";
import { sha256Hex } from "../../../core/system/hash.ts";
import { bytesOf, bytesOnDisk } from "../../../core/package/bytes.ts";
import { KIB, MIB } from "../../../core/package/limits.ts";
import { CODE } from "../task-files.ts";
import { type HiddenBecause, searchFile } from "./content.ts";

export interface ListedFile {
  name: string;
  info: Deno.FileInfo;
}

export interface FilesFound {
  hidden: [name: string, because: HiddenBecause][];
  /** Over the names and contents of the files that may be shown. Empty if none counts. */
  digest: string;
}

export interface FileRules {
  /** The files belong to an installed library. */
  isLibrary: boolean;
  /** If not, only the digest is wanted. */
  isConfined: boolean;
  /** The agent may write here, so only code and settings count towards the digest. */
  isWritable: boolean;
}

/** A larger file counts by its size and time of change. */
export const MAX_HASHED_BYTES = 4 * MIB;

export const COMPILED = /\.(?:pyc|so(?:\.\d+){0,3}|dylib|a|o|node|wasm|h|hpp|cuh|pyi|d\.[cm]?ts|map)$/;
const SETTINGS = /\.(?:ya?ml|toml|ini|cfg|conf|env|inc|mk|pth|j2|jinja)$|^Makefile$|rc$/;
const LOG_OR_LITTER = /\.(?:log|out|err|pyc|sw[op])$|~$|^\.DS_Store$/;
const MAY_BE_A_REPORT = /\.(?:txt|md|json|csv|html)$|^[^.]+$/;
const OUR_REPORT =
  /"pass_hat_k"|,pass_hat_k,|\| pass\^\d|^# reprojury summary|<title>Agent leaderboard|^\S+: \w+ -> \//m;

export async function searchFiles(folder: string, files: ListedFile[], rules: FileRules): Promise<FilesFound> {
  const hidden: FilesFound["hidden"] = [];
  const contents: string[] = [];
  for (const file of files) {
    const { name, info: { size, mtime } } = file;
    if (rules.isLibrary && COMPILED.test(name)) {
      if (counts(file, undefined, rules)) contents.push(`${name} ${size} ${mtime?.getTime()}`);
      continue;
    }
    if (!rules.isConfined && !counts(file, undefined, rules)) continue;
    try {
      const content = size <= MAX_HASHED_BYTES ? Deno.readFileSync(join(folder, name)) : undefined;
      using large = content ? undefined : bytesOnDisk(join(folder, name), size);
      const because = rules.isConfined && await searchFile(name, large ?? bytesOf(content!));
      if (because) hidden.push([name, because]);
      else if (counts(file, content, rules)) {
        contents.push(`${name} ${content ? sha256Hex(content) : `${size} ${mtime?.getTime()}`}`);
      }
    } catch {
      // An agent that may write here could make it readable.
      hidden.push([name, "unsearchable"]);
    }
  }
  return { hidden, digest: contents.length > 0 ? sha256Hex(contents.join("\0")) : "" };
}

/** Whether a change to the file is a change to the agent. Saving a suite's output beside it is not. */
function counts({ name, info }: ListedFile, content: Uint8Array | undefined, { isWritable }: FileRules): boolean {
  if (CODE.test(name) || SETTINGS.test(name) || (info.mode ?? 0) & 0o100) return true;
  if (isWritable || LOG_OR_LITTER.test(name)) return false;
  if (!content || !MAY_BE_A_REPORT.test(name)) return true;
  return content.length > 0 && !OUR_REPORT.test(new TextDecoder().decode(content.subarray(0, 8 * KIB)));
}
