import { WHOLE_TEXT_BYTES } from "../limits.ts";
import type { FileText } from "../types.ts";
import { pageLines } from "./pdf-layout.ts";
import { pdfPages } from "./pdf-pages.ts";

/** The first `maxPages` pages, line by line. */
export async function pdfText(bytes: Uint8Array, maxPages: number, seconds?: number): Promise<FileText> {
  const lines: string[] = [];
  const pages: number[] = [];
  let [characters, last, total, arePagesWhole] = [0, 0, 0, true];
  for await (const { number, count, runs, links, complete } of pdfPages(bytes, seconds)) {
    for (const line of pageLines(runs, links)) {
      lines.push(line);
      pages.push(number);
      characters += line.length;
    }
    [last, total] = [number, count];
    arePagesWhole &&= complete;
    if (number >= maxPages || characters >= WHOLE_TEXT_BYTES) break;
  }
  return {
    lines,
    complete: arePagesWhole && last === total,
    origin: (line) => ({ line, page: pages[line - 1] ?? last }),
  };
}
