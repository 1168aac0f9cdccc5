import type { FileText } from "../../../core/package/types.ts";
import { type Language, LANGUAGE_BY_ENDING } from "../roles.ts";
import { byDepth, type Entry, isTest, type Place, type Tree } from "../tree.ts";
import { uniqueBy } from "../words.ts";
import { hasGrammar, parserFor } from "./grammars.ts";
import { juliaParser } from "./julia.ts";
import { HASHES, LEXICONS, scanCode } from "./scanner.ts";
import { commandsOnLine } from "./shell-words.ts";
import type { Command, Source, Syntax } from "./source.ts";
import { parseStata } from "./stata.ts";
import { parseWithGrammar } from "./tree-sitter.ts";

/** The authors' own code, parsed. */
export interface Code {
  readonly sources: readonly Source[];
  /** Code files past the limits, which were not parsed. */
  readonly skipped: number;
  /** Most used first. */
  readonly languages: readonly Language[];
  of(entry: Entry): Source | undefined;
}

/** Where code is plentiful, most of it is a tool or a study's subjects, and the analysis is in these. */
const ANALYSIS_ENDING = /^(?:py|ipynb|r|rmd|qmd|do|m|jl|sh)$/;
const MOST_FILES = 1000;
const MOST_CHARACTERS = 4_000_000;
/** Longer lines are data or minified code, on which parsers are slow and tell nothing. */
const LONGEST_LINE = 5000;

/** `named` are the files that the docs name, which are parsed first in case the limits bite. */
export async function parseCode(tree: Tree, named: ReadonlySet<Entry>): Promise<Code> {
  const rank = (entry: Entry): number =>
    named.has(entry) ? 0 : isTest(entry) || entry.traits.data ? 3 : ANALYSIS_ENDING.test(entry.ending) ? 1 : 2;
  const entries = tree.withRole("code").toSorted((a, b) => rank(a) - rank(b) || byDepth(a, b));
  const sources = new Map<Entry, Source>();
  const parsers = new Map<Language, (code: string) => Syntax>();
  let [room, taken] = [MOST_CHARACTERS, 0];
  for (const entry of entries) {
    if (room <= 0 || taken >= MOST_FILES) break;
    taken++;
    const text = tree.text(entry) ?? { lines: [], complete: true };
    const language = languageOf(entry, text);
    const { lines, commands } = codeLines(entry, text, language);
    const code = lines.join("\n");
    room -= code.length;
    if (!parsers.has(language)) parsers.set(language, await loadParser(language));
    const syntax = parsers.get(language)!(code);
    sources.set(entry, { ...syntax, commands: [...syntax.commands, ...commands], entry, language, lines });
  }
  const byLanguage = Map.groupBy(sources.values(), (source) => source.language);
  const size = (language: Language): number =>
    byLanguage.get(language)!.reduce((sum, { lines }) => sum + lines.filter(Boolean).length, 0);
  return {
    sources: [...sources.values()],
    skipped: entries.length - taken,
    languages: [...byLanguage.keys()].sort((a, b) => size(b) - size(a)),
    of: (entry) => sources.get(entry),
  };
}

export function placeInCode(source: Source, { line }: { line: number }, note?: string): Place {
  return { entry: source.entry, line, note };
}

/** The calls whose name fits, as places. At most one a file, since these serve as examples. */
export function callsLike(sources: readonly Source[], name: RegExp): Place[] {
  const places = sources.flatMap((source) =>
    source.calls.filter((call) => name.test(call.name)).map((call) => placeInCode(source, call))
  );
  return uniqueBy(places, (place) => place.entry);
}

/** The commands whose text fits, as places, at most one a file. */
export function commandsLike(sources: readonly Source[], text: RegExp): Place[] {
  return sources.flatMap((source) => {
    const command = source.commands.find((candidate) => text.test(candidate.text));
    return command ? [placeInCode(source, command)] : [];
  });
}

async function loadParser(language: Language): Promise<(code: string) => Syntax> {
  if (hasGrammar(language)) {
    const parser = await parserFor(language);
    return (code) => parseWithGrammar(parser, language, code);
  }
  if (language === "Julia") return await juliaParser();
  return language === "Stata" ? parseStata : (code) => scanCode(code, LEXICONS[language] ?? HASHES);
}

function languageOf(entry: Entry, { lines, language }: FileText): Language {
  const named = (hint: string): Language | undefined =>
    /python/.test(hint)
      ? "Python"
      : /\br\b|rscript/.test(hint)
      ? "R"
      : /julia/.test(hint)
      ? "Julia"
      : /stata/.test(hint)
      ? "Stata"
      : /matlab|octave/.test(hint)
      ? "MATLAB"
      : /node|deno|javascript/.test(hint)
      ? "JavaScript"
      : /perl/.test(hint)
      ? "Perl"
      : /sh\b/.test(hint)
      ? "shell"
      : undefined;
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
