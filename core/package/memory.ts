import { sha256Hex } from "../hash.ts";
import { DEFAULT_LIMITS } from "./limits.ts";
import { Listing } from "./listing.ts";
import type { Package } from "./types.ts";

export type MemoryFile = string | Uint8Array | { symlink: string };

/** A package of the given files, by path. A path that ends in `/` is an empty folder. */
export function memoryPackage(files: Record<string, MemoryFile>): Promise<Package> {
  const listing = new Listing(DEFAULT_LIMITS);
  for (const [path, content] of Object.entries(files)) {
    if (path.endsWith("/")) listing.emptyFolders.push(path.slice(0, -1));
    else if (typeof content === "object" && "symlink" in content) listing.addSymlink(path, content.symlink);
    else {
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      listing.contents.kept.set(listing.add(path, bytes.length, sha256Hex(bytes), bytes), bytes);
    }
  }
  listing.settle();
  return Promise.resolve(listing.toPackage());
}
