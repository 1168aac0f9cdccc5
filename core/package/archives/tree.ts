import { UnreadableContent } from "../bytes.ts";
import type { ListedFile, Listing } from "../listing.ts";
import { composed, INSIDE, isLitter } from "../names.ts";
import type { Member } from "./member.ts";

/** No usual file system takes a longer name. They bound the work of every rule on paths. */
const [MAX_NAME_LENGTH, MAX_PATH_DEPTH] = [255, 200];

/** Gives one archive's members the paths that they would have if it were unpacked into a folder. */
export class ArchiveTree {
  #listing: Listing;
  #archive: ListedFile | undefined;
  /** Empty for the source, and `code.zip!/` for an archive inside it. */
  #prefix: string;
  #files = new Map<string, ListedFile>();
  /** Whether each folder holds anything. */
  #folders = new Map<string, boolean>();

  /** Without an `archive`, the members are the source's own. */
  constructor(listing: Listing, archive?: ListedFile) {
    this.#listing = listing;
    this.#archive = archive;
    this.#prefix = archive ? archive.path + INSIDE : "";
  }

  /** Lists a folder or link. For a file, returns its path, unless it is to be left out. */
  place(member: Member): string | undefined {
    const { segments, escapes } = segmentsOf(member.name);
    if (segments.length > MAX_PATH_DEPTH || segments.some(({ length }) => length > MAX_NAME_LENGTH)) {
      throw new UnreadableContent("corrupt", "a member's path is too long or too deep to be a file's");
    }
    const litterAt = segments.findIndex(isLitter);
    if (segments[litterAt] === ".git" && segments.length > litterAt + 1) {
      this.#listing.gitFolders.add(this.#prefix + segments.slice(0, litterAt + 1).join("/"));
    }
    const isFolder = member.kind === "folder" || litterAt >= 0;
    this.#noteFolders(litterAt >= 0 ? segments.slice(0, litterAt) : segments, isFolder);
    if (isFolder || segments.length === 0) return undefined;

    const path = this.#prefix + segments.join("/");
    if (escapes) {
      const message = `${path} is stored under a path that leads out of its archive. Pack it with relative paths.`;
      this.#listing.warn("escaping-path", path, message);
      if (this.#files.has(path)) return undefined;
    }
    if (member.kind === "file") return path;
    if (member.kind === "symlink") this.record(this.#listing.addSymlink(path, member.target));
    else if (member.kind === "hard-link") this.#addCopy(path, member.target);
    else this.#listing.warnOfSpecial(path);
    return undefined;
  }

  /** Of two members with one path the later counts, as when unpacking. */
  record(file: ListedFile): void {
    const earlier = this.#files.get(file.path);
    this.#files.set(file.path, file);
    if (this.#archive) this.#listing.inner.set(file, this.#archive);
    if (earlier) this.#listing.replaced.add(earlier);
  }

  get isEmpty(): boolean {
    return this.#files.size === 0;
  }

  close(): void {
    for (const [folder, holdsAnything] of this.#folders) {
      if (!holdsAnything) this.#listing.emptyFolders.push(this.#prefix + folder);
    }
  }

  #addCopy(path: string, target: string): void {
    const original = this.#files.get(this.#prefix + segmentsOf(target).segments.join("/"));
    if (!original) return this.#listing.warn("unreadable-file", path, `${path} is a link to a file that is missing.`);
    const copy = { ...original, path };
    const { kept, converted, gaps, needNoText } = this.#listing.contents;
    if (kept.has(original)) kept.set(copy, kept.get(original)!);
    if (converted.has(original)) converted.set(copy, converted.get(original)!);
    if (gaps.has(original)) gaps.set(copy, gaps.get(original)!);
    if (needNoText.has(original)) needNoText.add(copy);
    this.#listing.files.push(copy);
    this.record(copy);
  }

  #noteFolders(segments: string[], endsInFolder: boolean): void {
    const path = segments.join("/");
    if (endsInFolder && path && !this.#folders.has(path)) this.#folders.set(path, false);
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
      const parent = path.slice(0, end);
      if (this.#folders.get(parent)) break;
      this.#folders.set(parent, true);
    }
  }
}

/** Drops a drive, a leading slash and every `..`, as unzip does. */
export function segmentsOf(name: string): { segments: string[]; escapes: boolean } {
  const relative = composed(name).replace(/^(?:[A-Za-z]:)?\/+/, "");
  const written = relative.split("/").filter((segment) => segment !== "" && segment !== ".");
  const segments = written.filter((segment) => segment !== "..");
  return { segments, escapes: segments.length < written.length || /^(?:[A-Za-z]:)?\//.test(name) };
}
