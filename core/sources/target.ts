/** What an address names, as far as its spelling tells. */
export type Target =
  & (
    | GitTarget
    | LinkTarget
    | ZenodoTarget
    | OsfTarget
    | FigshareTarget
    | DataverseTarget
    | FigshareLink
    | SoftwareHeritageTarget
    | { kind: "anonymous-github"; id: string; path?: string }
    | { kind: "dryad"; doi: string }
    | { kind: "mendeley"; id: string; version?: string }
    /** `why` is a sentence. */
    | { kind: "browser-only"; why: string }
    | { kind: "handle"; resolver: string; name: string }
    | { kind: "arxiv"; id: string }
  )
  & {
    /** Set where the spelling only suggests the service. This link is followed if the service has no such thing. */
    orElse?: string;
  };

export interface GitTarget {
  kind: "git";
  service: string;
  url: string;
  revision?: string;
  subfolder?: string;
  /** From a web page's address, `feature/x/docs`. Only the list of branches tells where the revision ends. */
  revisionAndPath?: string;
  /** The revision came after a `#` in a web page's address, so it may be no more than a heading there. */
  mayBeAnchor?: boolean;
}

/** A file, a web page, a redirect or a git server: only asking tells. */
export interface LinkTarget {
  kind: "link";
  url: string;
  sha256?: string;
  /** For the pin. Default: "direct". */
  service?: string;
  revision?: string;
  /** For the file, in place of the server's. */
  name?: string;
  /** The file belongs to a record whose other files cannot be listed. */
  oneOfMany?: boolean;
}

/** Zenodo runs InvenioRDM, as many universities' repositories do. */
export interface ZenodoTarget {
  kind: "zenodo";
  origin: string;
  id: string;
  state?: "latest" | "draft";
  file?: string;
  /** Of a secret link. */
  token?: string;
}

export interface OsfTarget {
  kind: "osf";
  id: string;
  viewOnly?: string;
}

export interface FigshareTarget {
  kind: "figshare";
  type: "articles" | "collections";
  id: string;
  version?: string;
}

/** A private link, which may name its item or one of its files too. */
export interface FigshareLink {
  kind: "figshare-private";
  key: string;
  item?: string;
  file?: string;
}

export interface SoftwareHeritageTarget {
  kind: "software-heritage";
  /** As in a SWHID: content, directory, revision, release or snapshot. An `origin` is an archived repository. */
  type: "cnt" | "dir" | "rev" | "rel" | "snp" | "origin";
  /** A hash, or an origin's address. */
  id: string;
  /** Of a snapshot, in full: `refs/heads/main`. */
  branch?: string;
  path?: string;
}

export interface DataverseTarget {
  kind: "dataverse";
  /** The installation, without a final slash. */
  root: string;
  type: "datasets" | "files" | "preview";
  /** A number, a persistent id such as `doi:10.7910/DVN/ABC`, or a preview link's token. */
  id: string;
  version?: string;
}

/** A stray `%` stays as it is. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
