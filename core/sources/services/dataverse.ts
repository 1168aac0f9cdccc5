import type { DataverseTarget } from "../target.ts";
import { type Api, collect, type ListedFile, type Listing, unlisted, withQuery } from "./listing.ts";

const PAGE_SIZE = 1000;
/** The answer for a file that asks its reader to sign a guestbook first. */
const GUESTBOOK_STATUS = 400;

interface Version {
  datasetPersistentId?: string;
  versionNumber?: number;
  versionMinorNumber?: number;
  versionState?: string;
  files?: FileEntry[];
}

interface FileEntry {
  label: string;
  directoryLabel?: string;
  restricted?: boolean;
  dataFile: {
    id: number;
    filesize?: number;
    md5?: string;
    checksum?: { type: string; value: string };
    originalFileFormat?: string;
    originalFileName?: string;
    originalFileSize?: number;
  };
}

export async function listDataverse({ root, type, id, version }: DataverseTarget, api: Api): Promise<Listing> {
  const numbered = /^\d+$/.test(id);
  const at = (path: string, query = {}): string =>
    withQuery(`${root}/api/${type}/${numbered ? id : ":persistentId"}${path}`, {
      persistentId: numbered ? undefined : id,
      ...query,
    });
  const common = { service: "dataverse", guestbookStatus: GUESTBOOK_STATUS };
  if (type === "files") {
    const { data } = await api.json<{ data: FileEntry }>(at(""));
    const resolved = `${root}/file.xhtml?fileId=${data.dataFile.id}`;
    const files = [fileOf({ ...data, directoryLabel: undefined }, root, api)];
    return { ...common, name: `dataverse-${data.dataFile.id}`, resolved, fixed: true, single: true, files };
  }

  const exact = /^\d+(?:\.\d+)?$/.test(version ?? "");
  let url = at(`/versions/${exact ? version : /draft/i.test(version ?? "") ? ":draft" : ":latest-published"}`, {
    excludeFiles: true,
  });
  if (type === "preview") {
    api.tokens.give(new URL(root).origin, { header: "X-Dataverse-key", value: id, source: "the preview link" });
    url = `${root}/api/datasets/privateUrlDatasetVersion/${encodeURIComponent(id)}`;
  }
  const { data } = await api.json<{ data: Version }>(url);
  const draft = data.versionState === "DRAFT" || data.versionNumber === undefined;
  const revision = draft ? "draft" : `${data.versionNumber}.${data.versionMinorNumber ?? 0}`;
  // Older installations give the files though they were not asked for.
  const entries = data.files ?? [];
  let total: number | undefined;
  while (!data.files && type !== "preview") {
    const query = { limit: PAGE_SIZE, offset: entries.length };
    const page = await api.json<{ data: FileEntry[]; totalCount?: number }>(
      at(`/versions/${draft ? ":draft" : revision}/files`, query),
    );
    collect(entries, page.data);
    total = page.totalCount;
    // An installation that knows no pages gives all the files, and no count.
    if (page.data.length === 0 || (total === undefined ? page.data.length !== PAGE_SIZE : entries.length >= total)) {
      break;
    }
  }
  const distinct = new Map(entries.map((entry) => [entry.dataFile.id, entry]));
  const files = [...distinct.values()].map((entry) => fileOf(entry, root, api));
  if (files.length < (total ?? 0)) files.push(unlisted("", `${files.length} of ${total} were`));
  const persistentId = data.datasetPersistentId ?? (type === "preview" ? "preview" : id);
  return {
    ...common,
    name: `dataverse-${persistentId.split("/").at(-1)}`,
    resolved: `${root}/dataset.xhtml?${/^\d+$/.test(persistentId) ? "id" : "persistentId"}=${persistentId}`,
    revision,
    fixed: exact && !draft,
    files,
  };
}

/** Dataverse turns tables into `.tab` files, and the authors' code reads the originals. */
function fileOf({ label, directoryLabel, restricted, dataFile }: FileEntry, root: string, api: Api): ListedFile {
  const { id, checksum, md5, originalFileFormat, originalFileName } = dataFile;
  const converted = Boolean(originalFileFormat || originalFileName);
  return {
    path: [directoryLabel, originalFileName || label].filter(Boolean).join("/"),
    url: `${root}/api/access/datafile/${Number(id)}${converted ? "?format=original" : ""}`,
    size: converted ? dataFile.originalFileSize : dataFile.filesize,
    checksum: checksum ? `${checksum.type}:${checksum.value}` : md5 && `md5:${md5}`,
    // For older tables, it is that of the converted rows.
    doubtfulChecksum: converted,
    closed: restricted && !api.tokens.for(new URL(root)) ? { reason: "restricted" } : undefined,
  };
}
