import { Budget } from "../../code/budget.ts";
import { loadParser, parseWith } from "../../code/grammars.ts";
import { type PlainNode, plainTree } from "../../code/plain-tree.ts";
import type { FrontEnd } from "../front-end.ts";
import { documentOf } from "./chunks.ts";
import { lowerR } from "./lower.ts";
import { RPackage } from "./package.ts";
import { R } from "./r.ts";
import { encodingFault, syntaxFault } from "./syntax.ts";

export const R_FRONT_END: FrontEnd = {
  interpreters: /^R(?:script)?$/i,

  read({ entry, text, lines, isWhole }) {
    const document = /^(?:rmd|qmd|rnw)$/.test(entry.ending) ? documentOf(text.lines) : undefined;
    const kept = document ? lines.map(() => "") : [...lines];
    const lenient = new Set<number>();
    for (const { start, end, runs } of document?.chunks ?? []) {
      for (let index = start; index < end - 1 && runs !== "never"; index++) {
        // `<<name>>` stands for another chunk's code.
        kept[index] = isWhole || lines[index] ? text.lines[index]!.replace(/^[\s>]{0,12}<<.*>>|^>/, "") : "";
        if (runs !== "always") lenient.add(index + 1);
      }
    }
    const code = kept.join("\n");
    return {
      code,
      lower(root) {
        if (!root) return undefined;
        const program = lowerR(root, document);
        if (!isWhole) return { ...program, globals: new Map([...program.globals, ["*", 0]]) };
        const fault = syntaxFault(root, code, (line) => lenient.has(line));
        return { ...program, fault: fault ?? (text.isEncodingGuessed ? encodingFault(kept) : undefined) };
      },
    };
  },

  async load(tree, code) {
    const [context, parser] = [new RPackage(tree, code), await loadParser("R")];
    return {
      inline(text) {
        let root: PlainNode | undefined;
        parseWith(parser, text, new Budget(0), (parsed) => root = plainTree(parsed, text));
        return root && !root.hasError ? lowerR(root) : undefined;
      },
      begin: (invocation, followsImports) => new R(context, invocation, followsImports),
    };
  },
};
