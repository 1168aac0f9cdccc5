import { latin1 } from "../decode.ts";
import { KIB } from "../limits.ts";
import { baseName, extensionOf, isNamedAsDocumentation, isReadme } from "../names.ts";
import type { PackageFile } from "../types.ts";

const FIGURE_FOLDER =
  /(?:^|[/_ -])(?:fig(?:ure)?s?|plots?|graphs?|graphics|charts?|images?|imgs?|pics|maps|visuali[sz]ations?)(?![a-z])[^/]*\//i;
const FIGURE_NAME = /^(?:.*[_ -])?fig(?:ure)?s?(?![a-z])|plots?(?![a-z])|histogram|heatmap|eps-converted/i;
const PLOTTING_PROGRAM = new RegExp(
  "/(?:Producer|Creator) ?\\((?:R[ )]|matplotlib|MATLAB|Apache FOP|Haru|Stata|gnuplot|GKS|Inkscape|graphviz|draw\\.io)",
  "i",
);
const WORD_PROCESSOR = /\/(?:Producer|Creator) ?\([^()]{0,40}(?:Word|Writer|Pages|Google Docs)/;
const OUTPUT_FOLDER = /(?:^|\/)(?:outputs?|results?|tables?|templates?)\//i;
const INSTRUMENT_FOLDER =
  /(?:questionn?aires?|surveys?|instruments?|instructions?|protocols?|code.?books?|consent|ethics)[^/]*\/[^/]*$/i;
const PUBLICATION =
  /(?<![a-z])(?:paper|pre-?print|manuscript|article|arxiv|poster|slides|presentation|thesis|writing|camera.?ready)/i;
const SNIFFED_BYTES = 8 * KIB;

/**
 * How soon a document or workbook is worth converting: 0 for a README, 1 for other documentation and code, 3 for the paper and
 * its slides, 2 for the rest, and never for a plot or another output.
 * The `wrapper` folder around the package is left out of the judgement. `content` is called only where the name leaves it open.
 */
export function documentRank(
  file: PackageFile,
  wrapper: string,
  content: () => Uint8Array | undefined,
): number | "plot" | "output" {
  const path = file.path.slice(wrapper.length);
  if (isReadme(path)) return 0;
  if (isLiveScript(path)) return 1;
  const isNamed = isNamedAsDocumentation(path) || INSTRUMENT_FOLDER.test(path);
  if (file.form === "workbook") return isNamed ? 1 : 2;
  if (!isNamed && OUTPUT_FOLDER.test(path)) return extensionOf(path) === "pdf" ? "plot" : "output";
  if (extensionOf(path) === "pdf") {
    if (FIGURE_FOLDER.test(path) || FIGURE_NAME.test(baseName(path))) return "plot";
    const bytes = content();
    if (bytes && isPlot(bytes, isNamed)) return "plot";
  }
  return isNamed ? 1 : PUBLICATION.test(path) ? 3 : 2;
}

export function isLiveScript(path: string): boolean {
  return extensionOf(path) === "mlx";
}

/** Told from what a PDF says of itself at either end, since loading a PDF reader costs more than a small check. */
function isPlot(bytes: Uint8Array, isNamed: boolean): boolean {
  const ends = latin1(bytes.subarray(0, SNIFFED_BYTES)) + latin1(bytes.subarray(-4 * SNIFFED_BYTES));
  if (PLOTTING_PROGRAM.test(ends)) return true;
  if (WORD_PROCESSOR.test(ends.replaceAll("\0", ""))) return false;
  const counts = [...ends.matchAll(/\/Count (\d+)/g)];
  return !isNamed && counts.length > 0 && counts.every(([, count]) => count === "1");
}
