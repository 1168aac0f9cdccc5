import { UnreadableContent } from "../bytes.ts";
import { splitLines } from "../decode.ts";
import { LONG_TEXT_BYTES } from "../limits.ts";
import type { FileText } from "../types.ts";
import { showsAddress } from "./links.ts";
import { Parts, visitXml } from "./xml.ts";

const DOCUMENT = "matlab/document.xml";

/** A MATLAB live script as a plain one: its code, with its text as comments. Stored outputs are left out. */
export async function liveScriptText(bytes: Uint8Array): Promise<FileText> {
  const parts = await Parts.of(bytes);
  if (!parts.has(DOCUMENT)) throw new UnreadableContent("corrupt", "it holds no live script");
  const { xml, complete } = await parts.read(DOCUMENT, LONG_TEXT_BYTES);
  const lines: string[] = [];
  let [style, text] = ["", ""];
  let link: string | undefined;
  let isInText = false;
  /** The same content again, for older releases. */
  let isFallback = false;
  visitXml(xml, {
    open(name, attribute): void {
      isInText = name === "t";
      if (name === "Fallback") isFallback = true;
      else if (name === "pStyle") style = attribute("val") ?? "";
      else if (name === "hyperlink") link = /^https?:.*/.exec(attribute("docLocation") ?? "")?.[0];
    },
    text(piece): void {
      if (isInText && !isFallback) text += piece;
    },
    close(name): void {
      isInText = false;
      if (name === "Fallback") isFallback = false;
      else if (name === "hyperlink" && link && !isFallback && !showsAddress(text.slice(-2 * link.length), link)) {
        text += ` (${link})`;
      } else if (name === "p") {
        const mark = style === "code" ? "" : /^(?:title|heading)/.test(style) ? "%% " : "% ";
        for (const line of splitLines(text)) lines.push(mark + line);
        [style, text] = ["", ""];
      }
    },
  });
  return { lines, complete };
}
