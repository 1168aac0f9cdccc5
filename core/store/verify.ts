import type { FileChanges } from "../model/comparison.ts";
import { sha256Hex } from "../system/hash.ts";
import type { ChainLink } from "../model/review.ts";
import { Bundle, digestOf, parseManifest, REVIEW, REVIEW_ENTRY, runIdOf, type SealedBundle } from "./bundle.ts";

/** One way in which a bundle differs from what its digest promises. */
export interface Alteration {
  part: "manifest" | "entry" | "missing-blob" | "listing" | "history" | "ballot";
  /** The entry, the listing's column, or the ballot's key. */
  name?: string;
  message: string;
}

export interface Signature {
  /** Whether it was made on exactly this file. */
  ok: boolean;
  /** The key's, as `ssh-keygen -l` shows it. */
  fingerprint: string | null;
  /** The names that the allowed-signers file gives the key. */
  signers: string[];
}

/** What `evidence verify --format json` prints. */
export interface Verification {
  ok: boolean;
  runs: { id: string; digest: string; ok: boolean; alterations: Alteration[] }[];
  /** What SQLite finds wrong with the store's file. */
  damage: string[];
  /** Among the remembered ballots and qualification results that no stored run used. */
  memory: Alteration[];
  /** The files that are signed, or had to be. */
  files?: { path: string; ok: boolean; signatures: Signature[] }[];
  /** With `--package`: how its files differ from those that were checked. */
  package?: FileChanges & { path: string };
}

/** Empty when the digest covers the manifest, and the manifest every entry. */
export function verifyBundle(bundle: SealedBundle): Alteration[] {
  const alterations: Alteration[] = [];
  const manifest = parseManifest(bundle.manifest);
  const actual = digestOf(bundle.manifest);
  if (actual !== bundle.digest) {
    alterations.push({ part: "manifest", message: `the manifest or its digest was altered: it hashes to ${actual}` });
  } else if (!manifest) {
    alterations.push({ part: "manifest", message: "the manifest is not in a format that this version reads" });
  }
  for (const { name, size, sha256 } of manifest?.entries ?? []) {
    const content = bundle.blob(sha256);
    if (!content) {
      alterations.push({ part: "missing-blob", name, message: `the content of entry ${name} is missing` });
    } else if (content.length !== size || sha256Hex(content) !== sha256) {
      alterations.push({ part: "entry", name, message: `entry ${name} was altered` });
    }
  }
  return alterations;
}

/** Undefined for anything but an intact review. */
export function linkOf(sealed: SealedBundle): ChainLink | undefined {
  if (parseManifest(sealed.manifest)?.kind !== REVIEW || verifyBundle(sealed).length > 0) return undefined;
  return new Bundle(sealed).json(REVIEW_ENTRY) as ChainLink | undefined;
}

/** Empty unless it is a review, and follows a check or a review that `isPresent` does not know. */
export function gapsBefore(sealed: SealedBundle, isPresent: (digest: string) => boolean): Alteration[] {
  const link = linkOf(sealed);
  return [link?.run, link?.previous, ...link?.also_follows ?? []].flatMap((digest) =>
    digest && !isPresent(digest)
      ? [{ part: "history", message: `it follows ${runIdOf(digest)}, which is missing` }]
      : []
  );
}
