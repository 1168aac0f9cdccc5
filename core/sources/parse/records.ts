import { decoded, type Target } from "../target.ts";
import { ANONYMOUS_GITHUB } from "../services/anonymous-github.ts";
import { CODE_OCEAN, ICPSR, parseIdentifier, parseSwhid } from "./identifiers.ts";

/** The page of a record in a data repository. */
export function parseRecordLink(url: URL): Target | undefined {
  for (const parse of [anonymous, softwareHeritage, dryad, mendeley, browserOnly, zenodo, osf, figshare, dataverse]) {
    const target = parse(url);
    if (target) return target;
  }
}

function zenodo(url: URL): Target | undefined {
  const known = /^(?:www\.|sandbox\.)?zenodo\.org$/.test(url.hostname);
  if (known && url.pathname.startsWith("/doi/")) return parseIdentifier(url.pathname.slice("/doi/".length));
  const page = known
    ? /^(?:\/api)?\/(?:records?|uploads|deposit)\/(\d+)(\/.*)?$/
    : /^\/records\/([a-z\d]{5}-[a-z\d]{5})(\/.*)?$/;
  const [, id, rest = ""] = page.exec(url.pathname) ?? [];
  if (!id) return undefined;
  const file = /^\/files\/(.+?)(?:\/content)?$/.exec(rest)?.[1];
  const draft = url.searchParams.get("preview") === "1" || /^\/(?:uploads|deposit)/.test(url.pathname);
  return {
    kind: "zenodo",
    origin: known ? `https://${url.hostname.replace(/^www\./, "")}` : url.origin,
    id,
    state: /^(?:\/versions)?\/latest\/?$/.test(rest) ? "latest" : draft ? "draft" : undefined,
    file: file && decoded(file),
    token: url.searchParams.get("token") ?? undefined,
    orElse: known ? undefined : url.href,
  };
}

function osf({ hostname, pathname, searchParams }: URL): Target | undefined {
  if (!/^(?:www\.)?osf\.io$/.test(hostname)) return undefined;
  const id = /^\/(?:project\/|download\/|preprints\/(?:[\w-]+\/)?)?([a-z\d]{5}(?:_v\d+)?)(?:\/|$)/i.exec(pathname)?.[1];
  return id ? { kind: "osf", id: id.toLowerCase(), viewOnly: searchParams.get("view_only") ?? undefined } : undefined;
}

function figshare(url: URL): Target | undefined {
  const known = /(?:^|\.)figshare\.com$/.test(url.hostname) && !/^(?:ndownloader|api)\./.test(url.hostname);
  // The website turns programs away, and its download host does not.
  if (known && url.pathname.startsWith("/ndownloader/")) {
    const path = url.pathname.slice("/ndownloader".length);
    return { kind: "link", service: "figshare", url: `https://ndownloader.figshare.com${path}${url.search}` };
  }
  const key = known ? /^\/s\/([a-f\d]+)\/?$/.exec(url.pathname)?.[1] : undefined;
  const file = /^\d+$/.exec(url.searchParams.get("file") ?? "")?.[0];
  if (key) return { kind: "figshare-private", key, file };
  // Universities run it under their own names.
  const page = known
    ? /^\/(articles|collections)\/(?:[^/]+\/){0,2}?(\d{4,})(?:\/(\d{1,3}))?\/?$/
    : /^\/(articles)\/[a-z_]+\/[\w-]+\/(\d{6,})(?:\/(\d{1,3}))?\/?$/;
  const [, type, id, version] = page.exec(url.pathname) ?? [];
  if (!id) return undefined;
  const itemKey = /^[a-f\d]+$/.exec(url.searchParams.get("private_link") ?? "")?.[0];
  if (known && itemKey && type === "articles") return { kind: "figshare-private", key: itemKey, item: id };
  return { kind: "figshare", type: type as "articles", id, version, orElse: known ? undefined : url.href };
}

