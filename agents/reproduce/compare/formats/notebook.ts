/** A notebook's outputs, whole. Its code and its prose are not results. */
import { Buffer } from "node:buffer";
import { UnreadableContent } from "../../../../core/package/bytes.ts";
import type { Content, Section } from "../content.ts";
import { figureOf } from "./figures.ts";
import { chartDigest, htmlContent } from "./html.ts";
import { textSections } from "./printed.ts";

type Text = string | string[] | undefined;

interface Output {
  name?: string;
  text?: Text;
  ename?: string;
  evalue?: string;
  data?: Record<string, Text>;
}

const joined = (text: Text): string => [text ?? ""].flat().join("");

export async function notebookContent(source: string): Promise<Content> {
  const { cells } = JSON.parse(source) as { cells?: { cell_type: string; outputs?: Output[] }[] };
  if (!cells) throw new UnreadableContent("corrupt", "it is not a notebook of format 4");
  const content: Content = { sections: [], figures: [] };
  const charts: string[] = [];
  for (const [index, { outputs = [] }] of cells.filter(({ cell_type }) => cell_type === "code").entries()) {
    const name = `cell ${index + 1}`;
    let [text, messages, html, count] = ["", "", "", 0];
    for (const { data = {}, ...output } of outputs) {
      const raster = joined(data["image/png"] ?? data["image/jpeg"]);
      const picture = raster ? Buffer.from(raster, "base64") : Buffer.from(joined(data["image/svg+xml"]));
      const figure = picture.length > 0 && await figureOf(`${name}, figure ${++count}`, picture);
      const chart = Object.keys(data).find((type) => /plotly|vega/.test(type));
      if (figure) content.figures.push(figure);
      else if (chart) charts.push(JSON.stringify(data[chart]));
      else if (output.name === "stderr") messages += joined(output.text);
      else if (output.ename) text += `${output.ename}: ${output.evalue}\n`;
      else if (output.text) text += joined(output.text);
      else if (joined(data["text/html"]).includes("<table") || joined(data["text/plain"]).startsWith("<IPython.")) {
        html += `${joined(data["text/html"] ?? data["text/markdown"] ?? data["text/latex"])}<br>`;
      } else text += `${joined(data["text/plain"])}\n`;
    }
    const page = await htmlContent(html, `${name}, display`);
    // NumPy 2 prints a number's type around it.
    const plain = text.replace(/\bnp\.(?:float|u?int)\d\d?\(([^()]{1,40})\)/g, "$1");
    const asides = textSections(messages, `${name}, messages`).map((section): Section => ({
      ...section,
      isAside: true,
    }));
    content.sections.push(
      ...[...textSections(plain, name), ...page.sections, ...asides].filter(({ rows }) => rows.length > 0),
    );
    content.figures.push(...page.figures);
    if (page.unread) charts.push(page.unread);
  }
  return { ...content, unread: charts.length > 0 ? chartDigest(charts.join()) : undefined };
}
