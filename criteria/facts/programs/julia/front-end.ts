import { Budget } from "../../code/budget.ts";
import type { FrontEnd } from "../front-end.ts";
import { Julia } from "./julia.ts";
import { lowerJulia } from "./lower.ts";
import { JuliaPackage } from "./package.ts";
import { syntaxOf, type Tree, treeOf } from "./syntax.ts";

export const JULIA: FrontEnd = {
  interpreters: /^julia/i,

  read({ lines }) {
    const code = lines.join("\n");
    let tree: Tree | undefined;
    return {
      code,
      parse: (budget) => (tree = treeOf(code, budget)) && syntaxOf(tree, code),
      lower: () => tree && lowerJulia(tree, code),
    };
  },

  load(tree, code) {
    const context = new JuliaPackage(tree, code);
    return {
      inline(text) {
        const parsed = treeOf(text, new Budget(0));
        return parsed && lowerJulia(parsed, text);
      },
      begin: (invocation, followsImports) => new Julia(context, invocation, followsImports),
    };
  },
};
