import { causeOf } from "../left-out.ts";
import { type Api, collect, folderFor, type ListedFile, type Listing, unlisted } from "./listing.ts";

const ORIGIN = "https://data.mendeley.com";
const FILES_FORM = { accept: "application/vnd.mendeley-public-dataset.1+json" };
const PAGE_SIZE = 1000;

interface Folder {
  id: string;
  name: string;
  parent_id?: string;
}

interface MendeleyFile {
  filename: string;
  size?: number;
  content_details?: { download_url?: string; size?: number; sha256_hash?: string };
}

/** By the API that the site's own pages use, which needs no account. */
export async function listMendeley({ id, version }: { id: string; version?: string }, api: Api): Promise<Listing> {
  const base = `${ORIGIN}/public-api/datasets/${id}`;
  const revision = version ?? (await api.json<{ version: number }>(base)).version.toString();
  const folders = await api.json<Folder[]>(`${base}/folders/${encodeURIComponent(revision)}`);
  const files: ListedFile[] = [];
  const list = async (folderId: string, path: string): Promise<void> => {
    for (let start = 0, more = true; more; start += PAGE_SIZE) {
      const query = new URLSearchParams({ folder_id: folderId, version: revision });
      const page = await api.json<MendeleyFile[]>(
        `${base}/files?${query}&$start=${start}&$limit=${PAGE_SIZE}`,
        FILES_FORM,
      );
      collect(files, page.map((file) => fileOf(file, path)));
      more = page.length === PAGE_SIZE;
    }
  };
  await list("root", "");
  const byId = new Map(folders.map((folder) => [folder.id, folder]));
  for (const folder of folders) {
    const path = pathOf(folder, byId);
    await list(folder.id, path).catch((error) => {
      const { detail, next } = causeOf(error);
      collect(files, [unlisted(path, detail, next)]);
    });
  }
  const resolved = `${ORIGIN}/datasets/${id}/${revision}`;
  return { service: "mendeley", name: `mendeley-${id}`, resolved, revision, fixed: version !== undefined, files };
}

function pathOf(folder: Folder, byId: Map<string, Folder>): string {
  const line = new Set([folder]);
  for (const { parent_id = "" } of line) if (byId.has(parent_id)) line.add(byId.get(parent_id)!);
  return [...line].reverse().map(({ name }) => folderFor(name)).join("");
}

function fileOf({ filename, size, content_details: details = {} }: MendeleyFile, folder: string): ListedFile {
  return {
    path: folder + filename,
    url: details.download_url ?? ORIGIN,
    size: details.size ?? size,
    checksum: details.sha256_hash && `sha256:${details.sha256_hash}`,
    closed: details.download_url ? undefined : { reason: "restricted" },
  };
}
