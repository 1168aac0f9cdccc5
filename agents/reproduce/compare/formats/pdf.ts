/** Each page of a PDF is drawn, since equal pages can be written in many ways. */
import { PDFiumLibrary } from "@hyzyla/pdfium";
import wasmBinary from "@hyzyla/pdfium/pdfium.wasm" with { type: "bytes" };
import { sha256Hex } from "../../../../core/system/hash.ts";
import type { Content, Figure, Pixels } from "../content.ts";
import { pixelDigest } from "./figures.ts";

const MAX_PAGES = 60;
/** Pixels on the longer side: about 150 to the inch of a printed page. */
const SIDE = 1600;

let library: Promise<PDFiumLibrary> | undefined;

export async function pdfContent(bytes: Uint8Array): Promise<Content> {
  const pdfium = await (library ??= PDFiumLibrary.init({ wasmBinary }));
  const withPage = async (index: number): Promise<{ pixels: Pixels; text: string; count: number }> => {
    const pdf = await pdfium.loadDocument(bytes);
    try {
      const page = pdf.getPage(index);
      const { originalWidth, originalHeight } = page.getOriginalSize();
      const text = page.getText();
      const pixels = await page.render({ scale: SIDE / Math.max(originalWidth, originalHeight), colorSpace: "RGBA" });
      return { pixels, text, count: pdf.getPageCount() };
    } finally {
      pdf.destroy();
    }
  };
  const figures: Figure[] = [];
  let pages = 1;
  for (let index = 0; index < Math.min(pages, MAX_PAGES); index++) {
    const { pixels, text, count } = await withPage(index);
    pages = count;
    figures.push({
      name: `page ${index + 1}`,
      digest: pixelDigest(pixels),
      labels: text.split(/[\r\n]+/).map((label) => label.trim()).filter(Boolean),
      picture: async () => (await withPage(index)).pixels,
    });
  }
  return { sections: [], figures, unread: pages > MAX_PAGES ? sha256Hex(bytes) : undefined };
}
