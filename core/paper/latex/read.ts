import { words } from "../../package/names.ts";
import type { Draft, Includer, PaperFile } from "../types.ts";
import { referencesIn, withReferences } from "../bibliography.ts";
import { SYMBOLS } from "./characters.ts";
import { Macros } from "./macros.ts";
import { BODY, childrenOf, literal, type Node, parseLatex } from "./parse.ts";

const LEVELS: Record<string, number> = {
  chapter: 1,
  section: 1,
  subsection: 2,
  subsubsection: 3,
  paragraph: 4,
  bmhead: 1,
};
const SILENT = words(`label usepackage documentclass bibliographystyle includegraphics vspace hspace setlength
  setcounter definecolor color hypersetup graphicspath pagestyle thispagestyle ccsdesc todo DeclareMathOperator
  newenvironment renewenvironment newlength tikzset lstset addcontentsline NewDocumentCommand RenewDocumentCommand`);
const SKIPPED_ENVIRONMENTS = words("comment tikzpicture CCSXML filecontents picture");
const DISPLAYED_ENVIRONMENT = /^(?:tabular|longtable|algorithmic|equation|align|gather|multline|eqnarray)/;
const STATEMENTS = "theorem lemma proposition corollary definition assumption claim conjecture remark example";
const VERBATIM_ENVIRONMENTS = words("verbatim lstlisting minted");
/** Those that `#command` knows. */
const STANDARD =
  /^(?:(?:sub)*section|chapter|paragraph|(?:no|paren|text|auto|foot)?cite[a-z]{0,6}|(?:auto|eq|c|C|page|h)?ref|url|doi|input|include|title|author|abstract|caption|footnote|thanks|appendix|bibliography|bibitem|item|par)$/;

export function readLatex(main: PaperFile, include: Includer): Draft[] {
  return new LatexReader(include).read(main);
}

function listIn(node: Node | undefined): string[] {
  return literal(node).split(",").map((item) => item.trim());
}

class LatexReader {
  #include: Includer;
  #drafts: Draft[] = [];
  #current: Draft = { kind: "paragraph", text: "", marks: [] };
  /** Footnotes wait for the end of their paragraph. */
  #notes: Draft[] = [];
  #file!: PaperFile;
  #macros = new Macros((name) => STANDARD.test(name) || SILENT.has(name));
  #statements = new Map(STATEMENTS.split(" ").map((name) => [name, name[0]!.toUpperCase() + name.slice(1)]));
  #counters = new Map<string, number>();
  #cited = new Set<string>();
  #bibliographies: string[] = [];
  /** Marks that wait for their `\footnotetext`. */
  #marks: string[] = [];
  #inPreamble = false;
  #inMath = false;
  /** Looking at the end of a long text would copy it each time. */
  #isSpaced = true;
  #float = "Figure";

  constructor(include: Includer) {
    this.#include = include;
  }

  read(main: PaperFile): Draft[] {
    this.#inPreamble = main.lines!.some((line) => /^\s*\\begin\s*\{document\}/.test(line));
    this.#readFile(main);
    this.#close();
    const files = this.#bibliographies.flatMap((name) => this.#include(name.replace(/(?:\.bib)?$/, ".bib")) ?? []);
    // arXiv takes the typeset list in place of the database.
    const needsList = files.length === 0 && this.#bibliographies.length > 0;
    const list = needsList ? this.#include(main.path.replace(/^.*\/|\.\w+$/g, "") + ".bbl") : undefined;
    if (list?.lines?.some((line) => line.includes("\\entry{"))) files.push(list);
    else this.#readFile(list);
    return withReferences(this.#drafts, referencesIn(files, this.#cited));
  }

  #readFile(file: PaperFile | undefined): void {
    if (!file) return;
    const outer = this.#file;
    this.#file = file;
    this.#walk(parseLatex(file.lines!.join("\n")));
    this.#file = outer;
  }

  #walk(nodes: readonly Node[]): void {
    let wasArgument = false;
    for (const node of this.#macros.expand(nodes)) {
      // Two groups in a row are the arguments of a command that some package defines.
      const isArgument = node.type === "group" && childrenOf(node).length > 0;
      if (wasArgument && isArgument && !this.#inMath) this.#write(" ");
      wasArgument = isArgument;
      this.#visit(node);
    }
  }

