import { UnreadableContent } from "./bytes.ts";
import { decodeText, plainText } from "./decode.ts";
import { withoutEmbeddedData } from "./embedded-data.ts";
import { HEAD_BYTES, KIB, MIB, SAMPLE_BYTES, WHOLE_TEXT_BYTES } from "./limits.ts";
import { extensionOf, roleOf } from "./names.ts";
import { notebookText } from "./notebook.ts";
import type { FileText, PackageFile } from "./types.ts";
import type { Unread } from "./unread.ts";

const CACHED_BYTES = 64 * MIB;
/** What a line costs in memory besides its characters. */
const LINE_OVERHEAD = 40;

/** Serves the text of indexed files: from the disk where they lie there, or else from what was kept of them. */
export class Contents {
  /** Bytes of archive members, which cannot be read a second time. */
  readonly kept = new Map<PackageFile, Uint8Array>();
  /** Text that had to be made while the package was opened. */
  readonly converted = new Map<PackageFile, FileText>();
  /** Why a file was not read whole, where its size does not tell. */
  readonly gaps = new Map<PackageFile, Omit<Unread, "path">>();
  /** Archives whose members are listed, and documents that are only pictures. */
  readonly needNoText = new Set<PackageFile>();
  /** Reads a file on the disk again: all of it, or else at least its sample. Throws if it has changed. */
  reread: (file: PackageFile, whole: boolean) => Uint8Array | undefined = () => undefined;
  #cache = new Map<PackageFile, { text: FileText; bytes: number }>();
  #cachedBytes = 0;

  bytes(file: PackageFile, whole: boolean): Uint8Array | undefined {
    return this.kept.get(file) ?? this.reread(file, whole);
  }

  head(file: PackageFile): Uint8Array {
    const bytes = file.form === "symlink" ? undefined : this.bytes(file, false);
    return new Uint8Array(bytes?.subarray(0, HEAD_BYTES) ?? []);
  }

  text(file: PackageFile): FileText | undefined {
    const known = this.converted.get(file) ?? this.#cache.get(file)?.text;
    if (known || file.unreadable || (file.form !== "text" && file.form !== "notebook")) return known;
    const bytes = this.bytes(file, file.form === "notebook");
    if (!bytes) return undefined;
    const text = file.form === "text" ? textOf(file, bytes) : notebookText(decodeText(bytes));
    if (text instanceof UnreadableContent) return undefined;
    this.remember(file, text);
    return text;
  }

  /** A file that holds text counts as unread unless it is known to have been read, so no limit can go unreported. */
  unread(file: PackageFile): Unread | undefined {
    const { path, form, size, setAside } = file;
    const gap = this.gaps.get(file);
    if (gap) return { path, ...gap };
    if (this.converted.has(file) || this.needNoText.has(file)) return undefined;
    if (form === "text") {
      const read = this.kept.get(file)?.length ?? (size > WHOLE_TEXT_BYTES ? SAMPLE_BYTES : size);
      if (read === size) return undefined;
      return { path, read: "part", reason: `is large, and only its first ${read / KIB} KiB were read` };
    }
    if (form !== "archive" && form !== "document" && form !== "workbook") return undefined;
    const reason = setAside ? "is not the authors' own, and was not opened" : "was not opened";
    return { path, read: "none", reason };
  }

  /** Keeps `text` for as long as there is room. The oldest goes first. */
  remember(file: PackageFile, text: FileText): void {
    const bytes = memoryOf(text);
    this.#cache.set(file, { text, bytes });
    this.#cachedBytes += bytes;
    if (this.#cachedBytes <= CACHED_BYTES) return;
    for (const [oldest, entry] of this.#cache) {
      if (this.#cachedBytes <= 0.75 * CACHED_BYTES) break;
      this.#cache.delete(oldest);
      this.#cachedBytes -= entry.bytes;
    }
  }
}

/** `bytes` are all of a text file, or its start. */
export function textOf({ path, size }: Pick<PackageFile, "path" | "size">, bytes: Uint8Array): FileText {
  const text = plainText(bytes, bytes.length === size);
  const extension = extensionOf(path);
  const isDocument = roleOf(path) === "docs" || extension === "rmd" || extension === "qmd";
  return isDocument ? withoutEmbeddedData(text, extension === "html" || extension === "htm") : text;
}

export function memoryOf(text: FileText): number {
  const overhead = text.origin ? 3 * LINE_OVERHEAD : LINE_OVERHEAD;
  return text.lines.reduce((sum, line) => sum + line.length + overhead, 200);
}
