import { getDocumentProxy } from "unpdf";
import { UnreadableContent } from "../bytes.ts";
import { type Matrix, movedBox, product, uprightFor } from "./pdf-geometry.ts";
import type { Link, Run } from "./pdf-layout.ts";
import { type Rule, rulesIn } from "./pdf-rules.ts";

/** A plot with a label on each point has more, and no page of prose does. */
const RUNS_PER_PAGE = 20_000;
const LINKS_PER_PAGE = 300;
const LONGEST_ADDRESS = 2000;

export interface PdfPage {
  /** From 1. */
  number: number;
  /** How many the document has. */
  count: number;
  width: number;
  height: number;
  runs: Run[];
  links: Link[];
  /** Only until the next page is asked for. */
  rules(): Promise<Rule[]>;
}

/** The text and links of each page, read only as far as the caller goes. */
export async function* pdfPages(bytes: Uint8Array): AsyncGenerator<PdfPage> {
  // No picture is decoded.
  const options = { verbosity: 0, maxImageSize: 0 };
  // The library takes over the buffer that it is given.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), options).catch((error: Error) => {
    throw error.name === "PasswordException"
      ? new UnreadableContent("encrypted", "it is protected by a password")
      : error;
  });
  try {
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const [content, annotations] = await Promise.all([page.getTextContent(), page.getAnnotations()]);
      const texts = content.items.slice(0, RUNS_PER_PAGE).filter((item) => "str" in item);
      const upright = uprightFor(texts, page.view);
      const runs = texts.map((item): Run => {
        const [along, across, , , x, y] = product(item.transform as unknown as Matrix, upright);
        const isTurned = Math.abs(across) > 0.3 * Math.abs(along);
        return { text: item.str, x, y, width: item.width, size: item.height, font: item.fontName, isTurned };
      });
      const links = annotations.flatMap(({ url, unsafeUrl: written = url, rect }): Link[] =>
        written && written.length <= LONGEST_ADDRESS
          ? [{ url: written.trim().replace(/[\s\p{Cc}]/gu, "%20"), rect: movedBox(rect, upright) }]
          : []
      ).slice(0, LINKS_PER_PAGE);
      const [, , width, height] = movedBox(page.view, upright);
      const rules = (): Promise<Rule[]> => page.getOperatorList().then((list) => rulesIn(list, upright), () => []);
      yield { number, count: pdf.numPages, width, height, runs, links, rules };
      page.cleanup();
    }
  } finally {
    await pdf.loadingTask.destroy();
  }
}
