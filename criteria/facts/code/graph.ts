import { isSpecific, MAX_NAMESAKES, namesakesOf } from "../locate.ts";
import { cached, unionOf } from "../lookups.ts";
import { stemOf } from "../paths.ts";
import type { Entry, Place, Tree } from "../tree.ts";
import type { Modules } from "./modules.ts";
import type { Source } from "./source.ts";

/** One file's use of others. */
export interface Reference extends Place {
  files: readonly Entry[];
}

const SCRIPT_NAME = /[\w*.-]{1,120}\.(?:py|r|rmd|qmd|jl|m|do|sh|ipynb|stan|sas|smk)\b/gi;

/** Which file runs, imports or names which. The code's text gives a start, and the dry run adds what it follows. */
export class CallGraph {
  #references = cached((_caller: Entry): Reference[] => []);
  #callers = cached((_called: Entry) => new Set<Entry>());

  constructor(tree: Tree, sources: readonly Source[], modules: Modules) {
    const byStem = Map.groupBy(tree.withEnding("m", "ado"), ({ name }) => stemOf(name));
    for (const source of sources) {
      this.add([...imports(source, modules), ...byFileName(source, byStem), ...scriptsNamed(source, tree)]);
    }
  }

  add(references: readonly Reference[]): void {
    for (const [entry, own] of Map.groupBy(references, ({ entry }) => entry)) {
      for (const reference of own) this.#references(entry).push(reference);
      for (const file of unionOf(own.map(({ files }) => files))) if (file !== entry) this.#callers(file).add(entry);
    }
  }

  from(entry: Entry): readonly Reference[] {
    return this.#references(entry);
  }

  callersOf(entry: Entry): readonly Entry[] {
    return [...this.#callers(entry)];
  }

  /** The files themselves, and all that they call. */
  reachedFrom(entries: Iterable<Entry>): Set<Entry> {
    return closure(entries, (entry) => unionOf(this.from(entry).map(({ files }) => files)));
  }

  /** The file itself, and all that call it. */
  reaching(entry: Entry): Set<Entry> {
    return closure([entry], this.#callers);
  }
}

function closure(start: Iterable<Entry>, next: (entry: Entry) => Iterable<Entry>): Set<Entry> {
  const reached = new Set(start);
  for (const entry of reached) for (const other of next(entry)) reached.add(other);
  return reached;
}

function* imports(source: Source, modules: Modules): Generator<Reference> {
  for (const imported of source.imports) {
    const origin = modules.originOf(source, imported);
    if (origin.kind === "local") yield { entry: source.entry, line: imported.line, files: origin.files };
  }
}

/** MATLAB and Stata find a function or a command by its file's name. */
function* byFileName(source: Source, byStem: ReadonlyMap<string, Entry[]>): Generator<Reference> {
  const others = cached((name: string) =>
    byStem.get(name)?.slice(0, MAX_NAMESAKES).filter((file) => file !== source.entry)
  );
  const uses = source.language === "MATLAB"
    ? source.calls
    : source.language === "Stata"
    ? source.commands.map(({ words, line }) => ({ name: words[0]!, line }))
    : [];
  for (const { name, line } of uses) {
    const files = others(name);
    if (files?.length) yield { entry: source.entry, line, files };
  }
}

/** A string that names a script may be run by a loop or a helper that the dry run cannot follow. */
function* scriptsNamed({ entry, strings, commands }: Source, tree: Tree): Generator<Reference> {
  const speaks = /^(?:echo|printf|di|dis|display|print)$/;
  for (const { text, line } of [...strings, ...commands.filter(({ words }) => !speaks.test(words[0] ?? ""))]) {
    if (!text.includes(".")) continue;
    for (const [written] of text.slice(0, 1000).matchAll(SCRIPT_NAME)) {
      const files = isSpecific(written) ? namesakesOf(tree, written) : [];
      if (files.length > 0) yield { entry, line, files };
    }
  }
}
