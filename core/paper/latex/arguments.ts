/** What the standard commands and environments take as arguments. Those of any other read as text. */
import { BODY, type Node } from "./parse.ts";

/** Undefined where an optional one was left out. */
export type Argument = readonly Node[] | undefined;

/** In nodes, of which a word and a space make two. */
const MAX_OPTION_LENGTH = 400;

/** A signature has a letter for each argument: `s` for a star, `o` for one in square brackets, `m` for any other. */
function bySignature(names: Record<string, string>): ReadonlyMap<string, string> {
  return new Map(
    Object.entries(names).flatMap(([signature, list]) => list.split(/\s+/).map((name) => [name, signature])),
  );
}

/** Commands that print none of their arguments. */
export const SILENT = bySignature({
  o: "linebreak nolinebreak pagebreak nopagebreak",
  m: `bibliographystyle hypersetup graphicspath pagestyle thispagestyle pagenumbering newlength stepcounter
    refstepcounter tikzset lstset phantom hphantom vphantom`,
  om: "label usepackage documentclass color ccsdesc todo tikz",
  sm: "vspace hspace",
  mm: "setlength addtolength setcounter addtocounter addtocontents vadjust",
  omm: "rule",
  smm: "DeclareMathOperator",
  mmm: "addcontentsline NewDocumentCommand RenewDocumentCommand",
  ommm: "definecolor",
  soom: "includegraphics",
  smoomm: "newenvironment renewenvironment",
});

/** Commands that print their last argument, unless the reader has another use for them. */
const PRINTING = bySignature({
  "": `${BODY} appendix par`,
  o: "item footnotemark",
  m: `url doi path nolinkurl thanks bibliography input include subfile eqref bmhead codeavailability dataavailability
    codedataavailability textbf textit textsc texttt textsf textrm emph underline mbox`,
  om: `title icmltitle author affiliation address email footnote footnotetext addbibresource bibitem abstract
    hyperref`,
  sm: "ref autoref cref Cref pageref operatorname",
  som: "part chapter section subsection subsubsection paragraph subparagraph caption",
  mm: "import subimport hypertarget hyperlink texorpdfstring citeproc",
  oom: "makebox framebox",
  omm: "href textcolor colorbox rotatebox",
  mom: "scalebox",
  mmm: "multicolumn",
  moom: "raisebox savebox",
  smmm: "resizebox",
  ooomm: "parbox",
  omomom: "multirow",
  smomo: "newtheorem",
});

export const CITATION = /^(?:no|paren|text|auto|foot)?cite(?!proc)[a-z]{0,7}$/;

export const ENVIRONMENTS = bySignature({
  o: "figure table algorithm algorithmic itemize enumerate description proof",
  m: "thebibliography multicols alignat",
  om: "tabular array longtable subfigure subtable",
  mm: "list",
  mom: "tabular* tabularx",
  ooom: "minipage",
  omom: "wrapfigure wraptable",
});

export function signatureOf(command: string): string {
  return SILENT.get(command) ?? PRINTING.get(command) ?? (CITATION.test(command) ? "soom" : "");
}

/** Takes the arguments off `rest`, whose next node is its last. A star is taken, and not given. */
export function takeArguments(rest: Node[], signature: string): Argument[] {
  if (signature.startsWith("s") && isText(rest.at(-1), "*")) rest.pop();
  return [...signature.replace("s", "")].map((letter) => letter === "o" ? takeOption(rest) : takeArgument(rest));
}

export function takeArgument(rest: Node[]): readonly Node[] {
  while (rest.at(-1)?.type === "space") rest.pop();
  if (rest.length === 0 || rest.at(-1)!.type === "break") return [];
  const next = rest.pop()!;
  return next.type === "group" ? next.content : [next];
}

function takeOption(rest: Node[]): Argument {
  const start = rest.length - (rest.at(-1)?.type === "space" ? 2 : 1);
  if (!isText(rest[start], "[")) return undefined;
  for (let end = start - 1; end >= Math.max(0, start - MAX_OPTION_LENGTH); end--) {
    const node = rest[end]!;
    if (isText(node, "]")) return rest.splice(end).slice(1, start - end).reverse();
    // It was text, as in the interval [0, 1).
    if (isText(node, "[") || node.type === "break" || (node.type === "command" && node.text === "item")) break;
  }
  return undefined;
}

export function isText(node: Node | undefined, text: string): boolean {
  return node?.text === text && node.type === "text";
}
