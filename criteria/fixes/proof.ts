/** Detectors propose edits. Only one after which the reference resolves, to what was meant, reaches a report or a patch. */
import type { Edit } from "../../core/model/finding.ts";
import type { Replacement } from "../detector.ts";
import { isInPackage, knownTail, resolvePath } from "../facts/dry-run/shipped.ts";
import type { Step } from "../facts/dry-run/steps.ts";
import type { FileEvent, Run } from "../facts/dry-run/trace.ts";
import type { Facts } from "../facts/facts.ts";
import { cached } from "../facts/lookups.ts";
import { folderOf, isAbsolute, joinPath, relativePath, UNKNOWN } from "../facts/paths.ts";
import type { Place } from "../facts/tree.ts";
import { isMeant } from "./meant.ts";

/** A change that holds as far as its own uses go. */
export interface Proof extends Replacement {
  /** It changes or fixes the working folder, so only a check of the patched package shows that all still works. */
  needsRecheck: boolean;
  /** It holds if these steps start in their scripts' own folders, which the docs have yet to say. */
  unplaced: Step[];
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
  // A sentence's full stop.
  if (!isQuoted && /\w\.$/.test(before.slice(0, before.length - end)) && after.at(-1 - end) === ".") end++;
  const [from, to] = [before, after].map((text) => text.slice(start, text.length - end)) as [string, string];
  return line !== undefined && from && to && from !== to ? { entry, line, from, to } : undefined;
}

export function proofOf(proposed: Replacement, facts: Facts): Proof | undefined {
  const { entry, line, from, to } = proposed;
  if (isAbsolute(to)) return undefined;
  const isLink = facts.links.some((link) => link.entry === entry && link.line === line && link.target.includes(from));
  if (isLink || entry.role === "doc") {
    return holdsInDocs(proposed, isLink, facts) ? { ...proposed, needsRecheck: false, unplaced: [] } : undefined;
  }
  const uses = usesOf(proposed, facts);
  const [first] = uses;
  if (first && uses.every((use) => isRespelt(use, from, to, facts))) {
    return { ...proposed, needsRecheck: false, unplaced: [] };
  }
  // Where this very path is entered, the edit tells the folder from then on.
  const own = new Set<FileEvent | undefined>(uses);
  const placed = uses.filter((use) => !own.has(enteredBefore(use)) && folderShownBy(use) === undefined);
  if (placed.some(isLost)) return undefined;
  const unknown = placed.filter((use) => !hasKnownFolder(use, facts));
  if (!first || !unknown.every(({ run }) => isAbsolute(from) && mayStartInOwnFolder(run))) return undefined;
  const unplaced = [...new Set(unknown.map(({ run }) => run.step!))];
  const needsRecheck = unplaced.length > 0 || uses.some(({ action }) => action === "enter");
  // A machine's path is proposed from the package's root, which need not be where the line runs.
  const way = wayBetween(folderShownBy(first) ?? first.folder, joinPath(to));
  const fromFolder = way + (to.endsWith("/") && way !== "." ? "/" : "");
  const holding = [to, ...isAbsolute(from) ? [fromFolder] : []]
    .find((path) => holdsInRuns(followed(uses, from, path), from, path, facts));
  if (holding !== undefined) return { ...proposed, to: holding, needsRecheck, unplaced };
  // A relative root is lost at the first `cd`, but Stata can put the folder that the run starts in before it.
  const asAtStart = uses.map((use) => ({ ...use, folder: first.folder }));
  if (!isStataRoot(proposed, first, facts) || !holdsInRuns(asAtStart, from, fromFolder, facts)) return undefined;
  return { ...proposed, to: `\`c(pwd)'/${fromFolder}`.replace(/\/\.$/, ""), needsRecheck: true, unplaced };
}

/** The shipped file's own letter case, or forward slashes, are right from whichever folder the path is right. */
function isRespelt({ spelled, paths }: FileEvent, from: string, to: string, { dryRun }: Facts): boolean {
  if (isAbsolute(spelled) || slashed(from).toLowerCase() !== to.toLowerCase()) return false;
  const tail = knownTail(resolvePath("", slashed(spelled).replace(slashed(from), () => to)));
  return paths.map((path) => dryRun.shipped.tree.has(path) ? path : dryRun.shipped.inOtherCase(path))
    .some((path) => path !== undefined && `/${path}`.endsWith(`/${tail}`));
}

export function wayBetween(folder: string, target: string): string {
  return relativePath(folder, target && `${target}/`).replace(/\/$/, "") || ".";
}

/** A macro that is set before the run has left the folder that it starts in. */
function isStataRoot({ entry, line, from }: Replacement, first: FileEvent, { tree }: Facts): boolean {
  const text = tree.lines(entry)[line - 1] ?? "";
  return entry.ending === "do" && isAbsolute(from) && /^\s*(?:gl|loc)[a-z]{0,4} /.test(text) && text.includes('"') &&
    !enteredBefore(first);
}

/** The docs name a script and no folder, and nothing in its run needs another folder than its own. */
const mayStartInOwnFolder = cached(({ step, events }: Run): boolean => {
  if (!step?.number || step.source !== "prose" || !/^(?:md|txt)?$/.test(step.entry.ending)) return false;
  const entered = events.find(({ action }) => action === "enter")?.order ?? Infinity;
  return !events.some((event) => event.order < entered && isFoundElsewhere(event));
}, new WeakMap());

