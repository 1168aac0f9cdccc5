import { convertDocuments } from "./documents/convert.ts";
import type { Listing } from "./listing.ts";
import { readLongTextsOnDisk } from "./long-texts.ts";
import { readNotebooksOnDisk } from "./read-notebooks.ts";
import type { Package } from "./types.ts";

/** The steps that every source shares once its files are listed. */
export async function finishOpening(listing: Listing): Promise<Package> {
  listing.settle();
  readNotebooksOnDisk(listing);
  readLongTextsOnDisk(listing);
  await convertDocuments(listing);
  return listing.toPackage();
}
