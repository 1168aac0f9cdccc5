import { textOf } from "./contents.ts";
import { LONG_TEXT_BYTES, WHOLE_DOCUMENT_BYTES, WHOLE_TEXT_BYTES } from "./limits.ts";
import type { Listing } from "./listing.ts";
import { extensionOf, isNamedAsDocumentation, isReadme, roleOf } from "./names.ts";
import type { FileText, PackageFile } from "./types.ts";

/** What all long texts on the disk may hold together. Parsing them is what takes time and memory. */
const TOTAL_BYTES = 3 * LONG_TEXT_BYTES;

/** Docs and code that are larger than what is read of other text. Data often have no extension. */
export function isLongText(path: string, size: number): boolean {
  if (size <= WHOLE_TEXT_BYTES || size > WHOLE_DOCUMENT_BYTES) return false;
  const role = roleOf(path);
  if (role === "code") return extensionOf(path) !== "" && size <= LONG_TEXT_BYTES;
  return role === "docs" && (extensionOf(path) !== "" || isNamedAsDocumentation(path));
}

/** All of the text, unless it is too long even without its embedded images. */
export function longText(file: PackageFile, content: Uint8Array): FileText | undefined {
  const text = textOf(file, content);
  return lengthOf(text) <= LONG_TEXT_BYTES ? text : undefined;
}

/** READMEs come first, and then the smallest. */
export function readLongTextsOnDisk({ files, contents, inner }: Listing): void {
  const long = files.filter((file) => file.form === "text" && !file.setAside && isLongText(file.path, file.size))
    .filter((file) => !inner.has(file) && !contents.converted.has(file))
    .sort((a, b) => Number(isReadme(b.path)) - Number(isReadme(a.path)) || a.size - b.size);
  let room = TOTAL_BYTES;
  for (const file of long) {
    const content = room > 0 ? contents.bytes(file, true) : undefined;
    if (content?.length !== file.size) continue;
    const text = longText(file, content);
    room -= text ? lengthOf(text) : LONG_TEXT_BYTES;
    if (text) contents.converted.set(file, text);
  }
}

function lengthOf({ lines }: FileText): number {
  return lines.reduce((sum, { length }) => sum + length + 1, 0);
}
