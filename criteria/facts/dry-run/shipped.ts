import { lastIndexWhile } from "../../../core/system/sorted.ts";
import { baseName } from "../../../core/package/names.ts";
import { fitsPattern, folderOf, foldersUpFrom, isAbsolute, UNKNOWN } from "../paths.ts";
import { emptySubmodules } from "../submodules.ts";
import type { Entry, Tree } from "../tree.ts";
import { namesakesOf } from "../locate.ts";
import { ROOT } from "./machine.ts";

/** How many paths one pattern is tried on. */
const MAX_SCANNED = 2000;

/** A path as the dry run keeps it: tidy, and from the package's root if it lies there. Steps above the root stay. */
export function resolvePath(folder: string, spelled: string): string {
  const path = spelled.replaceAll("\\", "/").replace(/\*+/g, UNKNOWN);
  const inRoot = path.lastIndexOf(ROOT);
  const whole = inRoot >= 0
    ? `.${path.slice(inRoot + ROOT.length).replace(/^[^/]+/, "")}`
    : isAbsolute(path) || path.startsWith(UNKNOWN)
    ? path
    : `${folder || "."}/${path}`;
  const steps: string[] = [];
  for (const step of whole.split("/")) {
    if (step === "" || step === ".") continue;
    if (step !== ".." || steps.length === 0 || steps.at(-1) === "..") steps.push(step);
    // An unknown part may hold any number of folders.
    else if (steps.pop()!.includes(UNKNOWN)) steps.push(UNKNOWN);
  }
  return (whole.startsWith("/") ? "/" : "") + steps.join("/");
}

/** Whether a resolved path is known to lie under the package's root. */
export function isInPackage(path: string): boolean {
  return !isAbsolute(path) && !/^(?:\*|\.\.(?:\/|$)|\w+:\/\/)/.test(path);
}

/** The path after its last unknown folder or step upwards. */
export function knownTail(path: string): string {
  const steps = path.split("/").filter(Boolean);
  return steps.slice(steps.slice(0, -1).findLastIndex((step) => step === ".." || step.includes(UNKNOWN)) + 1).join("/");
}

/** What the package holds before anything runs. All paths are resolved ones. */
export class Shipped {
  readonly tree: Tree;
  /** Archives that were opened, whose members stand in the tree in their place. */
  #archives = new Set<string>();
  /** Folders whose content is not known: submodules that were not fetched, and links. */
  #unseen: Set<string>;
  /** Folders with an archive that could not be opened. */
  #unopened = new Set<string>();
  #foldersByName?: Map<string, string[]>;
  #sorted?: string[];
  #byLowerCase?: Map<string, string>;

  constructor(tree: Tree) {
    this.tree = tree;
    this.#unseen = new Set(emptySubmodules(tree).map(({ folder }) => folder));
    for (const { file, path } of tree.entries) {
      if (file.form === "archive" && file.unreadable) this.#unopened.add(folderOf(path));
      if (file.form === "symlink") this.#unseen.add(path);
      if (file.path.includes("!/")) this.#archives.add(baseName(file.path.slice(0, file.path.lastIndexOf("!/"))));
    }
  }

  /** Whether a file or folder is at the path, or fits it. */
  has(path: string): boolean {
    if (!path.includes(UNKNOWN)) return this.tree.has(path) || this.isOpenedArchive(path);
    return this.#fitting(path).next().done === false;
  }

  isOpenedArchive(path: string): boolean {
    return this.#archives.has(baseName(path));
  }

  /** As a shell's glob finds them, for which `*` stays within one folder, and `**` does not. */
  glob(pattern: string, { deep = false } = {}): string[] {
    const depth = pattern.split("/").length;
    return [...this.#fitting(pattern).filter((path) => deep || path.split("/").length === depth)];
  }

  /** Files in any folder whose path ends with `tail`. */
  endingWith(tail: string): Entry[] {
    return namesakesOf(this.tree, baseName(tail)).filter(({ path }) => fitsPattern(`/${path}`, `*/${tail}`));
  }

  /** Whether any folder's path ends with `tail`. */
  hasFolderEnding(tail: string): boolean {
    this.#foldersByName ??= Map.groupBy(this.tree.folders, baseName);
    return this.#foldersByName.get(baseName(tail))?.some((folder) => `/${folder}`.endsWith(`/${tail}`)) ?? false;
  }

  /** The path as the package spells it, if only the letter case differs. */
  inOtherCase(path: string): string | undefined {
    this.#byLowerCase ??= new Map(this.#paths.map((each) => [each.toLowerCase(), each]));
    const found = this.#byLowerCase.get(path.toLowerCase());
    return found === path ? undefined : found;
  }

  /** For a path with unknown parts: the shipped file or folder that its known part names in another letter case. */
  knownPartInOtherCase(pattern: string): string | undefined {
    if (pattern.startsWith(UNKNOWN)) {
      const tail = knownTail(pattern);
      if (tail.includes(UNKNOWN) || !tail.includes("/")) return undefined;
      return this.tree.named(baseName(tail)).find(({ path }) =>
        `/${path}`.toLowerCase().endsWith(`/${tail.toLowerCase()}`) && !`/${path}`.endsWith(`/${tail}`)
      )?.path;
    }
    // The name's own case is left out, as code often tries `*.jpg` and `*.JPG` in turn.
    const folder = folderOf(pattern.slice(0, pattern.indexOf(UNKNOWN) + 1));
    return this.tree.has(folder) ? undefined : this.inOtherCase(folder);
  }

  /** The path leads into a folder whose content the package does not show. */
  isUnseen(path: string): boolean {
    return foldersUpFrom(path).some((above) => this.#unseen.has(above));
  }

  /** An archive that could not be opened lies in a folder above the path. */
  mayBeArchived(path: string): boolean {
    const above = foldersUpFrom(folderOf(path));
    return this.#unopened.values().some((folder) => above.includes(folder) || !isInPackage(path));
  }

  get #paths(): string[] {
    return this.#sorted ??= [...this.tree.referable.named(UNKNOWN).map(({ path }) => path), ...this.tree.folders]
      .sort();
  }

  *#fitting(pattern: string): Generator<string> {
    const start = pattern.split(UNKNOWN, 1)[0]!;
    const paths = this.#paths;
    const first = lastIndexWhile(paths, (path) => path < start) + 1;
    for (let index = first; index < first + MAX_SCANNED && paths[index]?.startsWith(start); index++) {
      if (fitsPattern(paths[index]!, pattern)) yield paths[index]!;
    }
  }
}
