/** Searches every byte of text that a package ships for credentials and personal data. */
import { createHash } from "node:crypto";
import { compareText } from "../system/hash.ts";
import { asUnreadable } from "../package/archives/members.ts";
import { UnreadableContent } from "../package/bytes.ts";
import { MIB } from "../package/limits.ts";
import type { FileStream, Package, PackageFile } from "../package/types.ts";
import type { Unread } from "../package/unread.ts";
import { describesPeople, type IdentifyingColumn, listsPublications } from "./columns.ts";
import { type Content, holdsNoText, MAX_HELD_BYTES, readerFor, searchContent } from "./contents.ts";
import { type Credential, FileSearch, type Spot } from "./file-search.ts";
import { searchText } from "./formats/text.ts";
import { isLoginFile } from "./secrets.ts";

export interface ScannedTable {
  /** Of its header, in the file's readable text. */
  line?: number;
  describesPeople: boolean;
  listsPublications: boolean;
  listsAccounts: boolean;
  identifiers: readonly IdentifyingColumn[];
}

/** What one file holds. Its values are not masked, and must never leave the reader. */
export interface ScannedFile {
  /** Made up for a file that ships but is not indexed, such as `.git/config`. */
  file: PackageFile;
  credentials: readonly Credential[];
  emails: ReadonlyMap<string, Spot>;
  contacts: ReadonlySet<string>;
  tables: readonly ScannedTable[];
}

export interface Scan {
  /** Those that hold anything, by path. */
  files: readonly ScannedFile[];
  searched: number;
  unsearched: readonly Unread[];
}

/** Of files that wait for the xz library. */
const MAX_WAITING_BYTES = 128 * MIB;

export async function scanPackage(pkg: Package): Promise<Scan> {
  const scanner = new Scanner(pkg);
  for await (const item of pkg.streams()) {
    if ("reason" in item) scanner.unsearched.set(item.path, item);
    else await scanner.take(item);
  }
  return await scanner.finish();
}

/** Only the files of logins, whose values no pattern would mask. It is for a check that needs no whole scan. */
export function scanLoginFiles(pkg: Package): Scan {
  const files = pkg.files.filter(({ path, size }) => isLoginFile(path, size)).map((file) => {
    const search = new FileSearch(file.path, file.size);
    search.text(pkg.text(file)?.lines.join("\n") ?? "", { hasLines: true });
    return scannedOf(file, search);
  });
  return { files, searched: files.length, unsearched: [] };
}

class Scanner {
  readonly unsearched = new Map<string, Unread>();
  #files: ScannedFile[] = [];
  #searched = 0;
  #waiting: { search: FileSearch; file: PackageFile }[] = [];
  #waitingBytes = 0;

  constructor(readonly pkg: Package) {}

  async take(stream: FileStream): Promise<void> {
    const { path, size = stream.file?.size } = stream;
    if (holdsNoText(path) && stream.file?.form !== "text") return;
    if (stream.file?.form === "lfs-pointer") {
      this.unsearched.set(path, this.pkg.unread(stream.file) ?? { path, read: "none", reason: "is a Git LFS pointer" });
      return;
    }
    const search = new FileSearch(path, size);
    const file = stream.file ?? { path, size: 0, sha256: "", form: "binary" };
    await attempt(search, () => stream.file ? this.#read(stream, file, search) : readUnindexed(stream, file, search));
    this.#waitingBytes += search.postponed.reduce((sum, { size }) => sum + size, 0);
    if (search.postponed.length > 0 && this.#waitingBytes <= MAX_WAITING_BYTES) this.#waiting.push({ search, file });
    else {
      if (search.postponed.length > 0) search.gap = "is past the limit on files compressed with xz";
      this.#record(search, file);
    }
  }

  async finish(): Promise<Scan> {
    for (const { search, file } of this.#waiting) {
      for (let next; (next = search.postponed.shift());) await attempt(search, next.read);
      this.#record(search, file);
    }
    return {
      files: this.#files.sort((a, b) => compareText(a.file.path, b.file.path)),
      searched: this.#searched,
      unsearched: [...this.unsearched.values()],
    };
  }

  async #read(stream: FileStream, file: PackageFile, search: FileSearch): Promise<void> {
    const { path: name, form, size } = file;
    if (form === "text" || form === "notebook") return await searchText(name, stream.chunks(), search);
    const content: Content = { name, depth: 0, known: form === "workbook" ? this.pkg.text(file) : undefined };
    const reader = size > MAX_HELD_BYTES ? readerFor(name, this.pkg.head(file)) : undefined;
    if (!reader) return await searchContent(stream.chunks(), search, content);
    const bytes = await stream.whole();
    if (bytes) await reader.read(bytes, search, content);
  }

  #record(search: FileSearch, file: PackageFile): void {
    search.end();
    this.#searched++;
    if (search.gap) this.unsearched.set(file.path, { path: file.path, read: "part", reason: search.gap });
    const { credentials, emails, contacts, tables } = search;
    if (credentials.size + emails.size + contacts.size + tables.length > 0) this.#files.push(scannedOf(file, search));
  }
}

/** A file that fails keeps what was found in it so far. */
async function attempt(search: FileSearch, read: () => Promise<void>): Promise<void> {
  try {
    await read();
  } catch (error) {
    const { afterPath } = asUnreadable(error);
    search.gap = error instanceof UnreadableContent ? afterPath : "is damaged, or in a variant that is not read";
  }
}

/** Fills in the size and the hash by which it can be cited. */
async function readUnindexed(stream: FileStream, file: { size: number; sha256: string }, search: FileSearch) {
  const hash = createHash("sha256");
  const hashed = async function* (): AsyncGenerator<Uint8Array> {
    for await (const chunk of stream.chunks()) {
      hash.update(chunk);
      file.size += chunk.length;
      yield chunk;
    }
  };
  await searchContent(hashed(), search, { name: stream.path, depth: 0 }).finally(() =>
    file.sha256 = hash.digest("hex")
  );
}

function scannedOf(file: PackageFile, { credentials, emails, contacts, tables }: FileSearch): ScannedFile {
  return {
    file,
    credentials: [...credentials.values()],
    emails,
    contacts,
    tables: tables.map(({ columns, line }) => ({
      line,
      describesPeople: describesPeople(columns.fields),
      listsPublications: listsPublications(columns.fields),
      listsAccounts: columns.listsAccounts,
      identifiers: columns.identifying(),
    })),
  };
}
