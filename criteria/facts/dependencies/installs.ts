import { placeInCode } from "../code/code.ts";
import { bareCommand } from "../code/shell-words.ts";
import type { Source } from "../code/source.ts";
import { argumentsOf, assignmentOf } from "../code/values.ts";
import type { Docs } from "../docs/docs.ts";
import { cached, lastUpTo } from "../lookups.ts";
import type { Place } from "../tree.ts";
import { spacedWords, wordSet } from "../../../core/package/names.ts";
import type { DocumentedCommand } from "../docs/commands.ts";
import { type Declaration, type Ecosystem, parseRequirement } from "./declared.ts";
import { inItsEcosystem } from "./manifests.ts";

const INSTALLERS: readonly (readonly [RegExp, Ecosystem])[] = [
  [/(?:^|[\s/])(?:pip[\d.]*|conda|mamba|micromamba|poetry|uv) (?:-\S+ )*(?:install|add|create) (.*)/, "Python"],
  [/^(?:apt|apt-get|yum|dnf|apk|brew) (?:-\S+ )*(?:install|add) (.*)/, "system"],
  [/^(?:npm|yarn|pnpm) (?:install|i|add) (.*)/, "JavaScript"],
  [/^(?:ssc|net|github) install ([^\s,]+)/, "Stata"],
  [/^install2\.r (.*)/, "R"],
];
const TAKES_A_VALUE =
  /^(?:-[rcnfitp]|--(?:requirement|channel|name|file|prefix|find-links|(?:extra-)?index-url|target))$/;
const INSTALL_CALL =
  /(?:install\.packages|install_(?:version|github|cran|bioc)|(?:BiocManager|renv)::install|p_load|pak::pkg_install|groundhog\.library|Pkg\.add)$/;
/** Such a call reads all of its script's lists. */
const MAX_INDIRECT_CALLS = 10;
const PLACEHOLDER_WORDS = new Set([
  "",
  ...wordSet("package packages pkg library lib module command the of your my some any missing here x xx xxx"),
]);

const loopsIn = cached(({ commands }: Source) => commands.filter(({ words }) => words[0] === "foreach"), new WeakMap());

/** Packages that scripts, recipes and documented commands install. */
export function declaredByInstalling(
  sources: readonly Source[],
  commands: readonly DocumentedCommand[],
  docs: Docs,
): Declaration[] {
  const inText = new RegExp(`${INSTALL_CALL.source.slice(0, -1)}\\((.{0,1200})`);
  const documented = [
    ...commands.flatMap((command) => installedBy(command.words, command)),
    ...docs.find(inText, { code: true }).flatMap((hit) =>
      installedByCall(hit.match[0], hit.match[1]!.split(")", 1)[0]!, hit)
    ),
  ];
  return [
    ...documented.filter(({ name }) => !isPlaceholder(name)),
    ...sources.flatMap((source) => [
      ...source.commands.flatMap(({ words, text, line }) => {
        const [place, call] = [{ entry: source.entry, line }, inText.exec(text)];
        return call
          ? installedByCall(call[0], call[1]!, place)
          : installedBy(withListsSpelledOut(source, words, line), place);
      }),
      ...installedInCode(source),
      ...requiredBySetup(source),
    ]),
  ];
}

/** As in `ssc install packagename`: the name only says what sort of thing goes there. */
function isPlaceholder(name: string): boolean {
  return spacedWords(name).split(" ").every((word) => PLACEHOLDER_WORDS.has(word.replace(/name$|\d$/, "")));
}

function installedBy(words: readonly string[], { entry, line }: Place): Declaration[] {
  const command = bareCommand(words).join(" ");
  for (const [pattern, ecosystem] of INSTALLERS) {
    const operands = pattern.exec(command)?.[1]?.split(" ");
    if (!operands) continue;
    return operands.filter((word, index) =>
      !TAKES_A_VALUE.test(operands[index - 1] ?? "") && !/\.(?:txt|ya?ml)$/.test(word)
    )
      .flatMap((word) => parseRequirement(word.replace(/\$\{?\w+\}?/, "0")) ?? [])
      .map(({ name, exact }) => ({ entry, line, exact, ...inItsEcosystem(name, ecosystem) }));
  }
  return [];
}

