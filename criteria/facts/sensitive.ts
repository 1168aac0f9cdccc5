import { secretValuesIn, setKnownValues } from "../../core/sensitive/masking.ts";
import { baseName, extensionOf, INSIDE } from "../../core/package/names.ts";
import type { Package, PackageFile } from "../../core/package/types.ts";
import type { Spot } from "../../core/sensitive/file-search.ts";
import { type Scan, scanLoginFiles, type ScannedFile, scanPackage } from "../../core/sensitive/scan.ts";
import type { PaperFacts } from "./paper/paper.ts";
import { folderOf } from "./paths.ts";
import { roleOf, traitsOf } from "./roles.ts";
import type { Entry, Place, Tree } from "./tree.ts";

export interface SensitiveFile extends ScannedFile {
  entry: Entry;
}

export interface Sensitive extends Pick<Scan, "searched" | "unsearched"> {
  files: readonly SensitiveFile[];
}

/** Identifiers to mask, from all tables together. */
const MAX_IDENTIFIERS = 20_000;
/** Facts are gathered again where the authors waive paths, or name another README. */
const scans = new WeakMap<Package["files"], Promise<Scan>>();

/** Also has what was found masked from now on. Without `searchesAllText`, only files of logins are read. */
export async function gatherSensitive(
  pkg: Package,
  tree: Tree,
  searchesAllText: boolean,
  paper?: PaperFacts,
): Promise<Sensitive> {
  if (searchesAllText && !scans.has(pkg.files)) scans.set(pkg.files, scanPackage(pkg));
  const { files, searched, unsearched } = await scans.get(pkg.files) ?? scanLoginFiles(pkg);
  setKnownValues([
    ...secretValuesIn(new Set(paper?.text.sentences.map(({ block }) => block))),
    ...files.flatMap(({ credentials }) => credentials.map(({ value }) => value)),
    // A lone first name is too often a word, and a pattern finds emails.
    ...files.values().flatMap(({ tables }) => tables).flatMap(({ identifiers }) => identifiers)
      .flatMap(({ values, certain }) => certain ? values : []).filter((value) =>
        /[ \d]/.test(value) && value.length >= 8 && !value.includes("@")
      )
      .take(MAX_IDENTIFIERS),
  ]);
  const entries = new Map(files.length > 0 ? tree.entries.map((entry) => [entry.file, entry]) : []);
  const placed = files.map((scanned) => ({
    ...scanned,
    entry: entries.get(scanned.file) ?? entryFor(scanned.file, tree),
  }));
  return { files: placed, searched, unsearched };
}

/** For what ships but is not among the entries: `.git/config`, or a member of a library's archive. */
function entryFor(listed: PackageFile, tree: Tree): Entry {
  const archive = listed.path.split(INSIDE, 1)[0];
  const setAside = tree.entries.find(({ file }) => file.path === archive)?.file.setAside;
  const file = setAside ? { ...listed, setAside } : listed;
  const path = file.path.startsWith(tree.wrapper) ? file.path.slice(tree.wrapper.length) : file.path;
  const [name, folder] = [baseName(path), folderOf(path)];
  const [ending, traits] = [extensionOf(name), traitsOf(folder)];
  return { file, path, name, ending, folder, traits, role: roleOf(file, name, ending, traits) };
}

/** The readable line that holds a value, which a juror can be shown, or else its spot in the stored file. */
export function placeOfValue(tree: Tree, entry: Entry, value: string, spot: Spot): Place {
  const lines = tree.at(entry.path) === entry ? tree.lines(entry) : [];
  const opening = value.split(/\s|\\n/, 1)[0]!;
  const line = entry.file.form === "text" ? spot.line ?? 0 : lines.findIndex((line) => line.includes(opening)) + 1;
  // The rest of a row of data may describe a person.
  return lines[line - 1]?.includes(opening) ? { entry, line, private: entry.role === "data" } : { entry, stored: spot };
}
