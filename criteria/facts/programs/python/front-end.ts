import { Budget } from "../../code/budget.ts";
import { loadParser, parseWith } from "../../code/grammars.ts";
import { type PlainNode, plainTree } from "../../code/plain-tree.ts";
import type { Snippet } from "../../code/source.ts";
import type { FrontEnd } from "../front-end.ts";
import { lowerPython } from "./lower.ts";
import { notebookCode } from "./notebook.ts";
import { PythonPackage } from "./package.ts";
import { Python } from "./python.ts";
import { syntaxFault } from "./syntax.ts";

const MAX_COMMENT_RUN = 30;

/** At each comment, the grammar reads on to the next line of code, which is quadratic in a long run of them. */
function withoutLongComments(lines: readonly string[]): { code: string; comments: Snippet[] } {
  const comments: Snippet[] = [];
  let length = 0;
  const kept = lines.map((line, index) => {
    const text = line.trimStart();
    if (text === "") return line;
    length = text.startsWith("#") ? length + 1 : 0;
    // The line may lie in a string, and end it.
    if (length <= MAX_COMMENT_RUN || /"""|'''/.test(text)) return line;
    comments.push({ text, line: index + 1 });
    return "";
  });
  return { code: kept.join("\n"), comments };
}

export const PYTHON: FrontEnd = {
  interpreters: /^(?:i?python|pypy)/,

  read({ entry, text, lines, isWhole }) {
    const notebook = entry.ending === "ipynb" ? notebookCode(text) : undefined;
    const { code, comments } = withoutLongComments(notebook && isWhole ? notebook.lines : lines);
    return {
      code,
      comments,
      async lower(root) {
        if (!root || entry.ending === "pyx") return undefined;
        const program = lowerPython(root, notebook?.magics);
        // The chunks of other documents may hold magics too.
        const fault = isWhole && entry.ending !== "qmd" ? await syntaxFault(root, code) : undefined;
        // Where the tree is not the whole truth, any name may be bound.
        const globals = root.hasError || !isWhole ? new Map([...program.globals, ["*", 0]]) : program.globals;
        return { ...program, globals, fault };
      },
    };
  },

  async load(tree, code) {
    const [context, parser] = [new PythonPackage(tree, code), await loadParser("Python")];
    return {
      inline(text) {
        let root: PlainNode | undefined;
        parseWith(parser, text, new Budget(0), (parsed) => root = plainTree(parsed, text));
        return root && !root.hasError ? lowerPython(root) : undefined;
      },
      begin(invocation, followsImports) {
        context.followsImports = followsImports;
        return new Python(context, invocation);
      },
    };
  },
};
