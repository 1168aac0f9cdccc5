import { createHash } from "node:crypto";
import { isOwnOutput } from "../system/own-output.ts";
import { compareText, sha256Hex } from "../system/hash.ts";
import type { Member } from "./archives/member.ts";
import type { UnreadableContent } from "./bytes.ts";
import { Contents } from "./contents.ts";
import { formOf, signatureOf } from "./form.ts";
import type { Limits } from "./limits.ts";
import { SetAsideRules } from "./set-aside.ts";
import type { FileStream, Package, PackageFile, Warning } from "./types.ts";
import type { Unread } from "./unread.ts";

const REPORT_NAME = /\.(?:txt|md|markdown|html?|json|sarif|csv)$/i;

export type ListedFile = { -readonly [Field in keyof PackageFile]: PackageFile[Field] };

const WARNINGS_PER_CODE = 20;

/** A package while it is being opened. */
export class Listing {
  files: ListedFile[] = [];
  /** The files that came out of archives inside the package, each with the archive whose hash already covers it. */
  readonly inner = new Map<PackageFile, PackageFile>();
  /** Members that a later one of the same path would overwrite. */
  readonly replaced = new Set<PackageFile>();
  readonly emptyFolders: string[] = [];
  readonly unlisted: Unread[] = [];
  readonly gitFolders = new Set<string>();
  /** Goes through the source's own files again. */
  sourceMembers: () => AsyncIterable<Member> | Iterable<Member> = () => [];
  isSourceXz = false;
  readonly contents: Contents = new Contents();
  #programs = new Set<PackageFile>();
  /** Our own earlier reports, whose advice would otherwise be read as the authors' words. */
  #reports = new Set<PackageFile>();
  #byPathAlone = new SetAsideRules([]);
  #warnings: Warning[] = [];
  /** Those that name no file, by their code. */
  #general = new Map<string, Warning>();

  constructor(readonly limits: Limits) {}

  /** `start` is the file's first bytes, and is not kept. */
  add(path: string, size: number, sha256: string, start: Uint8Array): ListedFile {
    const file: ListedFile = { path, size, sha256, form: formOf(path, start) };
    if (file.form === "binary" && signatureOf(start) === "program") this.#programs.add(file);
    const mayBeReport = file.form === "text" && REPORT_NAME.test(file.path);
    if (mayBeReport && isOwnOutput("report", new TextDecoder().decode(start.subarray(0, 1024)))) {
      this.#reports.add(file);
    }
    this.files.push(file);
    return file;
  }

  addSymlink(path: string, linkTarget: string): ListedFile {
    const target = new TextEncoder().encode(linkTarget);
    const file: ListedFile = { path, size: target.length, sha256: sha256Hex(target), form: "symlink", linkTarget };
    this.files.push(file);
    return file;
  }

  markUnreadable(file: ListedFile, cause: UnreadableContent, read: Unread["read"] = "none"): void {
    file.unreadable = cause.reason;
    this.contents.gaps.set(file, { read, reason: cause.afterPath });
  }

  warn(code: string, path: string, message: string): void {
    this.#warnings.push({ code, message, path });
  }

  warnOnce(code: string, message: string): void {
    this.#general.set(code, { code, message });
  }

  warnOfSpecial(path: string): void {
    this.warn("special-file", path, `${path} is a pipe, socket or device, and was not opened.`);
  }

  /** A first guess while archives are still being read. Their top folder may be a wrapper of any name. */
  isSetAsideByPath(file: PackageFile): boolean {
    const path = file.path.startsWith("node_modules/") ? file.path : file.path.slice(file.path.indexOf("/") + 1);
    return this.#byPathAlone.judge({ ...file, path }, false) !== undefined;
  }

  /** Sorts the files and sets some aside. Call it once all are listed. */
  settle(): void {
    const isGone = (file?: PackageFile): boolean => !!file && (this.replaced.has(file) || isGone(this.inner.get(file)));
    if (this.replaced.size > 0) this.files = this.files.filter((file) => !isGone(file));
    this.files.sort((a, b) => compareText(a.path, b.path));
    const rules = new SetAsideRules(this.files);
    for (const file of this.files) {
      const setAside = this.#reports.has(file) ? "generated" : rules.judge(file, this.#programs.has(file));
      if (setAside) file.setAside = setAside;
      else if (file.setAside) delete file.setAside;
    }
  }

  toPackage(): Package {
    const { contents } = this;
    return {
      digest: this.#digest(),
      files: this.files,
      emptyFolders: this.emptyFolders.sort(compareText),
      unlisted: this.unlisted.sort((a, b) => compareText(a.path, b.path)),
      warnings: abridged([...this.#warnings, ...this.#general.values()]),
      gitFolders: [...this.gitFolders].sort(compareText),
      streams: () => this.#streams(),
      text: (file) => contents.text(file),
      unread: (file) => contents.unread(file),
      head: (file) => contents.head(file),
    };
  }

  async *#streams(): AsyncGenerator<FileStream | Unread> {
    yield* this.unlisted;
    yield* new (await import("./streams.ts")).Streams(this).all();
  }

  /** Stored bundles hold this digest, so its input must never change. */
  #digest(): string {
    const hash = createHash("sha256");
    let batch = "";
    for (const file of this.files) {
      if (this.inner.has(file)) continue;
      batch += `${file.sha256} ${file.form === "symlink" ? "l" : "f"} ${file.path}\0`;
      if (batch.length < 65536) continue;
      hash.update(batch);
      batch = "";
    }
    return `sha256:${hash.update(batch).digest("hex")}`;
  }
}

/** In an order that does not depend on the disk's, with one line for the rest of a long run. */
function abridged(warnings: Warning[]): Warning[] {
  warnings.sort((a, b) => compareText(a.code, b.code) || compareText(a.path ?? "", b.path ?? ""));
  return [...Map.groupBy(warnings, ({ code }) => code)].flatMap(([code, alike]) => {
    if (alike.length <= WARNINGS_PER_CODE) return alike;
    const message = `The same holds for ${alike.length - WARNINGS_PER_CODE + 1} more files (${code}).`;
    return [...alike.slice(0, WARNINGS_PER_CODE - 1), { code, message }];
  });
}
