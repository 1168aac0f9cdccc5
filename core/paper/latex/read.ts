import { wordSet } from "../../package/names.ts";
import type { Draft, Includer, PaperFile } from "../types.ts";
import { referencesIn, withReferences } from "../bibliography.ts";
import { type Argument, CITATION, ENVIRONMENTS, SILENT, takeArguments } from "./arguments.ts";
import { SYMBOLS } from "./characters.ts";
import { Macros } from "./macros.ts";
import { BODY, LISTING, literal, type Node, parseLatex } from "./parse.ts";

const LEVELS: Record<string, number> = {
  chapter: 1,
  section: 1,
  subsection: 2,
  subsubsection: 3,
  paragraph: 4,
  bmhead: 1,
};
const SKIPPED_ENVIRONMENTS = wordSet("comment tikzpicture CCSXML filecontents picture");
const DISPLAYED_ENVIRONMENT = /^(?:tabular|longtable|algorithmic|eqnarray)/;
/** These go on with their paragraph. */
const FORMULAS = wordSet("equation align alignat flalign gather multline math displaymath");
const STATEMENTS = "theorem lemma proposition corollary definition assumption claim conjecture remark example";
const HEADINGS = new Map(
  Object.entries({
    abstract: "Abstract",
    thebibliography: "References",
    acks: "Acknowledgments",
    ack: "Acknowledgments",
  }),
);
const MAX_ADDRESS_LENGTH = 300;
const MAX_STATEMENT_NAME_LENGTH = 60;
/** Of groups in included files and in the bodies of commands, which the stack must hold. */
const MAX_WALK_DEPTH = 200;

/** `complete` is false where a limit kept a command from being carried out. */
export function readLatex(main: PaperFile, include: Includer): { drafts: Draft[]; complete: boolean } {
  const reader = new LatexReader(include);
  return { drafts: reader.read(main), complete: reader.complete };
}

function capitalised(name: string): string {
  return name[0]!.toUpperCase() + name.slice(1);
}

function listIn(argument: Argument): string[] {
  return literal(argument).split(",").map((item) => item.trim());
}

class LatexReader {
  #include: Includer;
  #drafts: Draft[] = [];
  #current: Draft = { kind: "paragraph", text: "", marks: [] };
  /** Footnotes wait for the end of their paragraph. */
  #notes: Draft[] = [];
  #file!: PaperFile;
  #macros = new Macros();
  #statements = new Map(STATEMENTS.split(" ").map((name) => [name, capitalised(name)]));
  #counters = new Map<string, number>();
  #cited = new Set<string>();
  #bibliographies = new Set<string>();
  /** Marks that wait for their `\footnotetext`. */
  #marks = new Set<string>();
  #depth = 0;
  #wasTooDeep = false;
  #inPreamble = false;
  #inMath = false;
  /** The end of the current text. Looking at a long one would copy it each time. */
  #ending = " ";
  #float = "Figure";

  constructor(include: Includer) {
    this.#include = include;
  }

  get complete(): boolean {
    return this.#macros.complete && !this.#wasTooDeep;
  }

