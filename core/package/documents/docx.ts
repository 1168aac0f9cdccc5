import { UnreadableContent } from "../bytes.ts";
import { MIB } from "../limits.ts";
import type { FileText } from "../types.ts";
import { Parser } from "./parser.ts";
import { Prose } from "./prose.ts";
import { Parts, visitXml } from "./xml.ts";

/** The library builds a tree of the whole document, many times the size of its XML. About 300 pages. */
const XML_BYTES = 6 * MIB;

export async function docxText(bytes: Uint8Array, seconds?: number): Promise<FileText> {
  if ((await Parts.of(bytes)).xmlBytes > XML_BYTES) throw new UnreadableContent("too-large", "it is too long");
  const html = await (await Parser.for("mammoth", bytes.length, seconds)).call(
    "docxHtml",
    new Uint8Array(bytes).buffer,
  );
  const prose = new Prose();
  const lists: string[] = [];
  visitXml(`<body>${html}</body>`, {
    open(name, attribute): void {
      if (/^h\d$/.test(name)) prose.startHeading(Number(name[1]));
      else if (name === "ul" || name === "ol") {
        lists.push(name);
        prose.startList();
      } else if (name === "li") prose.startItem(lists.at(-1) === "ol");
      else if (name === "a") prose.startLink(attribute("href"));
      else if (name === "br") prose.write("\n");
      else if (name === "table") prose.startTable();
    },
    close(name): void {
      if (/^(?:p|li|h\d)$/.test(name)) prose.endParagraph();
      else if (name === "ul" || name === "ol") {
        lists.pop();
        prose.endList();
      } else if (name === "a") prose.endLink();
      else if (name === "td" || name === "th") prose.endCell();
      else if (name === "tr") prose.endRow();
      else if (name === "table") prose.endTable();
    },
    text: (text) => prose.write(text),
  });
  return { lines: prose.finish(), complete: true };
}
