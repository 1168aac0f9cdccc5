/**
 * Which stored checks are of the same submission. A name alone does not tell: two teams may both send `artifact.zip`,
 * and a reviewer may unpack each package into the same folder. So the contents must resemble each other too.
 */
import { basename } from "node:path";
import { compareText } from "../../core/system/hash.ts";
import { type Bundle, ifIntact } from "../../core/store/bundle.ts";
import type { Store } from "../../core/store/store.ts";
import { uploadNameOf } from "../../core/store/uploads.ts";
import { CHECK, checkEntry } from "../check/record.ts";
import { partsOfLabel } from "./identity.ts";
import type { Stamp } from "../check/request.ts";
import { type Version, versionOf } from "./version.ts";

interface Names {
  digest: string;
  created_at: string;
  label: string;
  /** Its label, and those that a chair or a reviewer said it follows. */
  lineage: string[];
  /** The path or address that was checked. */
  source: string;
  /** In a batch. */
  id?: string;
  upload?: string;
}

/** How two checks are linked: by someone's word, by where they lie, or by a mere name. */
type Link = "declared" | "source" | "name";

/** Files that unrelated packages share. */
const BOILERPLATE = /^(?:licen[cs]e|copying|notice|\.|__init__\.py$)/i;
/** The share of files or cited lines that a resubmission keeps, at least. */
const MIN_SHARED: Record<Link, number> = { declared: 0.25, source: 0.25, name: 0.5 };

/** How many of the latest uploads under other names are searched for an earlier version. */
const RECENT_UPLOADS = 20;

const namesByStore = new WeakMap<Store, Map<string, Names>>();

export interface EarlierCheck {
  digest: string;
  label: string;
  /** Undefined if it was altered, or is another package that lay in the same place. */
  version?: Version;
}

/** The reviewed checks of the same submission that were made before this one, oldest first. */
export function earlierReviewed(store: Store, bundle: Bundle, current: () => Version): EarlierCheck[] {
  const reviewed = store.reviewed();
  if (reviewed.length === 0) return [];
  const own = namesOf(bundle);
  const linked = reviewed.flatMap((digest) => {
    const other = storedNames(store, digest);
    const link = other && other.digest !== own.digest && other.created_at <= own.created_at && linkBetween(own, other);
    return link ? [{ ...other, link }] : [];
  }).sort((a, b) => compareText(a.created_at, b.created_at));
  // Two submissions may name one repository, and a plain check of it is then of neither.
  const isShared = new Set(linked.flatMap(({ id }) => id ?? [])).size > 1;
  return linked.filter(({ id, link }) => !isShared || id === undefined || link === "declared")
    .flatMap(({ digest, label, link }): EarlierCheck[] => {
      const version = ifIntact(() => versionOf(store.load(digest)));
      if (version && resembles(version, current(), link)) return [{ digest, label, version }];
      return link === "name" ? [] : [{ digest, label }];
    });
}

/** The labels that a new version of this check's submission follows. */
export function lineageOf(store: Store, bundle: Bundle): string[] {
  const earlier = earlierReviewed(store, bundle, () => versionOf(bundle)).filter(({ version }) => version);
  return [...new Set([...namesOf(bundle).lineage, ...earlier.map(({ label }) => label)])];
}

/** Whether two checks are versions of one package. Where no name links them, their contents must be much alike. */
export function areVersions(a: Bundle, b: Bundle): boolean {
  const [first, second] = [namesOf(a), namesOf(b)];
  if (first.id !== undefined && second.id !== undefined && first.id !== second.id) return false;
  return resembles(versionOf(a), versionOf(b), linkBetween(first, second) ?? "name");
}

