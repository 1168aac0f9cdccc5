import { DELIMITERS, parseRecords } from "../../../../core/system/table-text.ts";
import { type Section, tableSection } from "../content.ts";

const SNIFFED_LINES = 20;

/** Undefined for text that is no table. Under another name than .csv or .tsv, its first lines must have equal fields. */
export function delimitedTable(whole: string, extension: string): Section | undefined {
  // Excel's hint is blanked, so that lines keep their numbers.
  const text = whole.replace(/^sep=.(?=[\r\n])/, "");
  const lines = text.slice(0, 200_000).split(/[\r\n]+/, SNIFFED_LINES).filter(Boolean);
  const countsOf = (mark: string): number[] => lines.map((line) => line.replace(/"[^"]*"/g, "").split(mark).length);
  const isEven = (mark: string): boolean => countsOf(mark).every((count, _, [first]) => count > 1 && count === first);
  const isNamed = extension === "csv" || extension === "tsv";
  // Where both fit, the commas are decimal ones. Prose has a space after its commas.
  const delimiter =
    ["\t", ";", ","].find((mark) => isEven(mark) && (isNamed || mark === "\t" || !lines[0]!.includes(`${mark} `))) ??
      (isNamed ? DELIMITERS.find((mark) => lines[0]?.includes(mark)) ?? "," : undefined);
  if (!delimiter || !isNamed && lines.length < 2) return undefined;
  try {
    const rows = parseRecords("", text.replace(/\r\n?/g, "\n"), delimiter).map(({ record, info }) => ({
      cells: delimiter === ";" ? record.map((cell) => cell.replace(/^(-?\d+),(?=\d+(?:e[-+]?\d+)?$)/i, "$1.")) : record,
      line: info.lines,
    }));
    return tableSection("", rows.filter(({ cells }) => cells.some((cell) => cell.trim() !== "")));
  } catch {
    // Its quotation marks do not pair up, so it is compared as text.
    return undefined;
  }
}
