import { words } from "../../package/names.ts";
import { PAPER_LIMITS } from "../limits.ts";
import type { Draft, Includer, PaperFile } from "../types.ts";
import { referencesIn } from "../bibliography.ts";
import { BODY, childrenOf, literal, type Node, parseLatex } from "./parse.ts";

const LEVELS: Record<string, number> = { chapter: 1, section: 1, subsection: 2, subsubsection: 3, paragraph: 4 };
const SILENT = words(`label usepackage documentclass bibliographystyle includegraphics vspace hspace setlength
  setcounter definecolor color hypersetup graphicspath pagestyle thispagestyle ccsdesc todo DeclareMathOperator
  newenvironment renewenvironment newlength tikzset lstset`);
const SKIPPED_ENVIRONMENTS = words("comment tikzpicture CCSXML filecontents picture");
const DISPLAYED_ENVIRONMENT = /^(?:tabular|longtable|algorithmic|equation|align|gather|multline|eqnarray)/;
const STATEMENTS = "theorem lemma proposition corollary definition assumption claim conjecture remark example";
const SYMBOLS: Record<string, string> = {
  pm: "±",
  times: "×",
  leq: "≤",
  le: "≤",
  geq: "≥",
  ge: "≥",
  in: "∈",
  ldots: "…",
  dots: "…",
  S: "§",
  mathcal: "",
  "\\": " ",
  ",": " ",
  ";": " ",
  " ": " ",
};
/** Commands that call each other must come to an end. */
const MOST_EXPANSIONS = 50_000;

export function readLatex(main: PaperFile, include: Includer): Draft[] {
  return new LatexReader(include).read(main);
}

class LatexReader {
  #include: Includer;
  #drafts: Draft[] = [];
  #current: Draft = { kind: "paragraph", text: "", marks: [] };
  /** Footnotes wait for the end of their paragraph. */
  #notes: Draft[] = [];
  #file!: PaperFile;
  #definitions = new Map<string, Node[]>();
  #statements = new Map(STATEMENTS.split(" ").map((name) => [name, name[0]!.toUpperCase() + name.slice(1)]));
  #counters = new Map<string, number>();
  #cited = new Set<string>();
  #bibliographies: string[] = [];
  #expansions = 0;
  /** What a command expands to stands at the line of its use. */
  #expanding: string[] = [];
  #inPreamble = false;
  #inMath = false;
  #float = "Figure";

  constructor(include: Includer) {
    this.#include = include;
  }

