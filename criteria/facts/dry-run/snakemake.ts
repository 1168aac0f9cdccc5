import { fitsPattern, UNKNOWN } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { runFile } from "./launch.ts";
import { ROOT, type Site } from "./machine.ts";
import type { Process } from "./process.ts";

/** The strings under one of a rule's headings, such as `input:`. */
interface Directive {
  name: string;
  site: Site;
  texts: string[];
  /** For each text, the `name=` before it. */
  names: (string | undefined)[];
}

const DIRECTIVE =
  /^\s*(input|output|log|shell|script|notebook|include|configfile|params|run|conda|threads|resources|message|rule|checkpoint|def)\b ?\w*\s*[:(]/;
const STRING =
  /(?:\b(?<key>\w{1,60}) ?= ?(?:\w{1,20}\()?|(?<before>[+/] ?|(?<=\w)\[|\w\]?\)?, ?))?(?:"""(?<long>[^]{0,4000}?)"""|"(?<double>[^"\n]*)"|'(?<single>[^'\n]*)')/g;
const FLAG = /^(?:-[jc](?:\d+|all)|-[npkF]+|--(?:cores|jobs)=\w+|--use-(?:conda|singularity)|--dry-?run|--forceall)$/;
const TAKES_ONE = /^(?:-[jcs]|--(?:cores|jobs|snakefile))$/;
const MAX_FILES = 50;

/** Snakemake orders its rules by their files, so all outputs count as made before any rule runs. */
export function runSnakemake(args: readonly string[], process: Process, site: Site): void {
  const named = args.find((_, index) => /^(?:-s|--snakefile)$/.test(args[index - 1] ?? ""));
  const entry = named
    ? process.read({ ...site, path: named }, "code")
    : ["Snakefile", "snakefile", "workflow/Snakefile"].map((path) => process.find(path)).find(Boolean);
  if (!entry || !process.world.mayStart(entry, process.run)) return process.skip("snakemake", [], site);
  process.load(entry, site);
  const files = new Set([entry]);
  const directives: Directive[] = [];
  for (const file of files.values().take(MAX_FILES)) {
    for (const directive of directivesOf(file, process)) {
      const { name, site, texts: [text] } = directive;
      const included = name === "include" && text && process.read({ ...site, path: beside(site, text) }, "code");
      if (included) files.add(included);
      directives.push(directive);
    }
  }
  for (const { name, site, texts } of directives) {
    if (name === "output" || name === "log") {
      texts.forEach((path) => process.write({ ...site, path: withWildcards(path) }, { makesFolders: true }));
    }
  }
  const code = [...files].slice(0, MAX_FILES).map((file) => process.world.shipped.tree.content(file)).join("\n");
  const isWhole = files.size <= MAX_FILES && files.size === 1 + (code.match(/\binclude ?:/g)?.length ?? 0);
  const goal = isWhole ? unknownGoal(args, code, directives) : undefined;
  if (goal && !process.exists(goal)) {
    process.report({
      ...site,
      kind: "unknown-target",
      // A profile may name another Snakefile.
      certain: false,
      message: `asks Snakemake for ${goal}, but ${entry.path} has no such rule`,
      fix: `In ${site.entry.path}, name a rule that ${entry.path} has, or add ${goal} to it.`,
    });
  }
  const values = wildcardValues(code);
  let rule = new Map<string, Directive>();
  for (const directive of directives) {
    const { name, site, texts } = directive;
    rule = /^(?:rule|checkpoint)$/.test(name) ? new Map() : rule.set(name, directive);
    if (name === "input" || name === "configfile") {
      texts.filter((text) => /\.\w+$/.test(text)).flatMap((text) => spelledOut(text, values)).forEach((path) =>
        process.read({ ...site, path: withWildcards(path) })
      );
    } else if (name === "shell") process.spawn(filledIn(texts.join(" "), rule), site);
    else if (/^(?:script|notebook)$/.test(name) && texts[0]) {
      runFile(beside(site, withWildcards(texts[0])), {}, process, site);
    } else if (name === "run") process.skip("snakemake", [], site);
  }
}