/** Stata installs in a loop over a macro, as in `foreach p in estout reghdfe { ssc install `p' }`. */
function withListsSpelledOut(source: Source, words: readonly string[], line: number): readonly string[] {
  if (source.language !== "Stata" || words[1] !== "install" || !/[`$]/.test(words[2] ?? "")) return words;
  const loop = lastUpTo(loopsIn(source), line)?.words ??
    [];
  const macro = loop[2] === "of" ? loop[4] : /^[`$]\{?(\w+)/.exec(loop[3] ?? "")?.[1];
  const list = macro ? assignmentOf(source, macro, line)?.text ?? "" : loop.slice(3).join(" ");
  return [words[0]!, "install", (list.match(/\w+/g) ?? []).join("+")];
}

function* installedInCode(source: Source): Generator<Declaration> {
  let room = MAX_INDIRECT_CALLS;
  for (const call of source.calls.filter(({ name }) => INSTALL_CALL.test(name))) {
    const isDirect = /["']/.test(call.text.split(",", 1)[0]!) || call.method === "p_load" && !/char/.test(call.text);
    if (!isDirect && room-- <= 0) continue;
    // Given a variable, it installs a list that the script spells out somewhere.
    const lists = isDirect ? [call] : source.calls.filter(({ name, line }) => name === "c" && line <= call.line);
    for (const { text } of lists) {
      const installed = installedByCall(call.name, text, placeInCode(source, call));
      yield* isDirect ? installed : installed.map((declaration) => ({ ...declaration, by: "a list" }));
    }
  }
}

function requiredBySetup(source: Source): Declaration[] {
  const { entry, calls, assignments } = source;
  const setup = entry.name === "setup.py" ? calls.findLast(({ method }) => method === "setup") : undefined;
  if (!setup) return [];
  const given = argumentsOf(setup).filter(({ name }) => /^(?:install_requires|extras_require)$/.test(name ?? ""))
    .map(({ text }) => assignmentOf(source, text, setup.line)?.text ?? text);
  const named = assignments.filter(({ name }) => /req|dep/i.test(name)).map(({ text }) => `requires=${text}`);
  const lists = [setup.text, ...named]
    .flatMap((text) => [...text.matchAll(/requires?\s*=\s*[[({]((?:[^[\]]|\[[^[\]]*\])*)/g)].map(([, list]) => list!));
  // Any other call works the list out, and its strings are no requirements.
  const items = [...lists, ...given.filter((text) => /^(?:["'[{]|dict\()/.test(text) && !/\b(?!dict)\w+\(/.test(text))]
    .flatMap((list) => [...list.matchAll(/(["'])((?:(?!\1).){1,500})\1(\s*:)?/g)])
    // The key of an extra is no requirement.
    .flatMap(([, , item, colon]) => colon ? [] : [item!]);
  return [...new Set(items)].flatMap((item) => parseRequirement(item) ?? [])
    .map((requirement) => ({ entry, line: setup.line, ...requirement, ecosystem: "Python" }));
}

function installedByCall(name: string, text: string, { entry, line }: Place): Declaration[] {
  const listed = text.replace(/\b(?:repos|type|lib|dependencies|version|ref)\s*=\s*[^,)]*/g, "");
  const quoted = [...listed.matchAll(/["'](?:[\w-]+\/)?([A-Za-z][\w.]*)(@[\w.-]+)?\\?["']/g)];
  const names = quoted.length > 0 || !/p_load/.test(name) ? quoted : [...listed.matchAll(/([A-Za-z][\w.]*)/g)];
  const exact = /install_version|groundhog/.test(name) || /\b(?:version|ref)\s*=|\d{4}-\d\d-\d\d/.test(text);
  return names.map((match) => ({
    entry,
    line,
    name: match[1]!,
    by: name.split("(", 1)[0]!.replace(/^utils::/, ""),
    exact: exact || match[2] !== undefined,
    ecosystem: name.startsWith("Pkg") ? "Julia" : "R",
  }));
}
