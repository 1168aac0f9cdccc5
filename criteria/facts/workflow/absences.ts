import type { Facts } from "../facts.ts";
import { cached } from "../lookups.ts";
import { baseName, isAddress, joinPath, stemOf } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { maySameFile } from "../code/accesses.ts";
import { isScriptName } from "../code/invocation.ts";

/** The reasons for which a file may be named, and yet not be shipped. */
export interface Absences {
  /** Code writes or fetches it, or at least knows its name. */
  isProduced(written: string): boolean;
  /** Code writes a file of just this name. */
  isWritten(written: string): boolean;
  /** The path leads into a submodule, or a repository that the reader is told to clone. */
  isInsideExternal(written: string): boolean;
  /** The docs link to a file of its name on the web. */
  isLinked(written: string): boolean;
  /** The docs say that it is left out, or is to be downloaded. */
  isSaidToBeAbsent(written: string): boolean;
  /** The script has cloned or downloaded something by that line, and may go on to run it. */
  followsFetch(script: Entry, line: number): boolean;
}

export function absencesIn({ tree, accesses, code, recipes, commands, links, mentions }: Facts): Absences {
  const among = (paths: readonly string[]): (written: string) => boolean => {
    const names = new Set(paths.map(baseName));
    return (written) => names.has(baseName(written));
  };
  const { write = [], fetch = [] } = Object.groupBy(accesses, ({ kind }) => kind);
  const made = [...new Set([...write, ...fetch].map(({ path }) => baseName(path)))];
  const texts = [...code.sources, ...recipes].map(({ lines }) => lines.join("\n"));
  const isProduced = cached((name: string) =>
    made.some((other) => maySameFile(other, name)) ||
    (!isScriptName(name) && texts.some((text) => text.includes(stemOf(name))))
  );
  const externals = new Set([
    ...[...tree.emptyFolders].map(baseName),
    ...commands.filter(({ words }) => words.includes("clone")).flatMap(({ words }) => words.map(stemOf)),
  ]);
  const firstFetch = new Map(fetch.toSorted((a, b) => b.line! - a.line!).map(({ entry, line }) => [entry, line!]));
  return {
    isProduced: (written) => isProduced(baseName(written)),
    isWritten: among(write.map(({ path }) => path)),
    isInsideExternal: (written) => joinPath(written).split("/").slice(0, -1).some((step) => externals.has(step)),
    isLinked: among(links.map(({ target }) => target).filter(isAddress).map((target) => target.split("#", 1)[0]!)),
    isSaidToBeAbsent: among(
      mentions.filter(({ sentence }) => /not (?:included|provided)|download/i.test(sentence))
        .map(({ written }) => written),
    ),
    followsFetch: (script, line) => (firstFetch.get(script) ?? Infinity) <= line,
  };
}
