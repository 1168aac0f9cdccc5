import { sha256Hex } from "../hash.ts";
import { digestOf, parseManifest, type SealedBundle } from "./bundle.ts";

/** One way in which a bundle differs from what its digest promises. */
export interface Alteration {
  part: "manifest" | "entry" | "missing-blob" | "listing" | "history";
  /** The entry, or the listing's column. */
  name?: string;
  message: string;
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
