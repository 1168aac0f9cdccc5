import { decodeText, plainText } from "./decode.ts";
import { HEAD_BYTES, MIB } from "./limits.ts";
import { notebookText } from "./notebook.ts";
import type { FileText, PackageFile } from "./types.ts";

const CACHED_BYTES = 64 * MIB;
/** What a line costs in memory besides its characters. */
const LINE_OVERHEAD = 40;

/** Serves the text of indexed files: from the disk where they lie there, or else from what was kept of them. */
export class Contents {
  /** Bytes of archive members, which cannot be read a second time. */
  readonly kept = new Map<PackageFile, Uint8Array>();
  /** Text that had to be made while the package was opened. */
  readonly converted = new Map<PackageFile, FileText>();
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
    const text = file.form === "text" ? plainText(bytes, bytes.length === file.size) : notebookText(decodeText(bytes));
    if (text) this.remember(file, text);
    return text;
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

export function memoryOf(text: FileText): number {
  const overhead = text.origin ? 3 * LINE_OVERHEAD : LINE_OVERHEAD;
  return text.lines.reduce((sum, line) => sum + line.length + overhead, 200);
}
