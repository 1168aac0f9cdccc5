/** Chooses how to read an output. Each heavy reader loads only for its format. */
import { UnreadableContent } from "../../../core/package/bytes.ts";
import { decodeText, looksLikeText } from "../../../core/package/decode.ts";
import { extensionOf } from "../../../core/package/names.ts";
import { type Content, linesSection } from "./content.ts";
import { delimitedTable } from "./formats/delimited.ts";

/** Throws if the bytes are in no format that is read, or are damaged. */
// deno-lint-ignore require-await
export async function contentOf(path: string, bytes: Uint8Array): Promise<Content> {
  if (!looksLikeText(bytes.subarray(0, 4096))) throw new UnreadableContent("corrupt", "its format is not read");
  const text = decodeText(bytes);
  return { sections: [delimitedTable(text, extensionOf(path)) ?? linesSection("", text)], figures: [] };
}
