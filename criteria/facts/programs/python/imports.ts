import { closest, distance } from "fastest-levenshtein";
import { STANDARD_LIBRARY } from "../../dependencies/standard.ts";
import { ROOT } from "../../dry-run/machine.ts";
import { baseName, wordSet } from "../../../../core/package/names.ts";
import { folderOf, foldersUpFrom, joinPath, UNKNOWN as ANY } from "../../paths.ts";
import type { Entry } from "../../tree.ts";
import type { Evaluator } from "../evaluator.ts";
import type { Program } from "../form.ts";
import { Library } from "../functions.ts";
import { Scope } from "../scope.ts";
import { isExactText, itemsOf, List, Table, textOf, Thing, UNKNOWN, type Value } from "../values.ts";
import { absentOwnModule, isLeftToReader, isLibrary } from "./absent-modules.ts";
import { absolute } from "./paths.ts";
import type { Python } from "./python.ts";
import { isRemoved } from "./removed.ts";

/** Python has these before it looks at any folder. */
const PRELOADED = wordSet("sys os time io abc codecs builtins site stat math itertools errno gc");
const COMPILED_FROM = ["pyx", "cpp", "c", "cc", "cu", "f90", "i", "proto", "pyi", "py.in"];
const MAX_CANDIDATES = 50;

/** One of the package's own modules, or a folder of them. */
export class Module extends Thing {
  readonly scope = new Scope();
  /** The libraries that it takes every name from. */
  readonly stars: string[] = [];
  isLoading = false;
  /** The line of the last `import *` that has run. */
  lastStar = 0;

  constructor(
    private readonly imports: Imports,
    readonly name: string,
    readonly entry: Entry | undefined,
    readonly program: Program | undefined,
    /** Where its submodules lie, from the root. */
    readonly folders: readonly string[],
    /** It is not on the search path, so another of that name may be meant. */
    readonly isGuess: boolean,
  ) {
    super();
  }

  /** Whether it may hold names that are not known. */
  get isOpen(): boolean {
    const { program, scope } = this;
    return scope.slots.open ||
      (this.entry !== undefined && (!program || program.globals.has(ANY) || program.globals.has("__getattr__")));
  }

  /** What it has under the name, or will have. */
  lookUp(name: string): Value | undefined {
    const { values } = this.scope.slots;
    if (values.has(name)) return values.get(name);
    return this.program?.globals.has(name) || this.isLoading || this.isOpen || name.startsWith("__")
      ? UNKNOWN
      : undefined;
  }

  override member(run: Evaluator, name: string, line: number): Value {
    return name === "__dict__" ? new Table(this.scope.slots) : this.imports.take(run, this, name, line, false);
  }

  override setMember(run: Evaluator, name: string, value: Value): void {
    run.state.write(this.scope.slots, name, value);
  }

  override truth(): boolean {
    return true;
  }
}

/** Finds and runs modules as Python does, each once in a run. */
export class Imports {
  /** Names that the program itself puts in `sys.modules`. */
  readonly supplied = new Set<string>();
  /** A module whose name is not known was imported, and may have registered anything. */
  hasUnknown = false;
  #modules = new Map<string, Module>();
  #byScope = new Map<Scope, Module>();

  constructor(private readonly python: Python) {}

  moduleOf(scope: Scope): Module | undefined {
    return this.#byScope.get(scope.global);
  }

  isRunning(entry: Entry): boolean {
    return this.#byScope.values().some((module) => module.isLoading && module.entry === entry);
  }

  /** Runs a file as `__main__`. */
  runMain(run: Evaluator, entry: Entry, program: Program | undefined): Module {
    const module = new Module(this, "__main__", entry, program, [], false);
    this.#run(run, module);
    return module;
  }

