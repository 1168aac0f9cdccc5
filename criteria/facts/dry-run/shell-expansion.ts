import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from "unbash";
import { fitsPattern, UNKNOWN } from "../paths.ts";

/** What expanding a word needs from its shell. */
export interface Scope {
  /** The elements of a variable, of which most have one. Nothing if it was never set. */
  valueOf(name: string): readonly string[] | undefined;
  assign(name: string, value: readonly string[]): void;
  /** Runs the commands of `$(...)`, and gives what they print. */
  outputOf(script: ParsedScript): string;
}

const MAX_WORDS = 200;
const MAX_LENGTH = 4000;
/** Stands between the words that one written word expands to. */
const BREAK = "\0";

/** The arguments that a written word becomes. A glob stays, as `*` stands for any text here too. */
export function expandWord(word: Word, scope: Scope): string[] {
  const parts = word.parts ?? [];
  let texts = [word.parts ? "" : word.value];
  for (const part of parts) {
    const choices = part.type === "BraceExpansion" ? expandBraces(part.text) : [expandPart(part, scope, false)];
    texts = texts.flatMap((text) => choices.map((choice) => text + choice)).slice(0, MAX_WORDS);
  }
  const keepsEmpty = parts.some(({ type, text }) => type.endsWith("Quoted") && !text.includes("@"));
  return texts.flatMap((text) => bounded(text).split(BREAK)).filter((text) => keepsEmpty || text !== "")
    .slice(0, MAX_WORDS);
}

/** A word as one text, as the right side of an assignment is. */
export function expandText(word: Word | undefined, scope: Scope): string {
  const text = word?.parts?.map((part) => expandPart(part, scope, true)).join("") ?? word?.value ?? "";
  return bounded(text).replaceAll(BREAK, " ");
}

/** `fig{3,4}.py` and `run{1..3}` as the words that they stand for. */
export function expandBraces(text: string): string[] {
  const [group, inner = ""] = /\{([^{}$]{0,150}(?:,|\.\.)[^{}$]{0,150})\}/.exec(text.slice(0, 300)) ?? [];
  if (!group) return [text.replace(/\$\{?\w*\}?/g, UNKNOWN)];
  const [, from, to] = /^(\d{1,4})\.\.(\d{1,4})$/.exec(inner) ?? [];
  const choices = from && Number(to) - Number(from) < 20
    ? Array.from(
      { length: Number(to) - Number(from) + 1 },
      (_, index) => `${Number(from) + index}`.padStart(from.length, "0"),
    )
    : inner.includes(",")
    ? inner.split(",")
    : [UNKNOWN];
  const at = text.indexOf(group);
  const ends = expandBraces(text.slice(at + group.length));
  return choices.flatMap((choice) => ends.map((end) => text.slice(0, at) + choice + end)).slice(0, MAX_WORDS);
}

function bounded(text: string): string {
  return text.length > MAX_LENGTH ? UNKNOWN : text;
}

function expandPart(part: WordPart, scope: Scope, isQuoted: boolean): string {
  const words = (values: readonly string[]): string =>
    values.map((value) => isQuoted ? value : value.replace(/\s+/g, BREAK)).join(BREAK);
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return part.value;
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.map((child) => expandPart(child, scope, true)).join("");
    case "SimpleExpansion": {
      const values = scope.valueOf(part.text.slice(1)) ?? [/^\$\d/.test(part.text) ? "" : UNKNOWN];
      return words(/[@*]/.test(part.text) ? values : values.slice(0, 1));
    }
    case "ParameterExpansion":
      return words(expandParameter(part, scope));
    case "CommandExpansion":
      return part.script ? words([scope.outputOf(part.script)]) : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

function expandParameter({ parameter, prefix, index, operation }: ParameterExpansionPart, scope: Scope): string[] {
  const all = scope.valueOf(parameter);
  if (prefix) return [UNKNOWN];
  const at = index ? expandText(index, scope) : /^[@*]$/.test(parameter) ? "@" : "0";
  const isWhole = /^[@*]$/.test(index?.text ?? at);
  const values = all && (isWhole ? [...all] : [all[Number(at)] ?? UNKNOWN]);
  if (operation?.type === "Default") {
    const isSet = values !== undefined && values.join("") !== "";
    if (operation.operator.endsWith("+")) {
      return values?.[0] === UNKNOWN ? values : [isSet ? expandText(operation.operand, scope) : ""];
    }
    if (isSet || operation.operator.endsWith("?")) return values ?? [UNKNOWN];
    const fallback = [expandText(operation.operand, scope)];
    if (operation.operator.endsWith("=")) scope.assign(parameter, fallback);
    return fallback;
  }
  if (!values) return [/^\d/.test(parameter) ? "" : UNKNOWN];
  if (!operation) return values;
  return values.map((value) => {
    if (operation.type === "Remove") return trimmed(value, operation.operator, expandText(operation.operand, scope));
    if (operation.type !== "Replace" || value.includes(UNKNOWN)) return UNKNOWN;
    const [from, to] = [expandText(operation.pattern, scope), expandText(operation.replacement, scope)];
    if (from.includes(UNKNOWN) || from === "") return UNKNOWN;
    return operation.operator === "//" ? value.replaceAll(from, () => to) : value.replace(from, () => to);
  });
}

/** `${value%pattern}` and its kin. */
function trimmed(value: string, operator: string, pattern: string): string {
  if (value.length > 300) return UNKNOWN;
  for (let tried = 0; tried <= value.length; tried++) {
    const length = operator.length === 1 ? tried : value.length - tried;
    const cut = operator.startsWith("#") ? length : value.length - length;
    const [start, end] = [value.slice(0, cut), value.slice(cut)];
    if (fitsPattern(operator.startsWith("#") ? start : end, pattern)) return operator.startsWith("#") ? end : start;
  }
  return value;
}
