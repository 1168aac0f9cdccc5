import { decoded, type Target } from "../target.ts";
import { parseIdentifier } from "./identifiers.ts";

/** The page of a record in a data repository. */
export function parseRecordLink(url: URL): Target | undefined {
  return zenodo(url) ?? osf(url) ?? figshare(url) ?? dataverse(url) ?? anonymous(url);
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
  if (key) return { kind: "figshare-private", key };
  // Universities run it under their own names.
  const page = known
    ? /^\/(articles|collections)\/(?:[^/]+\/){0,2}?(\d{4,})(?:\/(\d{1,3}))?\/?$/
    : /^\/(articles)\/[a-z_]+\/[\w-]+\/(\d{6,})(?:\/(\d{1,3}))?\/?$/;
  const [, type, id, version] = page.exec(url.pathname) ?? [];
  if (!id) return undefined;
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
  const id = /^\/(?:r|repository|status|w)\/([\w.-]+)/.exec(pathname)?.[1];
  if (hostname !== "anonymous.4open.science" || !id) return undefined;
  return {
    kind: "link",
    service: "anonymous-github",
    url: `https://${hostname}/api/repo/${id}/zip`,
    name: `${id}.zip`,
  };
}
