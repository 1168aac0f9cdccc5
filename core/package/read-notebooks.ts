import { UnreadableContent } from "./bytes.ts";
import { decodeText } from "./decode.ts";
import { MIB, WHOLE_DOCUMENT_BYTES } from "./limits.ts";
import type { ListedFile, Listing } from "./listing.ts";
import { notebookText } from "./notebook.ts";
import type { FileText } from "./types.ts";

/** Parses notebooks now, so that the index knows which are broken or cut short. */
export function readNotebooksOnDisk(listing: Listing): void {
  const { contents } = listing;
  for (const file of listing.files) {
    if (file.form !== "notebook" || file.unreadable || contents.converted.has(file)) continue;
    if (file.size > WHOLE_DOCUMENT_BYTES) readNotebook(listing, file, undefined);
    else if (!file.setAside) {
      const text = readNotebook(listing, file, contents.bytes(file, true));
      if (text) contents.remember(file, text);
    }
  }
}

/** `content` is absent for a notebook that is too large to read whole. */
export function readNotebook(listing: Listing, file: ListedFile, content?: Uint8Array): FileText | undefined {
  const text = content
    ? notebookText(decodeText(content))
    : new UnreadableContent("too-large", `it is over ${WHOLE_DOCUMENT_BYTES / MIB} MiB`);
  if (text instanceof UnreadableContent) {
    listing.markUnreadable(file, text);
    const next = text.reason === "too-large" ? " Clear its largest outputs." : "";
    listing.warn("unreadable-notebook", file.path, `${file.path} was not read: ${text.message}.${next}`);
    return undefined;
  }
  if (!text.complete) listing.contents.gaps.set(file, { read: "part", reason: "is long, and only its start was read" });
  return text;
}
