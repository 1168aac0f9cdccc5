import type { Warning } from "../package/types.ts";
import type { Grants } from "../sandbox/grants.ts";

/** Exactly what was retrieved, so that anyone can get the same again. It holds no token or password. */
export interface Pin {
  /** "git", "github", "zenodo", "direct" and so on. */
  service: string;
  /** Where the address led: a clone address, a record's page or a file. */
  resolved: string;
  /** A commit, or the record's or paper's version. */
  revision?: string;
  subfolder?: string;
  retrieved_at: string;
  /** What was downloaded. For git, only LFS files and a release's attachments: the commit says the rest. */
  files: PinnedFile[];
  /** What the source has and the package lacks. A verdict that hinges on one of them cannot be a fail. */
  left_out?: LeftOut[];
}

export interface PinnedFile {
  path: string;
  size: number;
  sha256: string;
  /** What the service published, and the file matched: "md5:…". */
  checksum?: string;
}

export interface LeftOut {
  /** In the package: a file, a folder, or "." if anything may be missing. */
  path: string;
  size?: number;
  /** `whyLeftOut` puts it in words. A `masked` file is in the package, but not all of its text is. */
  reason:
    | "too-large"
    | "restricted"
    | "guestbook"
    | "elsewhere"
    | "failed"
    | "unlisted"
    | "omitted"
    | "masked"
    | "name-clash";
  /** What happened, where the reason does not say it all: "zenodo.org answered 504". */
  detail?: string;
}

export type RetrievalCause =
  | "not-found"
  | "rate-limited"
  /** It needs a token, or the one given does not open it. */
  | "restricted"
  /** No connection, a cut one, or a server's error. */
  | "unreachable"
  | "too-large"
  | "checksum"
  | "private-address"
  /** A web page or a service that offers no files that we can list. */
  | "unsupported"
  /** Git is missing, or the cache cannot be written. */
  | "this-machine"
  /** By the caller's signal. */
  | "interrupted";

interface Attempted {
  /** As it was given, without any password or token. */
  address: string;
  /** All that the retriever's processes were allowed. */
  grants: Grants;
}

export interface Retrieved extends Attempted {
  status: "retrieved";
  /** In the download cache: a folder, or one file for a direct link or a paper. */
  path: string;
  /** A short name that is safe as a folder's: "tidepool", "zenodo-4070034". */
  name: string;
  holds: "package" | "paper";
  pin: Pin;
  cached: boolean;
  warnings: Warning[];
}

export interface NotRetrieved extends Attempted {
  status: "failed";
  cause: RetrievalCause;
  /** Reads on from "Could not retrieve ADDRESS: ", and ends with a full stop: "zenodo.org answered 404." */
  message: string;
  /** A sentence that names the flag to pass or the variable to set. */
  next: string;
}

export type Retrieval = Retrieved | NotRetrieved;

export interface RetrievalOptions {
  /** An address from a paper is a stranger's: it may not lead to a private address, a local path or ssh. */
  origin: "user" | "paper";
  /** `--allow-private` */
  allowPrivate?: boolean;
  /** `--cache`. Default: `reprojury/downloads` in the user's cache folder. */
  cache?: string;
  /** `--max-download`, for one address. Default: 2 GB. */
  maxBytes?: number;
  /** How long a retrieval may go on while next to nothing arrives. Default: an hour. */
  timeoutSeconds?: number;
  /** `--offline`: use the cache alone. */
  offline?: boolean;
  signal?: AbortSignal;
  /** A line for people: "Downloading data.zip (12 MB)", "Waiting 20 s, as zenodo.org asks". */
  onProgress?(line: string): void;
}

/** What a retrieval takes from the machine. Tests give their own. */
export interface Environment {
  env: Record<string, string | undefined>;
  /** A name's addresses. Throws if it has none. */
  resolve(hostname: string): Promise<string[]>;
  /** Local servers that answer for public ones: `{ "https://zenodo.org": "http://127.0.0.1:8000" }`. */
  standIns: Record<string, string>;
  wait(seconds: number, signal: AbortSignal): Promise<void>;
  /** How long a server may send nothing. */
  stallSeconds: number;
  /** Which names the cache's disk cannot hold. Default: found by trying. */
  fileSystem?: FileSystem;
}

export interface FileSystem {
  ignoresCase: boolean;
  windows: boolean;
}
