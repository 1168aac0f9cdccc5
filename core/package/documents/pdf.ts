import { getDocumentProxy } from "unpdf";
import { UnreadableContent } from "../bytes.ts";
import { WHOLE_TEXT_BYTES } from "../limits.ts";
import type { FileText } from "../types.ts";
import { type Link, pageLines, type Run } from "./pdf-layout.ts";

/** The first `maxPages` pages, line by line. */
export async function pdfText(bytes: Uint8Array, maxPages: number): Promise<FileText> {
  // The library takes over the buffer that it is given.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: Error) => {
    throw error.name === "PasswordException"
      ? new UnreadableContent("encrypted", "it is protected by a password")
      : error;
  });
  try {
    const lines: string[] = [];
    const pages: number[] = [];
    let characters = 0;
    let number = 0;
    while (number < Math.min(pdf.numPages, maxPages) && characters < WHOLE_TEXT_BYTES) {
      const page = await pdf.getPage(++number);
      const [content, annotations] = await Promise.all([page.getTextContent(), page.getAnnotations()]);
      const runs = content.items.flatMap((item): Run[] =>
        "str" in item
          ? [{ text: item.str, x: item.transform[4], y: item.transform[5], width: item.width, size: item.height }]
          : []
      );
      const links = annotations.flatMap(({ url, unsafeUrl, rect }): Link[] =>
        url ?? unsafeUrl ? [{ url: unsafeUrl ?? url, rect }] : []
      );
      for (const line of pageLines(runs, links)) {
        lines.push(line);
        pages.push(number);
        characters += line.length;
      }
      page.cleanup();
    }
    return { lines, complete: number === pdf.numPages, origin: (line) => ({ line, page: pages[line - 1] ?? number }) };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