function dataverse({ origin, pathname, searchParams }: URL): Target | undefined {
  const [, folder, page] = /^(.*)\/(citation|(?:dataset|file|privateurl|previewurl)\.xhtml)$/.exec(pathname) ?? [];
  if (!page) return undefined;
  const type = page.endsWith("url.xhtml") ? "preview" : page === "file.xhtml" ? "files" : "datasets";
  const names = type === "preview" ? ["token"] : page === "citation" ? [] : [type === "files" ? "fileId" : "id"];
  const id = [...names, "persistentId"].map((name) => searchParams.get(name)).find(Boolean);
  if (!id) return undefined;
  return { kind: "dataverse", root: origin + folder, type, id, version: searchParams.get("version") || undefined };
}

/** Anonymous GitHub, which hides a repository's authors for double-blind review. */
function anonymous({ hostname, pathname }: URL): Target | undefined {
  const [, page, id, path] = /^\/(r|repository|status|w|api\/repo)\/([\w.-]+)(?:\/(.*))?/.exec(pathname) ?? [];
  if (hostname !== ANONYMOUS_GITHUB || !id) return undefined;
  return { kind: "anonymous-github", id, path: page!.startsWith("r") && path ? decoded(path) : undefined };
}

function dryad({ hostname, pathname }: URL): Target | undefined {
  if (!/^(?:www\.)?datadryad\.org$/.test(hostname)) return undefined;
  const path = decoded(pathname).replace(/^\/stash/, "");
  if (path.startsWith("/share/")) return { kind: "browser-only", why: "Dryad's links for reviewers have no API." };
  const doi = /^\/(?:dataset|resource|api\/v2\/datasets)\/doi:(10\.\d+\/[\w.-]+)/i.exec(path)?.[1];
  return doi ? { kind: "dryad", doi } : undefined;
}

function mendeley({ hostname, pathname, searchParams }: URL): Target | undefined {
  const [, page, id, version] = /^\/(datasets|preview)\/([a-z\d]{10})(?:\/(\d+|draft))?(?:\/|$)/.exec(pathname) ?? [];
  if (hostname !== "data.mendeley.com" || !id) return undefined;
  return page === "preview" || version === "draft" || searchParams.has("a")
    ? { kind: "browser-only", why: "Mendeley Data shows an unpublished dataset only in a browser." }
    : { kind: "mendeley", id, version };
}

function softwareHeritage({ hostname, pathname, searchParams }: URL): Target | undefined {
  if (hostname !== "archive.softwareheritage.org") return undefined;
  const swhid = parseSwhid(pathname.replace(/^\/(?:browse\/)?/, "").replace(/%3A/gi, ":"));
  if (swhid || !pathname.startsWith("/browse/")) return swhid;
  const [, page, hash, folder] =
    /^\/browse\/(directory|revision|release|snapshot)\/([a-f\d]{40})\/?(.*)/.exec(pathname) ?? [];
  const path = searchParams.get("path") ?? (page === "directory" && folder ? decoded(folder) : undefined);
  const named = (name: string): string | undefined => (page === name ? hash : searchParams.get(name)) ?? undefined;
  const release = page === "release" ? undefined : named("release");
  const branch = named("branch") ?? (release && `refs/tags/${release}`);
  const common = { kind: "software-heritage", path } as const;
  if (page === "directory" || page === "release") {
    return { ...common, type: page === "release" ? "rel" : "dir", id: hash! };
  }
  for (const [type, id] of [["rev", named("revision")], ["snp", named("snapshot")]] as const) {
    if (id && /^[a-f\d]{40}$/.test(id)) return { ...common, type, id, branch };
  }
  const origin = named("origin_url") ?? /^\/browse\/origin\/(\w+:\/\/.+?)(?:\/directory)?\/?$/.exec(pathname)?.[1];
  return origin ? { ...common, type: "origin", id: origin, branch } : undefined;
}

/** Code Ocean's git host is open, and is left to git. */
function browserOnly({ hostname, pathname }: URL): Target | undefined {
  if (/^(?:www\.)?(?:openicpsr\.org|icpsr\.umich\.edu)$/.test(hostname) && /\/(?:project|studies)\//.test(pathname)) {
    return ICPSR;
  }
  return /^(?:www\.)?codeocean\.com$/.test(hostname) && /^\/(?:capsule|algorithm|\d{4})\//.test(pathname)
    ? CODE_OCEAN
    : undefined;
}