  read(main: PaperFile): Draft[] {
    this.#inPreamble = main.lines!.some((line) => /^\s*\\begin\s*\{document\}/.test(line));
    this.#readFile(main);
    this.#close();
    const files = [...this.#bibliographies].flatMap((name) => this.#include(name.replace(/(?:\.bib)?$/, ".bib")) ?? []);
    // arXiv takes the typeset list in place of the database.
    const needsList = files.length === 0 && this.#bibliographies.size > 0;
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

  #walk(nodes: readonly Node[] = [], inMath = this.#inMath): void {
    if (this.#depth >= MAX_WALK_DEPTH) return void (this.#wasTooDeep ||= nodes.length > 0);
    const wasInMath = this.#inMath;
    [this.#inMath, this.#depth] = [inMath, this.#depth + 1];
    let wasArgument = false;
    for (const { node, args } of this.#macros.expand(nodes)) {
      const { type, text, content } = node;
      // Two groups in a row are the arguments of a command that some package defines.
      const isArgument = type === "group" && content.length > 0;
      if (type === "space" || (wasArgument && isArgument && !inMath)) this.#write(" ");
      wasArgument = isArgument;
      if (type === "group" || type === "math") this.#walk(content, inMath || type === "math");
      else if (type === "break") this.#close();
      else if (type === "command") this.#command(node, args);
      else if (type === "environment") this.#environment(node);
      else if (type !== "space") this.#write(text === "~" ? " " : text === "&" ? " | " : text, node);
    }
    [this.#inMath, this.#depth] = [wasInMath, this.#depth - 1];
  }

  /** The commands that count in the preamble too. */
  #command(node: Node, args: Argument[]): void {
    const [name, last] = [node.text, args.at(-1)];
    if (name === BODY) this.#inPreamble = false;
    else if (name === "abstract") this.#block({ kind: "paragraph" }, last, "Abstract. ");
    else if (name === "newtheorem") {
      this.#statements.set(literal(args[0]), literal(args[2]).slice(0, MAX_STATEMENT_NAME_LENGTH));
    } else if (/^(?:input|include|subfile|import|subimport)$/.test(name)) {
      const path = args.map(literal).join("").trim();
      this.#readFile(this.#include(`${path}.tex`, path));
    } else if (name === "bibliography" || name === "addbibresource") {
      for (const file of listIn(last)) this.#bibliographies.add(file);
    } else if (/^(?:icml)?title$/.test(name)) this.#block({ kind: "title" }, last);
    else if (/^(?:author|affiliation|address|email)$/.test(name)) this.#block({ kind: "paragraph" }, last);
    else if (!this.#inPreamble && !SILENT.has(name)) this.#commandInBody(node, args);
  }

  #commandInBody(node: Node, args: Argument[]): void {
    const [name, last] = [node.text, args.at(-1)];
    if (Object.hasOwn(LEVELS, name)) return this.#block({ kind: "heading", level: LEVELS[name] }, last);
    if (/^(?:code|data|codedata)availability$/.test(name)) {
      return this.#block({ kind: "paragraph" }, last, "Availability. ");
    }
    if (name === "caption") {
      return this.#block({ kind: "caption" }, last, `${this.#float} ${this.#count(this.#float)}: `);
    }
    if (name === "appendix") return this.#block({ kind: "heading", level: 1 }, undefined, "Appendix");
    if (/^(?:footnote(?:text|mark)?|thanks)$/.test(name)) return this.#footnote(node, last);
    if (/^(?:url|path|nolinkurl)$/.test(name)) return this.#write(this.#address(last), node);
    if (name === "doi") return this.#write(`doi:${literal(last)}`, node);
    if (name === "href") {
      const url = this.#address(args.at(-2));
      this.#walk(last);
      return this.#write(this.#ending.endsWith(url) ? "" : ` (${url})`, node);
    }
    if (CITATION.test(name)) {
      const keys = listIn(last);
      for (const key of keys) this.#cited.add(key);
      return this.#write(name === "nocite" ? "" : `[${keys.join(", ")}]`, node);
    }
    if (/^(?:auto|eq|c|C|page)?ref$/.test(name)) return this.#write(literal(last).trim(), node);
    if (/^(?:item|par|bibitem)$/.test(name) || (name === "\\" && this.#current.kind === "display")) this.#close();
    if (name === "bibitem") {
      Object.assign(this.#current, { kind: "reference", label: literal(last) });
      return this.#write(`[${literal(last)}] `, node);
    }
    this.#write(SYMBOLS.get(name) ?? (this.#inMath && /^[a-z]/i.test(name) ? `${name} ` : ""), node);
    this.#walk(last);
  }

  #environment(node: Node): void {
    const name = node.text.replace("*", "");
    if (SKIPPED_ENVIRONMENTS.has(name)) return;
    const statement = this.#statements.get(name);
    const rest = node.content.toReversed();
    const [option] = takeArguments(
      rest,
      ENVIRONMENTS.get(node.text) ?? ENVIRONMENTS.get(name) ?? (statement ? "o" : ""),
    );
    if (this.#inMath || FORMULAS.has(name)) return this.#walk(rest.reverse(), true);
    this.#close();
    if (LISTING.test(name)) return this.#listing(node);
    if (/^(?:figure|table|algorithm)$/.test(name)) this.#float = capitalised(name);
    if (HEADINGS.has(name)) this.#block({ kind: "heading", level: 1 }, undefined, HEADINGS.get(name));
    if (statement || name === "proof") {
      const note = literal(option).trim();
      this.#write(`${statement ? `${statement} ${this.#count(statement)}` : "Proof"}${note && ` (${note})`}. `, node);
    }
    const { kind } = this.#current;
    if (DISPLAYED_ENVIRONMENT.test(name)) this.#current.kind = "display";
    this.#walk(rest.reverse());
    this.#close(kind === "display" ? kind : "paragraph");
  }

  /** A listing is no prose, but may hold the address to clone. It may open with options. */
  #listing({ content, line, text: name }: Node): void {
    if (this.#inPreamble) return;
    const options = name.startsWith("verbatim") ? /^/ : /^(?:\[[^\]]{0,1000}\])?(?:\{\w*\})?/;
    const listed = literal(content).replace(options, (given) => given.replace(/./g, ""));
    for (const [index, text] of listed.split("\n").entries()) {
      const marks = [{ offset: 0, path: this.#file.path, line: line + index }];
      if (text.trim()) this.#drafts.push({ kind: "display", text: text.trim(), marks });
    }
  }

  #address(argument: Argument = []): string {
    return [...this.#macros.expand(argument)].map(({ node, args }) =>
      node.type === "group" ? this.#address(node.content) : literal([node]) + literal(args.at(-1))
    ).join("").replace(/\s+/g, "");
  }

  #footnote(node: Node, content: Argument): void {
    const [waiting] = node.text === "footnotetext" ? this.#marks : [];
    const label = waiting ?? String(this.#count("footnote"));
    if (waiting) this.#marks.delete(waiting);
    else this.#write(`[^${label}]`, node);
    if (node.text === "footnotemark") return void this.#marks.add(label);
    const [outer, drafts] = [this.#current, this.#drafts];
    [this.#current, this.#drafts] = [{ kind: "footnote", label, text: "", marks: [] }, []];
    this.#walk(content!.map((node) => node.type === "break" ? { ...node, type: "space" } : node), false);
    for (const draft of [...this.#drafts, this.#current]) this.#notes.push(draft);
    [this.#current, this.#drafts, this.#ending] = [outer, drafts, ""];
  }

  /** A block of its own, which may stand in the preamble. */
  #block(block: Pick<Draft, "kind" | "level">, content: Argument, lead = ""): void {
    const inPreamble = this.#inPreamble;
    const marks = this.#drafts.at(-1)?.marks.slice(-1).map((mark) => ({ ...mark, offset: 0 })) ?? [];
    this.#close();
    this.#current = { ...block, text: lead, marks: content ? [] : marks };
    this.#inPreamble = false;
    this.#walk(content);
    this.#inPreamble = inPreamble;
    this.#close("paragraph");
  }

  #count(name: string): number {
    this.#counters.set(name, (this.#counters.get(name) ?? 0) + 1);
    return this.#counters.get(name)!;
  }

  #write(text: string, node?: Node): void {
    const current = this.#current;
    if (this.#inPreamble || (text === " " && this.#ending.endsWith(" "))) return;
    this.#ending = (this.#ending + text).slice(-MAX_ADDRESS_LENGTH);
    const line = node?.line;
    if (line !== undefined && current.marks.at(-1)?.line !== line) {
      current.marks.push({ offset: current.text.length, path: this.#file.path, line });
    }
    current.text += text;
  }

  /** Ends the block. The rows of a table go on as displays. */
  #close(next: Draft["kind"] = this.#current.kind === "display" ? "display" : "paragraph"): void {
    if (this.#current.text.trim() !== "") this.#drafts.push(this.#current);
    for (const note of this.#notes.splice(0)) this.#drafts.push(note);
    [this.#current, this.#ending] = [{ kind: next, text: "", marks: [] }, " "];
  }
}
