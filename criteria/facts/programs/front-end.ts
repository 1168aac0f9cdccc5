import type { FileText } from "../../../core/package/types.ts";
import type { Budget } from "../code/budget.ts";
import type { Code } from "../code/code.ts";
import type { PlainNode } from "../code/plain-tree.ts";
import type { Snippet } from "../code/source.ts";
import type { Syntax } from "../code/source.ts";
import type { Invocation } from "../dry-run/machine.ts";
import type { Language } from "../roles.ts";
import type { Entry, Tree } from "../tree.ts";
import type { Program } from "./form.ts";
import type { Semantics } from "./language.ts";

export interface CodeFile {
  entry: Entry;
  text: FileText;
  /** Its code, with all else blanked. */
  lines: readonly string[];
  /** No line was left out for its length, or for the file's. */
  isWhole: boolean;
}

/** All that one language brings to the evaluator. */
export interface FrontEnd {
  /** The commands that run its inline code. */
  interpreters: RegExp;
  /** The text to parse, and how that becomes the tree form. `root` is given where the language has a grammar. */
  read(
    file: CodeFile,
  ): {
    code: string;
    /** For a language with a parser of its own. Nothing if the budget does not suffice. */
    parse?(budget: Budget): Syntax | undefined;

    /** Those that it has kept from the grammar. */
    comments?: readonly Snippet[];
    lower(root?: PlainNode): Program | undefined | Promise<Program | undefined>;
  };
  /** Called once for a package. */
  load(tree: Tree, code: Code): LoadedLanguage | Promise<LoadedLanguage>;
}

export interface LoadedLanguage {
  /** The code that a command gives in place of a file. */
  inline(text: string): Program | undefined;
  /** Without `followsImports`, the package's allowance of work is spent, and other files are taken as unknown. */
  begin(invocation: Invocation, followsImports: boolean): Semantics;
}

/** Each is loaded only for a package that has the language. */
export const FRONT_ENDS: Partial<Record<Language, () => Promise<FrontEnd>>> = {
  Python: async () => (await import("./python/front-end.ts")).PYTHON,
  R: async () => (await import("./r/front-end.ts")).R_FRONT_END,
  Stata: async () => (await import("./stata/front-end.ts")).STATA,
  MATLAB: async () => (await import("./matlab/front-end.ts")).MATLAB,
  Julia: async () => (await import("./julia/front-end.ts")).JULIA,
};