  read(main: PaperFile): Draft[] {
    this.#inPreamble = main.lines!.some((line) => /^\s*\\begin\s*\{document\}/.test(line));
    this.#readFile(main);
    this.#close();
    const files = this.#bibliographies.flatMap((name) => this.#include(`${name}.bib`, name) ?? []);
    // arXiv takes the typeset list in place of the database.
    if (files.length === 0 && this.#bibliographies.length > 0) {
      this.#readFile(this.#include(main.path.replace(/^.*\/|\.\w+$/g, "") + ".bbl"));
    }
    return [...this.#drafts, ...referencesIn(files, this.#cited)];
  }

  #readFile(file: PaperFile | undefined): void {
    if (!file) return;
    const [outer, expanding] = [this.#file, this.#expanding];
    [this.#file, this.#expanding] = [file, []];
    this.#walk(parseLatex(file.lines!.join("\n")));
    [this.#file, this.#expanding] = [outer, expanding];
  }

  #walk(nodes: readonly Node[]): void {
    let isSwitchedOff = false;
    for (const [index, node] of nodes.entries()) {
      const name = node.type === "macro" ? node.content as string : "";
      if (name === "iffalse" || isSwitchedOff) isSwitchedOff = name !== "fi" && name !== "else";
      else if (name === "def" && nodes[index + 2]?.type === "group") this.#define(nodes[index + 1], nodes[index + 2]);
      else if (nodes[index - 1]?.content !== "def" && nodes[index - 2]?.content !== "def") this.#visit(node);
    }
  }

  #visit(node: Node): void {
    if (node.type === "string") {
      this.#write(node.content === "~" ? " " : node.content === "&" ? " | " : node.content as string, node);
    } else if (node.type === "verb") this.#write(node.content as string, node);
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
    if (/^(?:new|renew|provide)command$/.test(name)) {
      return this.#define(args.find((arg) => childrenOf(arg)[0]?.type === "macro"), last);
    }
    if (name === "newtheorem") return void this.#statements.set(literal(args[1]), literal(args[3]));
    if (/^(?:input|include|subfile|import|subimport)$/.test(name)) {
      const path = args.map(literal).join("").trim();
      return this.#readFile(this.#include(`${path}.tex`, path));
    }
    if (name === "bibliography" || name === "addbibresource") {
      return void this.#bibliographies.push(...literal(last).split(/\s*,\s*/));
    }
    if (/^(?:icml)?title$/.test(name)) return this.#block({ kind: "title" }, last);
    if (/^(?:author|affiliation|address|email)$/.test(name)) return this.#block({ kind: "paragraph" }, last);
    if (this.#inPreamble) return;
    if (Object.hasOwn(LEVELS, name)) return this.#block({ kind: "heading", level: LEVELS[name] }, last);
    if (name === "caption") {
      return this.#block({ kind: "caption" }, last, `${this.#float} ${this.#count(this.#float)}: `);
    }
    if (name === "appendix") return this.#block({ kind: "heading", level: 1 }, undefined, "Appendix");
    if (/^(?:footnote|footnotetext|thanks)$/.test(name)) return this.#footnote(node);
    if (/^(?:url|path|nolinkurl)$/.test(name)) return this.#write(this.#address(last), node);
    if (name === "doi") return this.#write(`doi:${literal(last)}`, node);
    if (name === "href") {
      this.#walk(childrenOf(last));
      const url = this.#address(args.at(-2));
      return this.#write(this.#current.text.endsWith(url) ? "" : ` (${url})`, node);
    }
    if (/^(?:paren|text|auto|foot)?cite/.test(name)) {
      const keys = literal(last).trim().split(/\s*,\s*/);
      for (const key of keys) this.#cited.add(key);
      return this.#write(`[${keys.join(", ")}]`, node);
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
    if (this.#definitions.has(name)) return this.#expand(name, node);
    const symbol = Object.hasOwn(SYMBOLS, name)
      ? SYMBOLS[name]!
      : /^[%&#_$^{}]$/.test(name)
      ? name
      : this.#inMath && /^\w/.test(name)
      ? `${name} `
      : "";
    this.#write(symbol, node);
    this.#walk(
      /^(?:textcolor|resizebox|scalebox|multicolumn|multirow)$/.test(name)
        ? childrenOf(last)
        : args.flatMap(childrenOf),
    );
  }

  #environment(name: string, node: Node): void {
    const bare = name.replace("*", "");
    if (SKIPPED_ENVIRONMENTS.has(bare)) return;
    const isInline = node.type === "mathenv";
    if (!isInline) this.#close();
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

  #define(name: Node | undefined, body: Node | undefined): void {
    const macro = name?.type === "macro" ? name : childrenOf(name)[0];
    // One with parameters is left undefined, so that its arguments read as plain text.
    if (typeof macro?.content === "string" && !/#\d/.test(literal(body))) {
      this.#definitions.set(macro.content, childrenOf(body));
    }
  }

  #expand(name: string, use: Node): void {
    if (this.#expanding.includes(name) || ++this.#expansions > MOST_EXPANSIONS) return;
    this.#write("", use);
    this.#expanding.push(name);
    this.#walk(this.#definitions.get(name)!);
    this.#expanding.pop();
  }

  #address(node: Node | undefined): string {
    const defined = (part: Node): Node[] =>
      part.type === "macro" && this.#definitions.get(part.content as string) || [part];
    return childrenOf(node).flatMap(defined).map(literal).join("").replace(/\s+/g, "");
  }

  #footnote(node: Node): void {
    const label = String(this.#count("footnote"));
    this.#write(`[^${label}]`, node);
    const [outer, drafts] = [this.#current, this.#drafts];
    [this.#current, this.#drafts] = [{ kind: "footnote", label, text: "", marks: [] }, []];
    this.#walk(childrenOf(node.args?.at(-1)).filter(({ type }) => type !== "parbreak"));
    this.#notes.push(...this.#drafts, this.#current);
    [this.#current, this.#drafts] = [outer, drafts];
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
    if (this.#inPreamble || (text === " " && /^$| $/.test(current.text.slice(-1)))) return;
    const line = this.#expanding.length === 0 ? node?.position?.start.line : undefined;
    if (line !== undefined && current.marks.at(-1)?.line !== line) {
      current.marks.push({ offset: current.text.length, path: this.#file.path, line });
    }
    current.text += text;
    if (text === " " && current.text.length > PAPER_LIMITS.blockLength) this.#close();
  }

  /** Ends the block. The rows of a table go on as displays. */
  #close(next: Draft["kind"] = this.#current.kind === "display" ? "display" : "paragraph"): void {
    if (this.#current.text.trim() !== "") this.#drafts.push(this.#current);
    this.#drafts.push(...this.#notes.splice(0));
    this.#current = { kind: next, text: "", marks: [] };
  }
}
