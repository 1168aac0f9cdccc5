import { InputError } from "../../core/system/errors.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import { decodeText } from "../../core/package/decode.ts";
import { DELIMITERS, parseRecords, readBytes } from "../../core/system/table-text.ts";

const MAX_COLUMNS = 1000;

export interface TableRow {
  /** `labels.tsv, line 12`, for errors. */
  place: string;
  /** Trimmed, and empty where the row is short. */
  cells: Record<string, string>;
}

export interface TableFile {
  digest: string;
  /** In lower case, with underscores for spaces. */
  columns: string[];
  rows: TableRow[];
}

/**
 * Reads a table as an editor or a spreadsheet saves it: tabs, commas or semicolons, in UTF-8, UTF-16 or Windows-1252.
 * The header is the first line that has one of the `naming` columns, so a title above it does no harm.
 */
export function readTableFile(path: string, naming: readonly string[]): TableFile {
  const bytes = readBytes(path);
  const lines = decodeText(bytes).split(/\r\n|\r|\n/);
  for (const delimiter of DELIMITERS) {
    const isHeader = (line: string): boolean => line.split(delimiter).some((name) => naming.includes(columnName(name)));
    const start = lines.findIndex(isHeader);
    if (start < 0) continue;
    const [header, ...records] = parseRecords(path, lines.slice(start).join("\n"), delimiter);
    const columns = header!.record.map(columnName);
    const named = Map.groupBy(columns.filter(Boolean), (name) => name);
    const twice = [...named].find(([, same]) => same.length > 1)?.[0];
    if (twice) throw new InputError(`${path} has two columns named ${twice}. Rename or delete one.`);
    if (named.size > MAX_COLUMNS) throw new InputError(`${path} has over ${MAX_COLUMNS} columns. Delete the unused.`);
    const blank = Object.fromEntries([...named.keys()].map((name) => [name, ""]));
    const rows = records.map(({ record, info }) => {
      const place = `${path}, line ${start + info.lines}`;
      // Its last cell would lose its end, or the cells would lie under the wrong headings.
      if (record.slice(columns.length).some((cell) => cell.trim())) {
        throw new InputError(
          `${place} has more cells than the header. Put quotation marks around a cell that holds ${
            JSON.stringify(delimiter)
          }.`,
        );
      }
      const cells = record.flatMap((cell, index) => columns[index] ? [[columns[index], cell.trim()]] : []);
      return { place, cells: { ...blank, ...Object.fromEntries(cells) } };
    }).filter(({ cells }) => Object.values(cells).some(Boolean));
    return { digest: `sha256:${sha256Hex(bytes)}`, columns, rows };
  }
  throw new InputError(`${path} has no header with a ${naming.join(" or ")} column. See docs/benchmarks.md.`);
}

function columnName(cell: string): string {
  return cell.replaceAll('"', "").trim().toLowerCase().replace(/[\s-]+/g, "_");
}
