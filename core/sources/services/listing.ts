import { BY_HAND, RetrievalFault } from "../fault.ts";
import type { Tokens } from "../tokens.ts";

const MAX_FILES = 20_000;

/** What a service's code may use. The calls throw `RetrievalFault` for any answer but success. */
export interface Api {
  json<T>(url: string | URL, accept?: string): Promise<T>;
  text(url: string | URL): Promise<string>;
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
  /** Why there is no use in asking for it. */
  closed?: "restricted" | "elsewhere";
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
  /** A status besides 401 and 403 by which this service withholds a file. */
  withheldStatus?: number;
}

/** Adds a page of files, and ends a listing that never would. */
export function collect<T>(files: T[], page: T[]): void {
  if (files.length + page.length > MAX_FILES) {
    throw new RetrievalFault("too-large", `it lists more than ${MAX_FILES.toLocaleString("en")} files.`, BY_HAND);
  }
  files.push(...page);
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
