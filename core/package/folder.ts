import { createHash } from "node:crypto";
import { closeSync } from "node:fs";
import { InputError } from "../system/errors.ts";
import { compareText, sha256Hex } from "../system/hash.ts";
import type { Member } from "./archives/member.ts";
import { type Bytes, bytesOnDisk, fill, openPlainFile, UnreadableContent } from "./bytes.ts";
import { SAMPLE_BYTES, WHOLE_TEXT_BYTES } from "./limits.ts";
import type { Listing } from "./listing.ts";
import { composed, isLitter, isRepositorySettings, wordSet } from "./names.ts";
import { whyUnreadable } from "./source.ts";
import type { PackageFile } from "./types.ts";

const FILES_WORTH_THREADS = 5000;
const HISTORY_FOLDERS = wordSet("objects refs lfs hooks store cache");

/** Lists and hashes files under a folder, and reads them again later. It is the only code that touches them. */
export class Folder {
  #root: string;
  #listing: Listing;
  /** One byte more than is read whole, to tell in one go whether a file is larger. */
  #buffer = new Uint8Array(WHOLE_TEXT_BYTES + 1);
  #sampleHashes = new Map<string, string>();
  /** Names on the disk, where they differ from the index's. */
  #diskPaths = new Map<string, string>();
  #repositories: string[] = [];

  /** `root` ends with a separator. */
  constructor(root: string, listing: Listing) {
    this.#root = root;
    this.#listing = listing;
    listing.contents.reread = (file, whole) => this.#reread(file, whole);
    listing.sourceMembers = () => this.#members();
  }

  async addAll(): Promise<void> {
    const files = this.#walk();
    if (files.length < FILES_WORTH_THREADS) return files.forEach(({ path, onDisk }) => this.addFile(path, onDisk));
    await (await import("./hashing-pool.ts")).hashInParallel(files, {
      pathOf: ({ onDisk }) => this.#root + onDisk,
      hashed: ({ path }, size, sha256, start) => this.#listing.add(path, size, sha256, start),
      hashHere: ({ path, onDisk }) => this.addFile(path, onDisk),
    });
  }

