import { constants, copyFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { causeOf, InputError } from "../system/errors.ts";
import { sha256Hex } from "../system/hash.ts";
import { entriesOf, infoOf, orUndefined } from "./paths.ts";
import { type Mount, SANDBOX_HOME } from "./sandbox.ts";

/** Where the package is, inside the sandbox. */
export const PACKAGE_FOLDER = "/work/package";

/** The state of each file and link, by its path. Plain JSON. */
export type Snapshot = Record<string, string>;

/** Sorted paths from the package's root, with `/`. A file that was written again counts, even with the same bytes. */
export interface Changes {
  created: string[];
  modified: string[];
  deleted: string[];
}

const MAX_LINK_HOPS = 40;
const STATE = "copied.json";

/**
 * A copy of a package, with a home and a temporary folder, that lasts from one confined command to the next. The code
 * may leave links and special files anywhere in it, so reach its files only by these methods, and only between runs.
 */
export class Workspace {
  /** For `Sandbox.run`. */
  readonly mounts: readonly Mount[];
  readonly #root: string;

  private constructor(readonly folder: string, private readonly copied: Snapshot) {
    this.#root = join(folder, "package");
    // The package's parent can be written too, for code that puts its results in `../output`.
    const targets = { parent: posix.dirname(PACKAGE_FOLDER), package: PACKAGE_FOLDER, home: SANDBOX_HOME, tmp: "/tmp" };
    this.mounts = Object.entries(targets).map(([name, target]) => ({
      source: join(folder, name),
      target,
      writable: true,
    }));
  }

  /** Copies the folder `source` into `folder`, which is new, empty or an earlier workspace. Links stay links. */
  static create(source: string, folder: string): Workspace {
    const names = entriesOf(folder).map(({ name }) => name);
    if (names.length > 0 && !names.includes(STATE)) {
      throw new InputError(`${folder} is not empty, and is no workspace.`);
    }
    removeTree(folder);
    Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Empty until the copy is whole.
    Deno.writeTextFileSync(join(folder, STATE), "");
    const workspace = new Workspace(Deno.realPathSync(folder), Object.create(null));
    try {
      for (const { source } of workspace.mounts) Deno.mkdirSync(source);
      copyTree(Deno.realPathSync(source), workspace.#root, workspace.folder);
    } catch (error) {
      workspace.remove();
      throw new InputError(`Cannot copy ${source} to ${folder}: ${causeOf(error)}.`, { cause: error });
    }
    Object.assign(workspace.copied, workspace.snapshot());
    Deno.writeTextFileSync(join(folder, STATE), JSON.stringify(workspace.copied));
    return workspace;
  }

  /** The workspace as an earlier process left it. Undefined if there is none, or its copy was interrupted. */
  static resume(folder: string): Workspace | undefined {
    return orUndefined(() =>
      new Workspace(Deno.realPathSync(folder), JSON.parse(Deno.readTextFileSync(join(folder, STATE))))
    );
  }

  snapshot(): Snapshot {
    const states: Snapshot = Object.create(null);
    for (const [path, info] of entriesUnder(this.#root)) {
      // No program can set the time of a file's last change.
      if (info.isFile || info.isSymlink) {
        states[path] = [info.ino, info.size, Number(info.mtime), Number(info.ctime)].join();
      }
    }
    return states;
  }

  /** Since `before`, or else since the copy was made. A hidden file counts as deleted, until it is written anew. */
  changes(before: Snapshot = this.copied): Changes {
    const now = this.snapshot();
    const paths = Object.keys(now).sort();
    return {
      created: paths.filter((path) => !Object.hasOwn(before, path)),
      modified: paths.filter((path) => Object.hasOwn(before, path) && before[path] !== now[path]),
      deleted: Object.keys(before).filter((path) => !(path in now)).sort(),
    };
  }

  /** Of `changes`, the files that were made or written. A new mode, owner or hard link is no writing. */
  written(before: Snapshot): string[] {
    const content = (state: string | undefined): string | undefined => state?.slice(0, state.lastIndexOf(","));
    return Object.entries(this.snapshot())
      .filter(([path, state]) => !Object.hasOwn(before, path) || content(before[path]) !== content(state))
      .map(([path]) => path).sort();
  }

  /** Where to read `path` on this machine. Undefined unless it leads to a regular file in the package. */
  fileAt(path: string): string | undefined {
    const place = this.#resolve(path);
    return place && openedUp(place)?.isFile ? place : undefined;
  }

  isFolder(path: string): boolean {
    const place = this.#resolve(path);
    return place !== undefined && openedUp(place)?.isDirectory === true;
  }

  /** Replaces what is at `path`, and makes the folders on the way. A file keeps its mode. */
  write(path: string, content: string | Uint8Array): void {
    const place = this.#entry(path);
    const before = openedUp(place);
    removeTree(place);
    Deno.mkdirSync(dirname(place), { recursive: true });
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    Deno.writeFileSync(place, bytes, { createNew: true, mode: before?.isFile ? before.mode! & 0o777 : undefined });
  }

  makeFolder(path: string): void {
    Deno.mkdirSync(this.#resolve(path) ?? leadsOut(path), { recursive: true });
  }

  /** Takes files or folders away, and leaves the folders that held them. */
  hide(paths: Iterable<string>): void {
    for (const path of paths) {
      const place = orUndefined(() => this.#entry(path));
      if (!place || !openedUp(place)) continue;
      const kept = this.#hiddenAt(path);
      Deno.mkdirSync(dirname(kept), { recursive: true });
      removeTree(kept);
      Deno.renameSync(place, kept);
    }
  }

  /** Puts back what `hide` took under the same paths, in place of anything that is there now. */
  restore(paths: Iterable<string>): void {
    for (const path of paths) {
      if (!openedUp(this.#hiddenAt(path))) continue;
      const place = this.#entry(path);
      removeTree(place);
      Deno.mkdirSync(dirname(place), { recursive: true });
      Deno.renameSync(this.#hiddenAt(path), place);
    }
  }

  remove(): void {
    removeTree(this.folder);
  }

  /** Flat, so that no hidden link lies on the way to another hidden file. */
  #hiddenAt(path: string): string {
    return join(this.folder, "hidden", sha256Hex(posix.normalize(path)));
  }

  /** The entry itself, even if it is a link. */
  #entry(path: string): string {
    const name = posix.basename(path);
    const parent = ["", ".", ".."].includes(name) || isForeign(name) ? undefined : this.#resolve(posix.dirname(path));
    return join(parent ?? leadsOut(path), name);
  }

  /** Follows links as the sandbox would. The result has none in it. Undefined if it is not in the package. */
  #resolve(path: string): string | undefined {
    const rest = (posix.isAbsolute(path) ? path : `${PACKAGE_FOLDER}/${path}`).split("/");
    const onHost = (inside: string): string | undefined =>
      `${inside}/`.startsWith(`${PACKAGE_FOLDER}/`) ? this.#root + inside.slice(PACKAGE_FOLDER.length) : undefined;
    let inside = "/";
    for (let hops = 0; rest.length > 0;) {
      if (isForeign(rest[0]!)) return undefined;
      const next = posix.join(inside, rest.shift()!);
      const place = onHost(next);
      if (!place || !openedUp(place)?.isSymlink) inside = next;
      else if (++hops > MAX_LINK_HOPS) return undefined;
      else {
        const target = Deno.readLinkSync(place);
        if (posix.isAbsolute(target)) inside = "/";
        rest.unshift(...target.split("/"));
      }
    }
    return onHost(inside);
  }
}

/** Windows would take these for more than a name. */
function isForeign(name: string): boolean {
  return Deno.build.os === "windows" && /[\\:]/.test(name);
}

function leadsOut(path: string): never {
  throw new InputError(`${path} leads out of the package.`, { code: "outside-workspace" });
}

/** Follows no link. Gives us back the access that the code may have taken away. */
function openedUp(path: string): Deno.FileInfo | undefined {
  return orUndefined(() => {
    const info = Deno.lstatSync(path);
    const needed = info.isDirectory ? 0o700 : info.isFile ? 0o400 : 0;
    if (info.mode === null || (info.mode & needed) === needed) return info;
    Deno.chmodSync(path, info.mode & 0o777 | needed);
    return Deno.lstatSync(path);
  });
}

function* entriesUnder(root: string): Generator<[path: string, info: Deno.FileInfo]> {
  const paths = [""];
  for (const path of paths) {
    const info = openedUp(join(root, path));
    if (!info) continue;
    yield [path, info];
    if (info.isDirectory) { for (const { name } of entriesOf(join(root, path))) paths.push(posix.join(path, name)); }
  }
}

/** Follows no link, and also removes folders that confined code has made read-only. */
export function removeTree(path: string): void {
  const remove = (): true => (Deno.removeSync(path, { recursive: true }), true);
  if (!openedUp(path) || orUndefined(remove)) return;
  for (const _ of entriesUnder(path));
  remove();
}

/** Times are kept, as Make goes by them. Special files are left out, and so is `skipped`. */
function copyTree(from: string, to: string, skipped: string): void {
  for (const { name } of Deno.readDirSync(from)) {
    const [source, copy] = [join(from, name), join(to, name)];
    // A name that is not valid Unicode cannot be opened.
    if (source === skipped || (name.includes("\uFFFD") && !infoOf(source))) continue;
    const info = Deno.lstatSync(source);
    if (info.isSymlink) Deno.symlinkSync(Deno.readLinkSync(source), copy);
    else if (info.isDirectory) {
      Deno.mkdirSync(copy);
      copyTree(source, copy, skipped);
    } else if (info.isFile) {
      copyFileSync(source, copy, constants.COPYFILE_FICLONE);
      if (info.mode !== null) Deno.chmodSync(copy, info.mode & 0o777 | 0o600);
      if (info.mtime) Deno.utimeSync(copy, info.mtime, info.mtime);
    }
  }
}
