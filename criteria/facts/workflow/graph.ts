import type { Code } from "../code/code.ts";
import type { Source } from "../code/source.ts";
import { argumentsOf, stringValue } from "../code/values.ts";
import { cached, lastUpTo, unionOf } from "../lookups.ts";
import { baseName, endingOf, isAddress, isInside, joinPath, stemOf } from "../paths.ts";
import type { Entry, Place, Tree } from "../tree.ts";
import { interpret, isScriptName } from "../code/invocation.ts";
import { isSpecific, locate, type Location, MOST_NAMESAKES, namesakesOf } from "../locate.ts";
import type { Modules } from "../code/modules.ts";
import { DOCKERFILE, PIPELINE_FILE } from "../code/recipes.ts";

/** One file's use of another. */
export interface Reference extends Place, Location {
  /** `names`: a string that happens to name a script, which may be run by a loop or a helper. */
  kind: "runs" | "imports" | "names";
  written: string;
}

const RUNS_A_FILE =
  /^(?:source|sys\.source|include|includet|run|(?:rmarkdown::)?render|(?:knitr::)?knit|execfile|runpy\.run_path|(?:quarto::)?quarto_render)$/;
const SCRIPT_NAME = /[\w*.-]{1,120}\.(?:py|r|rmd|qmd|jl|m|do|sh|ipynb|stan|sas|smk)\b/gi;

/** Which file runs or imports which. */
export class CallGraph {
  #references = new Map<Entry, Reference[]>();
  #called = new Map<Entry, Entry[]>();
  #callers = cached((_called: Entry): Entry[] => []);
  #recipes: readonly Source[];

  constructor(tree: Tree, code: Code, recipes: readonly Source[], modules: Modules) {
    this.#recipes = recipes;
    const index = indexOf(tree);
    for (const source of [...code.sources, ...recipes]) {
      const references = [
        ...imports(source, modules),
        ...runs(source, index, modules),
        ...byFileName(source, index),
        ...scriptsNamed(source, tree),
        ...foldersLoaded(source, index),
      ];
      const called = unionOf(references.map(({ files }) => files));
      this.#references.set(source.entry, references);
      this.#called.set(source.entry, [...called]);
      for (const file of called) if (file !== source.entry) this.#callers(file).push(source.entry);
    }
  }

  from(entry: Entry): readonly Reference[] {
    return this.#references.get(entry) ?? [];
  }

  callersOf(entry: Entry): readonly Entry[] {
    return this.#callers(entry);
  }

  /** The files that a Makefile's goals run, with their prerequisites. With no goal, its first. */
  madeBy(makefile: Entry, goals: readonly string[]): Entry[] {
    const rules =
      this.#recipes.find(({ entry }) => entry === makefile)?.definitions.filter(({ name }) => !name.startsWith(".")) ??
        [];
    const wanted = new Set(goals.length > 0 ? goals : rules.slice(0, 1).map(({ name }) => name));
    const byGoal = Map.groupBy(rules, ({ name }) => name);
    for (const goal of wanted) {
      for (const { text } of byGoal.get(goal) ?? []) for (const word of text.match(/\S+/g) ?? []) wanted.add(word);
    }
    // Variables and patterns hide which rules are needed, so then any may be.
    const isOpaque = !/makefile/i.test(makefile.name) || [...wanted].some((goal) => /[$%]/.test(goal));
    const isWanted = ({ line }: Reference): boolean => wanted.has(lastUpTo(rules, line!)?.name ?? "");
    const references = this.from(makefile).filter((reference) => isOpaque || isWanted(reference));
    return [...unionOf(references.map(({ files }) => files))].filter((file) => file !== makefile);
  }