/** The dry run found the file, but only by trying other folders than the working one. */
export function isFoundElsewhere({ isShipped, spelled, folder, path }: FileEvent): boolean {
  return isShipped && !isAbsolute(spelled) && !spelled.includes(UNKNOWN) && resolvePath(folder, spelled) !== path;
}

const folderChangesOf = cached(({ events }: Run) => events.filter(({ action }) => action === "enter"), new WeakMap());

function enteredBefore({ run, order }: FileEvent): FileEvent | undefined {
  return folderChangesOf(run).findLast((event) => event.order < order);
}

/** The dry run supposes that a change into an unknown folder stays where it is. A patch must suppose nothing. */
function isLost(use: FileEvent): boolean {
  const entered = enteredBefore(use);
  return entered !== undefined && (entered.path.includes(UNKNOWN) || (entered.isMachinePath && !entered.isShipped));
}

/** A shipped file under a folder of the authors' that was entered shows which of the package's folders that is. */
function folderShownBy(use: FileEvent): string | undefined {
  if (!use.file || !isLost(use)) return undefined;
  const [entered, path] = [`${joinPath(enteredBefore(use)!.spelled)}/`, joinPath(use.spelled)];
  const [rest, shipped] = [`/${path.slice(entered.length)}`, `/${use.file.path}`];
  return path.startsWith(entered) && shipped.endsWith(rest) ? shipped.slice(0, -rest.length).slice(1) : undefined;
}

/** The uses, each in the folder that it would have after the edit. */
function followed(uses: readonly FileEvent[], from: string, to: string): FileEvent[] {
  const targets = new Map<FileEvent | undefined, string>();
  return uses.map((use) => {
    const moved = { ...use, folder: targets.get(enteredBefore(use)) ?? folderShownBy(use) ?? use.folder };
    if (use.action === "enter") targets.set(use, targetOf(moved, from, to));
    return moved;
  });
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

/** Each time that the dry run hands the system a path with this text in it. A root setting serves other files too. */
function usesOf({ entry, from }: Replacement, facts: Facts): FileEvent[] {
  const own = eventsByFile(facts).get(entry)?.map(({ event }) => event) ?? [];
  const runs = isAbsolute(from)
    ? facts.dryRun.runs.filter(({ start, loads }) => start === entry || loads.some(({ loaded }) => loaded === entry))
    : [];
  const served = runs.flatMap(({ events }) => events.filter(({ isMachinePath }) => isMachinePath));
  return [...new Set([...own, ...served])].filter(({ spelled }) => slashed(spelled).includes(slashed(from)))
    .sort((a, b) => a.order - b.order);
}

/** Where no document says, a script at the root starts there, and a notebook in its own folder. */
export function hasKnownFolder(use: FileEvent, { commands }: Facts): boolean {
  const { folder, isFolderAssumed, script, run, order } = use;
  if (!isInPackage(folder) || folder.includes(UNKNOWN) || isLost(use)) return false;
  return !isFolderAssumed || script?.folder === "" || /^(?:ipynb|rmd|qmd)$/.test(script?.ending ?? "") ||
    commands.some((command) => command.folder === folder && command.location?.files[0] === script) ||
    run.events.some((event) =>
      event.action === "enter" && event.isMachinePath && event.isShipped && event.order < order
    );
}

/** One use must show that the path is right. Others may want files that are withheld, or made on the way. */
function holdsInRuns(uses: readonly FileEvent[], from: string, to: string, facts: Facts): boolean {
  const unproven = uses.filter((use) => !holdsInRun(use, from, to, facts));
  return unproven.length < uses.length && unproven.every((use) => {
    const target = targetOf(use, from, to);
    return use.action !== "enter" && isInPackage(target) && !facts.tree.at(target) && isTailOf(use.spelled, target);
  });
}

function targetOf({ folder, spelled }: FileEvent, from: string, to: string): string {
  return resolvePath(folder, slashed(spelled).replace(slashed(from), () => to));
}

function isTailOf(spelled: string, target: string): boolean {
  return isAbsolute(spelled) && (target === "" || `/${joinPath(spelled)}`.endsWith(`/${target}`));
}

function holdsInRun(
  use: FileEvent,
  from: string,
  to: string,
  facts: Facts,
): boolean {
  const [{ action, spelled, folder, order, run }, { tree }] = [use, facts];
  const target = targetOf(use, from, to);
  if (!isInPackage(target)) return false;
  if (tree.at(target)) return isMeant(spelled, folder, target, tree);
  // What is not a shipped file is told only by the end of a machine's path.
  if (!isTailOf(spelled, target)) return false;
  if (action === "enter") {
    const reads = run.events.filter((later) => later.order > order && later.action === "read");
    return tree.has(target) && (reads.some(({ file }) => file) || reads.every((read) => isServed(read, facts)));
  }
  if (action === "make-folder") return true;
  if (action === "write" || action === "download") return tree.has(folderOf(target));
  return tree.has(target) || isWritten(spelled, order, facts);
}

function isServed({ isShipped, reach, path, spelled, order }: FileEvent, facts: Facts): boolean {
  return isShipped || reach === "guarded" || path.includes(UNKNOWN) ||
    isWritten(spelled, order, facts);
}

function isWritten(spelled: string, before: number, { dryRun }: Facts): boolean {
  return dryRun.events.some((event) => event.action === "write" && event.spelled === spelled && event.order < before);
}

function slashed(path: string): string {
  return path.replace(/\\+/g, "/");
}
