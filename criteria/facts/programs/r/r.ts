import { type Invocation, ROOT } from "../../dry-run/machine.ts";
import { folderOf, isAbsolute, joinPath, stemOf, UNKNOWN as ANY } from "../../paths.ts";
import type { Entry } from "../../tree.ts";
import { type Call, functionTable, type LibraryFunction } from "../call.ts";
import type { Evaluator } from "../evaluator.ts";
import { Handle } from "../files.ts";
import type { Program } from "../form.ts";
import { Bound, Closure, Library, Quoted } from "../functions.ts";
import type { Semantics } from "../language.ts";
import type { Scope } from "../scope.ts";
import { absolutePath, absolutePathOf, Scripts } from "../scripts.ts";
import { Either, isExactText, joinText, PLATFORM, Table, Thing, UNKNOWN, unknownFrom, type Value } from "../values.ts";
import { APPLY_FUNCTIONS, libraryFunction, withMatching } from "./apply.ts";
import { R_EFFECTS } from "./effects.ts";
import type { RName, RProgram } from "./lower.ts";
import { SearchPath } from "./names.ts";
import { optionFunctions } from "./options.ts";
import type { OwnPackage, RPackage } from "./package.ts";
import { pathFunctions } from "./paths.ts";
import { checkRemoved, checkWithdrawn } from "./removed.ts";
import { asText, elementsOf, indexOf, itemwise, operate, someOf, VECTOR_FUNCTIONS, vectorOf } from "./vectors.ts";

const SHARED = functionTable(VECTOR_FUNCTIONS, APPLY_FUNCTIONS);
const CONSTANTS = new Map<string, Value>([
  ["T", true],
  ["F", false],
  [".Platform", Table.of([["file.sep", "/"], ["OS.type", PLATFORM], ["GUI", PLATFORM]], true)],
  ["R.version", PLATFORM],
]);
/** Packages with a function in the tables whose name others use too. */
const QUALIFIED = ["rio", "fs"];

/** One session of R. */
export class R implements Semantics {
  readonly functions: ReadonlyMap<string, LibraryFunction>;
  readonly effects = R_EFFECTS;
  readonly hasLazyDefaults = true;
  readonly text = asText;
  #scripts: Scripts;
  #path: SearchPath;
  /** It is started by a command, and so has no RStudio around it. */
  #isBatch: boolean;
  #root: string | undefined;
  /** Where knitr starts each chunk. */
  #chunkFolder = "";
  #borrowed = new Set<string>();

  constructor(private readonly context: RPackage, private readonly invocation: Invocation, followsImports: boolean) {
    this.#isBatch = invocation.interpreter !== undefined && invocation.args !== undefined &&
      invocation.file.ending !== "ipynb";
    this.#scripts = new Scripts(context.code, "R", followsImports);
    this.#path = new SearchPath(context, this.#scripts, this.#isBatch);
    this.functions = new Map([
      ...SHARED,
      ...functionTable(
        pathFunctions(context.tree),
        optionFunctions(invocation.args),
        this.#sourcing(),
        this.#session(),
      ),
    ]);
  }

  start(run: Evaluator, program: Program): void {
    const { entry } = run.frame;
    const owner = this.invocation.inline ? undefined : this.context.ownerOf(entry);
    for (const name of owner?.imports ?? []) this.#path.attach(name);
    // A package's data and compiled code bring names too.
    if (owner) this.#path.hasUnseenFunctions = true;
    if (/^(?:app|ui|server|global)\.r$/i.test(entry.name)) this.#path.attach("shiny");
    this.#chunkFolder = run.machine.folder;
    this.#setParameters(run, program, undefined);
    this.#scripts.start(run, program);
  }

