import { InputError } from "../../core/system/errors.ts";
import { baseName, extensionOf, isReadme } from "../../core/package/names.ts";
import type { FileText, Package, PackageFile } from "../../core/package/types.ts";
import type { Unread } from "../../core/package/unread.ts";
import { STATA_PACKAGES } from "./dependencies/knowledge.ts";
import { FileNames } from "./file-names.ts";
import { foreignFolders } from "./foreign.ts";
import { folderOf, foldersUpFrom, isAbsolute, joinPath, stemOf } from "./paths.ts";
import {
  type FolderTraits,
  isTestName,
  LANGUAGE_BY_ENDING,
  LICENCE_NAME,
  type Role,
  roleOf,
  traitsOf,
} from "./roles.ts";

/** A file as the package's own code and docs see it. */
export interface Entry {
  readonly file: PackageFile;
  /** From the root, with archives unpacked in place. `file.path` is the one to cite. */
  readonly path: string;
  readonly name: string;
  readonly ending: string;
  readonly folder: string;
  readonly traits: FolderTraits;
  readonly role: Role;
}

/** A spot that a conclusion rests on. Lines are those of the readable text. */
export interface Place {
  entry: Entry;
  line?: number;
  endLine?: number;
  note?: string;
  /** The lines hold personal data: cite them, but keep none of their text. */
  private?: boolean;
  /** For a spot that the readable text leaves out: its line or page in the file as it is stored. */
  stored?: { line?: number; page?: number };
}

export interface TreeOptions {
  /** The path of the entry document, from the source or the root. */
  readme?: string;
  /** Folders and files that references may lead to, but that are not among the entries. */
  waived?: readonly string[];
}

/** More same-kind documents than this in one folder are the study's material, not its documentation. */
const MAX_DOCS_IN_A_FOLDER = 15;

/** The package from its root: the top folder once single wrapper folders and archives are skipped. */
export class Tree {
  readonly entries: readonly Entry[];
  readonly folders: ReadonlySet<string>;
  readonly emptyFolders: ReadonlySet<string>;
  /** The entry document, if the user named it or the README is a link to it. */
  readonly namedReadme: Entry | undefined;
  /** What is skipped before the root, with its final slash. */
  readonly wrapper: string;
  /** What a reference may lead to: the entries, and what is waived. */
  readonly referable: FileNames;
  /** Where several sources make one package: the folders of all but the main one, with their final slash. */
  readonly otherParts: readonly string[];
  /** Folders whose files could not be listed. */
  readonly unlisted: readonly Unread[];
  /** Shipped histories, whose commits are not read. */
  readonly gitFolders: readonly string[];
  #package: Package;
  #byPath = new Map<string, Entry>();
  #byRole: Map<Role, Entry[]>;
  #names: FileNames;
  #passedOver = new Map<Entry, Unread>();

