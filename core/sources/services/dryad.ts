import { CHECK_ADDRESS, RetrievalFault } from "../fault.ts";
import { type Api, collect, type ListedFile, type Listing, unlisted } from "./listing.ts";

const ORIGIN = "https://datadryad.org";

type Links = Record<string, { href: string } | undefined>;

interface DryadFile {
  _links: Links;
  path: string;
  size?: number;
  digest?: string;
  digestType?: string;
}

interface Page {
  _links: Links;
  total: number;
  _embedded: { "stash:files": DryadFile[] };
}

/** Anyone may list a dataset's files. Downloading them takes a token. */
export async function listDryad(doi: string, api: Api): Promise<Listing> {
  const dataset = await api.json<{ _links?: Links; versionNumber?: number }>(
    `${ORIGIN}/api/v2/datasets/${encodeURIComponent(`doi:${doi}`)}`,
  );
  const version = dataset._links?.["stash:version"]?.href;
  if (!version) throw new RetrievalFault("restricted", `Dryad has not published ${doi}.`, CHECK_ADDRESS);
  const files: ListedFile[] = [];
  let total = 0;
  for (let next: string | undefined = `${version}/files?per_page=100`; next;) {
    const page: Page = await api.json(new URL(next, ORIGIN));
    collect(files, page._embedded["stash:files"].map(fileOf));
    [total, next] = [page.total, page._links.next?.href];
  }
  if (files.length < total) files.push(unlisted("", `${files.length} of ${total} were`));
  return {
    service: "dryad",
    name: `dryad-${doi.split(/[/.]/).at(-1)}`,
    resolved: `${ORIGIN}/dataset/doi:${doi}`,
    revision: dataset.versionNumber?.toString(),
    // One DOI stands for all versions.
    fixed: false,
    allOrNone: true,
    files,
  };
}

/** A file that may not be downloaded, as under an embargo, has no link. */
function fileOf({ _links, path, size, digest, digestType }: DryadFile): ListedFile {
  const href = (_links["stash:download"] ?? _links["stash:file-download"])?.href;
  return {
    path,
    url: new URL(href ?? "", ORIGIN).href,
    size,
    checksum: digest && `${digestType}:${digest}`,
    closed: href ? undefined : { reason: "restricted" },
  };
}