/** The latest whole check of an earlier version of this upload, or of what it was said to follow. */
export function previousVersion(store: Store, bundle: Bundle): Bundle | undefined {
  const own = namesOf(bundle);
  if (own.upload === undefined && own.lineage.length === 1) return undefined;
  let others = 0;
  for (const { digest, label } of store.list({ kind: CHECK, before: own.digest })) {
    const upload = uploadKeyOf(label);
    const isNamed = own.lineage.includes(label) || (upload !== undefined && upload === own.upload);
    if (!isNamed && (upload === undefined || ++others > RECENT_UPLOADS)) continue;
    const found = ifIntact(() => {
      const earlier = store.load(digest);
      return !checkEntry(earlier, "run.json").error && areVersions(earlier, bundle) ? earlier : undefined;
    });
    if (found) return found;
  }
}

/** A browser numbers a second download of one name. */
function uploadKeyOf(label: string): string | undefined {
  return uploadNameOf(label)?.toLowerCase().replace(/ ?\(\d+\)(?=\.)/, "");
}

function namesOf(bundle: Bundle): Names {
  const { digest, created_at, label } = bundle.listing;
  const stamp = checkEntry(bundle, "options.json").stamp as Stamp | undefined;
  const id = stamp?.terms ? partsOfLabel(label)?.id : undefined;
  return {
    digest,
    created_at,
    label,
    lineage: [label, ...stamp?.follows ?? []],
    source: id === undefined ? label : checkEntry(bundle, "run.json").package.source,
    id,
    upload: uploadKeyOf(label),
  };
}

/** A batch asks for each row, and a bundle never changes. Of an altered one, the listed label is all there is. */
function storedNames(store: Store, digest: string): Names | undefined {
  const known = namesByStore.get(store) ?? namesByStore.set(store, new Map()).get(store)!;
  if (!known.has(digest)) {
    const { kind, label, created_at } = store.find(digest);
    if (kind !== CHECK) return undefined;
    const names = ifIntact(() => namesOf(store.load(digest)));
    if (!names) return { digest, created_at, label, lineage: [label], source: label };
    known.set(digest, names);
  }
  return known.get(digest);
}

function linkBetween(a: Names, b: Names): Link | undefined {
  if (a.id !== undefined && b.id !== undefined && a.id !== b.id) return undefined;
  const isPlain = a.id === undefined && a.label === b.label;
  if (!isPlain && a.lineage.some((label) => b.lineage.includes(label))) return "declared";
  if (a.source === b.source) return "source";
  if ((a.id !== undefined && a.id === b.id) || (a.upload !== undefined && a.upload === b.upload)) return "name";
}

function resembles(a: Version, b: Version, link: Link): boolean {
  const shared = (of: (version: Version) => string[]): number => {
    const [first, second] = [new Set(of(a)), new Set(of(b))];
    return first.intersection(second).size / Math.max(1, Math.min(first.size, second.size));
  };
  if (link !== "name" && [a, b].some((version) => ownFiles(version).length === 0)) return true;
  const content = Math.max(shared((version) => ownFiles(version).map(([, hash]) => hash)), shared(citedLines));
  if (link === "declared" && shared((version) => ownFiles(version).map(([path]) => path)) >= 0.5) return true;
  if (content < MIN_SHARED[link]) return false;
  // Teams may build on the same code, but each writes its own README.
  const mainLines = (version: Version): string[] => citedLines(version, version.report.package.main_file);
  const mainHash = ({ files, unwrapped, report }: Version) => files.get(unwrapped(report.package.main_file));
  return link !== "name" || mainHash(a) === mainHash(b) || shared(mainLines) > MIN_SHARED.name;
}

function ownFiles({ files, paperFiles }: Version): [path: string, sha256: string][] {
  return [...files, ...paperFiles].filter(([path]) => !BOILERPLATE.test(basename(path)));
}

function citedLines({ findings }: Version, only?: string): string[] {
  return findings.flatMap(({ excerpts }) => excerpts)
    .filter(({ path }) => only === undefined ? !BOILERPLATE.test(basename(path)) : path === only)
    .flatMap(({ context, quote }) => (context ?? quote ?? "").split("\n"))
    .map((line) => line.trim()).filter((line) => /[\p{L}\d]/u.test(line));
}