/** A rule that the command asks for and the workflow lacks. Words after an option that is not known may be its values. */
function unknownGoal(args: readonly string[], code: string, directives: readonly Directive[]): string | undefined {
  if (/^[ \t]{0,40}(?:module \w+:|use rule |name:)/m.test(code)) return undefined;
  const end = args.findIndex((word) => word.startsWith("-") && !FLAG.test(word) && !TAKES_ONE.test(word));
  const rules = new Set(code.matchAll(/\b(?:rule|checkpoint) +(\w+)/g).map(([, name]) => name));
  const outputs = directives.flatMap(({ name, texts }) =>
    name === "output" ? texts.length > 0 ? texts : [UNKNOWN] : []
  );
  return args.slice(0, end < 0 ? undefined : end).find((word, index) =>
    /^[a-z]\w*$/i.test(word) && !TAKES_ONE.test(args[index - 1] ?? "") && !rules.has(word) &&
    !outputs.some((path) => fitsPattern(word, withWildcards(path)))
  );
}

/** The values of each wildcard that `expand` only ever gives one list, which is spelled out there or set once. */
function wildcardValues(code: string): Map<string, string[]> {
  const settings = Map.groupBy(code.matchAll(/^[ \t]*(\w+) ?(?:\+?= ?|\.)(.{0,1000})/gm), ([, name]) => name!);
  const given = [...code.matchAll(/\bexpand\(([^()]{1,1000})/g)]
    .flatMap(([, args]) => [...args!.matchAll(/\b(\w+) ?= ?(\[[^[\]]*\]|[^,\s]+)/g)]);
  const values = new Map<string, string[]>();
  for (const [wildcard, uses] of Map.groupBy(given, ([, name]) => name!)) {
    const written = uses[0]![2]!;
    const lists = settings.get(written)?.map(([, , value]) => value!) ?? [written];
    const isPlain = lists.length === 1 && /^\[[\w"'., -]+\]\s*$/.test(lists[0]!) &&
      uses.every((use) => use[2] === written);
    const items = isPlain ? lists[0]!.trim().slice(1, -1).split(",").map((item) => item.trim()).filter(Boolean) : [];
    if (items.length > 0 && items.every((item) => /^["'\d]/.test(item))) {
      values.set(wildcard, items.map((item) => item.replace(/["']/g, "")));
    }
  }
  return values;
}

function spelledOut(text: string, values: ReadonlyMap<string, readonly string[]>): string[] {
  return values.entries().filter(([name]) => text.includes(`{${name}}`)).reduce(
    (paths, [name, items]) =>
      paths.flatMap((path) => items.map((item) => path.replaceAll(`{${name}}`, item))).slice(0, MAX_FILES),
    [text],
  );
}

function withWildcards(text: string): string {
  return text.replace(/\{[^{}]{0,100}\}/g, UNKNOWN);
}

/** A rule's command with its files in place of `{input}`, `{output.plot}` and `{input[0]}`. */
function filledIn(command: string, rule: ReadonlyMap<string, Directive>): string {
  return withWildcards(command.replace(/\{(input|output|log)(?:\.(\w+)|\[(\d+)\])?\}/g, (_, directive, name, index) => {
    const { texts = [], names = [] } = rule.get(directive) ?? {};
    const chosen = name ? [texts[names.indexOf(name)]] : index ? [texts[index]] : texts;
    return chosen.join(" ") || UNKNOWN;
  }));
}

function beside({ entry }: Site, path: string): string {
  return `${ROOT}/${entry.folder}/${path}`;
}

function directivesOf(entry: Entry, { world }: Process): Directive[] {
  const blocks: { name: string; line: number; code: string }[] = [];
  world.shipped.tree.linesUpTo(5000, entry).forEach((text, index) => {
    const name = DIRECTIVE.exec(text)?.[1] ?? (/^[^\s#]/.test(text) ? "" : undefined);
    if (name !== undefined) blocks.push({ name, line: index + 1, code: "" });
    if (blocks.length > 0 && !/^\s*#/.test(text)) blocks.at(-1)!.code += `${text.slice(0, 1000)}\n`;
  });
  return blocks.map(({ name, line, code }) => {
    const strings = [...code.matchAll(STRING)].map(({ groups }) => groups!).filter(({ before }) => before !== "[");
    return {
      name,
      // Only the rules that the goal needs are run.
      site: { entry, line, reach: /^(?:include|configfile)$/.test(name) ? "always" : "perhaps" },
      // A string that is added to something, or joined to it, is only the end of a path.
      texts: strings.map(({ before, long, double, single }) =>
        (before && name !== "shell" ? UNKNOWN : "") + (long ?? double ?? single)
      ),
      names: strings.map(({ key }) => key),
    };
  });
}
