import { getParser } from "@unified-latex/unified-latex-util-parse";
import { withCharacters } from "./characters.ts";

/** The part of the parser's syntax tree that is read. */
export interface Node {
  type: string;
  content?: string | Node[];
  env?: string | Node;
  args?: Node[];
  /** Of an argument: `{`, `[`, or nothing where it was left out. */
  openMark?: string;
  suffixParbreak?: boolean;
  position?: { start: { line: number } };
}

/** Arguments that are no text of the paper, or that need their own handling. */
const SIGNATURES: Record<string, string> = {
  "s o o m": "nocite cite citep citet citealp citeauthor citeyear parencite textcite autocite footcite",
  "m":
    "url doi path nolinkurl thanks orcid email bibliography bibliographystyle input include subfile label ref eqref " +
    "autoref cref Cref pageref keywords institution hypersetup graphicspath tikzset lstset " +
    "bmhead codeavailability dataavailability codedataavailability",
  "o m":
    "title author affiliation address footnote footnotetext caption addbibresource bibitem ccsdesc icmltitle todo abstract",
  "o m m": "href",
  "m m": "import subimport hypertarget hyperlink texorpdfstring citeproc",
  "m m m": "addcontentsline",
  "s m o o m": "DeclareRobustCommand",
  "s m o m o": "newtheorem",
};
/** Verbatim text is matched whole, so that its braces do not count. */
const DELIMITER =
  /(\\verb\*?([^\w\s]).{0,500}?\2|\\begin\{(verbatim|lstlisting|minted)\}[^]{0,20000}?\\end\{\3\})|\\(?:begin|end)\{[\w*]{1,40}\}|\\[^]|%.*|[{}]/g;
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
  const escaped = withCharacters(source.replace(/(?!\n)\p{Cc}/gu, " ")).replace(/\\input +([\w./-]+)/g, "\\input{$1}")
    .replace(/\\url([|!+])(\S{1,600}?)\1/g, "\\url{$2}")
    // In an address, % starts no comment.
    .replace(/\\(?:url|href|doi)\s?\{[^{}\n]{1,600}\}/g, (link) => link.replace(/(?<!\\)%/g, "\\%"));
  const marked = escaped.split(/^[ \t]*\\end\s?\{document\}/m)[0]!.replace(/\\begin\s?\{document\}/g, `\\${BODY} `);
  return parser.parse(withoutStrays(marked)).content as Node[];
}

/** The parser backtracks over each brace or environment that is left open, in time exponential in their number. */
function withoutStrays(source: string): string {
  const open: { closer: string; index: number }[] = [];
  const strays = new Set<number>();
  for (const { 0: token, 1: verbatim, index } of source.matchAll(DELIMITER)) {
    if (verbatim) continue;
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
  return source.replace(DELIMITER, (token, _verbatim, _mark, _name, index: number) => strays.has(index) ? " " : token);
}

export function childrenOf(node: Node | undefined): Node[] {
  return Array.isArray(node?.content) ? node.content : [];
}

/** The characters as they were typed, without commands: for addresses, keys and names of files. */
export function literal(node: Node | undefined): string {
  if (node?.type === "macro") {
    const name = node.content as string;
    return (/^[^\w\s\\/-]$|^_$/.test(name) ? name : "") + (node.args ?? []).map(literal).join("");
  }
  if (node?.type === "whitespace") return " ";
  return node?.type === "string" ? node.content as string : childrenOf(node).map(literal).join("");
}
