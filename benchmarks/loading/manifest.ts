import { dirname, isAbsolute, resolve } from "node:path";
import { InputError } from "../../core/system/errors.ts";
import { readTableFile, type TableRow } from "./table-file.ts";

/** The columns that can name a package, in a manifest or a labels file. */
export const NAME_COLUMNS = ["package", "repo", "repository", "path"] as const;

/** `aside` packages are held out from tuning: only totals are ever shown for them. */
export type Split = "tuning" | "aside";

export interface Commit {
  /** What `git fetch` is given. */
  url: string;
  /** `OWNER+NAME`, its folder in a mirror. */
  slug: string;
  commit: string;
}

export interface ManifestEntry {
  name: string;
  field: string;
  split: Split;
  /** A commit, or the absolute path of a folder or an archive. */
  origin: Commit | string;
  /** For a suite that reads columns of its own. */
  row?: TableRow;
}

export function readManifest(path: string): { digest: string; entries: ManifestEntry[] } {
  const { digest, rows, columns } = readTableFile(path, NAME_COLUMNS);
  if (rows.length === 0) throw new InputError(`${path} lists no package. Add a row under its header.`);
  const entries = new Map<string, ManifestEntry>();
  for (const row of rows) {
    const name = nameOf(row);
    // A table of labels that says where each package is serves as its own manifest.
    if (entries.has(name) && columns.includes("criterion")) continue;
    if (entries.has(name)) throw new InputError(`${row.place}: ${name} is listed twice. Delete one of the rows.`);
    entries.set(name, {
      name,
      field: row.cells.field ?? "",
      split: splitOf(row),
      origin: originOf(row, dirname(path)),
      row,
    });
  }
  return { digest, entries: [...entries.values()] };
}

export function nameOf({ cells, place }: TableRow): string {
  const name = NAME_COLUMNS.map((column) => cells[column]).find(Boolean);
  if (!name) throw new InputError(`${place} names no package. Fill in its repo or path.`);
  return name;
}

export function splitOf({ cells, place }: TableRow): Split {
  const split = cells.split?.toLowerCase() || "tuning";
  if (split === "tuning" || split === "aside") return split;
  throw new InputError(`${place}: the split is "${cells.split}". Write tuning or aside, or leave it empty.`);
}

function originOf(row: TableRow, folder: string): Commit | string {
  if (row.cells.path) return resolve(folder, row.cells.path);
  const commit = commitOf(row, folder);
  if (!commit) throw new InputError(`${row.place} has neither a path nor a repo. Fill in one of them.`);
  return commit;
}

/** Undefined where the row names no repository. */
export function commitOf({ cells, place }: TableRow, folder: string): Commit | undefined {
  const repo = cells.repo || cells.repository;
  if (!repo) return undefined;
  const commit = cells.commit?.toLowerCase() ?? "";
  if (!/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(commit)) {
    throw new InputError(`${place}: the commit is "${commit}". Give its whole hash, as \`git rev-parse HEAD\` prints.`);
  }
  const url = addressOf(repo, folder);
  if (!url) {
    throw new InputError(`${place}: "${repo}" is no repository. Give OWNER/NAME, an https address, or ./a/folder.`);
  }
  const parts = url.replace(/(?<!\/)\/+$/, "").replace(/\/?\.git$/, "").split(/[\\/]/).slice(-2);
  return { url, slug: parts.map((part) => part.replace(/[^\w.-]/g, "_")).join("+"), commit };
}

function addressOf(repo: string, folder: string): string | undefined {
  if (isAbsolute(repo) || /^\.\.?[\\/]/.test(repo)) return resolve(folder, repo);
  if (/^https?:\/\/\S+$/.test(repo)) return repo;
  return /^\w[\w-]*\/[\w.-]+$/.test(repo) ? `https://github.com/${repo}` : undefined;
}
