import type { Language } from "../roles.ts";
import type { Budget } from "./budget.ts";
import { hasGrammar } from "./grammars.ts";

import type { PlainNode } from "./plain-tree.ts";
import { scanCode } from "./scanner.ts";
import type { Import, Syntax } from "./source.ts";

import { parseWithGrammar } from "./tree-sitter.ts";

/** By the language's grammar, if it has one that gets through within the budget. Otherwise the scanner's outline. */
export async function parseSyntax(
  code: string,
  language: Language,
  budget: Budget,
  { onTree, parse }: { onTree?(root: PlainNode): void; parse?(budget: Budget): Syntax | undefined } = {},
): Promise<Syntax> {
  if (!parse && !hasGrammar(language)) return scanCode(code, language);
  const parsed = hasGrammar(language) ? await parseWithGrammar(code, language, budget, onTree) : parse?.(budget);
  return parsed ??
    { ...scanCode(code, language), imports: language === "Python" ? topImports(code) : [], outlined: true };
}

/** What a file needs is worth knowing even where its grammar gave up. */
function topImports(code: string): Import[] {
  return code.split("\n").flatMap((text, index) => {
    const module = /^(?:from|import) ([\w.]+)(?:$|,| import | as | +#)/.exec(text)?.[1];
    return module ? [{ module, line: index + 1 }] : [];
  });
}
