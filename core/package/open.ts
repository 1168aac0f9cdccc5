import { sha256Hex } from "../hash.ts";
import { DEFAULT_LIMITS } from "./limits.ts";
import { Listing } from "./listing.ts";
import { isLitter } from "./names.ts";
import type { Package } from "./types.ts";

/** Indexes the folder at `source`. */
export function openPackage(source: string): Promise<Package> {
  const listing = new Listing(DEFAULT_LIMITS);
  const walk = (folder: string): void => {
    const entries = [...Deno.readDirSync(`${source}/${folder}`)].filter(({ name }) => !isLitter(name));
    if (entries.length === 0 && folder) listing.emptyFolders.push(folder.slice(0, -1));
    for (const entry of entries) {
      const path = folder + entry.name;
      if (entry.isDirectory) walk(path + "/");
      else if (entry.isSymlink) listing.addSymlink(path, Deno.readLinkSync(`${source}/${path}`));
      else if (entry.isFile) {
        const bytes = Deno.readFileSync(`${source}/${path}`);
        listing.add(path, bytes.length, sha256Hex(bytes), bytes);
      }
    }
  };
  walk("");
  listing.contents.reread = (file, whole) =>
    Deno.readFileSync(`${source}/${file.path}`).subarray(0, whole || file.size <= 1 << 20 ? undefined : 1 << 18);
  listing.settle();
  return Promise.resolve(listing.toPackage());
}
