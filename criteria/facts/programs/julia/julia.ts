import { type Invocation, ROOT } from "../../dry-run/machine.ts";
import { folderOf, foldersUpFrom, joinPath, relativePath, UNKNOWN as ANY } from "../../paths.ts";
import type { Entry } from "../../tree.ts";
import { keysByWord } from "../../words.ts";
import { type Call, functionTable, type LibraryFunction } from "../call.ts";
import type { Evaluator } from "../evaluator.ts";
import type { NameNode, Program } from "../form.ts";
import { Closure, Library } from "../functions.ts";
import type { Semantics } from "../language.ts";
import { arithmetic, rangeOf } from "../numbers.ts";
import { absolutePathOf, Scripts } from "../scripts.ts";
import {
  equal,
  itemFromOne,
  joinText,
  List,
  PLATFORM,
  textOf,
  Thing,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "../values.ts";
import { joinpath, JULIA_EFFECTS, JULIA_FUNCTIONS } from "./library.ts";
import type { JuliaPackage } from "./package.ts";

const MAX_RANGE = 12;
const MAX_METHODS = 8;
const SHARED = functionTable(JULIA_FUNCTIONS);
/** DrWatson's folders of a project, by the functions that name them. */
const PROJECT_FOLDERS: Record<string, string> = {
  projectdir: "",
  datadir: "data",
  srcdir: "src",
  scriptsdir: "scripts",
  plotsdir: "plots",
  papersdir: "papers",
};
/** What Julia 1.0 removed, by what took its place. */
const REMOVED = keysByWord(`
  Random.seed!: srand
  range: linspace
  readdlm: readcsv
  writedlm: writecsv
  repeat: repmat
  time_ns: tic toc toq
  argmax: indmax
  argmin: indmin`);

/** A function with its methods. Which one a call takes goes by types, so each that fits its count of arguments may run. */
class Methods extends Thing {
  constructor(readonly all: readonly Closure[]) {
    super();
  }

  override call(call: Call): Value {
    const fitting = this.all.filter(({ node }) => {
      const positional = node.parameters.filter(({ only }) => !only);
      const least = positional.filter(({ fallback, rest }) => !fallback && !rest).length;
      return call.open ||
        (call.values.length >= least && (call.values.length <= positional.length || positional.at(-1)?.rest));
    });
    return fitting.length === 0 ? UNKNOWN : call.run.fork(fitting.map((method) => () => method.call(call)));
  }

  override escape(call: Call): void {
    for (const method of this.all) method.escape(call);
  }
}

/** One session of Julia. Modules are taken as one namespace. */
export class Julia implements Semantics {
  readonly effects = JULIA_EFFECTS;
  readonly functions: ReadonlyMap<string, LibraryFunction>;
  readonly hasLazyDefaults = true;
  readonly text = textOf;
  #scripts: Scripts;
  /** Code that was not followed may have defined anything. */
  #hasUnseen: boolean;

  constructor(
    private readonly context: JuliaPackage,
    private readonly invocation: Invocation,
    followsImports: boolean,
  ) {
    this.#scripts = new Scripts(context.code, "Julia", followsImports);
    this.#hasUnseen = !followsImports;
    this.functions = new Map([...SHARED, ...functionTable(this.#session())]);
  }

  start(run: Evaluator, program: Program): void {
    this.#scripts.start(run, program);
  }

  unbound(run: Evaluator, { name, line }: NameNode): Value {
    const { args } = this.invocation;
    if (name === "ARGS") return args && !args.includes(ANY) ? new List(args) : List.of(UNKNOWN);
    if (name === "PROGRAM_FILE") return this.invocation.inline ? "" : absolutePathOf(this.invocation.file);

    if (name === "VERSION") return PLATFORM;
    if (name === "nothing") return null;
    if (this.context.definers.has(name) && !this.functions.has(name)) {
      this.#checkIncluded(run, name, line);
      return UNKNOWN;
    }
    const replacement = REMOVED.get(name);
    if (replacement && this.context.isModern !== false) {
      run.report(line, "name", {
        kind: "removed-api",
        message: `uses ${name}, which Julia 1.0 removed, and ${
          this.context.isModern ? "the package is for a later Julia" : "nothing names an older Julia"
        }`,
        fix: `Use ${replacement} instead, or say in the README which version of Julia it needs.`,
        // A library may bring the name back.
        certain: false,
      });
    }
    return new Library(name);
  }

  member(run: Evaluator, of: Value, name: string): Value {
    if (!(of instanceof Library)) return unknownFrom([of]);
    const full = `${of.name}.${name}`;
    // A name with its module before it is one of the package's own, or a library's.
    const own = this.context.definers.has(name) ? run.frame.scope.global.slots.values.get(name) : undefined;
    return this.functions.has(full) || this.effects.has(full)
      ? new Library(full)
      : own ?? (/^[A-Z]\w*$/.test(of.name) ? new Library(name) : UNKNOWN);
  }

  index(_run: Evaluator, of: Value, key: Value): Value {
    return itemFromOne(of, key);
  }

  setIndex(run: Evaluator, of: Value, _key: Value, value: Value): void {
    if (of instanceof List) of.shuffle(run, value);
  }

  operate(_run: Evaluator, operator: string, [a = UNKNOWN, b = UNKNOWN]: readonly Value[]): Value {
    if (operator === ":") return new List(rangeOf(a, b, 1, MAX_RANGE));
    if (operator === "*" && (typeof a === "string" || typeof b === "string")) return joinText([textOf(a), textOf(b)]);
    if (/^[=!]==?$/.test(operator)) {
      const isSame = equal(a, b);
      return isSame === undefined ? unknownFrom([a, b]) : isSame === operator.startsWith("=");
    }
    return typeof a === "number" && typeof b === "number" ? arithmetic(operator, a, b) : unknownFrom([a, b]);
  }

  catches(): "all" {
    return "all";
  }

  #checkIncluded(run: Evaluator, name: string, line: number): void {
    const { file, inline } = this.invocation;
    if (this.#hasUnseen || run.isUnreached || inline || run.frame.entry !== file) return;
    const helper = this.context.helperFor(name);
    // What lies in `src` may come with a module that is loaded in a way that is not followed.
    if (
      !helper || this.#scripts.started.has(helper) || /(?:^|\/)src\//.test(helper.path) ||
      this.context.mayBeIncluded(file)
    ) return;
    const started = new Set([...this.#scripts.started].map(({ name }) => name));
    if (this.context.namedBy(file).some(({ name }) => !started.has(name))) return;
    run.report(line, "name", {
      kind: "undefined-name",
      subject: name,
      message: `uses ${name}, which ${helper.path} defines, but nothing includes that file`,
      fix: `Add include("${
        relativePath(file.folder, helper.path)
      }") to ${file.name}, or say in the README to run it first.`,
      // A library may have the name, and the session may have loaded the file before.
      certain: false,
    });
  }

  #projectOf({ folder }: Entry): string {
    return foldersUpFrom(folder).find((each) => this.context.tree.has(joinPath(each, "Project.toml"))) ?? "";
  }

  #session(): Record<string, LibraryFunction> {
    const own = ({ run }: Call): string | undefined =>
      run.frame.entry.ending === "jl" ? absolutePathOf(run.frame.entry) : undefined;
    const folder = (call: Call): string => own(call) ? folderOf(own(call)!) : call.run.machine.folder;
    return {
      "@__FILE__": (call) => own(call) ?? UNKNOWN,
      "@__DIR__": folder,
      // A path starts at the file that is being run, and not at the working folder.
      "include includet": (call) => {
        const { run, line } = call;
        const running = this.#scripts.running.at(-1)!;
        const path = call.values.at(-1) ?? UNKNOWN;
        const isRelative = running.ending === "jl" && !textOf(path).startsWith(ANY) && !run.isUnreached;
        const whole = isRelative ? joinpath([folderOf(absolutePathOf(running)), path]) : path;
        const value = this.#scripts.include(run, run.files.read(whole, line, "code"), run.frame.scope.global);
        this.#hasUnseen ||= value === undefined;
        return value ?? UNKNOWN;
      },
      "<using>": ({ run, line, values: [names] }) => {
        for (const name of (names as List).items().known.map(textOf)) {
          const entry = this.context.tree.named(`${name}.jl`).find(({ folder }) => /(?:^|\/)src$/.test(folder));
          if (!entry || this.#scripts.started.has(entry)) continue;
          run.machine.load(entry, run.site(line));
          this.#scripts.include(run, entry, run.frame.scope.global);
        }
        return null;
      },
      "<method>": ({ run, values: [name, method] }) => {
        const { slots } = run.frame.scope;
        const before = slots.values.get(textOf(name));
        if (!(method instanceof Closure)) return UNKNOWN;
        run.state.write(
          slots,
          textOf(name),
          new Methods([...before instanceof Methods ? before.all.slice(-MAX_METHODS) : [], method]),
        );
        return null;
      },
      [Object.keys(PROJECT_FOLDERS).join(" ")]: ({ name, values }) =>
        joinpath([ROOT, this.#projectOf(this.invocation.file), PROJECT_FOLDERS[name]!, ...values]),
    };
  }
}