  #visit(node: Node): void {
    if (node.type === "string") {
      this.#write(node.content === "~" ? " " : node.content === "&" ? " | " : node.content as string, node);
    } else if (node.type === "verb") this.#write(node.content as string, node);
    else if (node.type === "verbatim") this.#environment(node.env as string, node);
    else if (node.type === "whitespace") this.#write(" ");
    else if (node.type === "parbreak") this.#close();
    else if (node.type === "comment") this.#write(node.suffixParbreak ? "" : " ");
    else if (node.type === "macro") this.#command(node.content as string, node);
    else if (node.type === "environment" || node.type === "mathenv") {
      this.#environment(typeof node.env === "string" ? node.env : literal(node.env), node);
    } else {
      const inMath = this.#inMath;
      this.#inMath ||= node.type.endsWith("math");
      this.#walk(childrenOf(node));
      this.#inMath = inMath;
    }
  }

  #command(name: string, node: Node): void {
    const args = node.args ?? [];
    const last = args.at(-1);
    if (SILENT.has(name)) return;
    if (name === BODY) return void (this.#inPreamble = false);
    if (name === "abstract") return this.#block({ kind: "paragraph" }, last, "Abstract. ");
    if (name === "newtheorem") return void this.#statements.set(literal(args[1]), literal(args[3]));
    if (/^(?:input|include|subfile|import|subimport)$/.test(name)) {
      const path = args.map(literal).join("").trim();
      return this.#readFile(this.#include(`${path}.tex`, path));
    }
    if (name === "bibliography" || name === "addbibresource") {
      return void this.#bibliographies.push(...listIn(last));
    }
    if (/^(?:icml)?title$/.test(name)) return this.#block({ kind: "title" }, last);
    if (/^(?:author|affiliation|address|email)$/.test(name)) return this.#block({ kind: "paragraph" }, last);
    if (this.#inPreamble) return;
    if (Object.hasOwn(LEVELS, name)) return this.#block({ kind: "heading", level: LEVELS[name] }, last);
    if (/^(?:code|data|codedata)availability$/.test(name)) {
      return this.#block({ kind: "paragraph" }, last, "Availability. ");
    }
    if (name === "caption") {
      return this.#block({ kind: "caption" }, last, `${this.#float} ${this.#count(this.#float)}: `);
    }
    if (name === "appendix") return this.#block({ kind: "heading", level: 1 }, undefined, "Appendix");
    if (/^(?:footnote(?:text|mark)?|thanks)$/.test(name)) return this.#footnote(name, node);
    if (/^(?:url|path|nolinkurl)$/.test(name)) return this.#write(this.#address(last), node);
    if (name === "doi") return this.#write(`doi:${literal(last)}`, node);
    if (name === "href") {
      this.#walk(childrenOf(last));
      const url = this.#address(args.at(-2));
      return this.#write(this.#current.text.endsWith(url) ? "" : ` (${url})`, node);
    }
    if (/^(?:no|paren|text|auto|foot)?cite(?!proc)/.test(name)) {
      const keys = listIn(last);
      for (const key of keys) this.#cited.add(key);
      return this.#write(name === "nocite" ? "" : `[${keys.join(", ")}]`, node);
    }
    if (/^(?:auto|eq|c|C|page)?ref$/.test(name)) return this.#write(literal(last).trim(), node);
    if (
      name === "item" || name === "par" || name === "bibitem" || (name === "\\" && this.#current.kind === "display")
    ) this.#close();
    if (name === "bibitem") {
      const label = literal(args[1]);
      Object.assign(this.#current, { kind: "reference", label });
      this.#write(`[${label}] `, node);
      return this.#walk(args.slice(2).flatMap(childrenOf));
    }
    this.#write(SYMBOLS.get(name) ?? (this.#inMath && /^\w/.test(name) ? `${name} ` : ""), node);
    const showsLast =
      /^(?:textcolor|(?:resize|scale)box|multi(?:column|row)|hyper(?:target|link)|texorpdfstring|citeproc)$/;
    this.#walk(showsLast.test(name) ? childrenOf(last) : args.flatMap(childrenOf));
  }

  #environment(name: string, node: Node): void {
    const bare = name.replace("*", "");
    if (SKIPPED_ENVIRONMENTS.has(bare)) return;
    const isInline = node.type === "mathenv";
    if (!isInline) this.#close();
    if (VERBATIM_ENVIRONMENTS.has(bare)) return this.#verbatim(node);
    if (/^(?:figure|table|algorithm)$/.test(bare)) this.#float = bare[0]!.toUpperCase() + bare.slice(1);
    const heading =
      { abstract: "Abstract", thebibliography: "References", acks: "Acknowledgments", ack: "Acknowledgments" }[bare];
    if (typeof heading === "string") this.#block({ kind: "heading", level: 1 }, undefined, heading);
    const statement = this.#statements.get(bare);
    if (statement || bare === "proof") {
      const note = literal(node.args?.[0]).trim();
      this.#write(`${statement ? `${statement} ${this.#count(statement)}` : "Proof"}${note && ` (${note})`}. `, node);
    }
    const [kind, inMath] = [this.#current.kind, this.#inMath];
    if (!isInline && DISPLAYED_ENVIRONMENT.test(bare)) this.#current.kind = "display";
    this.#inMath ||= isInline;
    this.#walk(childrenOf(node));
    this.#inMath = inMath;
    if (!isInline) this.#close(kind === "display" ? kind : "paragraph");
  }

  /** A listing is no prose, but may hold the address to clone. */
  #verbatim(node: Node): void {
    const text = typeof node.content === "string" ? node.content : literal(node);
    for (const [index, line] of text.split("\n").entries()) {
      const mark = { offset: 0, path: this.#file.path, line: (node.position?.start.line ?? 1) + index };
      if (line.trim() && !this.#inPreamble) this.#drafts.push({ kind: "display", text: line.trim(), marks: [mark] });
    }
  }

  #address(node: Node | undefined): string {
    const parts = this.#macros.expand(childrenOf(node));
    return [...parts].map((part) => part.type === "group" ? this.#address(part) : literal(part)).join("").replace(
      /\s+/g,
      "",
    );
  }

  #footnote(command: string, node: Node): void {
    const waiting = command === "footnotetext" ? this.#marks.shift() : undefined;
    const label = waiting ?? String(this.#count("footnote"));
    if (!waiting) this.#write(`[^${label}]`, node);
    if (command === "footnotemark") return void this.#marks.push(label);
    const [outer, drafts] = [this.#current, this.#drafts];
    [this.#current, this.#drafts] = [{ kind: "footnote", label, text: "", marks: [] }, []];
    this.#walk(childrenOf(node.args?.at(-1)).filter(({ type }) => type !== "parbreak"));
    this.#notes.push(...this.#drafts, this.#current);
    [this.#current, this.#drafts, this.#isSpaced] = [outer, drafts, false];
  }

  /** A block of its own, which may stand in the preamble. */
  #block(block: Pick<Draft, "kind" | "level">, content: Node | undefined, lead = ""): void {
    const inPreamble = this.#inPreamble;
    const marks = this.#drafts.at(-1)?.marks.slice(-1).map((mark) => ({ ...mark, offset: 0 })) ?? [];
    this.#close();
    this.#current = { ...block, text: lead, marks: content ? [] : marks };
    this.#inPreamble = false;
    this.#walk(childrenOf(content));
    this.#inPreamble = inPreamble;
    this.#close("paragraph");
  }

  #count(name: string): number {
    this.#counters.set(name, (this.#counters.get(name) ?? 0) + 1);
    return this.#counters.get(name)!;
  }

  #write(text: string, node?: Node): void {
    const current = this.#current;
    if (this.#inPreamble || (text === " " && this.#isSpaced)) return;
    if (text !== "") this.#isSpaced = text.endsWith(" ");
    const line = node?.position?.start.line;
    if (line !== undefined && current.marks.at(-1)?.line !== line) {
      current.marks.push({ offset: current.text.length, path: this.#file.path, line });
    }
    current.text += text;
  }

  /** Ends the block. The rows of a table go on as displays. */
  #close(next: Draft["kind"] = this.#current.kind === "display" ? "display" : "paragraph"): void {
    if (this.#current.text.trim() !== "") this.#drafts.push(this.#current);
    this.#drafts.push(...this.#notes.splice(0));
    [this.#current, this.#isSpaced] = [{ kind: next, text: "", marks: [] }, true];
  }
}
