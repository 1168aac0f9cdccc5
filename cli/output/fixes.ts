import { Buffer } from "node:buffer";
import { lstatSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../core/system/errors.ts";
import type { Fixes } from "../../core/model/fixes.ts";
import { infoOf, textStartOf } from "../../core/sandbox/paths.ts";
import { shellWord } from "../../core/system/shell-word.ts";
import { liesWithin } from "../../core/store/location.ts";
import { type Input, isOwnFile, writeOutput } from "../../core/system/output-file.ts";
import { PATCH_HEADING } from "../../core/system/own-output.ts";
import { plural } from "../../reports/wording.ts";
import { printNote } from "./print.ts";
import { callerPath } from "../options/paths.ts";
import { outputPath } from "./report.ts";
import type { StoreOption } from "../options/store.ts";

const PATCH = "fixes.patch";

/** Call it before the work. `packages` are the paths that it must stay out of. */
export function fixesFolder(named: string, packages: string[], reads: readonly Input[], options: StoreOption): string {
  const folder = callerPath(named);
  if (packages.some((path) => liesWithin(folder, path))) {
    throw new InputError(
      `${named} lies inside the package, which a check never changes. Give --fixes a folder outside it.`,
    );
  }
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new InputError(`Cannot make the folder ${folder}: ${messageOf(error)}. Choose another for --fixes.`, {
      cause: error,
    });
  }
  outputPath(join(folder, PATCH), options, { kind: "patch", reads, flag: "--fixes" });
  return folder;
}

/** The patch is made anew. A draft that is already there is kept, as its author may have filled it in. */
export function writeFixes(folder: string, { patch, changes, byHand, drafts }: Fixes): void {
  const path = join(folder, PATCH);
  const lines: string[] = [];
  if (patch) {
    writeOutput(path, Buffer.from(`${PATCH_HEADING}\n\n${patch}`, "latin1"));
    lines.push(
      `Wrote ${plural(changes.length, "change")}. Read them, then in the package's folder run: patch -p1 --binary -i ${
        shellWord(path)
      }`,
      ...changes.map((change) => `  ${change}`),
    );
  } else if (isOwnFile("patch", path)) rmSync(path);
  else if (infoOf(path)) {
    lines.push(`There is nothing to patch. ${path} is not from this check, and was left as it is.`);
  }
  if (byHand.length > 0) lines.push("To change by hand:", ...byHand.map((change) => `  ${change}`));
  for (const [name, text] of Object.entries(drafts)) {
    const draft = join(folder, name);
    const exists = lstatSync(draft, { throwIfNoEntry: false }) !== undefined;
    const isKept = exists && textStartOf(draft, 2 * Buffer.byteLength(text)) !== text;
    if (!exists) writeOutput(draft, text);
    lines.push(
      isKept
        ? `Kept your ${draft}. Delete it for a new draft.`
        : `Drafted ${draft}. Fill in each TODO, or it still fails.`,
    );
  }
  (lines.length > 0 ? lines : ["Nothing that fails can be patched or drafted."]).forEach(printNote);
}
