/** Searches every byte of text that a package ships for credentials and personal data. */
import { createHash } from "node:crypto";
import { compareText } from "../system/hash.ts";
import { asUnreadable } from "../package/archives/members.ts";
import { UnreadableContent } from "../package/bytes.ts";
import { FORM_BYTES, signatureOf } from "../package/form.ts";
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
  /** The xz library reads one file at a time, and the package itself may be in an xz archive. */
  #waiting: FileStream[] = [];
  #waitingBytes = 0;

  constructor(readonly pkg: Package) {}

  async take(stream: FileStream): Promise<void> {
    const { path, file } = stream;
    if (holdsNoText(path) && file?.form !== "text") return;
    if (file?.form === "lfs-pointer") return;
    const isXz = file?.form === "binary" && signatureOf(this.pkg.head(file).subarray(0, FORM_BYTES)) === "xz";
    if (!isXz) return await this.#search(stream);
    const bytes = (this.#waitingBytes += file.size) <= MAX_WAITING_BYTES ? await stream.whole() : undefined;
    const content = bytes && new Uint8Array(bytes.slice(0, bytes.size));
    if (content) this.#waiting.push({ ...stream, chunks: () => ReadableStream.from([content]) });
    else this.unsearched.set(path, { path, read: "none", reason: "is past the limit on files compressed with xz" });
  }

  async finish(): Promise<Scan> {
    for (const stream of this.#waiting) await this.#search(stream);
    return {
      files: this.#files.sort((a, b) => compareText(a.file.path, b.file.path)),
      searched: this.#searched,
      unsearched: [...this.unsearched.values()],
    };
  }

  async #search(stream: FileStream): Promise<void> {
    const { path, file, size = file?.size } = stream;
    const search = new FileSearch(path, size);
    const unindexed = file ? undefined : { hash: createHash("sha256"), size: 0 };
    const hashed = async function* (): AsyncGenerator<Uint8Array> {
      for await (const chunk of stream.chunks()) {
        unindexed!.hash.update(chunk);
        unindexed!.size += chunk.length;
        yield chunk;
      }
    };
    try {
      if (file?.form === "text" || file?.form === "notebook") await searchText(path, stream.chunks(), search);
      else {
        const content: Content = { name: path, depth: 0, known: file && this.pkg.text(file) };
        const reader = file && file.size > MAX_HELD_BYTES && readerFor(path, this.pkg.head(file));
        const bytes = reader && await stream.whole();
        if (!reader) await searchContent(file ? stream.chunks() : hashed(), search, content);
        else if (bytes) await reader.read(bytes, search, content);
      }
    } catch (error) {
      const { afterPath } = asUnreadable(error);
      search.gap = error instanceof UnreadableContent ? afterPath : "is damaged, or in a variant that is not read";
    }
    search.end();
    this.#searched++;
    if (search.gap) this.unsearched.set(path, { path, read: "part", reason: search.gap });
    if (search.credentials.size + search.emails.size + search.contacts.size + search.tables.length === 0) return;
    const listed = file ?? { path, size: unindexed!.size, sha256: unindexed!.hash.digest("hex"), form: "binary" };
    this.#files.push(scannedOf(listed, search));
  }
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
