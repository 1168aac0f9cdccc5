import { basename, resolve } from "node:path";
import type { Inputs } from "../../core/model/bench/result.ts";
import { InputError } from "../../core/system/errors.ts";
import { type Label, type Labels, readLabels } from "./labels.ts";
import { layOut, type Places } from "./lay-out.ts";
import { type Commit, type ManifestEntry, readManifest, type Split } from "./manifest.ts";
import { BundledManifests } from "./bundled.ts";

export const CORPORA: BundledManifests = new BundledManifests(new URL("../corpus/", import.meta.url), "packages");

export interface CorpusOptions extends Places {
  /** Bundled corpora by name, or manifests by path. Default: the labels file, if it names commits, or `examples`. */
  corpus?: string[];
  /** In place of the labels that lie beside a manifest. */
  labels?: string;
  /** Folders or archives, in place of a corpus. */
  sources?: string[];
  /** Default: `tuning`. */
  split?: Split | "all";
  /** Keep only the packages whose names contain one of these. */
  package?: string[];
  /** Show nothing but totals, as for held-out packages. */
  totals?: boolean;
  /** What relative paths start from. Default: the working folder. */
  from?: string;
}

export interface CorpusPackage extends ManifestEntry {
  /** By criterion. */
  labels: Map<string, Label>;
  /** Lays the package out if need be, or another commit of it, and gives the absolute path of its folder or archive. */
  locate(commit?: Commit): Promise<string>;
}

export interface Corpus {
  /** `dev (tuning)`. */
  name: string;
  packages: CorpusPackage[];
  /** It is the bundled examples. */
  isInvented?: boolean;
  /** Show and store nothing about single packages or criteria. */
  totalsOnly: boolean;
  labelForm: Labels["form"];
  /** Whether the labels are those that ship here, which are model-labelled. */
  modelLabelled: boolean;
  /** The project's targets are for the whole of a bundled corpus of real packages. */
  hasTargets: boolean;
  /** To start a result's inputs from. */
  inputs: Inputs;
}

/** Reads manifests and labels. No package is touched until its `locate` is called. */
export function loadCorpus(options: CorpusOptions): Corpus {
  const { from = Deno.cwd(), sources = [], split = "tuning" } = options;
  const at = (path: string | undefined): string | undefined => path === undefined ? path : resolve(from, path);
  const names = options.corpus ?? (sources.length > 0 ? [] : [options.labels ?? "examples"]);
  const manifestPaths = CORPORA.manifestsNamed(names, from);
  const labelPaths = options.labels ? [at(options.labels)!] : CORPORA.labelsBeside(manifestPaths);
  const manifests = manifestPaths.map(readManifest);
  const labelFiles = labelPaths.map(readLabels);
  const given = sources.map((name): ManifestEntry => ({ name, field: "", split: "tuning", origin: at(name)! }));
  const listed = [...manifests.flatMap(({ entries }) => entries), ...given];
  assertConsistent(listed, labelFiles, labelPaths, { strict: manifests.length > 0 });

  const places = { mirror: at(options.mirror), cache: at(options.cache) };
  const packages = select(listed, split, options.package).map((entry): CorpusPackage => ({
    ...entry,
    labels: labelFiles.map(({ byPackage }) => byPackage.get(entry.name)).find(Boolean) ?? new Map(),
    locate: async (commit) =>
      typeof entry.origin === "string" ? entry.origin : await layOut(commit ?? entry.origin, places),
  }));
  const files = [...manifestPaths, ...labelPaths];
  const digests = [...manifests, ...labelFiles].map(({ digest }, index) => [basename(files[index]!), digest]);
  const qualifiers = [...listed.some((entry) => entry.split === "aside") ? [split] : [], ...options.package ?? []];
  const title = [...names, ...sources].map((name) => basename(name)).join(", ");
  return {
    name: qualifiers.length > 0 ? `${title} (${qualifiers.join(", ")})` : title,
    isInvented: sources.length === 0 && names.join() === "examples",
    packages,
    totalsOnly: (options.totals ?? false) || packages.some((entry) => entry.split === "aside"),
    labelForm: labelFiles[0]?.form ?? "outcomes",
    modelLabelled: labelPaths.some((path) => CORPORA.holds(path)),
    hasTargets: !options.labels && !options.package && manifestPaths.every((path) => CORPORA.holds(path)) &&
      packages.every(({ origin }) => typeof origin !== "string"),
    inputs: { digests: Object.fromEntries(digests), models: [], seeds: [], settings: { split } },
  };
}

function assertConsistent(listed: ManifestEntry[], files: Labels[], paths: string[], { strict }: { strict: boolean }) {
  const names = new Set<string>();
  for (const { name } of listed) {
    if (names.has(name)) throw new InputError(`${name} is listed twice, and would count twice. Leave one of them out.`);
    names.add(name);
  }
  if (new Set(files.map(({ form }) => form)).size > 1) {
    throw new InputError("A checklist cannot be scored together with full labels. Run each corpus by itself.");
  }
  for (const [index, { byPackage }] of strict ? files.entries() : []) {
    const stray = [...byPackage.keys()].find((name) => !names.has(name));
    if (stray) throw new InputError(`${paths[index]} labels ${stray}, which no manifest lists. Check its spelling.`);
  }
}

function select(listed: ManifestEntry[], split: Split | "all", parts: string[] | undefined): ManifestEntry[] {
  const inSplit = listed.filter((entry) => split === "all" || entry.split === split);
  if (inSplit.length === 0) throw new InputError(`No package is in the ${split} split. Give another --split.`);
  if (!parts) return inSplit;
  const chosen = inSplit.filter(({ name }) => parts.some((part) => name.toLowerCase().includes(part.toLowerCase())));
  if (chosen.length === 0) throw new InputError(`No package's name contains ${parts.join(" or ")}. Check --package.`);
  if (chosen.some((entry) => entry.split === "aside")) {
    throw new InputError("Held-out packages are only scored all together. Drop --package, or --split.");
  }
  return chosen;
}
