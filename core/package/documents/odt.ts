import { MIB } from "../limits.ts";
import type { FileText } from "../types.ts";
import { Prose } from "./prose.ts";
import { Parts, visitXml } from "./xml.ts";

const XML_BYTES = 8 * MIB;
/** Deleted text and margin comments are not part of what a reader sees. */
const HIDDEN = new Set(["tracked-changes", "annotation", "note-citation", "binary-data"]);

export async function odtText(bytes: Uint8Array): Promise<FileText> {
  const { xml, complete } = await (await Parts.of(bytes)).read("content.xml", XML_BYTES);
  const prose = new Prose();
  let hidden = 0;
  visitXml(xml, {
    open(name, attribute): void {
      if (HIDDEN.has(name)) hidden++;
      if (hidden > 0) return;
      if (name === "h") prose.startHeading(Number(attribute("outline-level")));
      else if (name === "list") prose.startList();
      else if (name === "list-item") prose.startItem();
      else if (name === "a") prose.startLink(attribute("href"));
      else if (name === "line-break") prose.write("\n");
      else if (name === "s" || name === "tab" || name === "note-body") prose.write(" ");
      else if (name === "table") prose.startTable();
    },
    close(name): void {
      if (HIDDEN.has(name)) hidden--;
      if (hidden > 0) return;
      if (name === "p" || name === "h") prose.endParagraph();
      else if (name === "list") prose.endList();
      else if (name === "a") prose.endLink();
      else if (name === "table-cell") prose.endCell();
      else if (name === "table-row") prose.endRow();
      else if (name === "table") prose.endTable();
    },
    text(text): void {
      if (hidden === 0) prose.write(text.replace(/\s+/g, " "));
    },
  });
  return { lines: prose.finish(), complete };
}
