import { signatureOf } from "../package/form.ts";
import { latin1 } from "../package/decode.ts";
import { loaded } from "../package/loading.ts";
import type { FileText } from "../package/types.ts";
import { PAPER_LIMITS } from "./limits.ts";

const LIST_BYTES = 1_000_000;
/** The converter lists a document's notes at its end, each with an arrow that led back to its mark. */
const NOTE = /^1\. (.*) ↑$/;

/** A word processor's document as lines of Markdown, as far as the limit on a paper's text. */
export async function wordText(bytes: Uint8Array): Promise<FileText> {
  const { lines, complete } = await converted(bytes);
  const text = lines.join("\n");
  const { characters } = PAPER_LIMITS;
  return { lines: text.slice(0, characters).split("\n"), complete: complete && text.length <= characters };
}

/** Its content tells its format, as names often do not. */
async function converted(bytes: Uint8Array): Promise<FileText> {
  if (signatureOf(bytes) === "rtf") {
    const { lines, complete } = (await loaded(import("../package/documents/rtf.ts"))).rtfText(bytes);
    return { lines: lines.flatMap((paragraph) => [paragraph, ""]), complete };
  }
  // A zip lists its members at its end.
  if (!/word\/document\d?\.xml/.test(latin1(bytes.subarray(-LIST_BYTES)))) {
    return await (await loaded(import("../package/documents/odt.ts"))).odtText(bytes);
  }
  const { lines, complete } = await (await loaded(import("../package/documents/docx.ts"))).docxText(bytes);
  return { lines: withFootnotes(lines), complete };
}

/** A note's mark is written `[1]`, as a citation may be, but follows its word without a space. */
function withFootnotes(lines: readonly string[]): string[] {
  const count = lines.filter((line) => NOTE.test(line)).length;
  let [marks, notes] = [0, 0];
  return lines.map((line) =>
    NOTE.test(line) ? line.replace(NOTE, `[^${++notes}]: $1`) : line.replace(
      /(?<=\S)\[(\d+)\]/g,
      (whole, number: string) => marks < count && Number(number) === marks + 1 ? `[^${++marks}]` : whole,
    )
  );
}
