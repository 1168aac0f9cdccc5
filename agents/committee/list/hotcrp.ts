/** HotCRP's JSON download: an object for each submission, with a key for each field of the form that was filled in. */
import { InputError } from "../../../core/system/errors.ts";

/** As rows under a header. An upload is the file that "JSON with attachments" packs beside the list. */
export function hotcrpRecords(path: string, text: string): string[][] {
  const papers = [parsed(path, text)].flat() as Record<string, unknown>[];
  if (!papers.every((paper) => Number.isInteger(paper?.pid))) {
    throw new InputError(`${path} holds JSON, but not HotCRP's. Download the list of submissions as CSV.`);
  }
  const keys = [...new Set(papers.flatMap(Object.keys))].filter((key) => key !== "object");
  return [keys, ...papers.map((paper) => keys.map((key) => cellOf(paper[key])))];
}

function parsed(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`${path} is not whole JSON. Download the list of submissions again.`);
  }
}

function cellOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(cellOf).filter(Boolean).join("\n");
  const plain = typeof value === "object" ? (value as { content_file?: unknown } | null)?.content_file : value;
  return String(plain ?? "");
}
