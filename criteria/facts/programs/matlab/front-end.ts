import type { FrontEnd } from "../front-end.ts";
import { Matlab } from "./matlab.ts";
import { MatlabPackage } from "./package.ts";
import { parseMatlab } from "./parser.ts";

export const MATLAB: FrontEnd = {
  interpreters: /^(?:matlab|octave)/i,

  read({ lines, isWhole }) {
    const code = lines.join("\n");
    return {
      code,
      lower() {
        const program = parseMatlab(code);
        return isWhole || !program?.fault ? program : undefined;
      },
    };
  },

  load(tree, code) {
    const context = new MatlabPackage(tree, code);
    return {
      inline: (text) => parseMatlab(text),
      begin: (invocation, followsImports) => new Matlab(context, invocation, followsImports),
    };
  },
};