  /** Lists links and empty folders, and returns the plain files. */
  #walk(): { path: string; onDisk: string }[] {
    const files: { path: string; onDisk: string }[] = [];
    const pending = [{ path: "", onDisk: "" }];
    for (let folder = pending.pop(); folder; folder = pending.pop()) {
      const entries = this.#entriesOf(folder.path, folder.onDisk);
      let names: Set<string> | undefined;
      for (const entry of entries) {
        let name = composed(entry.name);
        if (name !== entry.name && (names ??= new Set(entries.map(({ name }) => name))).has(name)) name = entry.name;
        const path = folder.path + name;
        const onDisk = name === entry.name && folder.path === folder.onDisk ? path : folder.onDisk + entry.name;
        if (onDisk !== path) this.#diskPaths.set(path, onDisk);
        if (entry.isDirectory) pending.push({ path: path + "/", onDisk: onDisk + "/" });
        else if (entry.isFile) files.push({ path, onDisk });
        else if (entry.isSymlink) this.#addSymlink(path, onDisk);
        else this.#listing.warnOfSpecial(path);
      }
      if (files.length + this.#listing.files.length > this.#listing.limits.files) {
        throw new InputError(
          `${this.#root} holds more than ${this.#listing.limits.files.toLocaleString("en")} files. ` +
            "Check the package's own folder, pack its data into an archive, or raise --limit files=N.",
        );
      }
    }
    return files;
  }

  addFile(path: string, onDisk: string): void {
    if (onDisk !== path) this.#diskPaths.set(path, onDisk);
    let descriptor: number | undefined;
    try {
      descriptor = openPlainFile(this.#root + onDisk);
      const start = this.#buffer.subarray(0, fill(descriptor, this.#buffer, null));
      if (start.length > WHOLE_TEXT_BYTES) this.#addLarge(path, descriptor, start);
      else this.#listing.add(path, start.length, sha256Hex(start), start);
    } catch (error) {
      this.#addDenied(path, error);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  /** Archives come last and smallest first, as when they were listed, so that the same ones fit the budget. */
  *#members(): Generator<Member> {
    const own = this.#listing.files.filter((file) => file.form !== "symlink" && !this.#listing.inner.has(file));
    const archives = own.filter(({ form }) => form === "archive")
      .sort((a, b) => Number(!!a.setAside) - Number(!!b.setAside) || a.size - b.size);
    const settings = this.#repositories.sort().flatMap((folder) => this.#settingsIn(folder));
    for (const file of [...own.filter(({ form }) => form !== "archive"), ...settings, ...archives]) {
      const open = (): Bytes & Disposable => {
        try {
          return this.open(file);
        } catch (error) {
          throw denial(error, file.path);
        }
      };
      yield { kind: "file", name: file.path, size: file.size, open, content: () => [] };
    }
  }

  #settingsIn(folder: string): { path: string; size: number }[] {
    try {
      return [...Deno.readDirSync(this.#root + folder)].sort((a, b) => compareText(a.name, b.name)).flatMap((entry) => {
        const path = `${folder}/${entry.name}`;
        if (entry.isDirectory) return HISTORY_FOLDERS.has(entry.name) ? [] : this.#settingsIn(path);
        return entry.isFile && isRepositorySettings(path)
          ? [{ path, size: Deno.lstatSync(this.#root + path).size }]
          : [];
      });
    } catch {
      // Opening it fails in turn, and is reported then.
      return [{ path: `${folder}/config`, size: 0 }];
    }
  }

  open(file: Pick<PackageFile, "path" | "size">): Bytes & Disposable {
    return bytesOnDisk(this.#root + (this.#diskPaths.get(file.path) ?? file.path), file.size);
  }

  #addLarge(path: string, descriptor: number, start: Uint8Array): void {
    const sample = start.slice(0, SAMPLE_BYTES);
    const whole = createHash("sha256").update(sample);
    this.#sampleHashes.set(path, whole.copy().digest("hex"));
    whole.update(start.subarray(SAMPLE_BYTES));
    let size = start.length;
    for (let count; (count = fill(descriptor, this.#buffer, null)) > 0; size += count) {
      whole.update(this.#buffer.subarray(0, count));
    }
    this.#listing.add(path, size, whole.digest("hex"), sample);
  }

  #addSymlink(path: string, onDisk: string): void {
    try {
      this.#listing.addSymlink(path, Deno.readLinkSync(this.#root + onDisk));
    } catch (error) {
      this.#addDenied(path, error);
    }
  }

  #addDenied(path: string, error: unknown): void {
    const file: PackageFile = { path, size: 0, sha256: sha256Hex(""), form: "binary" };
    this.#listing.files.push(file);
    this.#listing.markUnreadable(file, denial(error, path));
    this.#listing.warn("unreadable-file", path, `${path} could not be read: ${whyUnreadable(error, path)}.`);
  }

  #entriesOf(path: string, onDisk: string): Deno.DirEntry[] {
    try {
      const all = [...Deno.readDirSync(this.#root + onDisk)];
      for (const { name, isDirectory } of all) {
        if (isDirectory && (name === ".git" || name === ".hg")) this.#repositories.push(onDisk + name);
        if (isDirectory && name === ".git") this.#listing.gitFolders.add(path + name);
      }
      const entries = all.filter(({ name }) => !isLitter(name));
      if (entries.length === 0 && path) this.#listing.emptyFolders.push(path.slice(0, -1));
      return entries;
    } catch (error) {
      if (!path) {
        throw new InputError(`${this.#root} cannot be read: ${whyUnreadable(error, path)}. Check its permissions.`);
      }
      const folder = path.slice(0, -1);
      this.#listing.unlisted.push({ path: folder, read: "none", reason: denial(error, path).afterPath });
      this.#listing.warn(
        "unreadable-file",
        folder,
        `The folder ${folder} could not be read: ${whyUnreadable(error, path)}.`,
      );
      return [];
    }
  }

  #reread(file: PackageFile, whole: boolean): Uint8Array | undefined {
    if (file.unreadable === "denied" || this.#listing.inner.has(file)) return undefined;
    const sampleHash = whole ? undefined : this.#sampleHashes.get(file.path);
    let bytes: Uint8Array | undefined;
    try {
      using content = this.open(file);
      bytes = content.slice(0, sampleHash ? SAMPLE_BYTES : file.size);
    } catch {
      // Gone, or no longer a plain file: a change like any other.
    }
    if (bytes && sha256Hex(bytes) === (sampleHash ?? file.sha256)) return bytes;
    throw new InputError(`${file.path} changed while it was being checked. Check again once nothing writes to it.`);
  }
}

function denial(error: unknown, path: string): UnreadableContent {
  return new UnreadableContent("denied", `it could not be read: ${whyUnreadable(error, path)}`);
}
