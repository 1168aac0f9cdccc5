import { decoded, type Target } from "../target.ts";

const ARXIV_ID = String.raw`(?:\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?`;
const ARXIV_NAME = new RegExp(String.raw`^(?:arxiv[: ] ?(${ARXIV_ID})|(\d{4}\.\d{4,5}(?:v\d+)?))(?: ?\[.*\])?$`, "i");
const ARXIV_PAGE = new RegExp(String.raw`^/(?:abs|pdf|html|format)/(?:arxiv:)?(${ARXIV_ID})(?:\.pdf)?/?$`, "i");
const DOI = /^10(?:\.\d+)*\/\S+$/;
const DOI_LABEL = /^(?:doi[:. ]|(?:info|urn):doi[:/]) ?/i;

/** A DOI, a handle or an arXiv id that is written without a host. */
export function parseIdentifier(text: string): Target | undefined {
  const arxiv = ARXIV_NAME.exec(text);
  if (arxiv) return arxivTarget(arxiv[1] ?? arxiv[2]!);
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
  const arxiv = /^10\.48550\/arxiv\.(.+)$/i.exec(name);
  return (arxiv && parseIdentifier(`arxiv:${arxiv[1]}`)) ?? { kind: "handle", resolver: "https://doi.org", name };
}

/** The subject class in `math.GT/0309136` is no part of the id that arXiv serves. */
function arxivTarget(id: string): Target {
  return { kind: "arxiv", id: id.toLowerCase().replace(/\.[a-z]{2}\//, "/") };
}
