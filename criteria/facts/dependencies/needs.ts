import type { Source } from "../code/source.ts";
import { argumentsOf, assignmentOf } from "../code/values.ts";
import { cached } from "../lookups.ts";
import { absentOwnModule, isLibrary } from "../programs/python/absent-modules.ts";
import type { Place, Tree } from "../tree.ts";
import { uniqueBy, wordTable } from "../words.ts";
import type { Modules } from "../code/modules.ts";
import type { Ecosystem } from "./declared.ts";
import { C_LIBRARIES, DISTRIBUTIONS, MATLAB_TOOLBOXES, SHELL_TOOLS, STATA_PACKAGES } from "./knowledge.ts";
import { STANDARD_LIBRARY } from "./standard.ts";

/** A third-party package that code uses, at the first place where it does. */
export interface Need extends Place {
  /** What to install. */
  name: string;
  ecosystem: Ecosystem;
  /** Every name that would declare it. */
  names: readonly string[];
  /** The call that loads it, where no import does. */
  by?: string;
  /** No table knows the name, so it may be a file that the authors left out. */
  mayBeOwn?: boolean;
}

type Use = Pick<Need, "name" | "line"> & Partial<Pick<Need, "names" | "by">>;

const PANDAS_ENGINES = wordTable(`
  read_excel: openpyxl xlrd
  to_excel: openpyxl xlsxwriter
  read_parquet: pyarrow fastparquet
  to_parquet: pyarrow fastparquet
  read_feather: pyarrow
  to_markdown: tabulate`);
/** Each is looked for among all the declarations. */
const MAX_NEEDS = 2000;

/** The modules that a Rust file declares or takes from a path, which a later `use` may start from. */
const rustModulesIn = cached(
  ({ lines }: Source) => new Set(lines.flatMap((line) => line.match(/(?<=\bmod |\w::)\w+/g) ?? [])),
  new WeakMap(),
);

export function needsOf(sources: readonly Source[], tree: Tree, modules: Modules): Need[] {
  const own = ownPackageNames(tree);
  const needs = sources.flatMap((source) =>
    [...usesIn(source, tree, modules)].filter(({ name }) => !own.has(name.replaceAll("-", "_"))).map((
      { name, names = [name], line, by },
    ) => ({
      entry: source.entry,
      ecosystem: (source.language === "shell" ? "system" : source.language) as Ecosystem,
      name,
      names,
      line,
      ...by && { by },
      ...source.language === "Python" && !name.includes("-") && !isLibrary(name, tree) && { mayBeOwn: true },
    }))
  );
  return tree.upTo(
    MAX_NEEDS,
    uniqueBy(
      needs.sort((a, b) => Number(Boolean(a.by)) - Number(Boolean(b.by))),
      ({ ecosystem, name }) => `${ecosystem} ${name}`,
    ),
    "how many packages are traced",
  );
}

/** A compendium or crate loads itself by name. */
function ownPackageNames(tree: Tree): Set<string> {
  return new Set(
    tree.settings(/^(?:DESCRIPTION|Cargo\.toml|Project\.toml|pyproject\.toml)$/).slice(0, 100).flatMap((entry) =>
      /^(?:Package:|name *=) *"?([\w.-]+)/m.exec(tree.content(entry))?.[1]?.replaceAll("-", "_") ?? []
    ),
  );
}

