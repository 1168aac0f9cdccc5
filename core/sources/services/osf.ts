import { BY_HAND, CHECK_ADDRESS, RetrievalFault } from "../fault.ts";
import { causeOf } from "../left-out.ts";
import type { OsfTarget } from "../target.ts";
import { type Api, collect, folderFor, type ListedFile, type Listing, unlisted, withQuery } from "./listing.ts";

const OWN_STORAGE = "osfstorage";
const JSON_API = { accept: "application/vnd.api+json" };

/** A project, a registration, a preprint, a storage provider, a folder or a file. */
interface Resource {
  id: string;
  type: string;
  attributes: {
    title?: string;
    name?: string;
    kind?: "file" | "folder";
    provider?: string;
    size?: number | null;
    withdrawn?: boolean;
    current_version?: number;
    extra?: { hashes?: { md5?: string | null; sha256?: string | null } };
  };
  relationships?: Record<string, { links?: { related?: { href?: string } } } | undefined>;
  links?: { download?: string };
}

interface Page {
  data: Resource[];
  links?: { next?: string | null; meta?: { total?: number } };
  meta?: { total?: number };
}

export async function listOsf({ id, viewOnly }: OsfTarget, api: Api): Promise<Listing> {
  const walk = new Walk(api, viewOnly);
  let resource = await walk.one(`https://api.osf.io/v2/guids/${id}/`);
  if (resource.attributes.withdrawn) {
    throw new RetrievalFault("not-found", `registration ${id} has been withdrawn.`, CHECK_ADDRESS);
  }
  const { type } = resource;
  const paper = type === "preprints" && related(resource, "primary_file");
  if (paper) resource = await walk.one(paper);
  const single = resource.type === "files" && resource.attributes.kind === "file";
  if (resource.type === "files") await walk.item(resource, "");
  else if (type === "nodes" || type === "registrations") await walk.project(resource, "");
  else throw new RetrievalFault("unsupported", `osf.io/${id} is not a project, a registration or a file.`, BY_HAND);
  if (walk.failure && walk.files.every(({ closed }) => closed)) throw walk.failure;
  return {
    service: "osf",
    name: `osf-${id}`,
    resolved: `https://osf.io/${id}/`,
    revision: single ? resource.attributes.current_version?.toString() : undefined,
    // A registration is frozen, but its files take a while to be copied in, and its components to be opened.
    fixed: false,
    single,
    files: walk.files,
  };
}

function related(resource: Resource, name: string): string | undefined {
  return resource.relationships?.[name]?.links?.related?.href;
}

class Walk {
  readonly files: ListedFile[] = [];
  /** Why a folder could not be listed, if one could not. */
  failure: unknown;
  #api: Api;
  #viewOnly: string | undefined;

  constructor(api: Api, viewOnly: string | undefined) {
    this.#api = api;
    this.#viewOnly = viewOnly;
  }

  async one(url: string): Promise<Resource> {
    return (await this.#api.json<{ data: Resource }>(this.#keyed(url), JSON_API)).data;
  }

  /** Components become folders named by their titles, and linked storage a folder named by its provider. */
  async project(project: Resource, folder: string): Promise<void> {
    for (const storage of await this.#all(related(project, "files"), folder)) {
      const { provider = OWN_STORAGE } = storage.attributes;
      await this.#folder(storage, provider === OWN_STORAGE ? folder : folder + folderFor(provider));
    }
    for (const component of await this.#all(related(project, "children"), folder, "date_created")) {
      await this.project(component, folder + folderFor(component.attributes.title || component.id));
    }
  }

  async item(item: Resource, folder: string): Promise<void> {
    const { kind, name, size, extra } = item.attributes;
    if (kind === "folder") return await this.#folder(item, folder + folderFor(name!));
    const { sha256, md5 } = extra?.hashes ?? {};
    const checksum = sha256 ? `sha256:${sha256}` : md5 ? `md5:${md5}` : undefined;
    const link = item.links?.download;
    const where = link ? { url: this.#keyed(link) } : { url: "", closed: { reason: "elsewhere" } as const };
    collect(this.files, [{ path: folder + name, size, checksum, ...where }]);
  }

  async #folder(resource: Resource, path: string): Promise<void> {
    for (const child of await this.#all(related(resource, "files"), path, "name")) await this.item(child, path);
  }

  /** Without a `sort`, pages repeat some entries and skip others. What cannot be listed is noted for `folder`. */
  async #all(first: string | undefined, folder: string, sort?: string): Promise<Resource[]> {
    const all: Resource[] = [];
    let total = 0;
    try {
      // Pages hold 10 unless told otherwise, and a visitor without a token gets 100 requests an hour.
      for (let url: string | null | undefined = first && withQuery(first, { "page[size]": 100, sort }); url;) {
        const page: Page = await this.#api.json(this.#keyed(url), JSON_API);
        collect(all, page.data);
        total = (page.meta?.total ?? page.links?.meta?.total) ?? 0;
        url = page.links?.next;
      }
    } catch (error) {
      const { detail, next } = causeOf(error);
      collect(this.files, [unlisted(folder, detail, next)]);
      [this.failure, total] = [error, 0];
    }
    const distinct = [...new Map(all.map((one) => [one.id ?? one, one])).values()];
    if (distinct.length < total) collect(this.files, [unlisted(folder, `${distinct.length} of ${total} were`)]);
    return distinct;
  }

  #keyed(url: string): string {
    return /(?:^|\.)osf\.io$/.test(new URL(url).hostname) ? withQuery(url, { view_only: this.#viewOnly }) : url;
  }
}
