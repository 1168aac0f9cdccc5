import { baseName } from "../../../core/package/names.ts";
import { fitsPattern, folderOf, UNKNOWN } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { ROOT } from "./machine.ts";
import type { Process } from "./process.ts";

export interface Rule {
  entry: Entry;
  line: number;
  targets: string[];
  needs: string[];
  recipe: { text: string; line: number }[];
  /** It stands under an `ifeq` or its kin, which is not decided. */
  isConditional: boolean;
}

const MAX_LINES = 3000;
const MAX_TEXT = 20_000;
const MAX_EXPANSIONS = 50_000;
const MAX_DEPTH = 20;
/** What Make may take for its own, however it is indented: a directive, a rule, an assignment or an expansion. */
const MAY_BE_MAKE =
  /^(?:$|(?:else|endef|define|export|unexport|override|private|undefine|vpath|load)\b|\$[({][^)}]* |\$\S+$|\S+\s*[?+!]?=)|:/;

/** The functions of Make that build file names. Any other gives unknown text. */
const FUNCTIONS: Record<string, (...args: string[]) => string> = {
  patsubst: (from, to = "", list) => eachOf(list, (word) => substituted(word, from.trim(), to.trim())),
  subst: (from, to = "", text = "") => from === "" ? text : text.split(from, 500).join(to.slice(0, 200)),
  addprefix: (prefix, list) => eachOf(list, (word) => prefix.trim().slice(0, 200) + word),
  addsuffix: (suffix, list) => eachOf(list, (word) => word + suffix.trim().slice(0, 200)),
  basename: (list) => eachOf(list, (word) => word.replace(/\.\w+$/, "")),
  notdir: (list) => eachOf(list, baseName),
  dir: (list) => eachOf(list, (word) => `${word.includes("/") ? folderOf(word) : word === UNKNOWN ? word : "."}/`),
  firstword: (list) => wordsIn(list)[0] ?? "",
  lastword: (list) => wordsIn(list).at(-1) ?? "",
  sort: (list) => wordsIn(list).sort().join(" "),
  strip: (text) => text.trim(),
  abspath: (list) => list,
  realpath: (list) => list,
};

/** A Makefile's variables and rules, with those of the files that it includes. */
export class Makefile {
  readonly rules: Rule[] = [];
  /** All its targets are known, so that `make` refuses any other. */
  isComplete = true;
  /** The first line of a recipe that starts with spaces. Make refuses the whole file for it. */
  spacedRecipe?: { entry: Entry; line: number };
  #variables = new Map<string, string>();
  #given: ReadonlyMap<string, string>;
  #process: Process;
  #included = new Set<Entry>();
  #expansions = 0;

  /** `given` are the variables that the command line sets. */
  constructor(entry: Entry, process: Process, given: ReadonlyMap<string, string>) {
    this.#process = process;
    this.#given = given;
    for (
      const [name, value] of Object.entries({ MAKE: "make", RM: "rm", CURDIR: process.folder, PWD: process.folder })
    ) {
      this.#variables.set(name, value);
    }
    this.#read(entry);
  }

  /** `automatic` holds `$@` and its kin. */
  expand(text: string, automatic: Record<string, string> = {}, depth = 0): string {
    let result = "";
    for (let at = 0; at < text.length; at++) {
      if (result.length > MAX_TEXT) return UNKNOWN;
      if (text[at] !== "$") result += text[at];
      else if (text[++at] === "$") result += "$";
      else {
        const end = /[({]/.test(text[at] ?? "") ? closingOf(text, at) : at;
        const reference = end === at ? text[at] ?? "" : text.slice(at + 1, end);
        const isSpent = depth > MAX_DEPTH || this.#expansions++ > MAX_EXPANSIONS;
        result += isSpent
          ? UNKNOWN
          : this.#valueOf(reference, (inner) => this.expand(inner, automatic, depth + 1), automatic);
        at = end;
      }
    }
    return result;
  }

  #valueOf(reference: string, expand: (text: string) => string, automatic: Record<string, string>): string {
    const [, name = "", rest] = /^([\w-]+) (.*)/s.exec(reference) ?? [];
    if (name === "shell") return rest!.trim() === "pwd" ? this.#process.folder : UNKNOWN;
    if (name === "wildcard") {
      const here = `${this.#process.folder}/`;
      return eachOf(
        expand(rest!),
        (pattern) => this.#process.list(pattern).map((path) => path.replace(here, "")).join(" "),
      );
    }
    if (rest !== undefined) {
      return Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name]!(...argumentsIn(rest).map(expand) as [string]) : UNKNOWN;
    }
    const [variable = "", from, to = ""] = expand(reference).split(/[:=]/);
    if (Object.hasOwn(automatic, variable)) return automatic[variable]!;
    const written = this.#given.get(variable) ?? this.#variables.get(variable) ??
      this.#process.context.environment.get(variable);
    const value = written === undefined ? UNKNOWN : expand(written);
    if (from === undefined) return value;
    return eachOf(
      value,
      (word) => from.includes("%") ? substituted(word, from, to) : substituted(word, `%${from}`, `%${to}`),
    );
  }

