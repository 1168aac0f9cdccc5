import { Buffer } from "node:buffer";
import { Parser } from "htmlparser2";
import { sha256Hex } from "../../../../core/system/hash.ts";
import type { Content, Figure } from "../content.ts";
import { figureOf } from "./figures.ts";
import { MAX_SPAN, Printed } from "./printed.ts";

const BLOCK = /^(?:p|div|br|li|h\d|pre|table|caption|section|title|dt|dd|text)$/;
/** Scripts that hold a chart's data, as against the library that draws it. */
const CHART = /Plotly\.newPlot\(|vegaEmbed\(|docs_json/;
/** R Markdown gives each warning and library's message a block, and their words change with the versions. */
const KNITTED_MESSAGE =
  /^(?:##|#>) (?:Warning\b|`\w+\(\)`|Joining(?:,| with)|Loading required|(?:\n## )?Attaching|[─-]{2} )/;
const MAX_CHART_LEAD = 3000;

/** What the page shows: its text, its tables and its embedded pictures. */
export async function htmlContent(html: string, name = ""): Promise<Content> {
  const printed = new Printed(name);
  const [pictures, drawn]: [string[], string[]] = [[], []];
  let [text, span, isHeader, hidden] = ["", 1, true, ""];
  let row: string[] | undefined;
  const endBlock = (): void => {
    if (row) return void (text += " ");
    for (const line of text.split("\n")) printed.addLine(line);
    text = "";
  };
  let isPreformatted = false;
  const endRow = (): void => {
    if (row) printed.addRow(row, undefined, isHeader || undefined);
    row = undefined;
  };
  new Parser({
    onopentag(tag, { colspan, src = "", type = "", d, points }): void {
      if (BLOCK.test(tag) || /^(?:script|style)$/.test(tag)) endBlock();
      if (tag === "script" || tag === "style") hidden = type.includes("json") ? "data" : tag;
      else if (tag === "pre") isPreformatted = true;
      else if (tag === "td" || tag === "th") [span, isHeader] = [Number(colspan) || 1, isHeader && tag === "th"];
      else if (tag === "img" && src.startsWith("data:image/")) pictures.push(src);
      else if (d ?? points) drawn.push(d ?? points!);
      else if (tag === "tr") {
        endRow();
        endBlock();
        [row, isHeader] = [[], true];
      }
    },
    ontext(piece): void {
      if (hidden !== "style") text += isPreformatted || hidden ? piece : piece.replace(/\s+/g, " ");
    },
    onclosetag(tag): void {
      if (hidden) {
        if (hidden === "data" || CHART.test(text.slice(0, MAX_CHART_LEAD))) drawn.push(text);
        [text, hidden] = ["", ""];
      } else if (row && (tag === "td" || tag === "th")) {
        for (let at = 0; at < Math.min(span, MAX_SPAN); at++) row.push(at === 0 || /\p{L}/u.test(text) ? text : "");
        text = "";
      } else if (tag === "tr") endRow();
      else if (tag === "pre" && KNITTED_MESSAGE.test(text)) text = "";
      else if (BLOCK.test(tag)) endBlock();
      if (tag === "table") printed.endTable();
      if (tag === "pre") isPreformatted = false;
    },
  }).end(html);
  endBlock();
  const figures: Figure[] = [];
  for (const [at, address] of pictures.entries()) {
    const bytes = Buffer.from(address.slice(address.indexOf(",") + 1), "base64");
    const figure = await figureOf([name, `picture ${at + 1}`].filter(Boolean).join(", "), bytes).catch(() => undefined);
    if (figure) figures.push(figure);
    else drawn.push(address);
  }
  return { sections: printed.finish(), figures, unread: drawn.length > 0 ? chartDigest(drawn.join("\n")) : undefined };
}

/** Charts get a random id each time that they are drawn. */
export function chartDigest(data: string): string {
  return sha256Hex(data.replace(/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<=[a-z]-)[\da-f]{20,32}\b/g, ""));
}
