import type { Row, Section } from "../content.ts";

const MAX_COLUMNS = 500;

/** Lists of records become tables, and every other value a row under its key. Undefined if it is not JSON, nor lines of it. */
export function jsonSections(text: string): Section[] | undefined {
  const root = parsed(text) ?? parsed(`[${text.trim().split(/[\r\n]+/).join(",")}]`);
  if (typeof root !== "object") return undefined;
  const rows: Row[] = [];
  const sections: Section[] = [{ name: "", header: ["key", "value"], rows, isRecords: true }];
  const addTable = (name: string, list: unknown[]): boolean => {
    if (list.length === 0 || !list.every((item) => typeof item === "object" && item && !Array.isArray(item))) {
      return false;
    }
    const records = list.map((item) => new Map(leaves(item, "", () => false)));
    const header = [...new Set(records.flatMap((record) => [...record.keys()]))];
    if (header.length > MAX_COLUMNS) return false;
    const cells = records.map((record) => ({ cells: header.map((key) => record.get(key) ?? "") }));
    return sections.push({ name: name || "records", header, rows: cells, isRecords: true }) > 0;
  };
  for (const cells of leaves(root, "", addTable)) rows.push({ cells });
  return sections;
}

/** Numbers stay as they were written. Python writes NaN and Infinity, which JSON lacks. */
function parsed(text: string): unknown {
  try {
    const quoted = text.replace(/(?<=[:,[]\s{0,80})(?:NaN|-?Infinity)(?=\s{0,80}[,\]}])/g, '"$&"');
    return JSON.parse(
      quoted,
      (_key, value, context?: { source?: string }) => typeof value === "number" ? context!.source : value,
    );
  } catch {
    return undefined;
  }
}

/** `takes` may claim a list for itself. */
function* leaves(
  value: unknown,
  path: string,
  takes: (path: string, list: unknown[]) => boolean,
): Generator<[string, string]> {
  if (typeof value !== "object" || value === null) return yield [path, String(value)];
  if (Array.isArray(value) && takes(path, value)) return;
  const entries = Object.entries(value);
  if (entries.length === 0) yield [path, JSON.stringify(value)];
  for (const [key, item] of entries) {
    yield* leaves(item, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key, takes);
  }
}