  /** Gives the module and each package above it, outermost first. */
  import(run: Evaluator, dotted: string, line: number, wanted: readonly string[] = []): Value[] {
    const dots = /^\.*/.exec(dotted)![0].length;
    const parts = dotted.slice(dots).split(".").filter(Boolean);
    if (dots > 0) this.#checkRelative(run, line);
    const first = dots > 0
      ? this.#packageAbove(run, dots)
      : this.#top(run, parts[0] ?? "", parts.length > 1 ? [parts[1]!] : wanted, line);
    const chain = [first];
    for (const part of parts.slice(dots > 0 ? 0 : 1)) {
      const parent = chain.at(-1)!;
      if (parent instanceof Module) {
        chain.push(this.#child(run, parent, part, line) ?? this.#lackChild(run, parent, part, dotted, line));
      } else {chain.push(
          parent instanceof Library ? this.python.libraryMember(run, parent, part, line, "import") : UNKNOWN,
        );}
    }
    return chain;
  }

  /** A name of a module, by `from … import` or as an attribute. */
  take(run: Evaluator, module: Module, name: string, line: number, isImport: boolean): Value {
    const bound = module.scope.slots.values.get(name);
    const found = bound !== undefined ? bound : this.#child(run, module, name, line) ?? module.lookUp(name);
    if (found !== undefined) return found;
    const { entry, folders } = module;
    if (
      (module.isGuess && !isImport) || this.python.context.assignsMember(name) || this.#mayAppear(run, folders, name)
    ) return UNKNOWN;
    if (!entry) return isImport ? this.#lackChild(run, module, name, `${module.name}.${name}`, line) : UNKNOWN;
    const near = nearest(name, [...module.program!.globals.keys()]);
    run.report(line, isImport ? "import" : "member", {
      kind: isImport ? "missing-imported-name" : "missing-attribute",
      message: `${isImport ? "imports" : "uses"} ${name} from ${entry.path}, which does not define it`,
      fix: near
        ? `Write ${near} if that is meant, or else define ${name} in ${entry.path}.`
        : `Define ${name} in ${entry.path}, or remove this ${isImport ? "import" : "use"}.`,
      certain: !module.isGuess,
    });
    return UNKNOWN;
  }

  takeAll(run: Evaluator, from: Value, line: number): void {
    const { slots } = run.frame.scope.global;
    const into = this.moduleOf(run.frame.scope);
    if (into) into.lastStar = line;
    if (!(from instanceof Module)) {
      if (from instanceof Library) into?.stars.push(from.name);
      slots.open = true;
      return;
    }
    const listed = from.scope.slots.values.get("__all__");
    const exported = listed === undefined ? undefined : itemsOf(listed);
    const names = exported?.isWhole && exported.known.every(isExactText) ? exported.known as string[] : undefined;
    // What a branch that is not taken imports is undone, but the functions that use it are still walked.
    slots.open ||= run.isUnreached && !into?.isLoading;
    slots.open ||= !names && (from.isOpen || from.isLoading || exported !== undefined);
    into?.stars.push(...from.stars.slice(0, 10));
    const all = names ??
      new Set([...from.scope.slots.values.keys(), ...from.program?.globals.keys() ?? []].map(String));
    for (const name of all) {
      run.spend(1);
      if (names || !name.startsWith("_")) {
        run.state.write(
          slots,
          name,
          run.quietly(() => this.take(run, from, name, line, true)),
        );
      }
    }
  }

  #top(run: Evaluator, name: string, wanted: readonly string[], line: number): Value {
    const { tree } = this.python.context;
    if (this.supplied.has(name) || this.supplied.has(ANY)) return UNKNOWN;
    if (PRELOADED.has(name)) return new Library(name);
    const known = this.#modules.get(`:${name}`);
    if (known) return known;
    const { folders, foremost, isWhole } = this.#searchPath(run);
    const found = this.#locate(folders, name);
    // A folder without __init__.py gives way to an installed library of its name.
    const holdsWanted = (own: readonly string[]): boolean => wanted.some((each) => this.#locate(own, each));
    if (
      found && (found.entry || holdsWanted(found.folders) || (this.#holdsCode(found.folders) && !isLibrary(name, tree)))
    ) {
      const module = this.#load(run, name, found, !this.#locate(foremost, name), line);
      this.#modules.set(`:${name}`, module);
      return module;
    }
    const elsewhere = STANDARD_LIBRARY.Python.has(name) && !isRemoved(name)
      ? undefined
      : this.#elsewhere(run, name, wanted, holdsWanted);
    if (elsewhere) {
      if (isWhole && this.python.args && !elsewhere.isInstalled) this.#offPath(run, name, elsewhere.base, line);
      // A script that no command starts may be started in its own folder.
      const isNear = !this.python.args && elsewhere.base === run.frame.entry.folder;
      return this.#load(run, name, elsewhere, !elsewhere.isInstalled && !isNear, line);
    }
    const verdict = absentOwnModule(name, tree);
    if (!verdict) {
      if (!STANDARD_LIBRARY.Python.has(name)) run.files.risks++;
      return this.python.libraryMember(run, undefined, name, line, "import");
    }
    run.files.risks++;
    if (this.#mayAppear(run, folders, name) || tree.folders.has(name)) return UNKNOWN;
    const path = joinPath(folders[0] ?? run.frame.entry.folder, wanted.length > 0 && found ? name : `${name}.py`);
    run.report(line, "import", {
      kind: "missing-module",
      message: `imports ${name}, which ${
        verdict === "sure" ? "is" : "looks like"
      } one of the authors' own modules but is not in the package`,
      fix: `Add ${path} to the package, or ${
        verdict === "sure" ? "remove the import if nothing needs it" : "say in the README where it comes from"
      }.`,
      // A folder outside the package may hold a `utils`, but hardly a `main_aux` to go with the package's `main`.
      certain: verdict === "sure" &&
        (isWhole || (name.includes("_") && tree.named(`${name.split("_", 1)[0]}.py`).length > 0)) &&
        !isLeftToReader(name, tree),
    });
    return UNKNOWN;
  }

  /** The folders of `sys.path` that are in the package. The `foremost` come before any that is not known. */
  #searchPath(run: Evaluator): { folders: string[]; foremost: string[]; isWhole: boolean } {
    const items = itemsOf(this.python.libraries.values.get("sys.path"));
    const paths = [...items.known, ...items.isWhole ? [] : [items.rest]].map((item) => absolute(run, textOf(item)));
    const inside = paths.filter((path) =>
      `${path}/`.startsWith(`${ROOT}/`) && !path.includes(ANY) && !path.includes("/..")
    );
    const folders = inside.map((path) => path.slice(ROOT.length + 1));
    run.spend(paths.length);
    return {
      folders,
      foremost: folders.filter((_, index) => inside[index] === paths[index]),
      isWhole: inside.length === paths.length &&
        folders.every((folder) =>
          this.python.context.tree.has(folder) && !this.python.context.tree.emptyFolders.has(folder)
        ),
    };
  }

  #locate(bases: readonly string[], name: string): { entry?: Entry; folders: string[] } | undefined {
    const { tree } = this.python.context;
    const folders: string[] = [];
    for (const base of bases) {
      const path = joinPath(base, name);
      const [init, file] = [tree.at(`${path}/__init__.py`), tree.at(`${path}.py`)];
      if (init ?? file) return { entry: init ?? file, folders: init ? [path] : [] };
      if (tree.folders.has(path)) folders.push(path);
    }
    return folders.length > 0 ? { folders } : undefined;
  }

  #holdsCode(folders: readonly string[]): boolean {
    return folders.some((folder) => this.python.context.codeFolders.has(folder));
  }

  /** A module off the search path: the package may be installed, or a reader may have set the path by hand. */
  #elsewhere(
    run: Evaluator,
    name: string,
    wanted: readonly string[],
    holdsWanted: (folders: readonly string[]) => boolean,
  ): { entry?: Entry; folders: string[]; base: string; isInstalled: boolean } | undefined {
    const { tree, holdersOf } = this.python.context;
    const above = foldersUpFrom(run.frame.entry.folder);
    const holders = holdersOf(name).slice(0, MAX_CANDIDATES);
    run.spend(holders.length);
    const nearer = above.filter((each) => holders.includes(each));
    const defines = (base: string): boolean => {
      const { entry } = this.#locate([base], name) ?? {};
      return wanted.length > 0 &&
        wanted.every((each) => entry && this.python.context.programOf(entry)?.globals.has(each));
    };
    const isInstalled = (base: string): boolean =>
      [base, ...baseName(base) === "src" ? [folderOf(base)] : []].some((folder) =>
        ["setup.py", "pyproject.toml", "setup.cfg"].some((file) => tree.at(joinPath(folder, file)))
      );
    for (
      const base of new Set([
        ...nearer.filter(defines),
        ...holders.filter(defines),
        ...nearer,
        ...holders.filter(isInstalled),
        ...holders,
      ])
    ) {
      const found = this.#locate([base], name);
      if (!found || found.entry === run.frame.entry || !(found.entry || holdsWanted(found.folders))) continue;
      // A module deep in another package is not imported by its bare name.
      if (!above.includes(base) && !isInstalled(base) && tree.at(joinPath(base, "__init__.py"))) continue;
      if (isInstalled(base) || !isLibrary(name, tree)) return { ...found, base, isInstalled: isInstalled(base) };
    }
  }

