import { lastIndexWhile } from "../../../core/system/sorted.ts";
import { cached, lastUpTo } from "../lookups.ts";
import { UNKNOWN } from "../paths.ts";
import { type Assignment, type Call, type Source, unquote } from "./source.ts";

export interface Argument {
  /** For `name=value`. */
  name?: string;
  text: string;
}

const DEEPEST = 6;
const LONGEST_VALUE = 400;
/** The characters that are read for one value, since variables can multiply. */
const MAX_READ = 4000;
const JOINS_PATH =
  /^(?:(?:os\.|osp\.)?(?:path\.)?join|(?:pathlib\.)?Path|file\.path|(?:here::)?here|(?:fs::)?path|joinpath|fullfile|Paths\.get|path\.resolve)$/;
const CONCATENATES =
  /^(?:paste0?|strcat|str_c|string|str|(?:os\.path\.)?(?:abspath|normpath|realpath|expanduser)|normalizePath|(?:glue::)?glue|open|file|gzfile)$/;
const STRING = /^[a-z]{0,3}(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`)$/is;

/** Splits at `separators` outside brackets and strings. */
export function splitOutside(text: string, separators: string): string[] {
  const parts: string[] = [];
  let [start, depth, quote] = [0, 0, ""];
  for (let index = 0; index < text.length; index++) {
    const character = text[index]!;
    if (quote) {
      if (character === "\\" && text[index + 1] !== quote) index++;
      else if (character === quote) quote = "";
    } else if (character === '"' || character === "'") quote = character;
    else if ("([{".includes(character)) depth++;
    else if (")]}".includes(character)) depth--;
    else if (depth === 0 && separators.includes(character)) {
      parts.push(text.slice(start, index).trim());
      start = index + 1;
    }
  }
  return [...parts, text.slice(start).trim()];
}

export function argumentsOf({ text }: Pick<Call, "text">): Argument[] {
  return splitOutside(text, ",;").filter(Boolean).map((part) => {
    const named = /^([\w.]+)\s*(?::[\s\w.[\],|]+)?=(?!=)\s*([^]*)/.exec(part);
    return named ? { name: named[1]!, text: named[2]! } : { text: part };
  });
}

/** The assignment to `name` that is in force at `line`, as far as reading from the top tells. */
export function assignmentOf(source: Source, name: string, line: number): Assignment | undefined {
  const all = assignmentsIn(source).get(name) ?? [];
  return lastUpTo(all, line - 1) ?? all[lastIndexWhile(all, (assignment) => assignment.line <= line) + 1];
}

const assignmentsIn = cached((source: Source) => Map.groupBy(source.assignments, ({ name }) => name), new WeakMap());

/**
 * The string that an expression builds, with `*` for each part that reading cannot tell. It follows variables and the
 * ways in which these languages join paths, which differ little.
 */
export function stringValue(source: Source, expression: string, line: number): string {
  let room = MAX_READ;
  const evaluate = (text: string, at: number, depth: number): string => {
    if (depth > DEEPEST || room <= 0) return UNKNOWN;
    room -= Math.max(text.length, 20);
    const all = (parts: string[], glue: string): string =>
      parts.map((part) => evaluate(part, at, depth + 1)).join(glue);
    const variable = (name: string): string => {
      const assignment = assignmentOf(source, name, at);
      return assignment ? evaluate(assignment.text, assignment.line, depth + 1) : UNKNOWN;
    };
    if (source.language === "shell" || source.language === "Stata") {
      if (/\$\(|^:|^c\(/.test(text) && depth > 0) return UNKNOWN;
      return text.replaceAll('"', "").replace(
        /\$\{(\w+)(?:[^\w}][^}]{0,400})?\}|\$(\w+)|`(\w+)'|`[^'`]*['`]|\$\([^)]{0,400}\)/g,
        (_, ...names) => {
          const name = names.slice(0, 3).find(Boolean);
          return name ? variable(name) : UNKNOWN;
        },
      );
    }
    if (STRING.test(text)) {
      return unquote(text).replace(
        /\$?\{([\w.]*)(?:[^\w.{}][^{}]*)?\}|\$\([^()]*\)|\$(\w+)|%[\d.]*[sdif]/g,
        (_, braced, bare) => braced || bare ? variable(braced || bare) : UNKNOWN,
      );
    }
    for (const [operator, glue] of [["+", ""], ["/", "/"], ["*", ""]] as const) {
      const parts = splitOutside(text, operator);
      if (parts.length > 1) return all(parts, glue);
    }
    const formatted = /^(["'][^"']*["'])\s*(?:%|\.format\()/.exec(text) ?? /^sprintf\(\s*(["'][^"']*["'])/.exec(text);
    if (formatted) return evaluate(formatted[1]!, at, depth + 1);
    if (source.language === "MATLAB" && /^\[.*\]$/.test(text)) {
      return all(splitOutside(text.slice(1, -1), ", ").filter(Boolean), "");
    }
    const [, name = "", inner = ""] = /^([\w.:]+)\(([^]*)\)$/.exec(text) ?? [];
    if (JOINS_PATH.test(name) || CONCATENATES.test(name)) {
      const given = argumentsOf({ text: inner });
      const parts = given.filter((argument) => !argument.name).map((argument) => argument.text);
      const separator = given.find((argument) => argument.name === "sep")?.text;
      if (/^(?:open|file|gzfile)$/.test(name)) return all(parts.slice(0, 1), "");
      return all(parts, JOINS_PATH.test(name) ? "/" : separator ? unquote(separator) : name === "paste" ? " " : "");
    }
    return /^[A-Za-z_][\w.]*$/.test(text) ? variable(text) : UNKNOWN;
  };
  return evaluate(expression.trim(), line, 0).slice(0, LONGEST_VALUE).replaceAll("\\", "/").replace(/\*+/g, UNKNOWN);
}