  unbound(run: Evaluator, { name, line, isLazy }: RName): Value {
    const known = CONSTANTS.get(name);
    if (known !== undefined) return known;
    if (!isLazy) this.#path.check(run, name, line, false);
    return this.#borrow(run, name) ??
      (this.#isListed(name) && !this.context.definersOf(name).length ? libraryFunction(name) : UNKNOWN);
  }

  member(run: Evaluator, of: Value, name: string): Value {
    if (of instanceof Library) return new Library(`${of.name}$${name}`);
    if (name === "ofile") return absolutePathOf(run.frame.entry);
    return unknownFrom([of]);
  }

  index(_run: Evaluator, of: Value, key: Value): Value {
    return indexOf(of, key);
  }

  operate(run: Evaluator, operator: string, operands: readonly Value[], line: number): Value {
    if (operator.endsWith("function")) return this.#function(run, String(operands[0]), line, operator !== "function");
    if (operator !== "::") return operate(run, operator, operands);
    const [from, name] = operands as [string, string];
    const own = this.context.own.find((each) => each.name === from);
    if (own) return (this.#loadOwn(run, own, line), this.#function(run, name, line, true));
    checkWithdrawn(run, this.context, from, line);
    if (/^(?:box|import|modules)$/.test(from)) this.#path.hasUnseenFunctions = true;
    return libraryFunction(this.#isListed(`${from}::${name}`) ? `${from}::${name}` : name);
  }

  catches(): "all" {
    return "all";
  }

  #isListed(name: string): boolean {
    return this.functions.has(name) || this.effects.has(name) || name === "opts_knit";
  }

  #function(run: Evaluator, name: string, line: number, isLazy: boolean): Value {
    let mayBeBound = false;
    for (let scope = run.frame.scope.holder(name); scope; scope = scope.parent?.holder(name)) {
      const value = scope.slots.values.get(name);
      if (value instanceof Closure) {
        return withMatching(value, this.context.definersOf(name).length === 1 && !this.#path.hasUnseenObjects);
      }
      if (value instanceof Bound || value instanceof Library) return value;
      if (value instanceof Either && value.alternatives.some((each) => each instanceof Closure)) return value;
      mayBeBound ||= value instanceof Thing;
    }
    if (!mayBeBound && !checkRemoved(run, this.context, this.#path.attached, name, line) && !isLazy) {
      this.#path.check(run, name, line, true);
    }
    // Another script's function of this name does what it likes.
    if (!this.#path.has(name) && this.context.definersOf(name).length > 0) return UNKNOWN;
    const from = QUALIFIED.find((each) => this.#path.attached.has(each) && this.#isListed(`${each}::${name}`));
    return libraryFunction(from ? `${from}::${name}` : name);
  }

  /** A setting that another script makes, which the reader must have run earlier in the session. */
  #borrow(run: Evaluator, name: string): Value | undefined {
    const setting = this.context.settingOf(name);
    if (!setting || this.#scripts.started.has(setting.entry) || this.#borrowed.has(name)) return undefined;
    this.#borrowed.add(name);
    const frame = { entry: setting.entry, scope: run.frame.scope.global, exit: { values: [] } };
    const value = run.quietly(() => run.enter(frame, () => run.evaluate(setting.value)));
    this.#borrowed.delete(name);
    return value;
  }

  #setParameters(run: Evaluator, program: Program | undefined, given: Value | undefined): void {
    const defaults = Object.entries((program as RProgram | undefined)?.parameters ?? {});
    if (defaults.length === 0) return;
    const table = Table.of(
      defaults.map(([name, value]) => [name, /string|number|boolean/.test(typeof value) ? value as Value : UNKNOWN]),
      true,
    );
    if (given !== undefined) table.update(run, given);
    run.state.write(run.frame.scope.global.slots, "params", table);
  }

  #include(run: Evaluator, entry: Entry | undefined, scope: Scope = run.frame.scope.global): void {
    if (this.#scripts.include(run, entry, scope) === undefined) this.#path.hasUnseenFunctions = true;
  }

  #loadOwn(run: Evaluator, { files }: OwnPackage, line: number): void {
    this.#path.hasUnseenFunctions = true;
    for (const entry of files.filter((each) => !this.#scripts.started.has(each))) {
      run.machine.load(entry, run.site(line));
      this.#include(run, entry);
    }
  }

  #within(run: Evaluator, folder: Value, line: number, body: () => void): void {
    const before = run.machine.folder;
    run.files.changeFolder(folder, line);
    body();
    run.files.changeFolder(before, line);
  }

  /** Each shipped file that a path with unknown parts may be, as when all of a folder is sourced. */
  #filesAt({ run, line }: Call, path: Value): (Entry | undefined)[] {
    const entry = run.files.read(path, line, "code");
    const text = asText(path);
    if (entry || !/^[^*]+\/\*(?:\.[rR])?$/.test(text)) return [entry];
    const found = run.machine.list(text).flatMap((each) => /\.r$/i.test(each) && run.machine.find(each) || []);
    for (const each of found) run.machine.load(each, run.site(line));
    return found.length > 0 ? found : [undefined];
  }

  #sourcing(): Record<string, LibraryFunction> {
    const { context } = this;
    const attach: LibraryFunction = ({ run, line, values, named, name: by, open }) => {
      const given = [
        named.get("package"),
        named.get("char"),
        named.get("packages"),
        ...by.startsWith("p_") || by === "shelf" ? values : values.slice(0, 1),
      ];
      if (open && values.length === 0) this.#path.attach(ANY);
      for (const { known, rest } of given.map(elementsOf)) {
        for (const name of [...known, ...rest === undefined ? [] : [ANY]].map(asText)) {
          const own = context.own.find((each) => each.name === name);
          if (own) this.#loadOwn(run, own, line);
          else this.#path.attach(name);
          checkWithdrawn(run, context, name, line);
        }
      }
      return UNKNOWN;
    };
    return {
      "library require p_load shelf groundhog.library pkg_attach pkg_attach2 Require tar_option_set": attach,
      "load_all": ({ run, line }) => {
        this.#path.hasUnseenFunctions = true;
        if (context.own.length === 1) this.#loadOwn(run, context.own[0]!, line);
        return UNKNOWN;
      },
      "source sys.source debugSource": (call) => {
        const { run, line } = call;
        const scope = call.get(1, "local") === true ? run.frame.scope : undefined;
        const entries = this.#filesAt(call, call.value(0, "file"));
        const include = (entry: Entry | undefined): void => {
          if (entry && call.named.get("chdir") === true) {
            this.#within(run, folderOf(absolutePathOf(entry)), line, () => this.#include(run, entry, scope));
          } else this.#include(run, entry, scope);
        };
        // Which of several comes first is not known, so none is blamed for what another defines.
        if (entries.length > 1) this.#path.hasUnseenFunctions = true;
        entries.forEach(include);
        return UNKNOWN;
      },
      purl: (call) => {
        const { run, line } = call;
        const path = call.value(0, "input");
        run.files.read(path, line);
        run.files.write(call.get(-1, "output") ?? `${stemOf(asText(path))}.R`, line);
        return UNKNOWN;
      },
      "render knit quarto_render knit_child": (call) => {
        const { run, line } = call;
        const path = call.value(0, "input");
        if (call.name === "render" && !/\.(?:[rq]md|r|md)$/i.test(asText(path))) return UNKNOWN;
        const entry = run.files.read(path, line, "code");
        if (!entry || call.name === "knit_child") return (this.#include(run, entry), UNKNOWN);
        const outer = this.#chunkFolder;
        this.#setParameters(run, this.#scripts.programOf(entry), call.get(-1, "params", "execute_params"));
        this.#within(run, call.get(-1, "knit_root_dir", "execute_dir") ?? folderOf(absolutePathOf(entry)), line, () => {
          this.#chunkFolder = run.machine.folder;
          this.#include(run, entry, run.frame.scope);
        });
        this.#chunkFolder = outer;
        return UNKNOWN;
      },
      "opts_knit$set": ({ run, line, named }) => {
        if (named.has("root.dir")) run.files.changeFolder(named.get("root.dir"), line);
        this.#chunkFolder = run.machine.folder;
        return UNKNOWN;
      },
      // knitr undoes a chunk's `setwd`, but authors who rely on it run the chunks by hand, so the folder is in doubt.
      "<chunk>": ({ run, line }) => {
        const { folder } = run.machine;
        if (folder === this.#chunkFolder) return null;
        return run.guarded(() => (this.#within(run, this.#chunkFolder, line, () => {}), null));
      },
      "load": (call) => {
        call.run.files.read(call.value(0, "file"), call.line);
        this.#path.hasUnseenObjects = true;
        return UNKNOWN;
      },
      "sourceCpp source_python": (call) => {
        call.run.files.read(call.get(0, "file"), call.line, "code");
        this.#path.hasUnseenFunctions = true;
        return UNKNOWN;
      },
      [
        `attach list2env eval evalq cppFunction attachNamespace source_url source_gist sourceDirectory tar_source tar_load
        loadd load.project p_load_gh p_load_current_gh read_chunk expose_stan_functions %<-% %=% getSymbols lazyLoad
        clusterEvalQ setClass setRefClass`
      ]: () => (this.#path.hasUnseenFunctions = true, UNKNOWN),
      "data": () => (this.#path.hasUnseenObjects = true, UNKNOWN),
      "assign setGeneric delayedAssign": (call) => {
        const [{ run }, name] = [call, call.value(0, "x", "name")];
        const { slots } = call.all.length > 2 || call.name !== "assign" ? run.frame.scope.global : run.frame.scope;
        if (isExactText(name)) run.state.write(slots, name, call.name === "assign" ? call.value(1, "value") : UNKNOWN);
        else {
          this.#path.hasUnseenObjects = true;
          if (asText(name) !== ANY) run.state.forget(slots, asText(name));
        }
        return UNKNOWN;
      },
    };
  }

  #session(): Record<string, LibraryFunction> {
    const { context, invocation } = this;
    const script = (): string => absolutePathOf(this.#scripts.running[0] ?? invocation.file);
    return {
      "setwd": ({ run, line, all }) => {
        const before = run.machine.folder;
        run.files.changeFolder(all[0] ?? UNKNOWN, line);
        return before;
      },
      "with_dir": (call) => {
        const body = call.value(1);
        if (body instanceof Quoted) {
          this.#within(call.run, call.value(0, "new"), call.line, () => call.run.evaluate(body.body));
        }
        return UNKNOWN;
      },
      "here find_root_file find_rstudio_root_file find_package_root_file proj_path": ({ run, values }) =>
        itemwise(run, values, (parts) => {
          const path = joinText(parts.map(asText), "/");
          return isAbsolute(path) ? path : [this.#projectRoot(run, path), path].filter(Boolean).join("/");
        }),
      "find_root proj_get getActiveProject": ({ run }) => this.#projectRoot(run, ""),
      "i_am": (call) => {
        const [own, given] = [absolutePathOf(call.run.frame.entry), joinPath(call.text(0))];
        if (own.endsWith(`/${given}`)) this.#root = own.slice(0, -given.length - 1);
        return UNKNOWN;
      },
      "getActiveDocumentContext getSourceEditorContext": ({ run, line, name }) => {
        if (this.#isBatch && run.site(line).reach === "always") {
          run.report(line, "raised", {
            kind: "needs-rstudio",
            message:
              `calls ${name}, which fails outside RStudio, and the script is started by ${invocation.interpreter}`,
            fix: "Find the folder with here::here(), or say in the README to run the script in RStudio.",
            certain: true,
          });
        }
        return Table.of([["path", script()]], true);
      },
      "this.path current_filename thisfile current_input": ({ run }) => absolutePathOf(run.frame.entry),
      "this.dir": ({ run }) => folderOf(absolutePathOf(run.frame.entry)),
      "system.file": ({ values, named }) => {
        const own = context.own.find(({ name }) => name === named.get("package"));
        return own ? absolutePath(joinPath(own.folder, "inst", ...values.map(asText)), ROOT) : new Handle();
      },
      "commandArgs": (call) =>
        call.all[0] === true && invocation.args && !invocation.args.includes(ANY)
          ? vectorOf(invocation.args)
          : someOf(UNKNOWN),
      "Sys.getenv": (call) => {
        const [name, fallback] = [call.text(0, "x"), call.get(1, "unset")];
        if (/^(?:USER|USERNAME|LOGNAME|RSTUDIO|HOSTNAME|COMPUTERNAME)$/.test(name)) return PLATFORM;
        if (isExactText(fallback)) {
          call.run.files.noteOrigin(fallback, { entry: call.run.frame.entry, line: call.line }, name);
        }
        return invocation.environment.get(name) ??
          (name === "HOME" ? "~" : isExactText(fallback) && fallback ? fallback : UNKNOWN);
      },
      "Sys.info getRversion packageVersion isAvailable requireNamespace": () => PLATFORM,
      "interactive": () => this.#isBatch ? false : UNKNOWN,
      "exists": (call) => call.run.frame.scope.holder(call.text(0))?.slots.has(call.text(0)) || PLATFORM,
      "get": (call) =>
        call.all.length === 1 && call.run.frame.scope.holder(call.text(0))?.slots.values.get(call.text(0)) || UNKNOWN,
      "stop abort": ({ run, line }) => (run.fail(line), UNKNOWN),
      "quit q": ({ run }) => (run.flow ??= { how: "exit", value: null }, null),
    };
  }

  /** Without a project file, `here` takes the top of a Git clone, or else the working folder. */
  #projectRoot({ machine }: Evaluator, path: string): string {
    if (this.#root !== undefined) return this.#root;
    const marked = machine.folder.startsWith(ROOT)
      ? this.context.rootAbove(machine.folder.slice(ROOT.length + 1))
      : undefined;
    if (marked !== undefined) return this.#root = absolutePath(marked, ROOT);
    const [first = ""] = path.split("/");
    // A session has one root, so a path that leads somewhere only from the top settles it for the later ones.
    const { tree } = this.context;
    const isNear = tree.has(joinPath(machine.folder.slice(ROOT.length + 1), first));
    if (first && tree.has(first) && !isNear) return this.#root = ROOT;
    return !machine.exists(`${ROOT}/${first}`) && machine.exists(first) ? machine.folder : ROOT;
  }
}
