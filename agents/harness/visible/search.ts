/** Goes through all that an agent could read, to find what must be hidden from it and to fingerprint the rest. */
import { basename, dirname, join } from "node:path";
import { RUN_ID } from "../../../core/model/harness/result.ts";
import { compareText, sha256Hex } from "../../../core/system/hash.ts";
import { infoOf, isWithin, startOf } from "../../../core/sandbox/paths.ts";
import type { FileView } from "../../../core/sandbox/view.ts";
import { isRunFolder } from "../results.ts";
import { CODE, HISTORY_FOLDERS } from "../task-files.ts";
import { SearchCache } from "./cache.ts";
import type { HiddenBecause } from "./content.ts";
import { COMPILED, type FilesFound, type ListedFile, MAX_HASHED_BYTES, searchFiles } from "./files.ts";

/** Real paths of files and folders. */
export interface Places {
  /** The working folder, the agent's code and the grants. */
  own: readonly string[];
  /** Its interpreter and libraries. */
  installed: readonly string[];
  /** What it can read, but is no part of it. */
  shared: readonly string[];
}

export interface Search extends Places {
  view: FileView;
  /** The agent's own code, which may well mention checks. */
  sources: readonly string[];
  /** Without a sandbox nothing can be hidden, and the agent can write in its folders. */
  isConfined: boolean;
}

export interface Found {
  /** Version history and sockets, besides what `searchFile` finds. A socket leads out even through a read-only mount. */
  hidden: Map<string, HiddenBecause | "history" | "socket">;
  /** Changes with any file of the agent that stays visible. */
  digest: string;
}

export const LIBRARY_FOLDERS: readonly string[] = ["node_modules", "site-packages", "dist-packages"];
/** A file that changed so lately could change again within the same tick of the file system's clock. */
const SETTLED_MS = 2000;

export async function searchVisible(search: Search): Promise<Found> {
  const { view, isConfined, sources } = search;
  const hidden: Found["hidden"] = new Map();
  const digests = new Set<string>();
  const roots = new Set([...search.own, ...search.installed, ...search.shared]);
  const seen = new Set<string>();
  for (const kind of ["own", "installed", "shared"] as const) {
    for (const root of search[kind]) {
      if (seen.has(root) || !view.shows(root)) continue;
      seen.add(root);
      using cache = new SearchCache<FilesFound>(root);
      const info = infoOf(root);
      if (info?.isFile) await read(dirname(root), [{ name: basename(root), info }], kind, kind !== "own", cache);
      if (info?.isDirectory) await visit(root, kind, kind !== "own", cache);
    }
  }
  return { hidden, digest: sha256Hex([...digests].sort().join("\0")) };

  async function visit(folder: string, kind: keyof Places, isLibrary: boolean, cache: SearchCache<FilesFound>) {
    let entries: Deno.DirEntry[];
    try {
      entries = [...Deno.readDirSync(folder)].sort((a, b) => compareText(a.name, b.name));
    } catch {
      return void hidden.set(folder, "unsearchable");
    }
    const has = (...names: string[]): boolean => names.every((name) => entries.some((entry) => entry.name === name));
    if (HISTORY_FOLDERS.includes(basename(folder)) || has("HEAD", "objects", "refs")) {
      return void hidden.set(folder, "history");
    }
    if (isRunFolder(entries) && RUN_ID.test(basename(folder))) return void hidden.set(folder, "checks");
    const files: ListedFile[] = [];
    for (const { name, isDirectory, isFile, isSymlink } of entries) {
      const path = `${folder}/${name}`;
      if (roots.has(path) || (view.rules.has(path) && !view.shows(path))) continue;
      if (isSymlink) {
        // What it leads to is searched where it lies, or is not shown.
        if (kind === "own" && !name.includes("\uFFFD")) digests.add(`${path} ${Deno.readLinkSync(path)}`);
      } else if (isDirectory) {
        if (isLibrary && name === "__pycache__" && holdsOnlyBytecode(path)) continue;
        await visit(path, kind, isLibrary || LIBRARY_FOLDERS.includes(name), cache);
      } else if (!isFile) {
        if (!isWithin(path, "/dev")) hidden.set(path, "socket");
      } else if (kind !== "shared" || !(CODE.test(name) || COMPILED.test(name))) {
        const info = infoOf(path);
        if (info) files.push({ name, info });
        else hidden.set(path, "unsearchable");
      }
    }
    // Each large file by itself, so that an edit beside it does not have it read again.
    const groups = Map.groupBy(files, ({ name, info }) => info.size > MAX_HASHED_BYTES ? name : "");
    for (const group of groups.values()) await read(folder, group, kind, isLibrary, cache);
  }

  async function read(
    folder: string,
    files: ListedFile[],
    kind: keyof Places,
    isLibrary: boolean,
    cache: SearchCache<FilesFound>,
  ): Promise<void> {
    const rules = {
      isLibrary,
      isConfined,
      isWritable: (!isConfined && !isLibrary) || view.accessTo(join(folder, files[0]!.name)) === "write",
    };
    const changed = ({ info }: ListedFile): number => (info.ctime ?? info.mtime)?.getTime() ?? Infinity;
    const stamps = files.map((file) => [file.name, file.info.size, file.info.ino, changed(file)]);
    const fresh = (): Promise<FilesFound> => searchFiles(folder, files, rules);
    const found = files.every((file) => changed(file) < Date.now() - SETTLED_MS)
      ? await cache.get(sha256Hex(JSON.stringify([folder, rules, stamps])).slice(0, 32), fresh)
      : await fresh();
    for (const [name, because] of found.hidden) {
      const path = join(folder, name);
      if (sources.some((source) => path === source || (isWithin(path, source) && CODE.test(name)))) {
        digests.add(`${path} ${sha256Hex(startOf(path, Infinity))}`);
      } else hidden.set(path, because);
      // A database and its log are one.
      const database = join(folder, name.replace(/-wal$/, ""));
      if (infoOf(`${database}-wal`)) { for (const part of ["", "-wal", "-shm"]) hidden.set(database + part, because); }
    }
    if (kind !== "shared" && found.digest) digests.add(`${folder} ${found.digest}`);
  }
}

function holdsOnlyBytecode(folder: string): boolean {
  try {
    return [...Deno.readDirSync(folder)].every(({ name }) => name.endsWith(".pyc"));
  } catch {
    return false;
  }
}
