import { lstatSync, rmSync } from "node:fs";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { packTar } from "modern-tar";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { scratchFolder } from "../running/scratch.ts";
import type { Edits, Entry, Files } from "./files.ts";
import type { Wrapping } from "./mutation.ts";

const WRAPPER = "replication-package";
const SYMLINK_MODE = 0o120777;

/** A scratch copy of a package, which takes one change at a time. The original is never written to. */
export class Workspace implements Disposable {
  #scratch = scratchFolder("mutation");
  /** Holds all that `withChange` hands out. */
  readonly folder: string = this.#scratch.path;
  #wrapped = join(this.folder, "wrapped");
  #copy = join(this.#wrapped, WRAPPER);
  #files: Files;

  constructor(files: Files) {
    this.#files = files;
    Deno.mkdirSync(this.#copy, { recursive: true });
    for (const entry of files.entries) this.#restore(entry);
  }

  /** Calls `use` with the path of the changed package, and then undoes the change. */
  async withChange<T>(edits: Edits, wrapping: Wrapping | undefined, use: (path: string) => Promise<T>): Promise<T> {
    const created: string[] = [];
    try {
      // Deletions go first: on some disks, a name that differs only in case is the same file.
      for (const path of Object.keys(edits)) remove(join(this.#copy, path));
      for (const [path, content] of Object.entries(edits)) {
        if (content !== null) created.push(this.#write(path, content));
      }
      return await use(await this.#wrap(wrapping));
    } finally {
      [...created, join(this.folder, "packed")].forEach(remove);
      for (const entry of this.#files.entries) if (Object.hasOwn(edits, entry.path)) this.#restore(entry);
    }
  }

  /** Returns the topmost path that it made. A link in the way is an error, since it could lead out of the copy. */
  #write(path: string, content: string | Uint8Array): string {
    const target = join(this.#copy, path);
    const isNewFolder = !lstatSync(dirname(target), { throwIfNoEntry: false })?.isDirectory();
    if (isNewFolder) Deno.mkdirSync(dirname(target));
    Deno.writeFileSync(target, typeof content === "string" ? new TextEncoder().encode(content) : content);
    return isNewFolder ? dirname(target) : target;
  }

  #restore({ path, kind }: Entry): void {
    const [from, to] = [join(this.#files.root, path), join(this.#copy, path)];
    if (kind === "folder") Deno.mkdirSync(to);
    else if (kind === "symlink") Deno.symlinkSync(Deno.readLinkSync(from), to, { type: "file" });
    else Deno.copyFileSync(from, to);
  }

  async #wrap(wrapping: Wrapping | undefined): Promise<string> {
    if (!wrapping) return this.#copy;
    if (wrapping === "wrapper-folder") return this.#wrapped;
    const archive = join(this.folder, "packed", `${WRAPPER}.${wrapping === "tar.gz" ? "tar.gz" : "zip"}`);
    Deno.mkdirSync(dirname(archive));
    Deno.writeFileSync(archive, await (wrapping === "tar.gz" ? this.#tarGz() : this.#zip()));
    return wrapping === "zip-in-folder" ? dirname(archive) : archive;
  }

  async #zip(): Promise<Uint8Array> {
    const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
    for (const { path, kind } of this.#files.entries) {
      if (kind === "folder") await zip.add(`${path}/`, undefined, { directory: true });
      else if (kind === "file") await zip.add(path, new Uint8ArrayReader(this.#files.bytes(path)));
      else {
        const target = new TextEncoder().encode(Deno.readLinkSync(join(this.#copy, path)));
        await zip.add(path, new Uint8ArrayReader(target), { unixMode: SYMLINK_MODE });
      }
    }
    return await zip.close();
  }

  async #tarGz(): Promise<Uint8Array> {
    const members = this.#files.entries.map(({ path, kind }) => {
      const header = { name: `${WRAPPER}/${path}`, size: 0 };
      if (kind === "folder") return { header: { ...header, name: `${header.name}/`, type: "directory" as const } };
      if (kind === "symlink") {
        return { header: { ...header, type: "symlink" as const, linkname: Deno.readLinkSync(join(this.#copy, path)) } };
      }
      const body = this.#files.bytes(path);
      return { header: { ...header, size: body.length }, body };
    });
    return gzipSync(await packTar(members), { level: 1 });
  }

  [Symbol.dispose](): void {
    this.#scratch[Symbol.dispose]();
  }
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
