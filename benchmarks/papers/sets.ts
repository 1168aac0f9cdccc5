/** Reads the manifests of papers, and their labels. */
import { basename, dirname, isAbsolute, resolve } from "node:path";
import { InputError } from "../../core/system/errors.ts";
import type { Label } from "../loading/labels.ts";
import { type Commit, commitOf, NAME_COLUMNS, nameOf, splitOf } from "../loading/manifest.ts";
import { BundledManifests } from "../loading/bundled.ts";
import { readTableFile, type TableRow } from "../loading/table-file.ts";
import { readPaperLabels } from "./labels.ts";

export const PAPER_SETS: BundledManifests = new BundledManifests(new URL("./", import.meta.url), "papers");
const TUNING_SETS = ["dev", "more"];

export interface PaperSetOptions {
  /** Bundled sets by name, or manifests by path. Default: those for tuning. */
  corpus?: string[];
  /** In place of the labels that lie beside a manifest. */
  labels?: string;
  /** Keep only the papers whose names contain one of these. */
  paper?: string[];
  totals?: boolean;
  /** What relative paths start from. Default: the working folder. */
  from?: string;
}

export interface ListedPaper {
  name: string;
  /** In the commit, or else absolute. */
  path: string;
  commit?: Commit;
  aside: boolean;
  /** The authors' own, the main one first. Undefined where the manifest has no such column. */
  links?: string[];
  labels: Label[];
}

export interface PaperSet {
  name: string;
  papers: ListedPaper[];
  /** Show and store nothing about single papers or criteria. */
  totalsOnly: boolean;
  /** Whole sets that ship here, with their own labels, which are model-labelled. */
  isBundled: boolean;
  digests: Record<string, string>;
}

export function loadPaperSet(options: PaperSetOptions): PaperSet {
  const { corpus: names = TUNING_SETS, from = Deno.cwd(), paper: parts } = options;
  const manifests = PAPER_SETS.manifestsNamed(names, from);
  const digests: PaperSet["digests"] = {};
  const papers = new Map<string, ListedPaper>();
  for (const path of manifests) {
    const { digest, rows, columns } = readTableFile(path, NAME_COLUMNS);
    if (rows.length === 0) throw new InputError(`${path} lists no paper. Add a row under its header.`);
    digests[basename(path)] = digest;
    for (const row of rows) {
      const paper = listedIn(row, dirname(path));
      if (papers.has(paper.name) && columns.includes("criterion")) continue;
      if (papers.has(paper.name)) {
        throw new InputError(`${row.place}: ${paper.name} is listed twice. Delete a row, or name each under package.`);
      }
      papers.set(paper.name, paper);
    }
  }
  for (const path of options.labels ? [resolve(from, options.labels)] : PAPER_SETS.labelsBeside(manifests)) {
    const { digest, byPaper } = readPaperLabels(path);
    digests[basename(path)] = digest;
    for (const [name, labels] of byPaper) {
      const paper = papers.get(name);
      if (!paper) throw new InputError(`${path} labels ${name}, which no manifest lists. Check its spelling.`);
      paper.labels = [...labels.values()];
    }
  }
  const all = [...papers.values()];
  const isAside = all.some(({ aside }) => aside);
  if (isAside && parts) throw new InputError("Held-out papers are only scored all together. Drop --paper.");
  const chosen = all.filter(({ name }) =>
    parts?.some((part) => name.toLowerCase().includes(part.toLowerCase())) ?? true
  );
  if (chosen.length === 0) throw new InputError(`No paper's name contains ${parts!.join(" or ")}. Check --paper.`);
  return {
    name: names.map((name) => basename(name)).join(", ") + (parts ? ` (${parts.join(", ")})` : ""),
    papers: chosen,
    totalsOnly: isAside || (options.totals ?? false),
    isBundled: !options.labels && !parts && manifests.every((path) => PAPER_SETS.holds(path)),
    digests,
  };
}

function listedIn(row: TableRow, folder: string): ListedPaper {
  const { cells, place } = row;
  if (!cells.path) throw new InputError(`${place} has no path. Fill in the paper's file.`);
  const split = splitOf(row);
  const commit = commitOf(row, folder);
  if (commit && (isAbsolute(cells.path) || cells.path.split(/[\\/]/).includes(".."))) {
    throw new InputError(`${place}: ${cells.path} is not inside the repository. Give the path from its top folder.`);
  }
  return {
    name: nameOf(row),
    path: commit ? cells.path : resolve(folder, cells.path),
    commit,
    aside: split === "aside",
    links: cells.artifact_links?.split(/\s|[,;](?=\s|$|https?:)/).filter(Boolean),
    labels: [],
  };
}
