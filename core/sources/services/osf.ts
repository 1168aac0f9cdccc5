import { BY_HAND, CHECK_ADDRESS, isFault, RetrievalFault } from "../fault.ts";
import type { OsfTarget } from "../target.ts";
import { type Api, collect, folderFor, type ListedFile, type Listing, withQuery } from "./listing.ts";

const OWN_STORAGE = "osfstorage";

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
  links?: { next?: string | null };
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
  #api: Api;
  #viewOnly: string | undefined;

  constructor(api: Api, viewOnly: string | undefined) {
    this.#api = api;
    this.#viewOnly = viewOnly;
  }

  async one(url: string): Promise<Resource> {
    return (await this.#api.json<{ data: Resource }>(this.#keyed(url), "application/vnd.api+json")).data;
  }

  /** Components become folders named by their titles, and linked storage a folder named by its provider. */
  async project(project: Resource, folder: string): Promise<void> {
    for (const storage of await this.#all(related(project, "files"))) {
      const { provider = OWN_STORAGE } = storage.attributes;
      try {
        const inside = provider === OWN_STORAGE ? folder : folder + folderFor(provider);
        for (const item of await this.#all(related(storage, "files"))) await this.item(item, inside);
      } catch (error) {
        // The link to an outside account often lapses.
        if (provider === OWN_STORAGE || !isFault(error, "not-found", "restricted", "unsupported", "unreachable")) {
          throw error;
        }
        collect(this.files, [{ path: folder + provider, url: "https://osf.io/", closed: "elsewhere" }]);
      }
    }
    for (const component of await this.#all(related(project, "children"))) {
      await this.project(component, folder + folderFor(component.attributes.title || component.id));
    }
  }

  async item(item: Resource, folder: string): Promise<void> {
    const { kind, name, size, extra } = item.attributes;
    if (kind === "folder") {
      for (const child of await this.#all(related(item, "files"))) await this.item(child, folder + folderFor(name!));
      return;
    }
    const { sha256, md5 } = extra?.hashes ?? {};
    const checksum = sha256 ? `sha256:${sha256}` : md5 ? `md5:${md5}` : undefined;
    collect(this.files, [{ path: folder + name, url: this.#keyed(item.links!.download!), size, checksum }]);
  }

  async #all(first: string | undefined): Promise<Resource[]> {
    const all: Resource[] = [];
    // Pages hold 10 unless told otherwise, and a visitor without a token gets 100 requests an hour.
    for (let url: string | null | undefined = first && withQuery(first, { "page[size]": 100 }); url;) {
      const page: Page = await this.#api.json(this.#keyed(url), "application/vnd.api+json");
      collect(all, page.data);
      url = page.links?.next;
    }
    return all;
  }

  #keyed(url: string): string {
    return /(?:^|\.)osf\.io$/.test(new URL(url).hostname) ? withQuery(url, { view_only: this.#viewOnly }) : url;
  }
}
