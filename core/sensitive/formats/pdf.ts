/**
 * A package may hold hundreds of plots, and a PDF library takes long over each. Plotting programs and pdfTeX write text
 * as plain strings, so theirs is taken straight from the pages' streams.
 */
import { type Bytes, bytesOf, chunksOf } from "../../package/bytes.ts";
import { loaded } from "../../package/loading.ts";
import type { FileText } from "../../package/types.ts";
import type { FileSearch } from "../file-search.ts";
import { byteText, inflated, MAX_PART_BYTES, partTooLarge, searchStrings } from "./strings.ts";

const PLOTTING_PROGRAM =
  /\/(?:Producer|Creator) ?\((?:R[ )]|matplotlib|MATLAB|Apache FOP|Haru|Stata|gnuplot|GKS|GPL Ghostscript)/i;
const NOT_TEXT =
  /\/Subtype ?\/(?:Image|Type1C|CIDFontType0C|OpenType)|\/Length1|\/Type ?\/XRef|\/(?:Alternate|Shading|FunctionType)/;
const SHOWN = /\(((?:[^\\)]|\\[^]){0,4000})\)|<([\da-fA-F]{2,4000})>|(-[2-9]\d\d|-\d{4})|\b(?:ET|T[dDm*])/g;

/** `known` is the text that other criteria read, if the document was converted for them. */
export async function searchPdf(bytes: Bytes, search: FileSearch, known?: FileText): Promise<void> {
  if (bytes.size > MAX_PART_BYTES) throw partTooLarge();
  const content = bytes.slice(0, bytes.size);
  const { objects, streams } = partsOf(content);
  // Links, notes and metadata.
  await searchStrings(chunksOf(bytesOf(new TextEncoder().encode(objects))), search);
  let isPlain = !objects.includes("/Encrypt");
  let described = objects;
  const pages: Uint8Array[] = [];
  for (const { dictionary, data } of isPlain ? streams : []) {
    if (NOT_TEXT.test(dictionary)) continue;
    if (
      /\/Filter/.test(dictionary) &&
      !/\/Filter\s{0,4}\[?\s{0,4}\/FlateDecode(?!\s{0,4}\/\w{3,12}Decode)/.test(dictionary)
    ) isPlain = false;
    else if (!/\/Type ?\/(?:ObjStm|Metadata|EmbeddedFile)/.test(dictionary)) pages.push(data);
    else {
      const plain = unpacked(data, search);
      if (dictionary.includes("/ObjStm")) described += byteText(plain);
      await searchStrings(chunksOf(bytesOf(plain)), search);
    }
  }
  if (isPlain && !/\/Type ?\/Font/.test(described)) return;
  isPlain &&= PLOTTING_PROGRAM.test(described) || (described.includes("pdfTeX") && !described.includes("/Identity-H"));

  if (known?.complete) search.text(known.lines.join("\n"));
  else if (isPlain) { for (const page of pages) search.cell(shownText(byteText(unpacked(page, search)))); }
  else await searchPages(content, search);
}

function unpacked(data: Uint8Array, search: FileSearch): Uint8Array {
  const isZlib = (data[0]! & 15) === 8 && (data[0]! * 256 + data[1]!) % 31 === 0;
  return isZlib ? inflated(data, search) : data;
}

function partsOf(content: Uint8Array): { objects: string; streams: { dictionary: string; data: Uint8Array }[] } {
  const text = byteText(content);
  const streams = [];
  const opening = /(?<!end)stream\r?\n/g;
  let [objects, position] = ["", 0];
  for (let match; (match = opening.exec(text));) {
    const end = text.indexOf("endstream", opening.lastIndex);
    if (end < 0) break;
    const before = text.slice(position, match.index);
    streams.push({
      dictionary: before.slice(before.lastIndexOf(" obj") + 1),
      data: content.subarray(opening.lastIndex, end),
    });
    objects += before;
    position = opening.lastIndex = end;
  }
  return { objects: objects + text.slice(position), streams };
}

/** A wide gap between two strings is a space, and a move of the pen ends a line. */
function shownText(stream: string): string {
  let text = "";
  for (let start = stream.indexOf("BT"); start >= 0;) {
    const end = stream.indexOf("BT\n", start + 2);
    const block = stream.slice(start, end < 0 ? undefined : end);
    const last = Math.max(block.lastIndexOf("Tj"), block.lastIndexOf("TJ"));
    for (const [, literal, hex, gap] of block.slice(0, last + 1).matchAll(SHOWN)) {
      if (hex) text += byteText(Uint8Array.fromHex(hex.length % 2 ? `${hex}0` : hex));
      else if (literal === undefined) text += gap ? " " : "\n";
      else {text += literal.replace(/\\([0-7]{1,3}|[^])/g, (_, code) =>
          /\d/.test(code) ? String.fromCharCode(parseInt(code, 8)) : code);}
    }
    text += "\n";
    start = end;
  }
  return text.replaceAll("\0", "");
}

async function searchPages(content: Uint8Array, search: FileSearch): Promise<void> {
  const [{ pdfPages }, { pageLines }] = await Promise.all([
    loaded(import("../../package/documents/pdf-pages.ts")),
    loaded(import("../../package/documents/pdf-layout.ts")),
  ]);
  let [wholePages, total] = [0, 0];
  for await (const { number, count, runs, links, complete } of pdfPages(content)) {
    search.text(pageLines(runs, links).join("\n"), { page: number });
    [wholePages, total] = [wholePages + Number(complete), count];
  }
  if (wholePages < total) search.gap = `has ${total} pages, of which ${wholePages} could be searched whole`;
}
