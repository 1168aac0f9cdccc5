import { Buffer } from "node:buffer";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../core/errors.ts";
import type { Fixes } from "../core/fixes.ts";
import { shellWord } from "../core/shell-word.ts";
import { liesWithin } from "../core/store/location.ts";
import { plural } from "../reports/wording.ts";
import { assertWritable, printNote, writeFile } from "./output.ts";
import { callerPath } from "./paths.ts";

const PATCH = "fixes.patch";

/** Call it before the work. `packages` are the paths that it must stay out of. */
export function fixesFolder(named: string, packages: string[]): string {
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
  assertWritable(join(folder, PATCH));
  return folder;
}

/** The patch is made anew. A draft that is already there is kept, as its author may have filled it in. */
export function writeFixes(folder: string, { patch, changes, byHand, drafts }: Fixes): void {
  const path = join(folder, PATCH);
  const lines: string[] = [];
  if (patch) {
    writeFile(path, Buffer.from(patch, "latin1"));
    lines.push(
      `Wrote ${plural(changes.length, "change")}. Read them, then in the package's folder run: patch -p1 --binary -i ${
        shellWord(path)
      }`,
      ...changes.map((change) => `  ${change}`),
    );
  } else rmSync(path, { force: true });
  if (byHand.length > 0) lines.push("To change by hand:", ...byHand.map((change) => `  ${change}`));
  for (const [name, text] of Object.entries(drafts)) {
    const draft = join(folder, name);
    const isKept = existsSync(draft) && readFileSync(draft, "utf8") !== text;
    if (!isKept) writeFile(draft, text);
    lines.push(
      isKept
        ? `Kept your ${draft}. Delete it for a new draft.`
        : `Drafted ${draft}. Fill in each TODO, or it still fails.`,
    );
  }
  (lines.length > 0 ? lines : ["Nothing that fails can be patched or drafted."]).forEach(printNote);
}
