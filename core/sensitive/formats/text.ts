import { isAscii } from "node:buffer";
import type { Chunks } from "../../package/bytes.ts";
import { decoderFor } from "../../package/decode.ts";
import { extensionOf, roleOf } from "../../package/names.ts";
import type { FileSearch } from "../file-search.ts";
import { DelimitedRows, JsonRecords } from "./records.ts";
import { byteText } from "./strings.ts";

/** Word processors cut a word into runs wherever its style or spelling mark changes. */
const HAS_RUNS = /<\/(?:\w{1,8}:)?(?:r|span)>/;
const END_OF_BLOCK = /<\/(?:\w{1,8}:)?(?:p|h|si|c|tc|table-cell)>|<(?:\w{1,8}:)?(?:br|cr|line-break) ?\/>/g;
const SPACE = /<(?:\w{1,8}:)?(?:tab|s)(?: [^<>]{0,80})?\/>/g;
const TAG = /<[^<>!]{1,2000}>/g;

/** `isPart` is for text inside another file, such as the XML of a Word file. Its lines cannot be cited. */
export async function searchText(name: string, chunks: Chunks, search: FileSearch, isPart = false): Promise<void> {
  const extension = extensionOf(name);
  const text = search.open({ hasLines: !isPart });
  const isXml = /^(?:xml|fod[tsp])$/.test(extension);
  const prose = isXml ? search.open() : undefined;
  const records = /json/.test(extension)
    ? new JsonRecords(search)
    : !isXml && roleOf(name) === "data"
    ? new DelimitedRows(search, isPart ? undefined : 1)
    : undefined;
  let decoder: TextDecoder | undefined;
  let openTag = "";
  try {
    for await (const chunk of chunks) {
      if (chunk.length === 0) continue;
      const plain = isAscii(chunk) && !decoder?.encoding.startsWith("utf-16") ? byteText(chunk) : undefined;
      // NULs are left where a program appended UTF-16 to other text.
      const piece = plain !== undefined && !plain.includes("\0")
        ? plain
        : (decoder ??= decoderFor(chunk)).decode(chunk, { stream: true }).replaceAll("\0", "");
      text.write(piece);
      records?.write(piece);
      if (!prose || (openTag === "" && !HAS_RUNS.test(piece))) continue;
      const xml = openTag + piece;
      const cut = Math.max(xml.lastIndexOf("<"), xml.length - 2000);
      prose.write(xml.slice(0, cut).replace(END_OF_BLOCK, "\n").replace(SPACE, " ").replace(TAG, ""));
      openTag = xml.slice(cut);
    }
  } finally {
    text.end();
    prose?.write(openTag);
    prose?.end();
    records?.end();
  }
}