  /** Throws `InputError` if `readme` names no document. */
  constructor(pkg: Package, { readme, waived = [] }: TreeOptions = {}) {
    this.#package = pkg;
    this.unlisted = pkg.unlisted;
    this.gitFolders = pkg.gitFolders;
    const unpack = unpacker(pkg.files);
    this.otherParts = pkg.linkedFolders ?? [];
    const isLinked = (path: string): boolean => this.isInOtherPart(path);
    const placed = pkg.files.flatMap((file) =>
      unpack.opened.has(file.path) ? [] : [{ file, path: unpack.path(file.path) }]
    );
    const main = placed.filter(({ path }) => !isLinked(path));
    const wrapper = this.wrapper = commonFolder(main.map(({ path }) => path));
    const unwrapped = (path: string): string => isLinked(path) ? path : path.slice(wrapper.length);
    const inMain = new Set(pkg.linkedFolders && main.map(({ file }) => file.sha256));
    const traits = new Map<string, FolderTraits>();
    for (const { file, path: wrapped } of placed) {
      const path = unwrapped(wrapped);
      // A deposit is often a copy of the repository.
      if (inMain.has(file.sha256) && isLinked(path)) continue;
      // An archive that repeats files lying beside it adds nothing.
      if (file.path.includes("!/") && this.#byPath.has(path)) continue;
      const [name, folder] = [baseName(path), folderOf(path)];
      if (!traits.has(folder)) traits.set(folder, traitsOf(folder));
      const [ending, ofFolder] = [extensionOf(name), traits.get(folder)!];
      const role = roleOf(file, name, ending, ofFolder);
      this.#byPath.set(path, { file, path, name, ending, folder, traits: ofFolder, role });
    }
    const linkedReadme = this.#resolveLinks();
    readme ??= linkedReadme;
    this.#recogniseByContext();
    const outside = this.#setAside(waived);
    this.namedReadme = readme === undefined ? undefined : this.#takeAsReadme(readme);
    this.entries = [...this.#byPath.values()].filter((entry) => !outside.has(entry));
    this.#names = new FileNames(this.entries);
    this.referable = outside.size > 0 ? new FileNames([...this.#byPath.values()]) : this.#names;
    this.#byRole = Map.groupBy(this.entries, (entry) => entry.role);
    this.emptyFolders = new Set(pkg.emptyFolders.map((folder) => unwrapped(unpack.path(folder))));
    const folders = new Set<string>();
    for (let folder of [...traits.keys(), ...this.emptyFolders]) {
      for (; folder !== "" && !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
    }
    this.folders = folders;
  }

  at(path: string): Entry | undefined {
    return this.#byPath.get(path);
  }

  isInOtherPart(path: string): boolean {
    return this.otherParts.some((folder) => path.startsWith(folder));
  }

  has(path: string): boolean {
    return path === "" || this.#byPath.has(path) || this.folders.has(path);
  }

  withRole(role: Role): readonly Entry[] {
    return this.#byRole.get(role) ?? [];
  }

  withEnding(...endings: string[]): Entry[] {
    return endings.flatMap((ending) => this.#names.withEnding(ending));
  }

  /** Entries of that name in any folder and any letter case. `*` stands for any text. */
  named(name: string): readonly Entry[] {
    return this.#names.named(name);
  }

  /** The authors' own manifests, recipes and configuration whose name fits, nearest the root first. */
  settings(name: RegExp): Entry[] {
    return this.withRole("settings").filter((entry) => name.test(entry.name)).sort(byDepth);
  }

  text(entry: Entry): FileText | undefined {
    return this.#package.text(entry.file);
  }

  lines(entry: Entry): readonly string[] {
    return this.text(entry)?.lines ?? [];
  }

  content(entry: Entry): string {
    return this.lines(entry).join("\n");
  }

  head(entry: Entry): Uint8Array {
    return this.#package.head(entry.file);
  }

  /** Whoever gathers facts calls this for each file that a limit keeps it from reading whole. */
  passOver(entry: Entry, read: Unread["read"], reason: string): void {
    this.#passedOver.set(entry, { path: entry.file.path, read, reason });
  }

  /** The first `max` of some places. The files of the others are passed over, as being past the limit on `what`. */
  upTo<Item extends { entry: Entry }>(max: number, items: readonly Item[], what: string): Item[] {
    for (const { entry } of items.slice(max)) this.passOver(entry, "part", `is past the limit on ${what}`);
    return items.slice(0, max);
  }

  /** The first `max` lines of a file, which is passed over if it has more. */
  linesUpTo(max: number, entry: Entry): readonly string[] {
    const lines = this.lines(entry);
    if (lines.length > max) this.passOver(entry, "part", `has more than ${max} lines`);
    return lines.slice(0, max);
  }

  /** The entries that could not be read whole, or that were passed over. */
  unread(): [Entry, Unread][] {
    return this.entries.flatMap((entry): [Entry, Unread][] => {
      const unread = this.unreadOf(entry);
      return unread ? [[entry, unread]] : [];
    });
  }

  unreadOf(entry: Entry): Unread | undefined {
    return this.#package.unread(entry.file) ?? this.#passedOver.get(entry);
  }

  /** It grows when a search that a detector makes meets a limit. */
  get passedOverCount(): number {
    return this.#passedOver.size;
  }

  /** The first line of `entry` that fits, or the whole file. */
  placeOf(entry: Entry, wanted: RegExp | string, note?: string): Place {
    const index = this.lines(entry).findIndex((line) =>
      typeof wanted === "string" ? line.includes(wanted) : wanted.test(line)
    );
    return { entry, line: index < 0 ? undefined : index + 1, note };
  }

  /**
   * A licence or a manifest is known by its name, so a link of such a name stands for the package's file that it leads
   * to. Returns where the README leads: its own links start from there.
   */
  #resolveLinks(): string | undefined {
    let readme;
    for (const link of this.#byPath.values()) {
      const { file: { linkTarget, setAside }, name, ending, folder, traits } = link;
      if (linkTarget === undefined || setAside || isAbsolute(linkTarget)) continue;
      const target = this.#byPath.get(joinPath(folder, linkTarget));
      if (!target || target.file.form === "symlink" || target.file.setAside) continue;
      const role = roleOf(target.file, name, ending, traits);
      if (folder === "" && isReadme(name) && this.text(target)) readme ??= target.path;
      else if (role === "settings" || LICENCE_NAME.test(name)) {
        this.#byPath.set(link.path, { ...link, file: target.file, role });
      }
    }
    return readme;
  }

  #takeAsReadme(path: string): Entry {
    const wanted = path.replaceAll("\\", "/").replace(/^\.\//, "").normalize();
    const found = this.#byPath.get(wanted) ?? this.#byPath.values().find(({ file }) => file.path === wanted);
    if (!found || !this.text(found)) {
      const cause = found ? "cannot be read as text" : "is not in the package";
      throw new InputError(`--readme ${path} ${cause}. Give a document's path from the package's root.`);
    }
    return this.#recast(found, "doc");
  }

  #recast(entry: Entry, role: Role): Entry {
    const recast = { ...entry, role };
    this.#byPath.set(entry.path, recast);
    return recast;
  }

  /** Returns the files at or under these paths. */
  #setAside(paths: Iterable<string>): Set<Entry> {
    const wanted = new Set(paths);
    const within = wanted.size === 0
      ? []
      : [...this.#byPath.values()].filter(({ path, folder }) =>
        wanted.has(path) || foldersUpFrom(folder).some((above) => wanted.has(above))
      );
    return new Set(within.map((entry) => this.#recast(entry, "aside")));
  }

  /** Corrects the roles that a name alone gets wrong. */
  #recogniseByContext(): void {
    this.#setAside(foreignFolders([...this.#byPath.values()], (entry) => this.content(entry)));
    const docs: Entry[] = [];
    const stataHelp = new Set([...this.#byPath.keys()].flatMap((path) => /^(.*)\.(?:st)?hlp$/.exec(path)?.[1] ?? []));
    let scriptsToTry = 300;
    for (const entry of this.#byPath.values()) {
      if (entry.role === "doc" && !/^read_?me/i.test(entry.name)) docs.push(entry);
      if (entry.ending === "ado" && isStataAddOn(entry, stataHelp)) this.#recast(entry, "aside");
      const mayBeScript = entry.role === "other" && entry.ending === "" && entry.file.form === "text";
      if (mayBeScript && scriptsToTry-- > 0 && this.lines(entry)[0]?.startsWith("#!")) this.#recast(entry, "code");
    }
    for (const siblings of Map.groupBy(docs, (entry) => `${entry.folder}/*.${entry.ending}`).values()) {
      const { folder, ending } = siblings[0]!;
      if (siblings.length <= MAX_DOCS_IN_A_FOLDER || /(?:^|\/)(?:docs?|man)(?:\/|$)|^$/i.test(folder)) continue;
      const arePlots = ending === "pdf" && (!siblings[0]!.traits.data || /image|plot|fig/i.test(folder));
      for (const entry of siblings) this.#recast(entry, arePlots ? "figure" : "data");
    }
  }
}

export function depthOf(entry: Entry): number {
  return entry.folder === "" ? 0 : entry.folder.split("/").length;
}

export function byDepth(a: Entry, b: Entry): number {
  return depthOf(a) - depthOf(b);
}

export function isTest(entry: Entry): boolean {
  return entry.traits.tests || (LANGUAGE_BY_ENDING.has(entry.ending) && isTestName(entry.name));
}

/** Published commands come with a help file, or bear a name that is known. */
function isStataAddOn({ path, name }: Entry, withHelp: ReadonlySet<string>): boolean {
  return path.includes("/") && (withHelp.has(path.slice(0, -".ado".length)) || STATA_PACKAGES.has(stemOf(name)));
}

/** The longest folder that all paths share, with its closing slash. */
function commonFolder(paths: readonly string[]): string {
  let shared = paths[0]?.slice(0, paths[0].lastIndexOf("/") + 1) ?? "";
  for (const path of paths) {
    while (!path.startsWith(shared)) shared = shared.slice(0, shared.lastIndexOf("/", shared.length - 2) + 1);
  }
  return shared;
}

/**
 * Places archive members where unpacking would. An archive with one top folder or file unpacks where it lies, and any
 * other into a folder of its own name.
 */
export function unpacker(
  files: readonly PackageFile[],
): { opened: ReadonlyMap<string, unknown>; path(path: string): string } {
  const tops = new Map<string, Set<string>>();
  for (const { path } of files) {
    for (let mark = path.indexOf("!/"); mark >= 0; mark = path.indexOf("!/", mark + 2)) {
      const archive = path.slice(0, mark);
      if (!tops.has(archive)) tops.set(archive, new Set());
      tops.get(archive)!.add(path.slice(mark + 2).split("/", 1)[0]!);
    }
  }
  const unpacked = (path: string): string => {
    const mark = path.lastIndexOf("!/");
    if (mark < 0) return path;
    const archive = unpacked(path.slice(0, mark));
    const alone = tops.get(path.slice(0, mark))?.size === 1;
    const folder = alone ? folderOf(archive) : archive.replace(/(?:\.tar)?\.\w+$/i, "");
    return (folder ? `${folder}/` : "") + path.slice(mark + 2);
  };
  return { opened: tops, path: unpacked };
}