  #read(entry: Entry): void {
    this.#included.add(entry);
    this.#variables.set("MAKEFILE_LIST", `${ROOT}/${entry.path}`);
    const lines = this.#process.world.shipped.tree.lines(entry);
    let [conditions, isDefinition] = [0, false];
    let rule: Rule | undefined;
    this.isComplete &&= lines.length <= MAX_LINES;
    for (let index = 0; index < Math.min(lines.length, MAX_LINES); index++) {
      const line = index + 1;
      let text = lines[index]!;
      while (text.endsWith("\\") && index + 1 < lines.length && text.length < MAX_TEXT) {
        text = `${text.slice(0, -1)} ${lines[++index]!.trim()}`;
      }
      if (isDefinition || /^define\b/.test(text)) {
        isDefinition = !/^\s*endef\b/.test(text);
        continue;
      }
      if (text.startsWith("\t") && rule) {
        rule.recipe.push({ text: text.trim(), line });
        rule.isConditional ||= conditions > 0;
        continue;
      }
      const isIndented = text.startsWith(" ");
      text = text.replace(/#.*/, "").trim();
      const [, name, operator, value] =
        /^(?:export |override )?([\w.-]+) *([:?+!]{0,2})=(.*)/.exec(text.replaceAll("\t", " ")) ?? [];
      if (/^ifn?(?:eq|def)\b/.test(text)) conditions++;
      else if (/^endif\b/.test(text)) conditions--;
      else if (name) this.#assign(name, conditions > 0 ? "!" : operator!, value!.trim());
      else if (/^[-s]?include /.test(text)) this.#include(text.slice(text.indexOf(" ")));
      else if (/^\$[({](?:eval|foreach|call)/.test(text)) this.isComplete = false;
      else if (
        text.split(";", 1)[0]!.replace(/\$[({][^(){}]{0,200}[)}]/g, "").match(/[:=]/g)?.every((mark) => mark === ":")
      ) {
        rule = this.#rule(text, entry, line, conditions > 0);
      } else if (
        rule && isIndented && conditions === 0 && !MAY_BE_MAKE.test(text) && !this.#variables.has(".RECIPEPREFIX")
      ) {
        this.spacedRecipe ??= { entry, line };
        rule.recipe.push({ text, line });
      }
    }
  }

  #assign(name: string, operator: string, value: string): void {
    const before = this.#variables.get(name) ?? this.#process.context.environment.get(name);
    if (operator === "?" && before !== undefined) return;
    const text = operator === "+" ? `${before ?? ""} ${value}` : operator.startsWith(":") ? this.expand(value) : value;
    this.#variables.set(name, operator === "!" || text.length > MAX_TEXT ? UNKNOWN : text);
  }

  #include(written: string): void {
    for (const path of wordsIn(this.expand(written))) {
      const entry = this.#process.find(path);
      if (!entry || this.#included.size > MAX_DEPTH) this.isComplete = false;
      else if (!this.#included.has(entry)) this.#read(entry);
    }
  }

  #rule(text: string, entry: Entry, line: number, isConditional: boolean): Rule {
    const [head = "", inline] = text.split(";", 2);
    const [targets = [], ...others] = this.expand(head).split(/:+/).map(wordsIn);
    // A static pattern rule has its pattern between two colons.
    const rule = {
      entry,
      line,
      targets: others.length > 1 ? others[0]! : targets,
      needs: (others.at(-1) ?? []).filter((word) => word !== "|"),
      recipe: inline ? [{ text: inline.trim(), line }] : [],
      isConditional,
    };
    this.isComplete &&= !targets.some((target) => target.includes(UNKNOWN));
    this.rules.push(rule);
    return rule;
  }
}

/** What `%` stands for, if the word fits the pattern. */
export function stemIn(word: string, pattern: string): string | undefined {
  const [start = "", end] = pattern.split("%", 2);
  if (end === undefined || !fitsPattern(word, `${start}*${end}`)) return undefined;
  return word.slice(start.length, word.length - end.length);
}

function substituted(word: string, from: string, to: string): string {
  const stem = stemIn(word, from);
  return stem === undefined ? word : to.slice(0, 200).replace("%", () => stem);
}

function wordsIn(text = ""): string[] {
  return text.match(/\S+/g) ?? [];
}

function eachOf(list: string | undefined, change: (word: string) => string): string {
  return wordsIn(list).slice(0, 500).map(change).join(" ");
}

function closingOf(text: string, open: number): number {
  for (let at = open, depth = 0; at < text.length; at++) {
    if ("({".includes(text[at]!)) depth++;
    else if (")}".includes(text[at]!) && --depth === 0) return at;
  }
  return text.length;
}

function argumentsIn(text: string): string[] {
  const args = [""];
  for (let at = 0; at < text.length; at++) {
    const end = "({".includes(text[at]!) ? closingOf(text, at) : at;
    if (text[at] === ",") args.push("");
    else args[args.length - 1] += text.slice(at, end + 1);
    at = end;
  }
  return args;
}
