import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { cacheFolder } from "../system/cache-folder.ts";
import { canonicalJson, sha256Hex } from "../system/hash.ts";
import type { Warning } from "../package/types.ts";
import { walk } from "../system/walk.ts";
import { placeholdersIn } from "./git/placeholders.ts";
import { accountFor, mayComeLater } from "./left-out.ts";
import type { Environment, Pin, Retrieved } from "./types.ts";

const ENTRIES = "sources";
/** Of an entry. Those without one have no submodules or LFS files, and do not say so. */
const VERSION = 2;
const ABANDONED_MS = 24 * 60 * 60 * 1000;

export interface Description {
  name: string;
  holds: Retrieved["holds"];
  pin: Pin;
  /** Those that are about the content, and so hold for each use of it. */
  warnings: Warning[];
}

/** One download. It never changes. */
export interface Entry extends Description {
  key: string;
  path: string;
}

/** Where an address last led. */
export interface Resolution {
  entry: Entry;
  /** It cannot lead elsewhere, so there is no need to ask again. Not so on recall, if more of it may yet come. */
  fixed: boolean;
  /** It went by a private host. */
  private: boolean;
  warnings: Warning[];
  validator?: Validator;
}

/** Lets a server say that a file has not changed. */
export interface Validator {
  /** A hash of the file's address. */
  at: string;
  headers: Record<string, string>;
}

export function defaultCache(env: Environment["env"]): string {
  return cacheFolder("downloads", (name) => env[name]);
}

/** A name for whatever identifies an entry or an address. It gives no private link away. */
export function keyOf(identity: unknown): string {
  return sha256Hex(canonicalJson(identity)).slice(0, 32);
}

/** Everything appears by a rename, so processes can share it without locks, and an interruption does no harm. */
export class DownloadCache {
  readonly root: string;
  /** Where downloads are under way. */
  readonly partial: string;

  constructor(root: string) {
    this.root = resolve(root);
    this.partial = join(this.root, "partial");
  }

  /** A new folder to download into, which the caller removes. */
  workspace(): string {
    for (const name of [ENTRIES, "addresses", "partial"]) {
      mkdirSync(join(this.root, name), { recursive: true, mode: 0o700 });
    }
    for (const name of readdirSync(this.partial)) {
      const path = join(this.partial, name);
      const changed = lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (name.startsWith("download-") && changed < Date.now() - ABANDONED_MS) remove(path);
    }
    return this.#temporary();
  }

  /** Undefined too if someone has since added, removed or resized one of its files. */
  entry(key: string): Entry | undefined {
    try {
      const folder = join(this.root, ENTRIES, key);
      const { item, shape, version, ...description } = JSON.parse(Deno.readTextFileSync(join(folder, "entry.json")));
      const path = join(folder, "content", item);
      if (shapeOf(path) !== shape) return undefined;
      const entry: Entry = { ...description, key, path };
      // Only a checkout had no files in its pin.
      return version === undefined && entry.pin.files.length === 0 ? withPlaceholdersListed(entry) : entry;
    } catch {
      return undefined;
    }
  }

  /** Moves the file or folder at `from` in, under the name `item`. */
  publish(key: string, from: string, item: string, description: Description): Entry {
    const staged = this.#temporary();
    const folder = join(this.root, ENTRIES, key);
    try {
      mkdirSync(join(staged, "content"), { mode: 0o700 });
      const record = { ...description, item, shape: shapeOf(from), version: VERSION };
      renameSync(from, join(staged, "content", item));
      Deno.writeTextFileSync(join(staged, "entry.json"), JSON.stringify(record), { mode: 0o600 });
      if (existsSync(folder) && !this.entry(key)) this.#discard(folder);
      renameSync(staged, folder);
      // As JSON has it, so that a first use and a later one give equal pins.
      return { ...JSON.parse(JSON.stringify(description)), key, path: join(folder, "content", item) };
    } catch (error) {
      // Another process may have got there first.
      const theirs = this.entry(key);
      if (theirs) return theirs;
      throw error;
    } finally {
      remove(staged);
    }
  }

  recall(addressKey: string): Resolution | undefined {
    try {
      const resolution = JSON.parse(Deno.readTextFileSync(join(this.root, "addresses", `${addressKey}.json`)));
      const entry = this.entry(resolution.entry);
      return entry && { ...resolution, entry, fixed: resolution.fixed && !entry.pin.left_out?.some(mayComeLater) };
    } catch {
      return undefined;
    }
  }

  remember(addressKey: string, resolution: Resolution): void {
    const staged = Deno.makeTempFileSync({ dir: this.partial, prefix: "download-" });
    Deno.writeTextFileSync(staged, JSON.stringify({ ...resolution, entry: resolution.entry.key }));
    renameSync(staged, join(this.root, "addresses", `${addressKey}.json`));
  }

  #temporary(): string {
    mkdirSync(this.partial, { recursive: true, mode: 0o700 });
    return Deno.makeTempDirSync({ dir: this.partial, prefix: "download-" });
  }

  /** It is moved away first, so that nobody finds half of it. */
  #discard(folder: string): void {
    const bin = this.#temporary();
    try {
      renameSync(folder, join(bin, "old"));
    } catch (error) {
      if (existsSync(folder)) throw error;
    } finally {
      remove(bin);
    }
  }
}

function withPlaceholdersListed(entry: Entry): Entry {
  const cause = {
    reason: "failed",
    detail: "an earlier version fetched no submodules or LFS files",
    next: "Run the command again online.",
  } as const;
  const { left_out, warnings } = accountFor(placeholdersIn(entry.path).map((one) => ({ ...one, ...cause })), []);
  const others = entry.warnings.filter(({ code }) => code !== "submodules-not-fetched");
  return left_out ? { ...entry, pin: { ...entry.pin, left_out }, warnings: [...others, ...warnings] } : entry;
}

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

/** The size of the files below `folder`, which may be changing. */
export function bytesIn(folder: string): number {
  let sum = 0;
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      sum += entry.isDirectory() ? bytesIn(path) : lstatSync(path, { throwIfNoEntry: false })?.size ?? 0;
    }
  } catch {
    // It is not there yet, or has just been renamed.
  }
  return sum;
}

/** A hash of the names and sizes below `root`. */
function shapeOf(root: string): string {
  const hash = createHash("sha256");
  for (const { path, info } of walk(root)) hash.update(`${path && `/${path}`}\0${info?.isFile() ? info.size : ""}\0`);
  return hash.digest("hex");
}
