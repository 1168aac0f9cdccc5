import type { Columns } from "../columns.ts";
import type { FileSearch } from "../file-search.ts";

/** Searches the strings in a value that a library decoded, which may be a list or a record of others. */
export function searchValue(value: unknown, search: FileSearch, columns: Columns, column: number): void {
  if (typeof value === "string") search.cell(value, columns, column);
  else if (value instanceof Uint8Array) search.cell(new TextDecoder().decode(value));
  else if (typeof value === "object" && value !== null && !ArrayBuffer.isView(value)) {
    for (const inner of Object.values(value)) searchValue(inner, search, columns, column);
  }
}
