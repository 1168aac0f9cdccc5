import { decoded, type SoftwareHeritageTarget, type Target } from "../target.ts";

const ARXIV_ID = String.raw`(?:\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?`;
const ARXIV_NAME = new RegExp(String.raw`^(?:arxiv[: ] ?(${ARXIV_ID})|(\d{4}\.\d{4,5}(?:v\d+)?))(?: ?\[.*\])?$`, "i");
const ARXIV_PAGE = new RegExp(String.raw`^/(?:abs|pdf|html|format)/(?:arxiv:)?(${ARXIV_ID})(?:\.pdf)?/?$`, "i");
const DOI = /^10(?:\.\d+)*\/\S+$/;
const DOI_LABEL = /^(?:doi[:. ]|(?:info|urn):doi[:/]) ?/i;
const SWHID = /^swh:1:(cnt|dir|rev|rel|snp):([a-f\d]{40})$/i;

export const ICPSR: Target = {
  kind: "browser-only",
  why: "ICPSR and openICPSR give files only after a login in a browser.",
};
export const CODE_OCEAN: Target = {
  kind: "browser-only",
  why: "Code Ocean exports a capsule only after a login in a browser.",
};

/** A DOI, a handle, a SWHID or an arXiv id that is written without a host. */
export function parseIdentifier(text: string): Target | undefined {
  const arxiv = ARXIV_NAME.exec(text);
  if (arxiv) return arxivTarget(arxiv[1] ?? arxiv[2]!);
  if (/^swh:/i.test(text)) return parseSwhid(text);
  if (/^hdl:\S+\/\S/i.test(text)) return { kind: "handle", resolver: "https://hdl.handle.net", name: text.slice(4) };
  return parseDoi(text.replace(/^doi:\/\//i, ""));
}

/** The same, as the address of a resolver or of arXiv. */
export function parseIdentifierLink({ hostname, pathname }: URL): Target | undefined {
  const path = decoded(pathname);
  if (/^(?:dx\.|www\.)?doi\.org$/.test(hostname)) {
    return parseDoi(pathname.replace(/^\/(?:https?:\/\/doi\.org\/)?/, ""));
  }
  if (hostname === "hdl.handle.net") return parseDoi(pathname.slice(1)) ?? parseIdentifier(`hdl:${path.slice(1)}`);
  const id = /(?:^|\.)arxiv\.org$/.test(hostname) ? ARXIV_PAGE.exec(path)?.[1] : undefined;
  return id ? arxivTarget(id) : undefined;
}

/** Software Heritage's identifier, with any qualifiers: `swh:1:dir:HASH;origin=…;anchor=…`. */
export function parseSwhid(text: string): SoftwareHeritageTarget | undefined {
  const [core, ...rest] = text.split(";");
  const [, kind, id] = SWHID.exec(core!.replace(/\/$/, "").toLowerCase()) ?? [];
  if (!id) return undefined;
  const qualifiers = new Map(rest.map((one) => one.split(/=(.*)/s, 2) as [string, string]));
  const path = decoded(qualifiers.get("path") ?? "") || undefined;
  // A file is seen in its tree, as on a forge. A directory's path only says where in the anchor it lies.
  const anchor = kind === "cnt" && path && parseSwhid(qualifiers.get("anchor") ?? "");
  if (anchor) return { ...anchor, path };
  return { kind: "software-heritage", type: kind as "dir", id, path: kind === "dir" ? undefined : path };
}

/** DOIs that spell out their record need no resolver. */
function parseDoi(text: string): Target | undefined {
  const name = decoded(text.replace(DOI_LABEL, "")).replace(/\/$/, "");
  if (!DOI.test(name)) return undefined;
  const zenodo = /^10\.5281\/zenodo\.(\d+)$/i.exec(name);
  if (zenodo) return { kind: "zenodo", origin: "https://zenodo.org", id: zenodo[1]! };
  const osf = /^10\.17605\/osf\.io\/(\w{5,})$/i.exec(name);
  if (osf) return { kind: "osf", id: osf[1]!.toLowerCase() };
  const [, collection, id, version] = /^10\.6084\/m9\.figshare\.(c\.)?(\d+)(?:\.v(\d+))?$/i.exec(name) ?? [];
  if (id) return { kind: "figshare", type: collection ? "collections" : "articles", id, version };
  const dryad = /^10\.5061\/dryad\.[\w.]+/i.exec(name);
  if (dryad) return { kind: "dryad", doi: dryad[0] };
  const mendeley = /^10\.17632\/([a-z\d]{10})(?:\.(\d+))?$/i.exec(name);
  if (mendeley) return { kind: "mendeley", id: mendeley[1]!.toLowerCase(), version: mendeley[2] };
  if (name.startsWith("10.3886/")) return ICPSR;
  if (name.startsWith("10.24433/")) return CODE_OCEAN;
  const arxiv = /^10\.48550\/arxiv\.(.+)$/i.exec(name);
  return (arxiv && parseIdentifier(`arxiv:${arxiv[1]}`)) ?? { kind: "handle", resolver: "https://doi.org", name };
}

/** The subject class in `math.GT/0309136` is no part of the id that arXiv serves. */
function arxivTarget(id: string): Target {
  return { kind: "arxiv", id: id.toLowerCase().replace(/\.[a-z]{2}\//, "/") };
}
