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
