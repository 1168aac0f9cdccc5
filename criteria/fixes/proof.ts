/** Detectors propose edits. Only one after which the reference resolves, to what was meant, reaches a report or a patch. */
import type { Edit } from "../../core/finding.ts";
import type { Replacement } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { folderOf, isAbsolute, joinPath } from "../facts/paths.ts";
import type { Place } from "../facts/tree.ts";
import { isMeant } from "./meant.ts";

/** `recheck` is for a folder, or a file yet to be written: only a check of the patched package shows that it serves. */
export type Proof = "proven" | "recheck" | undefined;

const PATH_CHARACTER = /[^\s"'`()[\]<>=,;#]/;

export function isProven(edit: Edit, place: Place, facts: Facts): boolean {
  const replacement = replacementIn(edit, place);
  return replacement !== undefined && proofOf(replacement, facts) === "proven";
}

/** The path that an edit changes, whole. */
export function replacementIn({ before, after }: Edit, { entry, line }: Place): Replacement | undefined {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  const quote = /["'](?=[^"']*$)/.exec(before.slice(0, start));
  const isQuoted = quote && before.slice(0, start).split(quote[0]).length % 2 === 0 && entry.role !== "doc";
  const belongs = (character: string): boolean => isQuoted ? character !== quote[0] : PATH_CHARACTER.test(character);
  while (start > 0 && belongs(before[start - 1]!)) start--;
  while (end > 0 && belongs(before.at(-end)!)) end--;
  const [from, to] = [before, after].map((text) => text.slice(start, text.length - end)) as [string, string];
  return line !== undefined && from && to && from !== to ? { entry, line, from, to } : undefined;
}

export function proofOf(replacement: Replacement, facts: Facts): Proof {
  const { from, to, entry, line } = replacement;
  const { tree } = facts;
  const isLink = facts.links.some((link) => link.entry === entry && link.line === line && link.target.includes(from));
  // A link with a space in it is no link, and a command's word would fall in two.
  const wouldSplit = /\s/.test(to) && !/\s/.test(from) && entry.role === "doc";
  const folders = isLink ? [entry.folder] : workingFolders(replacement, facts);
  if (wouldSplit || isAbsolute(to) || folders.length === 0) return undefined;
  const written = isLink && from.startsWith("/")
    ? "../".repeat(entry.path.split("/").length - 1) + from.slice(1)
    : from;
  const proofs = folders.map((folder): Proof => {
    const target = joinPath(folder, to);
    if (tree.at(target)) return isMeant(written, folder, target, tree) ? "proven" : undefined;
    if (entry.role === "doc") return tree.has(target) && isMeant(written, folder, target, tree) ? "proven" : undefined;
    const fits = isAbsolute(from) && (target === "" || `/${joinPath(from)}`.endsWith(`/${target}`));
    return fits && tree.has(folderOf(target)) && servesReads(from, target, facts) ? "recheck" : undefined;
  });
  return proofs.includes(undefined) ? undefined : proofs.includes("recheck") ? "recheck" : "proven";
}

/** Whether all that is read under the old path is shipped, or written, under the new one. */
function servesReads(from: string, target: string, { accesses, tree }: Facts): boolean {
  const under = accesses.filter(({ path }) => `${joinPath(path)}/`.startsWith(`${joinPath(from)}/`));
  return under.every(({ kind, path }) =>
    kind !== "read" || tree.has(joinPath(target, joinPath(path).slice(joinPath(from).length))) ||
    under.some((other) => other.kind === "write" && other.path === path)
  );
}

/** Every folder from which a path on this line is resolved. None, where that cannot be told. */
function workingFolders({ entry, line }: Replacement, { commands, code, graph }: Facts): string[] {
  if (entry.role === "doc") {
    return [commands.find((command) => command.entry === entry && command.line === line)?.folder ?? entry.folder];
  }
  const lines = code.sources.find((source) => source.entry === entry)?.lines.slice(0, line - 1) ?? [];
  // A move to a folder on the authors' machine is itself patched.
  if (lines.some((text) => /(?:\b(?:setwd|chdir)\(|^\s*%?cd )(?!r?["']?(?:\/|[a-z]:))/i.test(text))) return [];
  if (/^(?:ipynb|rmd|qmd)$/.test(entry.ending)) return [entry.folder];
  const scripts = [entry, ...graph.callersOf(entry)];
  const told = commands.filter(({ location }) => location?.files.some((file) => scripts.includes(file)));
  return told.length > 0 ? [...new Set(told.map(({ folder }) => folder))] : entry.folder === "" ? [""] : [];
}
