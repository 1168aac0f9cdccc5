import { Expander } from "../../core/package/archives/expander.ts";
import type { Member } from "../../core/package/archives/member.ts";
import { finishOpening } from "../../core/package/finish.ts";
import { DEFAULT_LIMITS } from "../../core/package/limits.ts";
import { Listing } from "../../core/package/listing.ts";
import type { Package } from "../../core/package/types.ts";

export type MemoryFile = string | Uint8Array | { symlink: string };

/** A package of the given files, read as an archive of them would be. A path that ends in `/` is an empty folder. */
export async function memoryPackage(files: Record<string, MemoryFile>): Promise<Package> {
  const listing = new Listing(DEFAULT_LIMITS);
  listing.sourceMembers = () => Object.entries(files).map(([name, file]) => memberOf(name, file));
  await new Expander(listing).addSource(listing.sourceMembers(), 0);
  return await finishOpening(listing);
}

function memberOf(name: string, file: MemoryFile): Member {
  if (name.endsWith("/")) return { kind: "folder", name };
  if (typeof file === "object" && "symlink" in file) return { kind: "symlink", name, target: file.symlink };
  const content = typeof file === "string" ? new TextEncoder().encode(file) : file;
  return { kind: "file", name, size: content.length, content: () => content };
}
