/** Detectors propose edits. Only one after which the reference resolves, to what was meant, reaches a report or a patch. */
import type { Edit } from "../../core/model/finding.ts";
import type { Replacement } from "../detector.ts";
import { isInPackage, resolvePath } from "../facts/dry-run/shipped.ts";
import type { FileEvent } from "../facts/dry-run/trace.ts";
import type { Facts } from "../facts/facts.ts";
import { cached } from "../facts/lookups.ts";
import { folderOf, isAbsolute, joinPath, relativePath, UNKNOWN } from "../facts/paths.ts";
import type { Place } from "../facts/tree.ts";
import { isMeant } from "./meant.ts";

/** A change that holds as far as its own uses go. */
export interface Proof extends Replacement {
  /** It changes the working folder, so only a check of the patched package shows that what follows still works. */
  needsRecheck: boolean;
}

const PATH_CHARACTER = /[^\s"'`()[\]<>=,;#]/;

const eventsByFile = cached(
  ({ dryRun }: Facts) =>
    Map.groupBy(
      dryRun.events.flatMap((event) =>
        [
          ...new Set([event.entry, event.origin?.entry ?? event.entry]),
        ].map((entry) => ({ entry, event }))
      ),
      ({ entry }) => entry,
    ),
  new WeakMap(),
);

/** The edit as a report may show it, if it may. */
export function provenEdit(edit: Edit, place: Place, facts: Facts): Edit | undefined {
  const proposed = replacementIn(edit, place);
  const proof = proposed && proofOf(proposed, facts);
  if (!proof || proof.needsRecheck) return undefined;
  return proof.to === proposed.to ? edit : { ...edit, after: edit.before.replace(proof.from, () => proof.to) };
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

export function proofOf(proposed: Replacement, facts: Facts): Proof | undefined {
  const { entry, line, from, to } = proposed;
  if (isAbsolute(to)) return undefined;
  const isLink = facts.links.some((link) => link.entry === entry && link.line === line && link.target.includes(from));
  if (isLink || entry.role === "doc") {
    return holdsInDocs(proposed, isLink, facts) ? { ...proposed, needsRecheck: false } : undefined;
  }
  const uses = usesOf(proposed, facts);
  if (!uses[0] || !uses.every((use) => hasKnownFolder(use, facts))) return undefined;
  // A machine's path is proposed from the package's root, which need not be where the line runs.
  const fromFolder =
    relativePath(uses[0].folder, `${joinPath(to)}/`.replace(/^\//, "")).replace(/\/$/, to.endsWith("/") ? "/" : "") ||
    ".";
  const holding = [to, ...isAbsolute(from) && uses[0].folder !== "" ? [fromFolder] : []]
    .find((path) => uses.every((use) => holdsInRun(use, from, path, facts)));
  const needsRecheck = uses.some(({ action }) => action === "enter");
  return holding === undefined ? undefined : { ...proposed, to: holding, needsRecheck };
}

function holdsInDocs({ entry, line, from, to }: Replacement, isLink: boolean, { commands, tree }: Facts): boolean {
  // A link with a space in it is no link, and a command's word would fall in two.
  if (/\s/.test(to) && !/\s/.test(from)) return false;
  const command = isLink ? undefined : commands.find((each) => each.entry === entry && each.line === line);
  const folder = command?.folder ?? entry.folder;
  const written = isLink && from.startsWith("/") ? relativePath(folder, from.slice(1)) : from;
  const target = joinPath(folder, to);
  return tree.has(target) && isMeant(written, folder, target, tree);
}

/** Each time that the dry run hands the system a path with this text in it. */
function usesOf({ entry, from }: Replacement, facts: Facts): FileEvent[] {
  const events = eventsByFile(facts).get(entry) ?? [];
  return events.map(({ event }) => event).filter(({ spelled }) => slashed(spelled).includes(slashed(from)));
}

/** Where no document says, a script at the root starts there, and a notebook in its own folder. */
function hasKnownFolder({ folder, isFolderAssumed, script, run, order }: FileEvent, { commands }: Facts): boolean {
  if (!isInPackage(folder) || folder.includes(UNKNOWN)) return false;
  // The dry run supposes that a change into an unknown folder stays where it is. A patch must suppose nothing.
  const entered = run.events.findLast((event) => event.action === "enter" && event.order < order);
  if (isFolderAssumed && entered?.path === UNKNOWN) return false;
  return !isFolderAssumed || script?.folder === "" || /^(?:ipynb|rmd|qmd)$/.test(script?.ending ?? "") ||
    commands.some((command) => command.folder === folder && command.location?.files[0] === script) ||
    run.events.some((event) =>
      event.action === "enter" && event.isMachinePath && event.isShipped && event.order < order
    );
}

function holdsInRun(
  { action, spelled, folder, order, run }: FileEvent,
  from: string,
  to: string,
  facts: Facts,
): boolean {
  const { tree } = facts;
  const target = resolvePath(folder, slashed(spelled).replace(slashed(from), () => to));
  if (!isInPackage(target)) return false;
  if (tree.at(target)) return isMeant(spelled, folder, target, tree);
  // What is not a shipped file is told only by the end of a machine's path.
  if (!isAbsolute(spelled) || !(target === "" || `/${joinPath(spelled)}`.endsWith(`/${target}`))) return false;
  if (action === "enter") {
    return tree.has(target) && run.events.every((later) => later.order <= order || isServed(later, facts));
  }
  if (action === "make-folder") return true;
  if (action === "write" || action === "download") return tree.has(folderOf(target));
  return tree.has(target) || isWritten(spelled, order, facts);
}

function isServed({ action, isShipped, reach, path, spelled, order }: FileEvent, facts: Facts): boolean {
  return action !== "read" || isShipped || reach === "guarded" || path.includes(UNKNOWN) ||
    isWritten(spelled, order, facts);
}

function isWritten(spelled: string, before: number, { dryRun }: Facts): boolean {
  return dryRun.events.some((event) => event.action === "write" && event.spelled === spelled && event.order < before);
}

function slashed(path: string): string {
  return path.replace(/\\+/g, "/");
}
