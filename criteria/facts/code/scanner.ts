import { callOf, emptySyntax, lineFinder, LONGEST_TEXT, type Syntax, unquote } from "./source.ts";

/** How a language marks comments and strings. Each pattern takes linear time. */
export interface Lexicon {
  comment: RegExp;
  string: RegExp;
}

const DOUBLE_QUOTED = /"(?:[^"\\\n]|\\.)*"?/;
const EITHER_QUOTED = /"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?/;
const SLASHES: Lexicon = { comment: /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))/, string: DOUBLE_QUOTED };
const DASHES: Lexicon = { comment: /--.*|[{/]-[^]*?(?:-[}/]|$(?![^]))/, string: DOUBLE_QUOTED };
const STARRED_BRACKETS: Lexicon = { comment: /\(\*[^]*?(?:\*\)|$(?![^]))/, string: DOUBLE_QUOTED };
const STARRED_LINES: Lexicon = { comment: /^[ \t]*\*.*|\/\*[^]*?(?:\*\/|$(?![^]))/, string: EITHER_QUOTED };
const SEMICOLONS: Lexicon = { comment: /;.*/, string: DOUBLE_QUOTED };
const HASHES: Lexicon = { comment: /#.*/, string: EITHER_QUOTED };

export const LEXICONS: Readonly<Record<string, Lexicon>> = {
  // After a name or a bracket, MATLAB's quote transposes.
  MATLAB: { comment: /^[ \t]*%\{[^]*?(?:%\}|$(?![^]))|%.*/, string: /"[^"\n]*"?|(?<![\w)\]}.'])'(?:[^'\n]|'')*'?/ },
  SAS: STARRED_LINES,
  SPSS: STARRED_LINES,
  GAMS: STARRED_LINES,
  Fortran: { comment: /!.*|^[cC*] .*/, string: EITHER_QUOTED },
  batch: { comment: /^[ \t]*(?:[rR][eE][mM]\b|::|#).*/, string: DOUBLE_QUOTED },
  SQL: { comment: /--.*|\/\*[^]*?(?:\*\/|$(?![^]))/, string: EITHER_QUOTED },
  ...Object.fromEntries(
    "C/C++ C# Go Java JavaScript Kotlin Nextflow PHP Rust Scala Solidity Stan Swift".split(" ")
      .map((name) => [name, SLASHES]),
  ),
  ...Object.fromEntries(["Haskell", "Agda", "Lean", "Lua"].map((name) => [name, DASHES])),
  ...Object.fromEntries(["OCaml", "Coq", "Isabelle", "Mathematica"].map((name) => [name, STARRED_BRACKETS])),
  ...Object.fromEntries(["Racket", "NCL", "NetLogo"].map((name) => [name, SEMICOLONS])),
};

/** Finds comments and strings, and gives back the code with its comments blanked. */
export function scanLexemes(code: string, lexicon: Lexicon): { syntax: Syntax; active: string } {
  const syntax = emptySyntax();
  const lineAt = lineFinder(code);
  const lexeme = new RegExp(`(${lexicon.comment.source})|${lexicon.string.source}`, "gm");
  const active = code.replace(lexeme, (text: string, comment: string | undefined, offset: number) => {
    if (comment === undefined) {
      syntax.strings.push({ text: unquote(text), line: lineAt(offset) });
      return text;
    }
    syntax.comments.push({ text: text.trim().slice(0, LONGEST_TEXT), line: lineAt(offset) });
    return text.replace(/[^\n]/g, " ");
  });
  return { syntax, active };
}

/** Comments, strings, calls and assignments: enough for MATLAB, and a fair outline of any other language. */
export function scanCode(code: string, language: string): Syntax {
  const lexicon = LEXICONS[language] ?? HASHES;
  const { syntax, active } = scanLexemes(code, lexicon);
  const lineAt = lineFinder(active);
  const outsideStrings = active.replace(new RegExp(lexicon.string.source, "g"), (text) => "'".repeat(text.length));
  for (const match of outsideStrings.matchAll(/(?<![\w.])([A-Za-z][\w.]{0,80}) ?\(/g)) {
    const start = match.index + match[0].length;
    let end = start;
    for (let depth = 1; end < active.length && end - start < 400; end++) {
      if (outsideStrings[end] === "(") depth++;
      else if (outsideStrings[end] === ")" && --depth === 0) break;
    }
    syntax.calls.push(callOf(match[1]!, active.slice(start, end), lineAt(start)));
  }
  for (const [index, whole] of active.split("\n").entries()) {
    const [text, line] = [whole.slice(0, LONGEST_TEXT).trim(), index + 1];
    const definition = /^function\s(?:[^=(]*=)?\s*(\w+)\s*\(?([^)]*)/.exec(text);
    const assignment = /^([A-Za-z][\w.]*)\s*=(?!=)\s*([^;]*)/.exec(text);
    // MATLAB's command form: `load results.mat`, `rng default`, or a script's bare name.
    const command = /^([A-Za-z]\w*)(?: +([\w./\\:'-]+)(?: [\w ]*)?)?;?$/.exec(text);
    if (definition) syntax.definitions.push({ name: definition[1]!, text: definition[2]!, line });
    else if (assignment) syntax.assignments.push({ name: assignment[1]!, text: assignment[2]!, line });
    else if (command) syntax.calls.push(callOf(command[1]!, command[2] ? `'${unquote(command[2])}'` : "", line));
  }
  return syntax;
}
