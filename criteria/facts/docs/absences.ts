import { isScriptName } from "../code/invocation.ts";
import { maySameFile } from "../code/accesses.ts";
import type { Facts } from "../facts.ts";
import { cached } from "../lookups.ts";
import { baseName } from "../../../core/package/names.ts";
import { isAddress, joinPath, stemOf } from "../paths.ts";

/** The reasons for which the docs may name a file that is not shipped. Prose seldom gives a whole path. */
export interface Absences {
  /** Code writes or fetches it, or at least knows its name. */
  isProduced(written: string): boolean;
  /** Code writes a file of just this name. */
  isWritten(written: string): boolean;
  /** The path leads into a submodule, or a repository that the reader is told to clone. */
  isInsideExternal(written: string): boolean;
  /** The docs link to a file of its name on the web. */
  isLinked(written: string): boolean;
}

export function absencesIn({ tree, dryRun, code, recipes, commands, links }: Facts): Absences {
  const among = (paths: readonly string[]): (written: string) => boolean => {
    const names = new Set(paths.map(baseName));
    return (written) => names.has(baseName(written));
  };
  const { write = [], download = [] } = Object.groupBy(dryRun.events, ({ action }) => action);
  const made = [...new Set([...write, ...download].map(({ path }) => baseName(path)))];
  const texts = [...code.sources, ...recipes].map(({ lines }) => lines.join("\n"));
  const isProduced = cached((name: string) =>
    made.some((other) => maySameFile(other, name)) ||
    (!isScriptName(name) && texts.some((text) => text.includes(stemOf(name))))
  );
  const externals = new Set([
    ...[...tree.emptyFolders].map(baseName),
    ...download.map(({ path }) => baseName(path)),
    ...commands.filter(({ words }) => words.includes("clone")).flatMap(({ words }) => words.map(stemOf)),
  ]);
  return {
    isProduced: (written) => isProduced(baseName(written)),
    isWritten: among(write.map(({ path }) => path)),
    isInsideExternal: (written) => joinPath(written).split("/").slice(0, -1).some((step) => externals.has(step)),
    isLinked: among(links.map(({ target }) => target).filter(isAddress).map((target) => target.split("#", 1)[0]!)),
  };
}
