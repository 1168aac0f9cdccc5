import { decoded } from "../../../core/sources/target.ts";
import { headOf } from "./downloaded.ts";
import type { Answer } from "./web.ts";

/** The tags that we look for are in a page's head. */
const SEARCHED_BYTES = 512 * 1024;
const ENTITY = /&(?:amp|#(\d{1,3})|#x([a-f\d]{1,2}));/gi;

/** Whether an answer is a page for people, and not a file. Servers label both wrongly. */
export function isWebPage({ headers, file }: Answer): boolean {
  if (/^attachment/i.test(headers.get("content-disposition") ?? "")) return false;
  const head = headOf(file);
  if (/^(?:ï»¿)?\s*<(?:!doctype html|html)\b/i.test(head)) return true;
  return /html/i.test(headers.get("content-type") ?? "") && !/^\s*%PDF-|\0/.test(head);
}

/** The PDF that a publisher's page names for search engines. */
export function namedPdf({ file }: Answer): string | undefined {
  const tags = headOf(file, SEARCHED_BYTES).match(/<meta\s[^<>]{1,4000}>/gi) ?? [];
  const tag = tags.find((one) => /\s(?:name|property) ?= ?["']?citation_pdf_url\b/i.test(one)) ?? "";
  const content = /\scontent ?= ?(?:"([^"]+)"|'([^']+)'|([^\s"'>]+))/i.exec(tag)?.slice(1).find(Boolean);
  return content?.replace(ENTITY, (_, decimal, hex) => String.fromCharCode(hex ? parseInt(hex, 16) : decimal ?? 38));
}

/** The name that the server gives a file, or else the end of its address. It may be unsafe. */
export function fileNameOf({ headers, url }: Answer, asked: URL): string {
  const disposition = headers.get("content-disposition") ?? "";
  const encoded = /filename\*=utf-8'[^']*'([^;\s]+)/i.exec(disposition)?.[1];
  const plain = /filename=(?:"([^"]+)"|([^;]+))/i.exec(disposition)?.slice(1).find(Boolean)?.trim();
  const ends = [url, asked].map(({ pathname }) => decoded(pathname.split("/").findLast(Boolean) ?? ""));
  // Storage hosts name files by their hashes.
  const name = (encoded && decoded(encoded)) || plain || ends.find((end) => /\.[a-z]\w*$/i.test(end)) || ends[1];
  return name!.split(/[\\/]/).at(-1) || "download";
}
