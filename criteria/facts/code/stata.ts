import { LEXICONS, scanLexemes } from "./scanner.ts";
import { LONGEST_TEXT, type Syntax } from "./source.ts";

const PREFIX =
  /^(?:(?:cap(?:t|tu|tur|ture)?|qui(?:e|et|etl|etly)?|n(?:oi|ois|oisi|oisil|oisily)?|else)\b\s*:?\s*|(?:by|bys|bysort|xi|eststo|svy)\b[^:"]{0,200}:\s*|if\s[^{]{0,200}?\s(?=(?:do|run|cd|global|local|ssc)\s))/;

/** Splits a do-file into commands. No grammar for Stata is published on npm. */
export function parseStata(code: string): Syntax {
  const { syntax, active } = scanLexemes(code, LEXICONS.Stata!);
  for (const { text: whole, line } of statements(active)) {
    let text = whole.slice(0, LONGEST_TEXT);
    while (PREFIX.test(text)) text = text.replace(PREFIX, "");
    const words = (text.match(/(?:`?"[^"]*"?'?|[^\s",])+|,/g) ?? []).map((word) => word.replace(/`"|"'|"/g, ""));
    if (words.length === 0) continue;
    syntax.commands.push({ words, text, line });
    const macro = /^(?:gl|glo|glob|global|loc|local|scalar)\s+(\w+)\s*=?\s*(.*)/.exec(text);
    if (macro) syntax.assignments.push({ name: macro[1]!, text: macro[2]!.trim(), line });
    const program = /^(?:pr|prog|program)\s+(?:def(?:ine)?\s+)?(?!drop\b)(\w+)/.exec(text);
    if (program) syntax.definitions.push({ name: program[1]!, text: "", line });
  }
  return syntax;
}

/** A command ends with its line, unless `///` carries it on or `#delimit ;` is in force. */
function* statements(active: string): Generator<{ text: string; line: number }> {
  let [pending, start, semicolons] = ["", 0, false];
  for (const [index, line] of active.split("\n").entries()) {
    const delimiter = /^\s*#d(?:e|el|eli|elim|elimi|elimit)?\b\s*(;)?/.exec(line);
    if (delimiter) {
      semicolons = delimiter[1] !== undefined;
      continue;
    }
    const carried = line.search(/(?<!\S)\/\/\//);
    const pieces = semicolons ? line.split(";") : carried >= 0 ? [line.slice(0, carried)] : [line, ""];
    for (const [position, piece] of pieces.entries()) {
      if (pending === "") start = index + 1;
      if (pending.length < LONGEST_TEXT) pending = `${pending} ${piece}`.trim();
      if (position === pieces.length - 1) break;
      if (pending !== "" && !pending.startsWith("*")) yield { text: pending, line: start };
      pending = "";
    }
  }
  if (pending !== "") yield { text: pending, line: start };
}
