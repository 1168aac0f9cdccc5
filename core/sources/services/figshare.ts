import { BY_HAND, CHECK_ADDRESS, isFault, RetrievalFault } from "../fault.ts";
import { causeOf } from "../left-out.ts";
import type { FigshareLink, FigshareTarget, LinkTarget } from "../target.ts";
import { type Api, collect, folderFor, type ListedFile, type Listing, withQuery } from "./listing.ts";

const API = "https://api.figshare.com/v2";
const PAGE_SIZE = 1000;
/** An item's own answer names no more files than this. */
const FILES_SHOWN = 10;

interface Item {
  id: number;
  title: string;
  version?: number;
  url_public_html?: string;
  figshare_url?: string;
  is_embargoed?: boolean;
  embargo_date?: string | null;
  is_confidential?: boolean;
  /** From files' ids to their folders. */
  folder_structure?: Record<string, string>;
  files?: FigshareFile[];
}

interface FigshareFile {
  id: number;
  name: string;
  size: number;
  download_url: string;
  is_link_only?: boolean;
  computed_md5?: string;
  supplied_md5?: string;
}

/** `portal` is the page of a host that is only thought to be Figshare's. */
export async function listFigshare({ type, id, version }: FigshareTarget, api: Api, portal?: string): Promise<Listing> {
  const listing = { service: "figshare", name: `figshare-${id}`, resolved: `https://figshare.com/${type}/_/${id}` };
  if (type === "collections") {
    if (version) {
      api.warn("other-revision", `Figshare lists a collection's present items, not those of version ${version}.`);
    }
    const files: ListedFile[] = [];
    for (const member of await pages<Item>(`${API}/collections/${id}/articles`, api)) {
      const url = `${API}/articles/${Number(member.id)}`;
      let title = member.title ?? `${member.id}`;
      const own = await api.json<Item>(url).then((item): Promise<ListedFile[]> | ListedFile[] => {
        title = item.title;
        return isClosed(item) ? [{ path: "", url, closed: { reason: "restricted" } }] : filesOf(item, url, api);
      }).catch((error): ListedFile[] => [{ path: "", url, closed: causeOf(error) }]);
      collect(files, own.map((file) => ({ ...file, path: folderFor(title) + file.path })));
    }
    return { ...listing, fixed: false, files };
  }
  const { item, url } = await findItem(id, version, api);
  const page = item.url_public_html ?? item.figshare_url;
  if (portal && URL.parse(page ?? "")?.hostname !== new URL(portal).hostname) {
    throw new RetrievalFault("not-found", `Figshare's item ${id} belongs to another site.`, CHECK_ADDRESS);
  }
  if (isClosed(item)) {
    const why = item.is_embargoed ? `under embargo until ${item.embargo_date ?? "further notice"}` : "confidential";
    throw new RetrievalFault(
      "restricted",
      `the files of item ${id} are ${why}.`,
      `If it is yours, set FIGSHARE_TOKEN.`,
    );
  }
  const files = await filesOf(item, url, api);
  return {
    ...listing,
    resolved: page ?? listing.resolved,
    revision: item.version?.toString(),
    fixed: !!version,
    files,
  };
}

/** The API does not know private links, but the download host does, given the number of an item or of a file. */
export async function followPrivateLink({ key, file, item }: FigshareLink, api: Api): Promise<LinkTarget> {
  const path = item ? `articles/${item}` : file ? `files/${file}` : await downloadNamedBy(key, api);
  const url = `https://ndownloader.figshare.com/${path}?private_link=${key}`;
  return { kind: "link", service: "figshare", url, oneOfMany: !item && file !== undefined };
}

async function downloadNamedBy(key: string, api: Api): Promise<string> {
  const next = `Open the link in a browser, select the file, and give the address with its ?file=. ${BY_HAND}`;
  const page = await api.text(`https://figshare.com/s/${key}`).catch((error) => {
    throw isFault(error, "restricted") ? new RetrievalFault("restricted", error.message, next) : error;
  });
  const named = page.replace(/\\u002F|\\\//gi, "/").match(
    /(?<=ndownloader(?:\.figshare\.com)?\/)(?:articles|files)\/\d+/g,
  );
  const downloads = new Set(named);
  const path = [...downloads].find((one) => one.startsWith("articles/") || downloads.size === 1);
  if (!path) throw new RetrievalFault("unsupported", "the private link's page names no download.", next);
  return path;
}

/** A token opens its owner's unpublished and embargoed items, at another address. */
async function findItem(id: string, version: string | undefined, api: Api): Promise<{ item: Item; url: string }> {
  const read = async (url: string) => ({ item: await api.json<Item>(url), url });
  const open = read(`${API}/articles/${id}${version ? `/versions/${version}` : ""}`);
  if (version || !api.tokens.for(new URL(API))) return await open;
  const hidden = await open.then(({ item }) => isClosed(item), (error) => isFault(error, "not-found"));
  if (!hidden) return await open;
  return await read(`${API}/account/articles/${id}`).catch((error) => {
    if (!isFault(error, "not-found", "restricted")) throw error;
    return open;
  });
}

function isClosed({ is_embargoed, is_confidential, files }: Item): boolean {
  return Boolean(is_embargoed || is_confidential) && !files?.length;
}

async function filesOf(item: Item, url: string, api: Api): Promise<ListedFile[]> {
  const files = item.files && item.files.length < FILES_SHOWN
    ? item.files
    : await pages<FigshareFile>(`${url}/files`, api);
  return files.map((file) => {
    const md5 = file.computed_md5 || file.supplied_md5;
    return {
      path: [item.folder_structure?.[file.id], file.name].filter(Boolean).join("/"),
      url: file.download_url,
      size: file.size,
      checksum: md5 ? `md5:${md5}` : undefined,
      closed: file.is_link_only ? { reason: "elsewhere" } : undefined,
    };
  });
}

async function pages<T>(url: string, api: Api): Promise<T[]> {
  const all: T[] = [];
  for (let page = 1; all.length === (page - 1) * PAGE_SIZE; page++) {
    collect(all, await api.json<T[]>(withQuery(url, { page, page_size: PAGE_SIZE })));
  }
  return all;
}
