import { signatureOf } from "../package/form.ts";
import { latin1 } from "../package/decode.ts";
import { loaded } from "../package/loading.ts";

const LIST_BYTES = 1_000_000;
/** The converter lists a document's notes at its end, each with an arrow that led back to its mark. */
const NOTE = /^1\. (.*) ↑$/;

/** A word processor's document as lines of Markdown. Its content tells its format, as names often do not. */
export async function wordLines(bytes: Uint8Array): Promise<readonly string[]> {
  if (signatureOf(bytes) === "rtf") {
    const paragraphs = (await loaded(import("../package/documents/rtf.ts"))).rtfText(bytes).lines;
    return paragraphs.flatMap((paragraph) => [paragraph, ""]);
  }
  // A zip lists its members at its end.
  if (!/word\/document\d?\.xml/.test(latin1(bytes.subarray(-LIST_BYTES)))) {
    return (await (await loaded(import("../package/documents/odt.ts"))).odtText(bytes)).lines;
  }
  return withFootnotes((await (await loaded(import("../package/documents/docx.ts"))).docxText(bytes)).lines);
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
