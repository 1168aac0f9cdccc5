import { decodeText, latin1, looksLikeText, looksLikeTextWithNuls } from "./decode.ts";
import { extensionOf, isNamedAsArchive, roleOf, wordSet } from "./names.ts";
import type { FileForm } from "./types.ts";

export type Compression = "gzip" | "bzip2" | "xz" | "zstd";
export type Signature = Compression | "zip" | "tar" | "7z" | "rar" | "pdf" | "rtf" | "ole" | "program";

/** How much of a file's start tells its form. */
export const FORM_BYTES = 4096;

const SIGNATURES: readonly (readonly [string, Signature])[] = [
  ["PK\x03\x04", "zip"],
  ["PK\x05\x06", "zip"],
  ["PK\x07\x08", "zip"],
  ["\x1f\x8b\x08", "gzip"],
  ...[..."123456789"].flatMap((level) => [[`BZh${level}1AY&SY`, "bzip2"], [`BZh${level}\x17rE8P`, "bzip2"]] as const),
  ["\xfd7zXZ\0", "xz"],
  ["7z\xbc\xaf\x27\x1c", "7z"],
  ["Rar!\x1a\x07", "rar"],
  ["\x28\xb5\x2f\xfd", "zstd"],
  // pzstd starts with a frame that is to be skipped.
  ["P*M\x18", "zstd"],
  ["%PDF-", "pdf"],
  ["{\\rtf", "rtf"],
  ["\xd0\xcf\x11\xe0", "ole"],
  ["\x7fELF", "program"],
  ["\xcf\xfa\xed\xfe", "program"],
  ["\xce\xfa\xed\xfe", "program"],
  ["\xca\xfe\xba\xbe", "program"],
  ["MZ\x90\0", "program"],
  ["\0asm", "program"],
  ["!<arch>\n", "program"],
];
const BY_FIRST_BYTE = Map.groupBy(SIGNATURES, ([magic]) => magic.charCodeAt(0));

const ZIPPED_DOCUMENTS = wordSet("docx docm odt mlx");
const ZIPPED_WORKBOOKS = wordSet("xlsx xlsm ods");
/** Binary formats that can start with a long run of text. */
const BINARY = wordSet("dta sav por sas7bdat xpt mat npy fits ps eps ai png jpg jpeg gif pkl pickle safetensors");

function hasAt(bytes: Uint8Array, offset: number, magic: string): boolean {
  for (let index = 0; index < magic.length; index++) {
    if (bytes[offset + index] !== magic.charCodeAt(index)) return false;
  }
  return true;
}

export function signatureOf(start: Uint8Array): Signature | undefined {
  // A tar starts with its first member's name, which may look like anything.
  if (hasAt(start, 257, "ustar\0") || hasAt(start, 257, "ustar  \0")) return "tar";
  return BY_FIRST_BYTE.get(start[0]!)?.find(([magic]) => hasAt(start, 0, magic))?.[1];
}

export function isCompression(signature: Signature | undefined): signature is Compression {
  return signature === "gzip" || signature === "bzip2" || signature === "xz" || signature === "zstd";
}

export function isArchiveSignature(signature: Signature | undefined): boolean {
  return isCompression(signature) || signature === "zip" || signature === "tar" || signature === "7z" ||
    signature === "rar";
}

/** The form of the file at `path` that starts with these bytes (at least `FORM_BYTES`, or all that it has). */
export function formOf(path: string, start: Uint8Array): FileForm {
  const extension = extensionOf(path);
  const signature = signatureOf(start);
  if (signature === "pdf") return extension === "ai" ? "binary" : "document";
  if (signature === "rtf") return "document";
  if (signature === "zip" || signature === "ole") {
    if (ZIPPED_DOCUMENTS.has(extension) || extension === "doc") return "document";
    if (ZIPPED_WORKBOOKS.has(extension) || extension === "xls") return "workbook";
  }
  if (hasAt(start, 0, "version https://git-lfs.github.com/spec/") && start.length < 1024) return "lfs-pointer";
  // Many formats are zipped or compressed inside (jar, npz, rds), so only an archive's name makes one a folder.
  if (isNamedAsArchive(path)) return "archive";
  if (extension === "pdf" && latin1(start.subarray(0, 1024)).includes("%PDF-")) return "document";
  if (signature || BINARY.has(extension) || !isText(path, start)) {
    if (ZIPPED_WORKBOOKS.has(extension)) return "workbook";
    return extension === "pdf" || ZIPPED_DOCUMENTS.has(extension) ? "document" : "binary";
  }
  return extension === "ipynb" && /^\s*\{/.test(decodeText(start.subarray(0, 64), false)) ? "notebook" : "text";
}

function isText(path: string, start: Uint8Array): boolean {
  if (looksLikeText(start)) return true;
  const extension = extensionOf(path);
  const isNamedAsText = extension === "txt" || (extension !== "" && roleOf(path) !== "data");
  return isNamedAsText && looksLikeTextWithNuls(start);
}
