import type { FrontEnd } from "../front-end.ts";
import { lowerStata } from "./lower.ts";
import { StataPackage } from "./package.ts";
import { Stata } from "./stata.ts";
import { splitStata } from "./statements.ts";

export const STATA: FrontEnd = {
  interpreters: /stata/i,

  read({ entry, lines, isWhole }) {
    const code = lines.join("\n");
    const { statements, syntax } = splitStata(code);
    return {
      code,
      parse: () => syntax,
      lower() {
        const program = lowerStata(entry.ending === "mata" ? [] : statements);
        return isWhole ? program : { ...program, fault: undefined };
      },
    };
  },

  load(tree, code) {
    const context = new StataPackage(tree, code);
    return {
      inline: (text) => lowerStata(splitStata(text).statements),
      begin: (invocation, followsImports) => new Stata(context, invocation, followsImports),
    };
  },
};
