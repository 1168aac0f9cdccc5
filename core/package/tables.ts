import { isNamedAsTable, roleOf } from "./names.ts";
import type { FileText, PackageFile } from "./types.ts";

const SNIFFED_ROWS = 6;

/** Whether a file holds rows of data, by its name or else by rows that have the same separators. */
export function isTable(file: PackageFile, text: FileText): boolean {
  if (file.form === "workbook" || isNamedAsTable(file.path)) return true;
  if (file.form !== "text" || text.lines.length < 2 || roleOf(file.path) !== "data") return false;
  const rows = text.lines.slice(0, SNIFFED_ROWS).map((row) => row.slice(0, 10_000).replace(/"[^"]*"/g, ""));
  return [",", ";", "\t", "|"].some((separator) => {
    const counts = rows.map((row) => row.split(separator).length);
    return counts[0]! > 1 && counts.every((count) => count === counts[0]);
  });
}

/** Whether a line is part of a notebook's outputs, which often show a table's first rows. */
export function isOutput(text: FileText, line: number): boolean {
  return text.regions?.some((region) =>
    region.kind === "output" && region.startLine <= line && line <= region.endLine
  ) ?? false;
}

/** The lines that name a table's columns. A first row that holds a number or a record is data, and is not one. */
export function headerLines(text: FileText): number[] {
  const firstLines = text.regions?.map(({ startLine }) => startLine) ?? [1];
  return firstLines.filter((line) => {
    const row = text.lines[line - 1]?.slice(0, 10_000) ?? "";
    const numbers = row.split(/[,;\t|]/).filter((field) =>
      /^["\s]*-?\d[\d.:/ -]*(?:(?! )["\s]["\s]*)?$/.test(field.slice(0, 40))
    );
    return !/^\s*[{[]/.test(row) && numbers.every((field) => /^\W*(?:19|20)\d\d\W*$/.test(field)) &&
      numbers.length !== 1;
  });
}
