import MarkdownIt from "markdown-it";

type Token = ReturnType<InstanceType<typeof MarkdownIt>["parse"]>[number];

interface Node {
  token: Token;
  children: Node[];
}

const UNDERLINES = "=-~^\"'";

/** The same content as reStructuredText, as someone converting a README would write it. */
export function toRestructuredText(markdown: string): string {
  return blocks(nest(new MarkdownIt({ html: true }).parse(markdown.replace(/^\uFEFF/, ""), {}))) + "\n";
}

function nest(tokens: Token[]): Node[] {
  const open: Node[][] = [[]];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const node: Node = { token, children: nest(token.children ?? []) };
    open.at(-1)!.push(node);
    if (token.nesting > 0) open.push(node.children);
  }
  return open[0]!;
}

function blocks(nodes: Node[]): string {
  return nodes.map(block).filter(Boolean).join("\n\n");
}

function block({ token, children }: Node): string {
  switch (token.type) {
    case "heading_open": {
      const title = inline(children).replaceAll("\n", " ");
      return `${title}\n${UNDERLINES[Number(token.tag[1]) - 1]!.repeat(Math.max(4, title.length))}`;
    }
    case "fence":
    case "code_block":
      return `${token.info ? `.. code-block:: ${token.info}` : "::"}\n\n${hanging("   ", token.content.trimEnd())}`;
    case "html_block":
      return `.. raw:: html\n\n${hanging("   ", token.content.trimEnd())}`;
    case "bullet_list_open":
      return list(children, () => "- ");
    case "ordered_list_open":
      return list(children, (index) => `${index + Number(token.attrGet("start") ?? 1)}. `);
    case "blockquote_open":
      return hanging("   ", blocks(children));
    case "table_open":
      return table(children.flatMap((part) => part.children).map((row) => row.children.map((cell) => inline([cell]))));
    case "hr":
      return "----";
    default:
      return inline(children);
  }
}

function list(items: Node[], marker: (index: number) => string): string {
  const texts = items.map((item, index) => hanging(marker(index), blocks(item.children)));
  return texts.join(texts.some((text) => text.includes("\n")) ? "\n\n" : "\n");
}

/** A grid table. */
function table(rows: string[][]): string {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const rule = (line: string): string => `+${widths.map((width) => line.repeat(width + 2)).join("+")}+`;
  const lines = rows.flatMap((row, index) => [
    `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`,
    rule(index === 0 ? "=" : "-"),
  ]);
  return [rule("-"), ...lines].join("\n");
}

function inline(nodes: Node[]): string {
  return nodes.map(({ token, children }) => {
    if (token.type === "code_inline") return `\`\`${token.content}\`\``;
    if (token.type === "softbreak" || token.type === "hardbreak") return "\n";
    if (token.type === "strong_open") return `**${inline(children)}**`;
    if (token.type === "em_open") return `*${inline(children)}*`;
    if (token.type === "image") return link(token.content, token.attrGet("src"));
    // Markup cannot be nested in a link.
    if (token.type === "link_open") {
      return link(inline(children).replace(/ <(\S*)>`__|`/g, " $1"), token.attrGet("href"));
    }
    return children.length > 0 ? inline(children) : token.content;
  }).join("");
}

function link(text: string, target: unknown): string {
  return `\`${text.trim()} <${target}>\`__`;
}

/** `lead` goes before the first line, and the others are indented as far. */
function hanging(lead: string, text: string): string {
  return lead + text.replace(/\n(?=.)/g, `\n${" ".repeat(lead.length)}`);
}