  /** The files themselves, and all that they call. */
  reachedFrom(entries: Iterable<Entry>): Set<Entry> {
    return closure(entries, (entry) => this.#called.get(entry) ?? []);
  }

  /** The file itself, and all that call it. */
  reaching(entry: Entry): Set<Entry> {
    return closure([entry], (each) => this.callersOf(each));
  }
}

/** The files that many references look for. */
interface Index {
  tree: Tree;
  /** MATLAB and Stata find a function or a command by its file's name. */
  byStem: ReadonlyMap<string, Entry[]>;
  rByFolderName: ReadonlyMap<string, Entry[]>;
  recipesUnder(name: RegExp): (folder: string) => Entry[];
}

function indexOf(tree: Tree): Index {
  return {
    tree,
    byStem: Map.groupBy(tree.withEnding("m", "ado"), ({ name }) => stemOf(name)),
    rByFolderName: Map.groupBy(tree.withEnding("r"), ({ folder }) => baseName(folder)),
    recipesUnder: cached((name) => {
      const recipes = tree.settings(name).slice(0, MOST_NAMESAKES);
      return cached((folder) => recipes.filter(({ path }) => isInside(path, folder)));
    }),
  };
}

function closure(start: Iterable<Entry>, next: (entry: Entry) => readonly Entry[]): Set<Entry> {
  const reached = new Set(start);
  for (const entry of reached) for (const other of next(entry)) reached.add(other);
  return reached;
}

function* imports(source: Source, modules: Modules): Generator<Reference> {
  for (const imported of source.imports) {
    const origin = modules.originOf(source, imported);
    const reference = { entry: source.entry, line: imported.line, kind: "imports", written: imported.module } as const;
    if (origin.kind === "local") yield { ...reference, match: "exact", files: origin.files };
    else if (origin.kind === "missing" && !imported.optional) yield { ...reference, match: "missing", files: [] };
  }
}

function* runs(source: Source, { tree, recipesUnder }: Index, modules: Modules): Generator<Reference> {
  const { entry } = source;
  function* script(expression: string, line: number, defaultEnding = ""): Generator<Reference> {
    let written = stringValue(source, expression, line);
    if (endingOf(written) === "" && !written.endsWith("*")) written += defaultEnding;
    if (isAddress(written) || (!isScriptName(written) && namesakesOf(tree, baseName(written))[0]?.role !== "code")) {
      return;
    }
    if (isSpecific(written)) yield { entry, line, kind: "runs", written, ...locate(tree, written, entry.folder) };
    else yield { entry, line, kind: "names", written, match: "exact", files: filesLike(tree, written, entry) };
  }
  for (const call of source.calls) {
    const first = RUNS_A_FILE.test(call.name) ? argumentsOf(call)[0] : undefined;
    if (first) yield* script(first.text, call.line, source.language === "MATLAB" ? ".m" : "");
  }
  for (const { words, line } of source.commands) {
    if (source.language === "Stata" && /^(?:do|run|include)$/.test(words[0]!)) {
      const [, file] = words;
      if (file && (file.includes(".") || namesakesOf(tree, baseName(file)).length === 0)) {
        yield* script(file, line, ".do");
      }
      continue;
    }
    const invocation = interpret(
      source.language === "Stata" ? words.slice(/^(?:shell|!|winexec)$/.test(words[0]!) ? 1 : words.length) : words,
    );
    if (invocation.kind === "cd") continue;
    const quote = source.language === "shell" || source.language === "Stata" ? "" : '"';
    if (invocation.script) yield* script(quote + invocation.script + quote, line);
    const origin = invocation.module ? modules.python(invocation.module, entry.folder) : undefined;
    if (origin?.kind === "local") {
      yield { entry, line, kind: "runs", written: invocation.module!, match: "exact", files: origin.files };
    }
    if (invocation.goals || /^(?:\$\{MAKE\}|docker-compose|build:)$/.test(invocation.program)) {
      const isMake = invocation.goals || invocation.program.startsWith("$");
      const files = recipesUnder(isMake ? PIPELINE_FILE : DOCKERFILE)(entry.folder);
      yield { entry, line, kind: "names", written: invocation.program, match: "exact", files };
    }
  }
}

/** `figures/*.R` means that folder's scripts, and a bare `*.R` those beside the caller. */
function filesLike(tree: Tree, pattern: string, caller: Entry): readonly Entry[] {
  const folder = baseName(joinPath(pattern, ".."));
  const inFolder = (entry: Entry): boolean =>
    /^[*.]*$/.test(folder) ? entry.folder === caller.folder : baseName(entry.folder) === folder;
  return namesakesOf(tree, baseName(pattern)).filter(inFolder);
}

function* byFileName(source: Source, { byStem }: Index): Generator<Reference> {
  const others = cached((name: string) =>
    byStem.get(name)?.slice(0, MOST_NAMESAKES).filter((file) => file !== source.entry)
  );
  const uses = source.language === "MATLAB"
    ? source.calls
    : source.language === "Stata"
    ? source.commands.map(({ words, line }) => ({ name: words[0]!, line }))
    : [];
  for (const { name, line } of uses) {
    const files = others(name);
    const isScript = source.language === "MATLAB" && !source.lines[line - 1]!.includes("(");
    if (files?.length) {
      yield { entry: source.entry, line, kind: isScript ? "runs" : "imports", written: name, match: "exact", files };
    }
  }
}

function* scriptsNamed(source: Source, tree: Tree): Generator<Reference> {
  const { entry } = source;
  const speaks = /^(?:echo|printf|di|dis|display|print)$/;
  for (
    const { text, line } of [
      ...source.strings,
      ...source.commands.filter(({ words }) => !speaks.test(words[0] ?? "")),
    ]
  ) {
    if (!text.includes(".")) continue;
    for (const [written] of text.slice(0, 1000).matchAll(SCRIPT_NAME)) {
      const files = isSpecific(written)
        ? namesakesOf(tree, written)
        : PIPELINE_FILE.test(entry.name) || /^for /.test(text)
        ? filesLike(tree, written, entry)
        : [];
      if (files.length > 0) yield { entry, line, kind: "names", written, match: "exact", files };
    }
  }
  // A Makefile may run each file that a wildcard finds.
  for (const { text, line } of PIPELINE_FILE.test(entry.name) ? source.assignments : []) {
    const ending = /\bwildcard\b.*\*(\.\w+)/.exec(text)?.[1];
    const files = ending && isScriptName(`a${ending}`) ? namesakesOf(tree, `*${ending}`) : [];
    if (files.length > 0) yield { entry, line, kind: "names", written: `*${ending}`, match: "exact", files };
  }
}

/** R's way to load a whole folder: list its files, then source each. */
function* foldersLoaded(source: Source, { rByFolderName }: Index): Generator<Reference> {
  if (source.language !== "R" || !source.lines.some((line) => /\b(?:tar_)?source\b|load_all/.test(line))) return;
  for (
    const call of source.calls.filter(({ method }) =>
      /^(?:files|dir|dir_ls|tar_source|load_all|sourceDirectory)$/.test(method)
    )
  ) {
    const folder = baseName(joinPath(stringValue(source, argumentsOf(call)[0]?.text ?? '"R"', call.line)));
    const files = rByFolderName.get(folder) ?? [];
    yield { entry: source.entry, line: call.line, kind: "names", written: folder, match: "exact", files };
  }
}
