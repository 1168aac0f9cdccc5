import type { Invocation } from "../../dry-run/machine.ts";
import { extensionOf } from "../../../../core/package/names.ts";
import { folderOf, stemOf } from "../../paths.ts";
import type { Entry } from "../../tree.ts";
import { Call, functionTable, type LibraryFunction } from "../call.ts";
import type { Evaluator } from "../evaluator.ts";
import type { FunctionNode, Program } from "../form.ts";
import { Closure, Library, type Quoted } from "../functions.ts";
import type { Semantics } from "../language.ts";
import { arithmetic, rangeOf } from "../numbers.ts";
import { Scope } from "../scope.ts";
import { absolutePathOf, Scripts } from "../scripts.ts";
import {
  equal,
  isExactText,
  itemFromOne,
  joinText,
  List,
  PLATFORM,
  Table,
  textOf,
  Thing,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "../values.ts";
import { asText, MATLAB_EFFECTS, MATLAB_FUNCTIONS, Outputs } from "./library.ts";
import type { MatlabPackage } from "./package.ts";
import type { MatlabName, MatlabProgram } from "./parser.ts";
import { SearchPath } from "./search-path.ts";

const MAX_RANGE = 8;
const SHARED = functionTable(MATLAB_FUNCTIONS);

/** What a name stands for before brackets, or after `@`. It gives one output unless it is asked for all. */
class Handle extends Thing {
  constructor(private readonly invoke: (call: Call) => Value, private readonly closure?: Closure) {
    super();
  }

  override call(call: Call): Value {
    const result = this.invoke(call.with({ named: new Map() }));
    return result instanceof Outputs && !call.named.has("nargout") ? result.values[0] ?? UNKNOWN : result;
  }

  override escape(call: Call): void {
    this.closure?.escape(call);
  }
}

/** One session of MATLAB. */
export class Matlab implements Semantics {
  readonly effects = MATLAB_EFFECTS;
  readonly functions: ReadonlyMap<string, LibraryFunction>;
  readonly text = asText;
  #scripts: Scripts;
  #path: SearchPath;
  #closures = new Map<FunctionNode, Closure>();
  /** The workspaces that may hold variables which the code does not spell. */
  #loadedInto = new WeakSet<Scope>();

  constructor(
    private readonly context: MatlabPackage,
    private readonly invocation: Invocation,
    followsImports: boolean,
  ) {
    this.#scripts = new Scripts(context.code, "MATLAB", followsImports);
    const isFunction = !invocation.inline && this.#programOf(invocation.file)?.kind !== "script";
    this.#path = new SearchPath(context, invocation.file, isFunction);
    this.functions = new Map([...SHARED, ...functionTable(this.#session())]);
  }

  start(run: Evaluator, program: Program): void {
    const { entry, scope } = run.frame;
    const { kind, functions } = program as MatlabProgram;
    const workspace = new Scope(scope);
    this.#path.home = run.machine.folder;
    run.isUnreached = !this.invocation.args && this.context.isInLibrary(entry);
    // A script may follow others in the reader's workspace.
    if (!this.invocation.interpreter) this.#loadedInto.add(workspace);
    this.#scripts.start(run, program, workspace);
    const [main] = [...functions.values()].map((node) => this.#closureOf(run, entry, node));
    if (kind !== "function" || !main) return;
    const call = (): Value => main.call(new Call(run, 1, { open: true }));
    // One that takes arguments is written to be called by others. The last parameter is `nargin`.
    if (main.node.parameters.length === 1) return void call();
    run.isUnreached ||= !this.context.isNamed(entry);
    run.perhaps(call);
  }

  unbound(run: Evaluator, node: MatlabName): Value {
    return run.apply(this.#resolve(run, node), new Call(run, node.line));
  }

  member(_run: Evaluator, of: Value): Value {
    return unknownFrom([of]);
  }

  index(_run: Evaluator, of: Value, key: Value): Value {
    return itemFromOne(of, key);
  }

  operate(run: Evaluator, operator: string, [a = UNKNOWN, b = UNKNOWN]: readonly Value[]): Value {
    if (operator === "@") {
      const node = (a as Quoted).body as MatlabName;
      const held = run.frame.scope.holder(node.name)?.slots.values.get(node.name);
      if (held === undefined) return this.#resolve(run, node);
      if (held instanceof Handle || held instanceof Closure) return held;
      return new Handle(({ values, line }) =>
        values.length === 1 && !(held instanceof Table) ? run.index(held, values[0]!, line) : UNKNOWN
      );
    }
    if (operator.startsWith(":")) return new List(rangeOf(a, b, 1, MAX_RANGE));
    if (operator === "+" && (typeof a === "string" || typeof b === "string")) return joinText([asText(a), asText(b)]);
    if (a instanceof Thing || b instanceof Thing || typeof a === "string" || typeof b === "string") {
      return unknownFrom([a, b]);
    }
    return /^[=~!]=$/.test(operator) ? equal(a, b) === (operator === "==") : arithmetic(operator, Number(a), Number(b));
  }

  catches(): "all" {
    return "all";
  }

  #programOf(entry: Entry): MatlabProgram | undefined {
    const source = this.context.code.of(entry);
    return source?.language === "MATLAB" ? source.program as MatlabProgram | undefined : undefined;
  }

  #closureOf(run: Evaluator, entry: Entry, node: FunctionNode): Closure {
    return this.#closures.getOrInsertComputed(node, () => {
      const frame = { entry, scope: run.frame.scope.global, exit: { values: [] } };
      const closure = run.enter(frame, () => run.evaluate(node));
      return closure instanceof Closure ? closure : new Closure(node, entry, frame.scope, new Map());
    });
  }

  #handleOf(run: Evaluator, entry: Entry, node: FunctionNode): Handle {
    const closure = this.#closureOf(run, entry, node);
    return new Handle(
      (call) => closure.call(call.open ? call : call.with({ named: new Map([["nargin", call.values.length]]) })),
      closure,
    );
  }

  /** The function, the script or the library call that a name stands for, where no variable has it. */
  #resolve(run: Evaluator, node: MatlabName): Value {
    const { entry, scope, closure } = run.frame;
    const program = this.#programOf(entry);
    const { name, line } = node;
    const local = program?.functions.get(name);
    if (local) return this.#handleOf(run, entry, local);
    const isListed = this.functions.has(name) || this.effects.has(name);
    if (program?.globals.has(name) && !isListed && node.use !== "call") return UNKNOWN;
    const file = isListed ? undefined : this.#path.find(run, node);
    if (file) {
      run.machine.load(file, run.site(line));
      const { kind, functions } = this.#scripts.programOf(file) as MatlabProgram | undefined ?? {};
      const main = kind === "function" ? functions?.values().next().value : undefined;
      if (main) return this.#handleOf(run, file, main);
      return kind === "class" ? UNKNOWN : new Handle(() => this.#runScript(run, file));
    }
    if (!isListed && !program?.globals.has(name) && !program?.globals.has("*")) {
      // A function's fragments, which a script or an anonymous function is, see variables that are not in their scope.
      this.#path.checkAbsent(run, node, this.#loadedInto.has(scope) || closure?.node.name === "");
    }
    if (!isListed) return UNKNOWN;
    const reads = name === "fopen" || this.effects.get(name)?.[0]?.action === "read";
    return new Handle((call) => {
      const found = reads && !/^[wa]/.test(call.text(1)) ? this.#path.locate(run, call.text(0)) : undefined;
      return new Library(name).call(found ? call.with({ values: call.values.with(0, found) }) : call);
    });
  }

  #runScript(run: Evaluator, entry: Entry | undefined): Value {
    if (this.#scripts.include(run, entry) === undefined) this.#loadedInto.add(run.frame.scope);
    return UNKNOWN;
  }

  #load({ run, line, values }: Call): Value {
    const path = values.map(textOf).find((text) => !text.startsWith("-")) ?? "matlab";
    run.files.read(
      this.#path.locate(run, extensionOf(path) === "" ? `${path}.mat` : path) ?? path,
      line,
      "data",
      extensionOf(path) === "" ? [".mat"] : [],
    );
    this.#loadedInto.add(run.frame.scope);
    return UNKNOWN;
  }

  #session(): Record<string, LibraryFunction> {
    return {
      "load matfile": (call) => this.#load(call),
      "eval evalin evalc assignin syms v2struct uiopen": ({ run }) => (this.#loadedInto.add(run.frame.scope), UNKNOWN),
      "import javaaddpath cvx_begin": () => (this.#path.hasUnseenFunctions = true, UNKNOWN),
      "addpath path": ({ run, values }) => {
        for (const text of values.map(textOf)) if (!text.startsWith("-")) this.#path.add(run, text);
        return UNKNOWN;
      },
      "cd chdir": ({ run, line, values: [folder] }) => {
        const before = run.machine.folder;
        if (folder !== undefined) run.files.changeFolder(folder, line);
        return before;
      },
      "run": (call) => {
        const { run, line } = call;
        const path = call.text(0);
        const file = isExactText(path) && !/[/\\]/.test(path)
          ? this.#path.find(run, { kind: "name", name: stemOf(path), line, use: "call" })
          : undefined;
        const entry = run.files.read(
          file ? absolutePathOf(file) : path,
          line,
          "code",
          extensionOf(path) === "" ? [".m", ".mlx"] : [],
        );
        const before = run.machine.folder;
        const moves = entry && !file && folderOf(absolutePathOf(entry)) !== before;
        if (moves) run.files.changeFolder(folderOf(absolutePathOf(entry)), line);
        const program = entry && this.#scripts.programOf(entry) as MatlabProgram | undefined;
        const main = program?.kind === "function" ? program.functions.values().next().value : undefined;
        if (main) this.#handleOf(run, entry!, main).call(new Call(run, line));
        else this.#runScript(run, entry);
        if (!program) this.#path.hasUnseenFunctions = true;
        if (moves) run.files.changeFolder(before, line);
        return UNKNOWN;
      },
      "feval": (call) => {
        const [target = UNKNOWN, ...values] = call.values;
        const callee = isExactText(target)
          ? this.#resolve(call.run, { kind: "name", name: target, line: call.line, use: "call" })
          : target;
        return call.run.apply(callee, call.with({ values }));
      },
      "dynare": (
        call,
      ) => (call.run.files.read(call.value(0), call.line, "code", [".mod"]),
        this.#path.hasUnseenFunctions = true,
        this.#loadedInto.add(call.run.frame.scope),
        UNKNOWN),
      "mfilename": ({ run, values }) =>
        values.length > 0 ? absolutePathOf(run.frame.entry).replace(/\.\w+$/, "") : stemOf(run.frame.entry.name),
      "which": (call) => {
        const files = [...this.context.filesOf(stemOf(call.text(0))).values()];
        const file = files.includes(call.run.frame.entry) ? call.run.frame.entry : files.length === 1 && files[0];
        return file ? absolutePathOf(file) : PLATFORM;
      },
      "exist": (call) => {
        const [name, kind] = [call.text(0), call.get(1)];
        // Code that asks for a variable or a function has provided for its absence.
        return kind === "var" || (kind !== "dir" && /^\w+$/.test(name))
          ? kind === "var" ? UNKNOWN : PLATFORM
          : call.run.files.exists(name, call.line);
      },
    };
  }
}
