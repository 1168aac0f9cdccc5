import { Budget } from "../../code/budget.ts";
import type { FrontEnd } from "../front-end.ts";
import { guideText } from "../scripts.ts";
import { Julia } from "./julia.ts";
import { lowerJulia } from "./lower.ts";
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
    const defined = new Set(
      code.sources.flatMap(({ language, program }) => language === "Julia" ? [...program?.globals.keys() ?? []] : []),
    );

    const major = /\bjulia\W{0,5}(?:version )?v?([01])\.\d/i.exec(guideText(tree))
      ?.[1];
    const isModern = major ? major === "1" : tree.named("Project.toml").length > 0 || undefined;
    return {
      inline(text) {
        const parsed = treeOf(text, new Budget(0));
        return parsed && lowerJulia(parsed, text);
      },
      begin: (invocation, followsImports) => new Julia(tree, code, invocation, isModern, defined, followsImports),
    };
  },
};