function* usesIn(source: Source, tree: Tree, modules: Modules): Generator<Use> {
  const { language } = source;
  if (language === "R") yield* attachedInR(source);
  if (language === "Stata" || language === "shell") {
    for (const { words: [first = ""], text, line } of source.commands) {
      const scheme = language === "Stata" ? /(?:^set scheme |\bscheme\()(\w+)/.exec(text)?.[1] : undefined;
      for (const command of scheme ? [first, `scheme-${scheme}`] : [first]) {
        const name = language === "Stata"
          ? STATA_PACKAGES.get(command)
          : SHELL_TOOLS.has(command)
          ? command
          : undefined;
        if (name && tree.referable.named(`${command}.${command === first ? "ado" : "scheme"}`).length === 0) {
          yield { name, names: [name, command], line };
        }
      }
    }
  }
  if (language === "MATLAB") {
    for (const { name, line } of source.calls) {
      const toolbox = MATLAB_TOOLBOXES.get(name);
      if (toolbox && tree.referable.named(`${name}.m`).length === 0) {
        yield { name: toolbox === "Dynare" ? toolbox : `the ${toolbox} toolbox`, names: [toolbox], line };
      }
    }
  }
  if (language === "Python") yield* loadedByPandas(source);
  for (const imported of source.imports) {
    const { module, names = [], line } = imported;
    const use = imported.optional ? undefined : libraryOf(source, module);
    if (!use || modules.originOf(source, imported).kind !== "library") continue;
    // The dry run reports a file that the authors left out, which installing a namesake would not mend.
    if (language === "Python" && absentOwnModule(module.split(".", 1)[0]!, tree)) continue;
    for (const name of names.length > 0 ? names : [""]) {
      yield { ...language === "Python" && inNamespace(`${module}.${name}`) || use, line };
    }
  }
}

/** pandas does not install what it reads and writes these formats with. */
function* loadedByPandas({ imports, calls }: Source): Generator<Use> {
  if (!imports.some(({ module }) => module === "pandas")) return;
  for (const { method, text, line } of calls) {
    const names = PANDAS_ENGINES.get(method);
    if (names && !/\bengine ?=|\.(?:xls|ods)["']/.test(text)) yield { name: names[0]!, names, line, by: method };
  }
}

/** Many packages share the names `google` and `azure`, and each brings one part. */
function inNamespace(dotted: string): Omit<Use, "line"> | undefined {
  const part =
    /^google\.(?:cloud\.[a-z_]+?(?=_v\d|\.|$)|generativeai|genai)|^azure\.(?:(?:storage|ai|keyvault)\.[a-z]+|identity)/
      .exec(dotted)?.[0];
  const name = part?.replace(/[._]/g, "-");
  // These come with each of Google's cloud packages.
  if (name === undefined || /^google-cloud-(?:exceptions|client|core)$/.test(name)) return undefined;
  return { name, names: [name, `${name}-*`] };
}

function libraryOf(source: Source, module: string): Omit<Use, "line"> | undefined {
  const top = module.split(/[./]/, 1)[0]!;
  switch (source.language) {
    case "Python": {
      if (top === "" || STANDARD_LIBRARY.Python.has(top) || module.startsWith("google.colab")) return undefined;
      if (top === "IPython" && source.entry.ending === "ipynb") return undefined;
      const known = DISTRIBUTIONS.get(top) ?? [];
      return {
        name: known[0] ?? top,
        names: [...known, top, `py${top}`, `python-${top}`, `${top}-python`, `${top}-py`, `${top}-*`, `*-${top}`],
      };
    }
    case "R":
      // Whoever can knit a document has these.
      return STANDARD_LIBRARY.R.has(module) ||
          /^(?:knitr|rmarkdown|renv|remotes|devtools|BiocManager|pacman)$/.test(module)
        ? undefined
        : { name: module };
    case "Julia":
      return STANDARD_LIBRARY.Julia.has(top) || top === "" ? undefined : { name: top };
    case "JavaScript": {
      const name = module.split("/", module.startsWith("@") ? 2 : 1).join("/");
      return STANDARD_LIBRARY.JavaScript.has(name) || /^(?:\w+:|[~#/]|@\/)/.test(module) ? undefined : { name };
    }
    case "Rust":
      return STANDARD_LIBRARY.Rust.has(module) || !/^[a-z]/.test(module) || rustModulesIn(source).has(module)
        ? undefined
        : { name: module };
    case "Java": {
      if (/^(?:javax?|jdk|sun|com\.sun|org\.w3c|org\.xml)\./.test(module)) return undefined;
      // Maven coordinates and Java packages share no more than a telling word or two.
      const words = module.split(".").filter((word) =>
        /^[a-z]/.test(word) && !/^(?:com|org|net|io|edu|apache|google|github)$/.test(word)
      ).slice(0, 2);
      const name = module.split(".").filter((word) => /^[a-z]/.test(word)).slice(0, 3).join(".");
      return words.length > 0
        ? {
          name,
          names: [...words, ...(module.startsWith("com.google.common") ? ["guava"] : [])].map((word) => `*${word}*`),
        }
        : undefined;
    }
    case "C/C++": {
      const names = C_LIBRARIES.get(top);
      return names && { name: names[0]!, names: names.map((name) => `*${name}*`) };
    }
  }
}

function* attachedInR(source: Source): Generator<Use> {
  for (const call of source.calls) {
    const inLoop = /^[ls]apply$/.test(call.name) && /,\s*(?:FUN\s*=\s*)?(?:library|require)\b/.test(call.text);
    if (!inLoop && !/^(?:library|require|(?:pacman::)?p_load)$/.test(call.name)) continue;
    const given = argumentsOf(call).filter(({ name }) => !name || name === "package").map(({ text }) => text);
    const listed = inLoop || /character\.only/.test(call.text)
      ? (assignmentOf(source, given[0] ?? "", call.line)?.text ?? given[0] ?? "").match(
        /(?<=["'])[A-Za-z][\w.]*(?=["'])/g,
      ) ?? []
      : given.slice(0, call.method === "p_load" ? undefined : 1).map((text) => text.replace(/["']/g, ""));
    for (const name of listed) {
      if (/^[A-Za-z][\w.]+$/.test(name) && libraryOf(source, name)) yield { name, line: call.line };
    }
  }
}
