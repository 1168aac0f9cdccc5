/** Each page of a PDF is drawn, since equal pages can be written in many ways. Its text is read as a paper's is. */
import type { PDFiumLibrary } from "@hyzyla/pdfium";
import { pdfPages } from "../../../../core/package/documents/pdf-pages.ts";
import { sha256Hex } from "../../../../core/system/hash.ts";
import type { Content, Figure, Pixels } from "../content.ts";
import { rasterFigure } from "./figures.ts";

const MAX_PAGES = 60;
/** Pixels on the longer side: about 150 to the inch of a printed page. */
const SIDE = 1600;

let library: Promise<PDFiumLibrary> | undefined;

async function startLibrary(): Promise<PDFiumLibrary> {
  const { default: wasmBinary } = await import("@hyzyla/pdfium/pdfium.wasm", { with: { type: "bytes" } });
  return await (await import("@hyzyla/pdfium")).PDFiumLibrary.init({ wasmBinary });
}

async function drawn(bytes: Uint8Array, index: number): Promise<Pixels> {
  const pdf = await (await (library ??= startLibrary())).loadDocument(bytes);
  try {
    const page = pdf.getPage(index);
    const { originalWidth, originalHeight } = page.getOriginalSize();
    return await page.render({ scale: SIDE / Math.max(originalWidth, originalHeight), colorSpace: "RGBA" });
  } finally {
    pdf.destroy();
  }
}

export async function pdfContent(bytes: Uint8Array): Promise<Content> {
  const figures: Figure[] = [];
  let isWhole = false;
  for await (const { number, count, runs } of pdfPages(bytes)) {
    const labels = runs.map(({ text }) => text.trim()).filter(Boolean);
    figures.push({ ...rasterFigure(count > 1 ? `page ${number}` : "", () => drawn(bytes, number - 1)), labels });
    isWhole = number === count;
    if (number === MAX_PAGES) break;
  }
  return { sections: [], figures, unread: isWhole ? undefined : sha256Hex(bytes) };
}