  #offPath(run: Evaluator, name: string, base: string, line: number): void {
    const { versions } = this.python.context;
    if (
      ["pythonpath", "install -e", "install .", "conda develop", "pycharm"].some((words) => versions.mentions(words))
    ) return;
    // Python 2 looks beside the importing file.
    const isBeside = base === run.frame.entry.folder;
    if (isBeside && this.python.defects.isPython2(run.frame.entry)) return;
    const folder = base === "" ? "the package's top folder" : base;
    run.report(line, "import", {
      kind: "module-not-on-path",
      message: `imports ${name}, which lies in ${folder}, where Python does not look when it is started this way`,
      fix: `${isBeside ? `Import it as .${name}, or put` : "Put"} ${folder} on PYTHONPATH in the documented command.`,
      certain: false,
    });
  }

  #checkRelative(run: Evaluator, line: number): void {
    const { entry, scope } = run.frame;
    const module = this.moduleOf(scope);
    if (
      !this.python.isScript || module?.name !== "__main__" || module.isOpen ||
      module.program?.globals.has("__package__")
    ) return;
    const dotted = entry.path.replace(/\.py$/, "").replaceAll("/", ".");
    run.report(line, "import", {
      kind: "relative-import",
      message: "has a relative import, which fails in a file that is started as a script",
      fix: entry.folder === ""
        ? "Write the import without its dot."
        : `Start it as a module, with python -m ${dotted}, or write the import without its dot.`,
      certain: true,
    });
  }

  #packageAbove(run: Evaluator, dots: number): Value {
    const folder = foldersUpFrom(run.frame.entry.folder)[dots - 1];
    if (folder === undefined) return UNKNOWN;
    const entry = this.python.context.tree.at(joinPath(folder, "__init__.py"));
    return this.#load(run, baseName(folder), { entry, folders: [folder] }, false, 0);
  }

  #child(run: Evaluator, parent: Module, name: string, line: number): Module | undefined {
    const found = this.#locate(parent.folders, name);
    if (!found) return undefined;
    const isNew = !this.#modules.has(keyOf(found, parent.isGuess));
    const child = this.#load(run, `${parent.name}.${name}`, found, parent.isGuess, line);
    if (isNew || !parent.scope.slots.values.has(name)) parent.scope.slots.values.set(name, child);
    return child;
  }

  #lackChild(run: Evaluator, parent: Module, name: string, dotted: string, line: number): Value {
    const [folder] = parent.folders;
    const changesPath = parent.program?.globals.has("__path__") ||
      parent.scope.slots.open && parent.lookUp(name) !== UNKNOWN;
    run.files.risks++;
    if (changesPath || this.#mayAppear(run, parent.folders, name) || (parent.entry && !parent.program)) return UNKNOWN;
    if (folder === undefined && (parent.isGuess || parent.lookUp(name) !== undefined)) return UNKNOWN;
    const { tree } = this.python.context;
    const path = joinPath(folder ?? parent.entry!.path.slice(0, -".py".length), `${name}.py`);
    const twin = tree.named(`${name}.py`).find((entry) => entry.folder === folder);
    // Installing the package may put another folder in this one's place.
    if (tree.named(`${name}.py`).length > 0 && this.python.context.versions.mentions("package_dir")) return UNKNOWN;
    const isCodeless = !parent.entry && !this.#holdsCode(parent.folders);
    run.report(line, "import", {
      kind: "missing-module",
      message: `imports ${dotted}, but ${path} is not in the package${twin ? `; there is a ${twin.path}` : ""}`,
      fix: twin
        ? `Spell the import as the file is named: ${twin.name}.`
        : `Add ${path} to the package, or remove the import if nothing needs it.`,
      certain: !parent.isGuess && !isCodeless && folder !== undefined && !isLeftToReader(name, tree),
    });
    return UNKNOWN;
  }

  /** Whether a build, a download or an earlier step may bring the module. */
  #mayAppear(run: Evaluator, folders: readonly string[], name: string): boolean {
    const { tree } = this.python.context;
    return /^_(?!_)|_pb2|^version$|_(?:cuda|cpu|ext|cpp)$/.test(name) ||
      this.python.context.hasUnopenedCode ||
      [...COMPILED_FROM, "so", "*.so", "*.pyd"].some((ending) => tree.named(`${name}.${ending}`).length > 0) ||
      folders.some((folder) =>
        tree.emptyFolders.has(folder) || tree.at(joinPath(folder, name))?.file.form === "symlink" ||
        run.machine.exists(`${ROOT}/${joinPath(folder, name)}.py`)
      );
  }

  #load(
    run: Evaluator,
    name: string,
    found: { entry?: Entry; folders: string[] },
    isGuess: boolean,
    line: number,
  ): Module {
    const known = this.#modules.get(keyOf(found, isGuess));
    if (known) return known;
    const { entry, folders } = found;
    const module = new Module(this, name, entry, entry && this.python.context.programOf(entry), folders, isGuess);
    this.#modules.set(keyOf(found, isGuess), module);
    if (entry && !run.isUnreached) run.machine.load(entry, run.site(line, "import"));
    if (entry) this.#run(run, module);
    return module;
  }

  #run(run: Evaluator, module: Module): void {
    const { scope, program } = module;
    const entry = module.entry!;
    this.#byScope.set(scope, module);
    scope.slots.values.set("__name__", module.name);
    if (entry.ending !== "ipynb") scope.slots.values.set("__file__", `${ROOT}/${entry.path}`);
    if (module.folders.length > 0) scope.slots.values.set("__path__", new List([`${ROOT}/${entry.folder}`]));
    if (!program) return;
    module.isLoading = true;
    run.enter({ entry, scope, exit: { values: [] } }, () => {
      if (program.fault) this.python.defects.unparsed(run, program.fault);
      return run.evaluate(program.body);
    });
    module.isLoading = false;
    // It stopped half way, so what it would have bound is not known.
    scope.slots.open ||= run.flow !== undefined || run.isSpent;
  }
}

function keyOf({ entry, folders }: { entry?: Entry; folders: string[] }, isGuess: boolean): string {
  return `${isGuess} ${entry?.path ?? `${folders[0]}/`}`;
}

/** The name that was probably meant. */
export function nearest(name: string, names: readonly string[]): string | undefined {
  const best = names.length > 0 && names.length < 2000 ? closest(name, names) : undefined;
  return best !== undefined && best !== name &&
      distance(name.toLowerCase(), best.toLowerCase()) <= Math.min(2, name.length / 4)
    ? best
    : undefined;
}
