import type { Bytes } from "./bytes.ts";
import type { Unread } from "./unread.ts";

/** How a file is stored, judged by its content and then its name. */
export type FileForm =
  | "text"
  /** Jupyter. */
  | "notebook"
  /** PDF, Word, OpenDocument text, RTF and MATLAB live scripts. */
  | "document"
  /** Excel and OpenDocument sheets. */
  | "workbook"
  /** An archive. Where it could be opened, its members are listed as files too. */
  | "archive"
  | "binary"
  /** Never followed. */
  | "symlink"
  /** A Git LFS pointer in place of the content. */
  | "lfs-pointer";

/** Why a file is not the authors' own code or docs. */
export type SetAside = "vendored" | "binary" | "log" | "generated";

export interface PackageFile {
  /** Relative to the source, with `/`. Archive members look like `code.zip!/main.R`. */
  readonly path: string;
  readonly size: number;
  /** In hex. For a symlink, of its target's text. */
  readonly sha256: string;
  readonly form: FileForm;
  readonly setAside?: SetAside;
  readonly linkTarget?: string;
  /** Why an archive or document could not be opened. */
  readonly unreadable?: "encrypted" | "corrupt" | "unsupported" | "too-large" | "no-text" | "denied";
}

/** A run of a notebook's lines, or one sheet of a workbook. Lines count from 1 and include the last. */
export interface Region {
  readonly kind: "markdown" | "code" | "output" | "sheet";
  readonly startLine: number;
  readonly endLine: number;
  /** A sheet's name. */
  readonly name?: string;
  /** An output that held an image, which is left out of the text. */
  readonly hasImage?: boolean;
}

/** Where a line of readable text stands in the file as it is stored. */
export interface LineOrigin {
  readonly line: number;
  /** That stored line, where it differs from the readable one: a notebook's JSON-escaped source. */
  readonly stored?: string;
  readonly page?: number;
}

/**
 * A file as readable text: decoded, without a BOM, and split at LF, CRLF or CR.
 * A notebook gives its cells and text outputs; a workbook gives each sheet's rows as CSV; Word headings, lists and
 * tables come out as Markdown; a link that a document hides behind its text is written after it.
 */
export interface FileText {
  readonly lines: readonly string[];
  /** False when this is only the start of a large file. */
  readonly complete: boolean;
  /** It is in neither UTF-8 nor UTF-16, so its other letters than ASCII may be misread. */
  readonly isEncodingGuessed?: true;
  /** For notebooks and workbooks. */
  readonly regions?: readonly Region[];
  /** A notebook's kernel language, in lower case. */
  readonly language?: string;
  /** The versions of `python` and `matplotlib` that a notebook was last run with, where it tells. */
  readonly ranWith?: Record<string, string>;
  /** A workbook with at least one formula. */
  readonly hasFormulas?: boolean;
  /** Absent where readable lines and stored lines are the same. */
  origin?(line: number): LineOrigin;
}

export interface Warning {
  /** Stable and kebab-case, such as `corrupt-archive`. */
  code: string;
  message: string;
  path?: string;
}

/**
 * All the bytes of one file. Call one of its methods, once, before asking for the next file. Neither throws: where the
 * content fails, an `Unread` for the same path comes next.
 */
export interface FileStream {
  readonly path: string;
  /** Absent for what ships but is not indexed: `.git/config`, or a member of an archive that is set aside. */
  readonly file?: PackageFile;
  /** Unknown for the content of a lone compressed file. */
  readonly size?: number;
  chunks(): AsyncIterable<Uint8Array>;
  /** For random access, to a file of any size on the disk or to an archive's member that fits in memory. */
  whole(): Promise<Bytes | undefined>;
}

/** An immutable, hashed index of a package. */
export interface Package {
  /** `sha256:…`, from names and contents alone. */
  readonly digest: string;
  /** Sorted by path. Without `.git`, `__MACOSX`, `.DS_Store` and the like. */
  readonly files: readonly PackageFile[];
  /** Folders that hold nothing, such as a submodule that was never fetched. */
  readonly emptyFolders: readonly string[];
  /** Folders that could not be listed. */
  readonly unlisted: readonly Unread[];
  readonly warnings: readonly Warning[];
  /** Where several sources make one package: the folders, with their final slash, of all but the main one. */
  readonly linkedFolders?: readonly string[];
  /** The `.git` folders that ship with the package. The history in them is never read. */
  readonly gitFolders: readonly string[];
  /** Every file but links and archives, whose members come in their place, and whatever could not be delivered. */
  streams(): AsyncIterable<FileStream | Unread>;
  /** The file as text, or `undefined` if it has none. Bounded in size, and checked against the index. */
  text(file: PackageFile): FileText | undefined;
  /** Why the file's text was read only in part, or not at all. A picture or other binary has none to read. */
  unread(file: PackageFile): Unread | undefined;
  /** Up to 64 KiB from the file's start, for binary formats that name their fields there. */
  head(file: PackageFile): Uint8Array;
}
