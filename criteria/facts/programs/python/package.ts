import type { Code } from "../../code/code.ts";
import type { Source } from "../../code/source.ts";
import { cached } from "../../lookups.ts";
import { baseName } from "../../../../core/package/names.ts";
import { folderOf, foldersUpFrom, stemOf } from "../../paths.ts";
import type { Entry, Tree } from "../../tree.ts";
import type { Program } from "../form.ts";
import { versionsIn } from "./absent-modules.ts";
import type { Versions } from "./versions.ts";

/** Settings that Sphinx, lit, Jupyter and SCons run. */
const HOSTED_FILE = /^(?:conf|lit\..*|(?:jupyter|ipython)\w*|scons\w*)\.py$/i;
/** Scripts for Ghidra, IDA, Binary Ninja, ArcGIS, QGIS, Abaqus, Sage and debuggers. */
const HOST = /ghidra|[cC]urrentProgram|idaapi|binaryninja|arcpy|qgis|abaqus|env sage|import gdb|lldb/;

/** What all runs of a package's Python share. */
export class PythonPackage {
  readonly versions: Versions;
  /** The folders with Python in them, at any depth. */
  readonly codeFolders: ReadonlySet<string>;
  /** Once the package's allowance of work is spent, a run looks at its own file alone. */
  followsImports = true;
  /** An archive that could not be opened may hold any module. */
  readonly hasUnopenedCode: boolean;
  readonly hasPython2: boolean;
  readonly setsMembersByName: boolean;
  #holders: Map<string, string[]>;
  #assigned: ReadonlySet<string>;
  #imported: ReadonlySet<string>;
  #definers = new Map<string, Source[]>();
  #options = new Set<string>();
  #injected = new Set<string>();
  #included = new Set<string>();

  constructor(readonly tree: Tree, private readonly code: Code) {
    this.versions = versionsIn(tree);
    this.hasUnopenedCode = tree.entries.some(({ file, traits }) =>
      file.form === "archive" && file.unreadable && !traits.data
    );
    const files = tree.referable.withEnding("py");
    this.codeFolders = new Set([...new Set(files.map(({ folder }) => folder))].flatMap(foldersUpFrom));
    const modules = [...files.map(({ path }) => path.slice(0, -".py".length)), ...this.codeFolders];
    this.#holders = new Map([...Map.groupBy(modules, baseName)].map(([name, paths]) => [name, paths.map(folderOf)]));
    const sources = code.sources.filter(({ language }) => language === "Python");
    this.hasPython2 = sources.some(({ program }) => program?.fault?.outdated && !program.fault.isOfTabs);
    this.setsMembersByName = sources.some(({ calls }) =>
      calls.some(({ name }) => /^(?:setattr|vars)$|__dict__/.test(name))
    );
    this.#assigned = new Set(sources.flatMap(({ program }) => [...program?.assignedMembers ?? []]));
    this.#imported = new Set(
      sources.flatMap(({ imports }) => imports.flatMap(({ module, names }) => names ? [] : module)),
    );
    for (const source of sources) {
      for (const { name } of source.definitions) this.#definers.getOrInsert(name, []).push(source);
      for (const { name } of source.assignments) {
        if (/^_*builtins?_*\./.test(name)) this.#injected.add(name.split(".")[1]!);
      }
      for (const { text } of source.strings) {
        if (text.length > 80) continue;
        if (text.startsWith("-")) this.#options.add(text.replace(/^-+/, "").replaceAll("-", "_"));
        else if (text.endsWith(".py") && source.program?.globals.has("*")) this.#included.add(stemOf(text));
      }
      for (const { words: [command, path = ""] } of source.commands) {
        if (command === "run") this.#included.add(stemOf(path));
      }
    }
  }

  /** The folders that hold a module or a package of that name. */
  holdersOf = (name: string): readonly string[] => this.#holders.get(name) ?? [];

  programOf(entry: Entry): Program | undefined {
    return this.followsImports ? this.code.of(entry)?.program : undefined;
  }

  /** Whether any code assigns a member of that name, on an object other than `self`. */
  assignsMember(name: string): boolean {
    return this.#assigned.has(name);
  }

  declaresOption(name: string): boolean {
    return this.#options.has(name);
  }

  /** Whether another file or another program runs this one, and gives it names. */
  isHosted: (entry: Entry) => boolean = cached((entry: Entry) =>
    this.#included.has(stemOf(entry.name)) || HOSTED_FILE.test(entry.name) ||
    this.tree.lines(entry).some((text) => HOST.test(text))
  );

  /** Whether any code adds the name to the builtins. */
  isInjected(name: string): boolean {
    return this.#injected.has(name);
  }

  isImported(module: string): boolean {
    return this.#imported.has(module);
  }

  definerOf(name: string): Entry | undefined {
    return this.#definers.get(name)?.find(({ program }) => program?.globals.has(name))?.entry;
  }

  /** Whether the name may stand for another function on another route. */
  isDefinedTwice(name: string): boolean {
    return (this.#definers.get(name)?.length ?? 0) > 1;
  }
}
