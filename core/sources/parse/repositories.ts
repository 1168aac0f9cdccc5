import { decoded, type GitTarget, type Target } from "../target.ts";

type Selection = Pick<GitTarget, "revision" | "subfolder" | "revisionAndPath">;

const FORGES: Record<string, string> = {
  "github.com": "github",
  "gitlab.com": "gitlab",
  "bitbucket.org": "bitbucket",
  "codeberg.org": "codeberg",
  "huggingface.co": "huggingface",
};
/** Pages of a repository that give a file, or redirect. */
const DOWNLOAD =
  /^(?:releases\/(?:download|latest|permalink|[^/]+\/downloads)|archive|raw|resolve|files|get|downloads|uploads)\b/;
const FILE = /\.(?:pdf|zip|tar|tgz|gz|bz2|xz|7z|rar|docx?|xlsx?|csv|tsv|json|txt|ipynb|py|r)$/i;
/** Hugging Face's own pages, whose addresses look like a model's. */
const HUB_PAGES =
  /^\/(?:api|blog|collections|docs|join|learn|models|organizations|papers|posts|settings|tasks|(?:datasets|spaces)\/[^/]*$)(?:\/|$)/;
const LAST_SLASHES = /(?<!\/)\/+$/;
const SCP = /^([\w.-]+@\w[\w.-]*:)(\S.*)$/s;

