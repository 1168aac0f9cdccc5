import type { FileText } from "../../../core/package/types.ts";
import { FRONT_ENDS } from "../programs/front-end.ts";
import { type Language, LANGUAGE_BY_ENDING } from "../roles.ts";
import { byDepth, type Entry, isTest, type Place, type Tree } from "../tree.ts";
import { Budget } from "./budget.ts";
import type { PlainNode } from "./plain-tree.ts";
import { commandsOnLine } from "./shell-words.ts";
import type { Command, Source } from "./source.ts";
import { parseSyntax } from "./syntax.ts";

/** The authors' own code, parsed. */
export interface Code {
  readonly sources: readonly Source[];

  /** Most used first. */
  readonly languages: readonly Language[];
  of(entry: Entry): Source | undefined;
}

/** Where code is plentiful, most of it is a tool or a study's subjects, and the analysis is in these. */
const ANALYSIS_ENDING = /^(?:py|ipynb|r|rmd|qmd|do|m|jl|sh)$/;
const MAX_FILES = 1000;
const MAX_CHARACTERS = 4_000_000;
/** Longer lines are data or minified code, on which parsers are slow and tell nothing. */
const LONGEST_LINE = 5000;
/** As a notebook's kernel, a chunk's header or a script's first line spells them. */
const LANGUAGE_HINTS: readonly (readonly [RegExp, Language])[] = [
  [/python/, "Python"],
  [/\br\b|rscript/, "R"],
  [/julia/, "Julia"],
  [/stata/, "Stata"],
  [/matlab|octave/, "MATLAB"],
  [/node|deno|javascript/, "JavaScript"],
  [/perl/, "Perl"],
  [/sh\b/, "shell"],
];

/** `named` are the files that the docs name, which are parsed first in case the limits bite. */
export async function parseCode(tree: Tree, named: ReadonlySet<Entry>): Promise<Code> {
  const rank = (entry: Entry): number =>
    named.has(entry) ? 0 : isTest(entry) || entry.traits.data ? 3 : ANALYSIS_ENDING.test(entry.ending) ? 1 : 2;
  const entries = tree.withRole("code").toSorted((a, b) => rank(a) - rank(b) || byDepth(a, b));
  const sources = new Map<Entry, Source>();
  const budget = new Budget();
  let room = MAX_CHARACTERS;
  for (const entry of entries) {
    if (room <= 0 || sources.size >= MAX_FILES) {
      tree.passOver(entry, "none", "is past the limit on how much code is parsed");
      continue;
    }
    const text = tree.text(entry) ?? { lines: [], complete: true };
    const language = languageOf(entry, text);
    const { lines, commands } = codeLines(entry, text, language);
    const isWhole = isReadWhole(text);
    if (!isWhole) {
      tree.passOver(entry, "part", `has a line of more than ${LONGEST_LINE} characters, which is not parsed`);
    }
    const reading = (await FRONT_ENDS[language]?.())?.read({ entry, text, lines, isWhole });
    const code = reading?.code ?? lines.join("\n");
    room -= code.length;
    let root: PlainNode | undefined;
    const syntax = await parseSyntax(
      code,
      language,
      budget,
      reading && { parse: reading.parse, onTree: (parsed) => root = parsed },
    );
    if (syntax.outlined) tree.passOver(entry, "part", "took too much work to parse, so only its outline was read");
    if (reading?.comments?.length) {
      syntax.comments = [...syntax.comments, ...reading.comments].sort((a, b) => a.line - b.line);
    }
    const program = await reading?.lower(root);
    sources.set(entry, { ...syntax, commands: [...syntax.commands, ...commands], entry, language, lines, program });
  }
  const byLanguage = Map.groupBy(sources.values(), (source) => source.language);
  const size = (language: Language): number =>
    byLanguage.get(language)!.reduce((sum, { lines }) => sum + lines.filter(Boolean).length, 0);
  return {
    sources: [...sources.values()],

    languages: [...byLanguage.keys()].sort((a, b) => size(b) - size(a)),
    of: (entry) => sources.get(entry),
  };
}

export function placeInCode(source: Source, { line }: { line: number }, note?: string): Place {
  return { entry: source.entry, line, note };
}

/** The calls whose name fits, as places. At most one a file, since these serve as examples. */
export function callsLike(sources: readonly Source[], name: RegExp): Place[] {
  return sources.flatMap((source) => {
    const call = source.calls.find((candidate) => name.test(candidate.name));
    return call ? [placeInCode(source, call)] : [];
  });
}

/** The commands whose text fits, as places, at most one a file. */
export function commandsLike(sources: readonly Source[], text: RegExp): Place[] {
  return sources.flatMap((source) => {
    const command = source.commands.find((candidate) => text.test(candidate.text));
    return command ? [placeInCode(source, command)] : [];
  });
}

function isReadWhole({ complete, regions, lines }: FileText): boolean {
  const code = regions?.flatMap(({ kind, startLine, endLine }) =>
    kind === "code" ? lines.slice(startLine - 1, endLine) : []
  );
  return complete && (code ?? lines).every(({ length }) => length <= LONGEST_LINE);
}

function languageOf(entry: Entry, { lines, language }: FileText): Language {
  const named = (hint: string): Language | undefined => LANGUAGE_HINTS.find(([pattern]) => pattern.test(hint))?.[1];
  if (entry.ending === "ipynb") return named(language ?? "") ?? "Python";
  if (entry.ending === "qmd") {
    return named(lines.find((line) => /^```+\s*\{(?:r|python|julia)\b/.test(line))?.split(/[ ,]/, 1)[0] ?? "") ?? "R";
  }
  return LANGUAGE_BY_ENDING.get(entry.ending) ?? named(lines[0]?.toLowerCase() ?? "") ?? "shell";
}

/** The lines to parse, and the shell commands that a notebook runs with `!`. */
function codeLines(entry: Entry, text: FileText, language: Language): { lines: string[]; commands: Command[] } {
  const all = text.lines.map((line) => line.length > LONGEST_LINE ? "" : line);
  const commands: Command[] = [];
  if (/^(?:rmd|qmd|rnw)$/.test(entry.ending)) {
    const opens = new RegExp(`^\\s*\`\`\`+\\s*\\{${language}\\b(?!.*eval ?= ?F)|^<<.*>>=`, "i");
    let inside = false;
    const lines = all.map((line) => {
      const isCode = inside && !/^\s*```|^@\s*$/.test(line);
      inside = isCode || opens.test(line);
      return isCode ? line : "";
    });
    return { lines, commands };
  }
  if (entry.ending !== "ipynb") return { lines: all, commands };
  const lines = all.map(() => "");
  for (const { kind, startLine, endLine } of text.regions ?? []) {
    if (kind !== "code") continue;
    const isShell = /^%%(?:bash|sh)\b/.test(all[startLine - 1] ?? "");
    if (!isShell && /^%%(?!time|capture)/.test(all[startLine - 1] ?? "")) continue;
    for (let line = startLine; line <= endLine; line++) {
      const escaped = isShell ? all[line - 1] : /^\s*[!%]+(.*)/.exec(all[line - 1]!)?.[1];
      if (escaped === undefined) lines[line - 1] = all[line - 1]!;
      else commands.push(...commandsOnLine(escaped).map((words) => ({ words, text: escaped, line })));
    }
  }
  return { lines, commands };
}
