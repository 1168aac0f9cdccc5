import { createHash } from "node:crypto";
import { isAbsolute } from "node:path";
import { paperFormOf } from "../../core/paper/source.ts";
import { walk } from "../../core/system/walk.ts";
import type { Submission } from "./submission.ts";

/**
 * Changes whenever one of the submission's files is written, as the time of its last change cannot be set back. Null if
 * they cannot be listed, or more is read than they: an address, a paper's links, or the files that its source includes.
 */
export function fingerprintOf({ parts, paper }: Submission): string | null {
  const paths = paper === undefined ? parts : [...parts, paper];
  const includesNothing = paper === undefined || /^(?:pdf|word)$/.test(paperFormOf(paper) ?? "");
  if (parts.length === 0 || !paths.every(isAbsolute) || parts.some(paperFormOf) || !includesNothing) return null;
  const hash = createHash("sha256");
  try {
    for (const root of paths) {
      for (const { path, info } of walk(root)) {
        if (!info) return null;
        hash.update(JSON.stringify([root, path, info.size, info.ino, info.mtimeMs, info.ctimeMs]));
      }
    }
  } catch {
    return null;
  }
  return hash.digest("hex");
}
