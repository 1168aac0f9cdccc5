/** Chooses how to read an output. Each heavy reader loads only for its format. */
import { Buffer } from "node:buffer";
import { asChunks, bytesOf, UnreadableContent } from "../../../core/package/bytes.ts";
import { decodeText, looksLikeText } from "../../../core/package/decode.ts";
import { byteText } from "../../../core/sensitive/formats/strings.ts";
import { isArchiveSignature, signatureOf } from "../../../core/package/form.ts";
import { MIB } from "../../../core/package/limits.ts";
import { extensionOf } from "../../../core/package/names.ts";
import { sha256Hex } from "../../../core/system/hash.ts";
import { type Content, tableSection } from "./content.ts";
import { binaryTables } from "./formats/binary-tables.ts";
import { delimitedTable } from "./formats/delimited.ts";
import { figureOf } from "./formats/figures.ts";
import { jsonSections } from "./formats/json.ts";
import { latexContent, textSections } from "./formats/printed.ts";

/** Of a file that is opened, and of what it unpacks to. */
export const MAX_BYTES = 64 * MIB;
/** MATLAB writes the time into a file's first bytes. */
const MAT_HEADER_BYTES = 116;

/** Throws if the bytes are damaged or too many. A format that is not read has only its digest, as `unread`. */
export async function contentOf(path: string, bytes: Uint8Array, isPacked = false): Promise<Content> {
  const [extension, start] = [extensionOf(path), byteText(bytes.subarray(0, 1024))];
  const figure = await figureOf("", bytes);
  if (figure) return { sections: [], figures: [figure] };
  if (start.startsWith("%PDF-")) return await (await import("./formats/pdf.ts")).pdfContent(bytes);
  if (/^xls[xm]$/.test(extension)) {
    const sheets = await (await import("../../../core/package/documents/xlsx.ts")).xlsxSheets(bytes, MAX_BYTES);
    const sections = sheets.map(({ name, rows }) =>
      tableSection(`sheet ${name}`, rows.filter((cells) => cells.length > 0).map((cells) => ({ cells })))
    );
    return { sections, figures: [] };
  }
  if (!isPacked && isArchiveSignature(signatureOf(bytes))) return await packedContent(path, bytes);
  const tables = await binaryTables(bytes);
  if (tables) return tables;
  if (start.startsWith("%!PS")) {
    return { sections: [], figures: [], unread: sha256Hex(byteText(bytes).replace(/^%%.*/gm, "")) };
  }
  if (!looksLikeText(bytes.subarray(0, 4096))) {
    return {
      sections: [],
      figures: [],
      unread: sha256Hex(bytes.subarray(start.startsWith("MATLAB 5") ? MAT_HEADER_BYTES : 0)),
    };
  }
  const text = decodeText(bytes);
  if (extension === "ipynb") return await (await import("./formats/notebook.ts")).notebookContent(text);
  if (extension === "tex" || start.includes("\\begin{tab")) return latexContent(text);
  if (/^html?$/.test(extension) || /^\s*<(?:table|html|!doctype html)/i.test(start)) {
    return await (await import("./formats/html.ts")).htmlContent(text);
  }
  const json = /^\s*[[{]/.test(text.slice(0, 100)) ? jsonSections(text) : undefined;
  const table = json ? undefined : delimitedTable(text, extension);
  return { sections: json ?? (table ? [table] : textSections(text)), figures: [] };
}

/** Compressed files and archives, whose own dates do not count, and Word files. */
async function packedContent(path: string, bytes: Uint8Array): Promise<Content> {
  const { membersOf } = await import("../../../core/package/archives/members.ts");
  const isWord = extensionOf(path) === "docx";
  const parts: [name: string, Content][] = [];
  if (isWord) {
    const { lines, complete } = await (await import("../../../core/package/documents/docx.ts")).docxText(bytes);
    parts.push(["", {
      sections: textSections(lines.join("\n")),
      figures: [],
      unread: complete ? undefined : sha256Hex(bytes),
    }]);
  }
  let size = 0;
  for await (const member of membersOf(path, bytesOf(bytes))) {
    if (member.kind !== "file" || isWord && !/^word\/(?:media|charts)\//.test(member.name)) continue;
    const chunks: Uint8Array[] = [];
    for await (const chunk of asChunks(member.content())) {
      if ((size += chunk.length) > MAX_BYTES) {
        throw new UnreadableContent("too-large", `it unpacks to more than ${MAX_BYTES / MIB} MiB`);
      }
      chunks.push(new Uint8Array(chunk));
    }
    parts.push([member.name, await contentOf(member.name, Buffer.concat(chunks), true)]);
  }
  if (parts.length === 1) return parts[0]![1];
  const named = <Part extends { name: string }>(member: string, part: Part): Part => ({
    ...part,
    name: [member, part.name].filter(Boolean).join(", "),
  });
  return {
    sections: parts.flatMap(([member, { sections }]) => sections.map((section) => named(member, section))),
    figures: parts.flatMap(([member, { figures }]) => figures.map((figure) => named(member, figure))),
    unread: parts.flatMap(([, { unread }]) => unread ?? []).sort().join() || undefined,
  };
}
