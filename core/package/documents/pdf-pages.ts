import { UnreadableContent } from "../bytes.ts";
import { Parser } from "./parser.ts";
import { type Matrix, movedBox, product, uprightFor } from "./pdf-geometry.ts";
import type { Link, Run } from "./pdf-layout.ts";
import { type Rule, rulesIn } from "./pdf-rules.ts";

/** A plot with a label on each point has more, and no page of prose does. */
const RUNS_PER_PAGE = 20_000;
const LINKS_PER_PAGE = 300;
const MAX_ADDRESS_LENGTH = 2000;
/** What each page that is read adds to the time that its file may take. */
const SECONDS_PER_PAGE = 0.25;

export interface PdfPage {
  /** From 1. */
  number: number;
  /** How many the document has. */
  count: number;
  width: number;
  height: number;
  runs: Run[];
  links: Link[];
  /** False if it has more text or links than are kept. */
  complete: boolean;
  /** Only until the next page is asked for. */
  rules(): Promise<Rule[]>;
}

/**
 * The text and links of each page, read only as far as the caller goes. It ends early at a later page that is damaged
 * or too slow, so compare the last `number` with `count`.
 */
export async function* pdfPages(bytes: Uint8Array, seconds?: number): AsyncGenerator<PdfPage> {
  const parser = await Parser.for("unpdf", bytes.length, seconds);
  // A copy, as a view would take the whole of its buffer along.
  const { pdf, count } = await parser.call("openPdf", new Uint8Array(bytes).buffer).catch((error: Error) => {
    throw error.name === "PasswordException"
      ? new UnreadableContent("encrypted", "it is protected by a password")
      : error;
  });
  try {
    for (let number = 1; number <= count; number++) {
      const page = await parser.call("pdfPage", { pdf, number, maxRuns: RUNS_PER_PAGE }).catch((error: unknown) => {
        if (number === 1) throw error;
      });
      if (!page) return;
      const upright = uprightFor(page.texts, page.view);
      const runs = page.texts.map((item): Run => {
        const [along, across, , , x, y] = product(item.transform as unknown as Matrix, upright);
        const isTurned = Math.abs(across) > 0.3 * Math.abs(along);
        return { text: item.str, x, y, width: item.width, size: item.height, font: item.fontName, isTurned };
      });
      const links = page.links.flatMap(({ url, rect }): Link[] =>
        url && url.length <= MAX_ADDRESS_LENGTH
          ? [{ url: url.trim().replace(/[\s\p{Cc}]/gu, "%20"), rect: movedBox(rect, upright) }]
          : []
      );
      const [, , width, height] = movedBox(page.view, upright);
      const rules = (): Promise<Rule[]> =>
        parser.call("pdfDrawing", { pdf, number }).then((drawing) => rulesIn(drawing, upright), () => []);
      const complete = page.complete && links.length <= LINKS_PER_PAGE;
      parser.allow(SECONDS_PER_PAGE);
      yield { number, count, width, height, runs, links: links.slice(0, LINKS_PER_PAGE), complete, rules };
    }
  } finally {
    await parser.call("closePdf", pdf).catch(() => {});
  }
}
