import { decodeText } from "./decode.ts";
import { MIB, WHOLE_DOCUMENT_BYTES } from "./limits.ts";
import type { ListedFile, Listing } from "./listing.ts";
import { notebookText } from "./notebook.ts";
import type { FileText } from "./types.ts";

/** Beyond this, notebooks on the disk are parsed when they are first asked for. */
const PARSED_AT_OPENING = 128 * MIB;

/** Parses notebooks now, so that a broken one is marked in the index and warned of. */
export function readNotebooksOnDisk(listing: Listing): void {
  let room = PARSED_AT_OPENING;
  for (const file of listing.files) {
    if (file.form !== "notebook" || file.unreadable || listing.contents.converted.has(file)) continue;
    if (file.size > WHOLE_DOCUMENT_BYTES) readNotebook(listing, file, undefined);
    else if (!file.setAside && (room -= file.size) >= 0) {
      const text = readNotebook(listing, file, listing.contents.bytes(file, true));
      if (text) listing.contents.remember(file, text);
    }
  }
}

/** `content` is absent for a notebook that is too large to read whole. */
export function readNotebook(listing: Listing, file: ListedFile, content?: Uint8Array): FileText | undefined {
  const text = content && notebookText(decodeText(content));
  if (text) return text;
  file.unreadable = content ? "corrupt" : "too-large";
  const cause = content
    ? "it is not a valid notebook, and Jupyter may not open it either"
    : `it is over ${WHOLE_DOCUMENT_BYTES / MIB} MiB. Clear its largest outputs`;
  listing.warn("unreadable-notebook", file.path, `${file.path} was not read: ${cause}.`);
  return undefined;
}
