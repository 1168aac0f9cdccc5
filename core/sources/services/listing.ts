import { BY_HAND, RetrievalFault } from "../fault.ts";
import type { Cause, Omission } from "../left-out.ts";
import type { Tokens } from "../tokens.ts";

export const MAX_FILES = 20_000;

export interface ApiOptions {
  /** The media type of the answer, and of `body`. */
  accept?: string;
  /** Makes the request a POST. */
  body?: string;
}

/** What a service's code may use. The calls throw `RetrievalFault` for any answer but success. */
export interface Api {
  json<T>(url: string | URL, options?: ApiOptions): Promise<T>;
  text(url: string | URL): Promise<string>;
  wait(seconds: number, why: string): Promise<void>;
  tokens: Tokens;
  warn(code: string, message: string): void;
}

export interface ListedFile {
  /** As the service spells it, which may be unsafe. */
  path: string;
  url: string;
  size?: number | null;
  /** "md5:…" */
  checksum?: string;
  /** The checksum may be of another form of the file, so the size alone can fail it. */
  doubtfulChecksum?: boolean;
  /** The media type to ask for. */
  accept?: string;
  /** Why there is no use in asking for it. */
  closed?: Cause;
}

/** One version of a record. */
export interface Listing {
  service: string;
  name: string;
  /** Its page, without any key. */
  resolved: string;
  revision?: string;
  /** The address named this very version. */
  fixed: boolean;
  files: ListedFile[];
  /** The address named one file, and not a whole record. */
  single?: boolean;
  /** The status by which this service asks for a guestbook to be filled in. */
  guestbookStatus?: number;
  /** Whoever may not have one file may have none. */
  allOrNone?: boolean;
}

/** A repository that its service gives as one archive. */
export interface Export extends Pick<Listing, "service" | "name" | "resolved" | "revision" | "fixed"> {
  url: string;
  /** A tar.gz has one folder at its top, and a zip has none. */
  format: "zip" | "tar.gz";
  /** The folder or file in it that the address named. */
  path?: string;
  /** What the service did to a file, if anything, given the start of its bytes as characters. */
  alteration(text: string): Cause | undefined;
  /** What the repository has and the archive lacks, given the archive's paths. */
  omitted?(paths: string[]): Promise<Omission[]>;
}

/** Adds a page of files, and ends a listing that never would. */
export function collect<T>(files: T[], page: T[]): void {
  if (files.length + page.length > MAX_FILES) {
    throw new RetrievalFault("too-large", `it lists more than ${MAX_FILES.toLocaleString("en")} files.`, BY_HAND);
  }
  files.push(...page);
}

/** Stands for the files of `folder` that a listing lacks. The top folder is "". */
export function unlisted(folder: string, detail?: string, next?: string): ListedFile {
  return { path: folder, url: "", closed: { reason: "unlisted", detail, next } };
}

/** Adds the parameters that have a value. */
export function withQuery(address: string, parameters: Record<string, string | number | undefined>): string {
  const url = new URL(address);
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined) url.searchParams.set(name, `${value}`);
  }
  return url.href;
}

/** A title as the name of one folder. */
export function folderFor(title: string): string {
  return `${title.replace(/[\\/]/g, "-").trim()}/`;
}
