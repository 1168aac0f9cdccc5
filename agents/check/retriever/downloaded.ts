import { createHash } from "node:crypto";
import { startOf } from "../../../core/sandbox/paths.ts";
import { RetrievalFault } from "../../../core/sources/fault.ts";
import type { PinnedFile } from "../../../core/sources/types.ts";

const HEAD_BYTES = 1024;

/** As "md5:…" or "sha256:…" in lower case. Undefined for a kind that we cannot compute, such as an upload's ETag. */
export function knownChecksum(published: string | undefined): string | undefined {
  const checksum = published?.toLowerCase().replace(/^sha-/, "sha");
  return /^(?:md5:[a-f\d]{32}|sha(?:1|256|512):[a-f\d]{40,128})$/.test(checksum ?? "") ? checksum : undefined;
}

/** Hashes the download in `file`, which is to be known as `path`. Throws if it does not match `checksum`. */
export async function pinFile(file: string, path: string, checksum?: string): Promise<PinnedFile> {
  const [algorithm = "sha256", expected] = checksum?.split(":") ?? [];
  const hashes = [...new Set(["sha256", algorithm])].map((name) => createHash(name));
  let size = 0;
  for await (const chunk of (await Deno.open(file)).readable) {
    for (const hash of hashes) hash.update(chunk);
    size += chunk.length;
  }
  const digests = hashes.map((hash) => hash.digest("hex"));
  if (expected && digests.at(-1) !== expected) throw mismatch(`${algorithm} checksum`);
  return { path, size, sha256: digests[0]!, ...checksum && { checksum } };
}

export function mismatch(what: string): RetrievalFault {
  const next = "Run the command again. If it stays so, tell the record's authors.";
  return new RetrievalFault("checksum", `what came does not match the published ${what}.`, next);
}

/** The start of a file, one character for each byte. */
export function headOf(file: string, bytes = HEAD_BYTES): string {
  return new TextDecoder("latin1").decode(startOf(file, bytes));
}

/** By its very start: an archive that stores a PDF unpacked has the same mark a little further on. */
export function isPdf(file: string): boolean {
  return /^(?:ï»¿)?\s*%PDF-/.test(headOf(file));
}
