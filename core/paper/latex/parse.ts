import { getParser } from "@unified-latex/unified-latex-util-parse";

/** The part of the parser's syntax tree that is read. */
export interface Node {
  type: string;
  content?: string | Node[];
  env?: string | Node;
  args?: Node[];
  suffixParbreak?: boolean;
  position?: { start: { line: number } };
}

/** Arguments that are no text of the paper, or that need their own handling. */
const SIGNATURES: Record<string, string> = {
  "s o o m": "cite citep citet citealp citeauthor citeyear parencite textcite autocite footcite",
  "m":
    "url doi path nolinkurl thanks orcid email bibliography bibliographystyle input include subfile label ref eqref " +
    "autoref cref Cref pageref keywords institution hypersetup graphicspath tikzset lstset",
  "o m":
    "title author affiliation address footnote footnotetext caption addbibresource bibitem ccsdesc icmltitle todo abstract",
  "o m m": "href",
  "m m": "import subimport",
  "s m o m o": "newtheorem",
};
const DELIMITER = /\\(?:begin|end)\{[\w*]{1,40}\}|\\[^]|%.*|[{}]/g;
const DEEPEST_NESTING = 40;

/** A command that stands for the start of the document, which is then no environment and need not be closed. */
export const BODY = "startofthedocument";

const parser = getParser({
  macros: Object.fromEntries(
    Object.entries(SIGNATURES).flatMap(([signature, names]) => names.split(" ").map((name) => [name, { signature }])),
  ),
  environments: { thebibliography: { signature: "m" } },
});

export function parseLatex(source: string): Node[] {
  // In an address, % starts no comment.
  const escaped = source.replace(
    /\\(?:url|href|doi)\s?\{[^{}\n]{1,600}\}/g,
    (link) => link.replace(/(?<!\\)[%#]/g, "\\$&"),
  );
  const marked = escaped.split(/^[ \t]*\\end\s?\{document\}/m)[0]!.replace(/\\begin\s?\{document\}/g, `\\${BODY} `);
  return parser.parse(withoutStrays(marked)).content as Node[];
}

/** The parser backtracks over each brace or environment that is left open, in time exponential in their number. */
function withoutStrays(source: string): string {
  const open: { closer: string; index: number }[] = [];
  const strays = new Set<number>();
  for (const { 0: token, index } of source.matchAll(DELIMITER)) {
    if (token === "{" || token.startsWith("\\begin")) {
      open.push({ closer: token === "{" ? "}" : token.replace("begin", "end"), index });
      if (open.length > DEEPEST_NESTING) strays.add(open.pop()!.index);
    } else if (token === "}" || token.startsWith("\\end")) {
      const at = open.findLastIndex(({ closer }) => closer === token);
      if (at < 0) strays.add(index);
      else for (const unclosed of open.splice(at).slice(1)) strays.add(unclosed.index);
    }
  }
  for (const { index } of open) strays.add(index);
  return source.replace(DELIMITER, (token, index: number) => strays.has(index) ? " " : token);
}

export function childrenOf(node: Node | undefined): Node[] {
  return Array.isArray(node?.content) ? node.content : [];
}

/** The characters as they were typed, without commands: for addresses, keys and names of files. */
export function literal(node: Node | undefined): string {
  if (node?.type === "macro") {
    const name = node.content as string;
    return (/^\W$|^_$/.test(name) ? name : "") + (node.args ?? []).map(literal).join("");
  }
  if (node?.type === "whitespace") return " ";
  return node?.type === "string" ? node.content as string : childrenOf(node).map(literal).join("");
}
