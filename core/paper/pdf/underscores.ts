/** TeX's text fonts have no underscore. It draws a rule instead, which cuts an address in two. */
import type { Run } from "../../package/documents/pdf-layout.ts";
import type { PdfPage } from "../../package/documents/pdf-pages.ts";
import type { Rule } from "../../package/documents/pdf-rules.ts";

/** In letters, since a run does not say where each of its letters is. */
const LEEWAY = 4;

/** Reading a page's drawings is slow, so it is done only for an address that no link annotation spells out. */
export async function withUnderscores(page: PdfPage): Promise<PdfPage> {
  const isLinked = ({ y }: Run): boolean => page.links.some(({ rect }) => y >= rect[1] - 2 && y <= rect[3]);
  if (!page.runs.some((run) => /https?:|\.(?:com|org|io|science)\//.test(run.text) && !isLinked(run))) return page;
  const rules = (await page.rules()).sort((a, b) => a.x - b.x);
  return { ...page, runs: page.runs.map((run) => run.text.trim() === "" ? run : rules.reduce(withUnderscore, run)) };
}

function withUnderscore(run: Run, { x, y, width }: Rule): Run {
  const { text, size } = run;
  const isOnBaseline = y - run.y < 0.1 * size && run.y - y < 0.2 * size;
  if (!isOnBaseline || width < 0.25 * size || width > 0.6 * size || x < run.x) return run;
  const past = x - run.x - run.width;
  if (past > -0.05 * size) return past < 0.2 * size ? { ...run, text: `${text}_`, width: x + width - run.x } : run;
  const estimate = (x - run.x) / run.width * text.length;
  const [at] = [...text.matchAll(/ /g)].map(({ index }) => index).filter((index) => Math.abs(index - estimate) < LEEWAY)
    .sort((a, b) => Math.abs(a - estimate) - Math.abs(b - estimate));
  return at === undefined ? run : { ...run, text: `${text.slice(0, at)}_${text.slice(at + 1)}` };
}