/** Addresses that only git speaks: `git://`, `ssh://`, `file://` and `user@host:path`. */
export function parseGitAddress(text: string): GitTarget | undefined {
  const [, start, rest] = /^((?:git|ssh|file):\/\/[^/]*)(\/.*)$/is.exec(text) ?? SCP.exec(text) ?? [];
  if (!start) return undefined;
  const [path, fragment] = rest!.split(/#(.*)/s) as [string, string?];
  const [repository, selection] = splitSelection(path, fragment);
  const url = start.replace(/^\w+:\/\//, (scheme) => scheme.toLowerCase()) + repository;
  // GitHub has closed its git:// port, which older papers still name.
  if (url.startsWith("git://github.com/")) return gitTarget(url.replace("git:", "https:"), selection);
  return gitTarget(url, selection);
}

/** A web address whose spelling shows that it is a repository's, or one of its pages. */
export function parseRepositoryLink(url: URL): Target | undefined {
  const host = url.hostname.replace(/^www\./, "").replace(/^hf\.co$/, "huggingface.co");
  const site = pagesSite(url) ?? mirroredPage(url);
  if (site) return site;
  const origin = Object.hasOwn(FORGES, host) ? `https://${host}` : url.origin;
  const [, repository, page] = splitPage(host, url.pathname.replace(LAST_SLASHES, "")) ?? [];
  if (repository === undefined) return /\.git(?:@.*|\/)?$/.test(url.pathname) ? asRepository(url) : undefined;
  if (page === undefined) return asRepository(new URL(origin + repository + url.search + url.hash));
  return DOWNLOAD.test(page) ? undefined : gitTarget(origin + repository, selectionOnPage(page));
}

/** What `url` would name if its host turned out to serve git, the likeliest first. */
export function possibleRepositories(url: URL): GitTarget[] {
  const [, repository, page] = /^(.+?)\/((?:tree|blob|src|commits?|releases\/tag)\/.+)$/.exec(url.pathname) ?? [];
  return [...page ? [gitTarget(url.origin + repository, selectionOnPage(page))] : [], asRepository(url)];
}

/** Where the repository's path ends, and its page's begins. */
function splitPage(host: string, path: string): RegExpExecArray | null {
  // On GitLab, groups nest, so a project's pages begin at `/-/`.
  const gitlab = /^((?:\/[^/]+){2,}?)\/-\/(.+)$/.exec(path);
  if (gitlab && (host === "gitlab.com" || /^(?:tree|blob|commits?|tags|releases)\b/.test(gitlab[2]!))) return gitlab;
  if (host === "gitlab.com") return /^((?:\/[^/]+){2,}?)(?:\/((?:tree|blob|commit|raw|uploads)\/.+))?$/.exec(path);
  if (host === "huggingface.co") {
    return HUB_PAGES.test(path) ? null : /^((?:\/datasets|\/spaces)?\/[^/]+\/[^/]+)(?:\/(.+))?$/.exec(path);
  }
  if (!Object.hasOwn(FORGES, host) || /^\/(?:orgs|users|topics|user-attachments)\//.test(path)) return null;
  return /^(\/[^/]+\/[^/@]+@.*)$/.exec(path) ?? /^(\/[^/]+\/[^/@]+)(?:\/(.+))?$/.exec(path);
}

function selectionOnPage(page: string): Selection {
  const [, tree] = /^(?:tree|blob|blame|commits|src(?:\/(?:branch|tag|commit))?)\/(.+)$/.exec(page) ?? [];
  if (tree) return { revisionAndPath: decoded(tree) };
  const [, commit] = /^(?:pull\/\d+\/commits|commit)\/([a-f\d]+)/i.exec(page) ?? [];
  if (commit) return { revision: commit };
  const [, tag] = /^(?:releases\/tag|releases|tags)\/(.+)$/.exec(page) ?? [];
  if (tag) return { revision: `refs/tags/${decoded(tag)}` };
  const [, kind, number] = /^(pull|merge_requests)\/(\d+)/.exec(page) ?? [];
  return kind ? { revision: `refs/${kind.replace("_", "-")}/${number}/head` } : {};
}

function asRepository(url: URL): GitTarget {
  // GitHub adds `?tab=readme-ov-file` to the links of a README's headings.
  const anchor = url.searchParams.has("tab") || /^#(?:readme|top)?$/i.test(url.hash);
  const [path, selection] = splitSelection(url.pathname, anchor ? undefined : url.hash.slice(1));
  const target = gitTarget(url.origin + path, selection);
  const plain = url.hash === `#${selection.revision}` && !/\.git\/?$/.test(path);
  return plain ? { ...target, mayBeAnchor: true } : target;
}

/** `PATH#REVISION:SUBFOLDER` or `PATH@REVISION:SUBFOLDER`, with either part optional, and pip's `#subdirectory=`. */
function splitSelection(path: string, fragment = ""): [path: string, selection: Selection] {
  const [repository = path, afterAt = ""] = path.split(/(?<=[^/])@(.+)/s);
  const named = fragment.includes("=") ? new URLSearchParams(fragment) : undefined;
  const [first, second] = [afterAt, named ? "" : fragment].map((part) => decoded(part).split(/:(.*)/s));
  const subfolder = (named?.get("subdirectory") || second![1] || first![1])?.replace(/^\.?\/+/, "").replace(
    LAST_SLASHES,
    "",
  );
  return [repository, { revision: second![0] || first![0] || undefined, subfolder: subfolder || undefined }];
}

/**
 * Where a repository's own files say that something is: `address`, or a path relative to the repository at `base`. Ssh
 * becomes https, as a package may not use the user's keys. Undefined unless that gives an http or git address.
 */
export function addressFrom(base: string, address = "."): URL | undefined {
  const absolute = (text: string): string =>
    text.replace(/^(?:[\w.-]+@)?([\w.-]{2,}):(?![/:])/, "https://$1/")
      .replace(/^[\w.-]+@([\w.-]+):\//, "https://$1/")
      .replace(/^(?:git\+)?ssh:\/\/(?:[^/@]*@)?([^/:]+)(?::\d+)?/i, "https://$1")
      .replace(/^git:(?=\/\/github\.com\/)/i, "https:");
  const url = /^\.\.?(?:\/|$)/.test(address) ? URL.parse(address, `${absolute(base)}/`) : URL.parse(absolute(address));
  if (!url?.hostname || !/^(?:https?|git):$/.test(url.protocol)) return undefined;
  return new URL(`${url.protocol}//${url.host}${url.pathname.replace(LAST_SLASHES, "")}`);
}

function gitTarget(address: string, selection: Selection): GitTarget {
  const host = /^https:\/\/([^/]+)/.exec(address)?.[1] ?? "";
  const url = address.replace(LAST_SLASHES, "");
  if (!Object.hasOwn(FORGES, host)) return { kind: "git", service: "git", url, ...selection };
  return { kind: "git", service: FORGES[host]!, url: `${url.replace(/\.git$/, "")}.git`, ...selection };
}

/** `owner.github.io/repo` is built from `owner/repo`, unless it is a folder of the owner's own site. */
function pagesSite({ hostname, pathname, href }: URL): Target | undefined {
  const [, owner, forge] = /^([\w-]+)\.(github|gitlab)\.io$/.exec(hostname) ?? [];
  if (!owner || FILE.test(pathname)) return undefined;
  const name = pathname.replace(/\/[^/]*\.html?$/, "").split("/")[1] || hostname;
  return { ...gitTarget(`https://${forge}.com/${owner}/${name}`, {}), orElse: href };
}

/** Gists, and notebooks that Colab or nbviewer show from GitHub. */
function mirroredPage({ hostname, pathname }: URL): Target | undefined {
  if (hostname === "gist.github.com") {
    const [, id, revision] = /^(?:\/[\w-]+)??\/([a-f\d]{6,})(?:\.git|\/([a-f\d]{40}))?\/?$/.exec(pathname) ?? [];
    return id ? { kind: "git", service: "github", url: `https://${hostname}/${id}.git`, revision } : undefined;
  }
  const shown = /^(?:colab\.research\.google\.com|nbviewer(?:\.jupyter)?\.org)$/.test(hostname);
  if (!shown || !pathname.startsWith("/github/")) return undefined;
  return parseRepositoryLink(new URL(`https://github.com${pathname.slice("/github".length)}`));
}
