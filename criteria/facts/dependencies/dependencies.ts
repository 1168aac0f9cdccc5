import type { Source } from "../code/source.ts";
import { type Docs, type Hit, surroundings } from "../docs/docs.ts";
import type { Language } from "../roles.ts";
import type { Tree } from "../tree.ts";
import { wordSet } from "../../../core/package/names.ts";
import { escapePattern } from "../words.ts";
import type { DocumentedCommand } from "../docs/commands.ts";
import { type Declaration, normalName } from "./declared.ts";
import { declaredByInstalling } from "./installs.ts";
import { BRINGS } from "./brings.ts";
import { declaredInManifests } from "./manifests.ts";
import type { Need } from "./needs.ts";

/** What the code needs, set against what the package declares. */
export interface Dependencies {
  /** What the workflow imports. */
  needs: readonly Need[];
  declared: readonly Declaration[];
  undeclared: readonly Need[];
  /** Where the docs name each language, with a version where they give one. */
  languages: readonly { language: Language; hit: Hit; exact: boolean }[];
}

export interface DependencyInputs {
  tree: Tree;
  docs: Docs;
  /** All code and recipes, since an install script need not be part of the workflow. */
  sources: readonly Source[];
  commands: readonly DocumentedCommand[];
  needs: readonly Need[];
  /** What any of the code imports, which tells a package's name in prose from a plain word. */
  allNeeds: readonly Need[];
  languages: readonly Language[];
}

const LISTS_SOFTWARE =
  /requir|depend|prereq|packag|librar|install|software|environment|set-? ?up|toolbox|module|version|tested|need|session|built|implement|based on/i;
/** Names of packages that are everyday words too, and count only when set off or listed. */
const PLAIN_WORDS = wordSet(
  `here car maps tables click future scales fields shape evaluate datasets requests unique distinct parallel log progress
  rich fire six notebook recipes effects forecast raster mice ray lime lightning prophet flair t5 openai anthropic`,
);
/** What follows a name that has an exact version: ` 1.2`, `==1.2`, ` (v1.2)`, `_1.2`, or a table's next cell. */
const EXACT_VERSION =
  /^(?:\]\([^)]{0,200}\))?[\s`*_'"|(:,=@-]{0,30}(?:(?:package|library|at|version|ver\.?|v\.?|release|MP|SE)[\s:=/]{0,4}){0,2}(?:\d+\.\d|R?20\d\d[ab]|1\d\b)(?![\w.]*(?:\+|\)?`? (?:or|and) (?:later|higher|newer|above|greater|up)))/i;
const LANGUAGE_NAMES: Partial<Record<Language, RegExp>> = {
  Python: /\b(?:[Pp]ython|PYTHON)(?=\b|\d)/,
  R: /(?<![\w./-])(?:R|RStudio|Rscript)(?![\w&^²]|\.\w| ?[-=] ?squared)/,
  JavaScript: /\b(?:node(?:\.?js)?|javascript|typescript|deno)\b/i,
  "C/C++": /\bC\+\+|\b(?:gcc|clang|GCC|Clang)\b|g\+\+|\bC (?:compiler|code)/,
  shell: /\b(?:bash|shell|zsh|linux|unix|ubuntu)\b/i,
  Java: /\b(?:Java|JAVA|JDK|OpenJDK)(?![a-zA-Z])/,
};

export function gatherDependencies(
  { tree, docs, sources, commands, needs, allNeeds, languages }: DependencyInputs,
): Dependencies {
  const formal = [...declaredInManifests(tree), ...declaredByInstalling(sources, commands, docs), ...bundledJars(tree)]
    .flatMap((declaration) =>
      declaration.ecosystem === "Stata"
        ? declaration.name.split("+").map((name) => ({ ...declaration, name }))
        : [declaration]
    );
  const declared = [...formal, ...declaredInProse(docs, allNeeds)];
  const available = new Set(
    declared.map(({ name }) => normalName(name)).flatMap((name) => [name, ...BRINGS.get(name) ?? []]),
  );
  // `labellines` is the module of `matplotlib-label-lines`.
  const spellings = [...available].flatMap((name) => {
    const [first, ...rest] = name.split("-");
    return rest.length === 0 ? [name] : [name, `${first}-${rest.join("")}`, first + rest.join("")];
  });
  const listing = `\n${spellings.join("\n")}\n`;
  // A `*` at either end of a name lifts that end's line break.
  const isAvailable = (name: string): boolean =>
    listing.includes(`\n${normalName(name)}\n`.replace(/^\n\*|\*\n$/g, ""));
  return {
    needs,
    declared,
    undeclared: needs.filter(({ names }) => !names.some(isAvailable)),
    languages: languages.flatMap((language) => {
      const hits = docs.find(LANGUAGE_NAMES[language] ?? new RegExp(`\\b${escapePattern(language)}(?![a-z])`, "i"), {
        code: true,
      });
      const versioned = hits.find((hit) =>
        hasExactVersion(hit) || /^ ?\d{1,2}\b(?!\.)/.test(after(hit)) && language === "Java"
      );
      return hits.length > 0 ? [{ language, hit: versioned ?? hits[0]!, exact: versioned !== undefined }] : [];
    }),
  };
}

function after({ passage, match }: Hit): string {
  return passage.text.slice(match.index + match[0].length, match.index + match[0].length + 260);
}

function hasExactVersion(hit: Hit): boolean {
  return EXACT_VERSION.test(after(hit));
}

/** Packages that the docs name where they speak of software, in a list or in a sentence. */
function declaredInProse(docs: Docs, needs: readonly Need[]): Declaration[] {
  const byName = new Map<string, Need>();
  for (const need of needs) {
    const names = need.ecosystem === "Python" ? need.names.filter((name) => !name.includes("*")) : need.names;
    for (const name of names) byName.set(normalName(name.replaceAll("*", "")), need);
  }
  for (const name of BRINGS.keys()) {
    const brought = BRINGS.get(name)!.map((each) => byName.get(each)).find(Boolean);
    if (brought && !byName.has(name) && !PLAIN_WORDS.has(name)) byName.set(name, { ...brought, name });
  }
  const word = /[A-Za-z][A-Za-z\d]*(?:[._-][A-Za-z][A-Za-z\d]*){0,4}/;
  return docs.find(word, { code: true, keep: (name) => byName.has(normalName(name)) }).flatMap((hit) => {
    // An import in an example shows a use, not a requirement.
    if (/^\s*(?:import|from|using) \w/.test(hit.passage.text) && hit.passage.kind === "code") return [];
    const exact = hasExactVersion(hit);
    if (!exact && !LISTS_SOFTWARE.test(surroundings(hit))) return [];
    if (
      !exact && PLAIN_WORDS.has(hit.match[0].toLowerCase()) &&
      !/[`"'*,:-] ?$|, [\w.`-]{1,40},? and $/.test(hit.passage.text.slice(0, hit.match.index))
    ) return [];
    const { name, ecosystem } = byName.get(normalName(hit.match[0]))!;
    return [{ entry: hit.entry, line: hit.line, name: ecosystem === "MATLAB" ? hit.match[0] : name, ecosystem, exact }];
  });
}

function bundledJars(tree: Tree): Declaration[] {
  return tree.withEnding("jar").filter(({ folder }) => /(?:^|\/)libs?(?:\/|$)/.test(folder))
    .map((entry) => ({ entry, name: entry.name, ecosystem: "Java", exact: true }));
}
