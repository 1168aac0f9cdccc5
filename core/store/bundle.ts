import { canonicalJson, compareText, sha256Hex } from "../system/hash.ts";

/** The version of the manifest's layout. It is hashed with the rest, so a released layout never changes. */
const BUNDLE_FORMAT = 1;
const RUN_ID_LENGTH = 12;

/** The `kind` of a reviewer's decision, whose label is the digest of its check. It goes wherever the check goes. */
export const REVIEW = "review";
export const REVIEW_ENTRY = "review.json";

/** What listings show of a run. */
export interface BundleHeading {
  /** What made it: "check", "task-run". */
  kind: string;
  /** What it is about: a package's path, a task's id. */
  label: string;
  /** How it went, in one line. */
  summary: string;
}

export interface BundleDraft extends BundleHeading {
  /** By name. A `Uint8Array` is kept as it is, and anything else as JSON. `undefined` is left out. */
  entries: Record<string, unknown>;
}

export interface ManifestEntry {
  name: string;
  type: "json" | "bytes";
  size: number;
  sha256: string;
}

/** Names every entry by its hash, so that the manifest's own hash covers the whole bundle. */
export interface Manifest extends BundleHeading {
  format: number;
  created_at: string;
  entries: ManifestEntry[];
}

export interface RunListing extends BundleHeading {
  /** The start of the digest's hex digits. */
  id: string;
  /** `sha256:…`, of the manifest's text. */
  digest: string;
  created_at: string;
}

/** A bundle as it lies in a store, a file or memory. Nothing in it has been checked. */
export interface SealedBundle {
  digest: string;
  manifest: string;
  blob(sha256: string): Uint8Array | undefined;
}

/** Stored evidence does not match its digest. The command line prints the message and exits 1. */
export class AlteredEvidence extends Error {
  override name = "AlteredEvidence";
}

/** Undefined where what is read turns out to be altered. */
export function ifIntact<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof AlteredEvidence)) throw error;
  }
}

export function runIdOf(digest: string): string {
  return digest.replace("sha256:", "").slice(0, RUN_ID_LENGTH);
}

export function digestOf(manifest: string): string {
  return `sha256:${sha256Hex(manifest)}`;
}

export function sealBundle({ kind, label, summary, entries }: BundleDraft, now: Date = new Date()): SealedBundle {
  const blobs = new Map<string, Uint8Array>();
  const listed: ManifestEntry[] = [];
  for (const [name, value] of Object.entries(entries).sort(([a], [b]) => compareText(a, b))) {
    if (value === undefined) continue;
    const isBytes = value instanceof Uint8Array;
    const content = isBytes ? value : new TextEncoder().encode(JSON.stringify(value));
    const sha256 = sha256Hex(content);
    blobs.set(sha256, content);
    listed.push({ name, type: isBytes ? "bytes" : "json", size: content.length, sha256 });
  }
  const manifest = canonicalJson(
    {
      format: BUNDLE_FORMAT,
      // SQLite would not give back a lone surrogate or a NUL, and the listing would then differ from the manifest.
      kind: storable(kind),
      label: storable(label),
      summary: storable(summary),
      created_at: now.toISOString(),
      entries: listed,
    } satisfies Manifest,
  );
  return { digest: digestOf(manifest), manifest, blob: (sha256) => blobs.get(sha256) };
}

function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** `undefined` unless the text is a manifest of a format that this version reads. */
export function parseManifest(text: string): Manifest | undefined {
  try {
    const manifest = JSON.parse(text) as Manifest;
    const texts = [manifest.kind, manifest.label, manifest.summary, manifest.created_at];
    const wellFormed = manifest.format === BUNDLE_FORMAT &&
      texts.every((field) => typeof field === "string" && field === storable(field)) &&
      manifest.entries.every(isEntry) &&
      new Set(manifest.entries.map(({ name }) => name)).size === manifest.entries.length;
    return wellFormed ? manifest : undefined;
  } catch {
    return undefined;
  }
}

function isEntry({ name, type, size, sha256 }: ManifestEntry): boolean {
  return typeof name === "string" && (type === "json" || type === "bytes") && Number.isSafeInteger(size) &&
    typeof sha256 === "string" && /^[0-9a-f]{64}$/.test(sha256);
}

/** Reads a bundle, and checks each part against its hash before handing it out. */
export class Bundle {
  readonly listing: RunListing;
  readonly entries: readonly ManifestEntry[];
  #sealed: SealedBundle;

  constructor(sealed: SealedBundle) {
    const { digest } = sealed;
    const manifest = digestOf(sealed.manifest) === digest ? parseManifest(sealed.manifest) : undefined;
    if (!manifest) throw altered(digest, "its manifest");
    const { kind, label, summary, created_at } = manifest;
    this.listing = { id: runIdOf(digest), digest, kind, label, summary, created_at };
    this.entries = manifest.entries;
    this.#sealed = sealed;
  }

  /** `undefined` if the bundle has no entry of that name. */
  bytes(name: string): Uint8Array | undefined {
    const entry = this.entries.find((entry) => entry.name === name);
    if (!entry) return undefined;
    const content = this.#sealed.blob(entry.sha256);
    if (!content || sha256Hex(content) !== entry.sha256) throw altered(this.listing.digest, `its entry ${name}`);
    return content;
  }

  json(name: string): unknown {
    const content = this.bytes(name);
    return content && JSON.parse(new TextDecoder().decode(content));
  }
}

function altered(digest: string, part: string): AlteredEvidence {
  const id = runIdOf(digest);
  return new AlteredEvidence(
    `Run ${id} cannot be trusted: ${part} was altered. See \`reprojury evidence verify ${id}\`.`,
  );
}
