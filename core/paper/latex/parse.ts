/**
 * Reads LaTeX's groups, formulas and environments in one pass. The libraries for this backtrack, and a crafted file
 * keeps them busy for minutes. What a command takes as arguments is left to those who know its definition.
 */
import { withCharacters } from "./characters.ts";

export interface Node {
  type: "text" | "space" | "break" | "parameter" | "command" | "group" | "math" | "environment";
  /** As it was typed, or the name of a command or an environment. */
  text: string;
  line: number;
  content: readonly Node[];
}

/** A command that stands for the start of the document, which is then no environment and need not be closed. */
export const BODY = "startofthedocument";
/** Their content is one text. */
export const LISTING = /^(?:[vV]erbatim|lstlisting|minted)\*?$/;

const UNPARSED = /^(?:comment|filecontents\*?|CCSXML)$/;
const TOKEN = new RegExp(
  [
    // A comment takes its line's end with it, unless a blank line follows.
    /(?<comment>%[^\n]*(?:\n *(?![ \n]))?)/,
    /(?<space>\s+)/,
    /\\(?:verb\*?|lstinline)(?<mark>[^\w\s{[])(?<verbatim>.{0,500}?)\k<mark>/,
    /\\(?<edge>begin|end) *\{(?<environment>[^\\{}\s]{1,40})\}/,
    /(?<bracket>[{}]|\$\$?|\\[()[\]])/,
    /\\(?<newline>\\)\*?(?:\[[^[\]\n]{0,20}\])?/,
    /\\(?<command>@?[a-zA-Z][a-zA-Z@]{0,100}|[^])/,
    /(?<parameter>#{1,4}[1-9])/,
    /[^\\{}$%#&~[\]*=^_\s]+|[^]/,
  ].map(({ source }) => source).join("|"),
  "y",
);
const CLOSERS: Record<string, string> = { "{": "}", "$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]" };
const MAX_NESTING = 40;
const NOTHING: readonly Node[] = [];

export function parseLatex(written: string): Node[] {
  const source = regular(written);
  const tree = new Tree();
  const unended = new Set<string>();
  let atIsLetter = false;
  for (let at = 0; at < source.length;) {
    TOKEN.lastIndex = at;
    const { 0: token, groups } = TOKEN.exec(source)!;
    const { comment, space, verbatim, edge, environment, bracket, newline, command = newline, parameter } = groups!;
    let end = at + token.length;
    if (space) tree.add(space.indexOf("\n") < space.lastIndexOf("\n") ? "break" : "space", " ");
    else if (bracket) tree.bracket(bracket);
    else if (command) {
      if (/^makeat(?:letter|other)$/.test(command)) atIsLetter = command === "makeatletter";
      const name = atIsLetter ? command : command.split("@", 1)[0] || "@";
      tree.add("command", name);
      end -= command.length - name.length;
    } else if (environment) {
      const closer = `\\end{${environment}}`;
      if (edge === "end") tree.close(closer);
      else tree.open("environment", environment, closer);
      if (edge === "begin" && (LISTING.test(environment) || UNPARSED.test(environment)) && !unended.has(closer)) {
        const found = source.indexOf(closer, end);
        if (found < 0) unended.add(closer);
        else tree.add("text", source.slice(end, end = found));
      }
    } else if (!comment) tree.add(parameter ? "parameter" : "text", verbatim ?? token);
    for (; at < end; at++) if (source[at] === "\n") tree.line++;
  }
  return tree.nodes;
}

/** The same lines up to the document's end, with one spelling for what has several. */
function regular(source: string): string {
  return withCharacters(source.replace(/(?!\n)\p{Cc}/gu, " ")).replace(/\\input +([\w./-]+)/g, "\\input{$1}")
    .replace(/\\url([|!+])(\S{1,600}?)\1/g, "\\url{$2}")
    // In an address, % starts no comment.
    .replace(/\\(?:url|href|doi)\s?\{[^{}\n]{1,600}\}/g, (link) => link.replace(/(?<!\\)%/g, "\\%"))
    .split(/^ *\\end *\{document\}/m, 1)[0]!.replace(/\\begin *\{document\}/g, `\\${BODY} `);
}

/** Nodes stay in one list until what is open around them closes, so a brace that never does costs nothing. */
class Tree {
  readonly nodes: Node[] = [];
  line = 1;
  #open: (Omit<Node, "content"> & { closer: string; start: number })[] = [];

  add(type: Node["type"], text: string): void {
    // No formula goes on past its paragraph.
    if (type === "break" && this.#open.at(-1)?.type === "math") this.#open.pop();
    this.nodes.push({ type, text, line: this.line, content: NOTHING });
  }

  open(type: Node["type"], text: string, closer: string): void {
    const depth = this.#open.push({ type, text, line: this.line, closer, start: this.nodes.length });
    if (depth > MAX_NESTING) this.#open.shift();
  }

  close(closer: string): void {
    const at = this.#open.findLastIndex((open) => open.closer === closer);
    if (at < 0) return;
    const { type, text, line, start } = this.#open.splice(at)[0]!;
    this.nodes.push({ type, text, line, content: this.nodes.splice(start) });
  }

  bracket(token: string): void {
    const awaited = this.#open.at(-1)?.closer;
    // One formula ends, and the next starts.
    if (token === "$$" && awaited === "$") return;
    if (token === awaited || !CLOSERS[token]) this.close(token);
    else this.open(token === "{" ? "group" : "math", "", CLOSERS[token]);
  }
}

/** The characters as they were typed, without commands: for addresses, keys and names of files. */
export function literal(nodes: readonly Node[] = []): string {
  return nodes.map(({ type, text, content }) => {
    if (type === "command") return /^[^\w\s\\/-]$|^_$/.test(text) ? text : "";
    return type === "environment" ? literal(content) : text + literal(content);
  }).join("");
}
