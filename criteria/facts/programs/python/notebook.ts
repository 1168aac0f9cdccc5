import type { FileText } from "../../../../core/package/types.ts";
import { constant, libraryCall, type Node } from "../form.ts";

/** A notebook as plain Python with the same lines. */
export interface NotebookCode {
  lines: string[];
  /** What stands behind the `pass` or `...` on a line. */
  magics: Map<number, Node>;
}

/** IPython takes these without their `%` in a cell of one line. */
const AUTOMAGIC =
  /^(?:pip|conda|cd|ls|pwd|mkdir|cat|rm|cp|mv|run|matplotlib|load_ext|autoreload|pylab)(?: +[^\s=(,]|$)/;
const RUNS_PYTHON = /^%%(?:time|timeit|capture|prun)\b/;
const TOKEN = /"""|'''|\\.|["'#()[\]{}]/g;

export function notebookCode({ lines: all, regions = [] }: FileText): NotebookCode {
  const code: NotebookCode = { lines: all.map(() => ""), magics: new Map() };
  for (const { kind, startLine, endLine } of regions) {
    if (kind === "code") addCell(code, all.slice(startLine - 1, endLine), startLine);
  }
  return code;
}

function addCell({ lines, magics }: NotebookCode, cell: readonly string[], start: number): void {
  const written = cell.filter((text) => text.trim() !== "");
  // Colab lets comments stand before a cell's magic.
  const opening = written.find((text) => !text.startsWith("#")) ?? "";
  const first = opening.trimStart();
  if (first.startsWith("%%") && !RUNS_PYTHON.test(first)) {
    const [name = "", ...words] = first.slice(2).trim().split(/\s+/);
    const body = cell.slice(cell.indexOf(opening) + 1).join("\n");
    lines[start - 1] = "pass";
    magics.set(start, libraryCall("<cell-magic>", start, constant(name), constant(words.at(-1) ?? ""), constant(body)));
    return;
  }
  // IPython takes the first line's indent off the whole cell.
  const margin = /^\s*/.exec(written[0] ?? "")![0];
  const nesting = new Nesting();
  for (let index = 0; index < cell.length; index++) {
    const line = start + index;
    const text = cell[index]!.slice(cell[index]!.startsWith(margin) ? margin.length : 0);
    const marked = written.length === 1 && AUTOMAGIC.test(text) ? `%${text}` : text.replace(/^(\s*)%time +/, "$1");
    const indent = /^\s*/.exec(marked)![0];
    const [, target = "", magic] = nesting.isOpen
      ? []
      : /^(\w[\w, ]{0,80}= *)?([!%?].*)/.exec(marked.slice(indent.length)) ?? [];
    if (magic === undefined) {
      lines[line - 1] = !nesting.isOpen && /^[\w.*]+\?{1,2}$/.test(text.trim()) ? `${indent}pass` : marked;
      nesting.read(marked);
      continue;
    }
    let command = magic;
    while (command.endsWith("\\") && index + 1 < cell.length) command = `${command.slice(0, -1)} ${cell[++index]}`;
    lines[line - 1] = indent + (target ? `${target}...` : "pass");
    magics.set(line, libraryCall("<magic>", line, constant(command.trim())));
  }
}

/** Whether a line goes on from the last, where `%` and `!=` are operators. */
class Nesting {
  #brackets = 0;
  #quote = "";
  #isContinued = false;

  get isOpen(): boolean {
    return this.#brackets > 0 || this.#quote !== "" || this.#isContinued;
  }

  read(text: string): void {
    this.#isContinued = text.endsWith("\\");
    for (const [token] of text.matchAll(TOKEN)) {
      if (this.#quote) this.#quote = token.startsWith(this.#quote) ? "" : this.#quote;
      else if (token === "#") break;
      else if (/^["']/.test(token)) this.#quote = token;
      else if ("([{".includes(token)) this.#brackets++;
      else if (")]}".includes(token)) this.#brackets--;
    }
    if (this.#quote.length === 1 && !this.#isContinued) this.#quote = "";
  }
}
