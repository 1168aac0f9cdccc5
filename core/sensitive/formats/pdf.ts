/**
 * A package may hold hundreds of plots and papers, and the PDF library takes about 50 ms for a page. A search needs no
 * layout, so text is taken straight from the pages' streams. The library reads what is encrypted or oddly packed.
 */
import { type Bytes, bytesOf, chunksOf } from "../../package/bytes.ts";
import { loaded } from "../../package/loading.ts";
import type { FileSearch } from "../file-search.ts";
import { PdfObjects } from "./pdf-objects.ts";
import { type Font, fontOf, shownText } from "./pdf-text.ts";
import { byteText, MAX_PART_BYTES, partTooLarge, searchStrings } from "./strings.ts";

const MAX_ANCESTORS = 20;

export async function searchPdf(bytes: Bytes, search: FileSearch): Promise<void> {
  if (bytes.size > MAX_PART_BYTES) throw partTooLarge();
  const content = bytes.slice(0, bytes.size);
  try {
    await searchObjects(new PdfObjects(content, search), search);
  } catch (error) {
    if ((error as Error).name === "UnreadableContent") throw error;
    await searchWithLibrary(content, search);
  }
}

async function searchObjects(objects: PdfObjects, search: FileSearch): Promise<void> {
  const fonts = new Map<string, Font>();
  const searched = new Set<unknown>();
  const isPage = (text: string): boolean => /\/Type ?\/Page\b/.test(text);
  if (!objects.all.some(({ text }) => isPage(text))) throw new Error("No page was found");
  for (const object of objects.all) {
    const { text } = object;
    if (/\/Type ?\/(?:Metadata|EmbeddedFile)/.test(text)) {
      await searchStrings(chunksOf(bytesOf(objects.unpacked(object))), search);
    }
    // Links, notes and forms' values. Strings there may be UTF-16.
    if (text.includes("(")) search.cell(text.replace(/\\000|\0/g, ""));
    const isForm = /\/Subtype ?\/Form/.test(text);
    const named = isForm || isPage(text) ? objects.valueOf(resourcesOf(text, objects), "Font") : "";
    if (!named.includes("/")) continue;
    const font = (name: string): Font => {
      const description = objects.valueOf(named, name);
      return fonts.get(description) ?? fonts.set(description, fontOf(description, objects)).get(description)!;
    };
    const streams = (isForm ? [object] : objects.streamsOf(text, "Contents")).filter((stream) => !searched.has(stream));
    streams.forEach((stream) => searched.add(stream));
    // Cells of a table's row are joined, as the runs of a word are.
    search.text(shownText(streams.map((stream) => byteText(objects.unpacked(stream))).join("\n"), font), {
      isBinary: true,
    });
  }
}

/** A page may inherit them. */
function resourcesOf(page: string, objects: PdfObjects): string {
  let node = page;
  for (let depth = 0; depth < MAX_ANCESTORS && node !== "" && !node.includes("/Resources"); depth++) {
    node = objects.valueOf(node, "Parent");
  }
  return objects.valueOf(node, "Resources");
}

async function searchWithLibrary(content: Uint8Array, search: FileSearch): Promise<void> {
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
