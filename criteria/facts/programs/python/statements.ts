/** Python's own statements, which the tree form spells as library calls, and the libraries that run code. */

import { shellWords } from "../../code/shell-words.ts";
import { UNKNOWN as ANY } from "../../paths.ts";
import type { Entry } from "../../tree.ts";
import { Call, type LibraryFunction } from "../call.ts";
import { Class, Instance } from "../classes.ts";
import { Handle } from "../files.ts";
import { Bound, Closure, Library, type Quoted } from "../functions.ts";
import { isExactText, itemsOf, List, Table, textOf, Thing, UNKNOWN, type Value } from "../values.ts";
import { mapped } from "./builtins.ts";
import { literal } from "./configs.ts";
import { Module } from "./imports.ts";
import type { Python } from "./python.ts";
import { str } from "./text.ts";

const pythonOf = (call: Call): Python => call.run.semantics as Python;

function importChain(call: Call, wanted: readonly string[] = []): Value[] {
  const name = call.value(0, "name");
  const { imports } = pythonOf(call);
  if (isExactText(name) && name !== "") return imports.import(call.run, name, call.line, wanted);
  imports.hasUnknown = true;
  return [UNKNOWN];
}

/** A call of a function under `@contextmanager`, which `with` runs around its body. */
class Deferred extends Thing {
  constructor(readonly closure: Closure, readonly given: Call) {
    super();
  }
}

class ContextManager extends Thing {
  constructor(private readonly closure: Closure) {
    super();
  }

  override call(call: Call): Value {
    return new Deferred(this.closure, call);
  }
}

function decorate(call: Call): Value {
  const [decorator, target] = [call.value(0), call.value(1)];
  const name = decorator instanceof Library ? decorator.name : ANY;
  if (target instanceof Closure && name === "contextlib.contextmanager" && !call.run.frame.scope.isClass) {
    return new ContextManager(target);
  }
  const isKnown = decorator instanceof Thing && (!decorator.isUnknown || pythonOf(call).functions.has(name)) &&
    name !== "property";
  const result = isKnown ? call.run.apply(decorator, new Call(call.run, call.line, { values: [target] })) : UNKNOWN;
  if (result instanceof Thing && !result.isUnknown) return result;
  // Most decorators leave what a function does as it is, though not always its parameters.
  if (target instanceof Closure) target.decorators.push(name);
  if (target instanceof Class) target.isDecorated = true;
  return target;
}

function withStatement(call: Call): Value {
  const { run, line } = call;
  const [manager, target, body] = call.values as [Value, Quoted, Quoted];
  const inside = (value: Value): void => {
    run.assign(target.body, value);
    run.evaluate(body.body);
  };
  let flow: typeof run.flow;
  if (manager instanceof Deferred) {
    let hasRun = false;
    manager.closure.call(manager.given, (value) => {
      if (hasRun) return;
      const { frame } = run;
      [hasRun, run.frame] = [true, body.frame];
      inside(value);
      [flow, run.flow, run.frame] = [run.flow, undefined, frame];
    });
    if (!hasRun) inside(UNKNOWN);
  } else if (manager instanceof Instance) {
    inside(manager.invoke("__enter__", new Call(run, line)) ?? UNKNOWN);
    [flow, run.flow] = [run.flow, undefined];
    manager.invoke("__exit__", new Call(run, line, { values: [null, null, null], open: true }));
  } else inside(manager);
  run.flow ??= flow;
  return null;
}

function exit(call: Call): Value {
  const status = call.get(0) ?? 0;
  const isFailure = (status !== 0 && !(status instanceof Thing)) || call.run.files.absent.length > 0;
  if (isFailure) call.run.fail(call.line);
  else call.run.flow ??= { how: "exit", value: null };
  return UNKNOWN;
}

/** Calls a function with a list of arguments, as a thread or a process does. */
function launch({ run, line, named }: Call, target: Value, given: Value | undefined, before: Value[] = []): Value {
  const { known, isWhole } = itemsOf(given ?? new List());
  const open = !isWhole || named.has("kwargs") || named.has("kwds");
  return run.apply(target, new Call(run, line, { values: [...before, ...known], open })), UNKNOWN;
}

const isOwnFunction = (value: Value | undefined): boolean => value instanceof Closure || value instanceof Bound;

/** IPython fills in `{name}` and `$name` from the notebook's variables. */
function expanded({ run }: Call, text: string): string {
  return text.replace(/\$?\{([^{}]{1,200})\}|\$(\w+)/g, (all, braced, bare) => {
    const value = run.frame.scope.holder(braced ?? bare)?.slots.values.get(braced ?? bare);
    return value === undefined ? all.startsWith("$") ? all : ANY : str(value);
  });
}

function magic(call: Call): Value {
  const { run, line } = call;
  const text = expanded(call, call.text(0));
  if (text.startsWith("!")) return run.files.spawn(text.replace(/^!+/, ""), line), UNKNOWN;
  const [name = "", ...words] = shellWords(text.replace(/^%+/, ""));
  const operands = words.filter((word) => !word.startsWith("-"));
  if (name === "cd" && operands[0]) run.files.changeFolder(operands[0], line);
  else if (name === "run") runFile(call, operands[0] ?? ANY, words.slice(words.indexOf(operands[0]!) + 1));
  else if (/^(?:env|set_env)$/.test(name) && operands[0]) {
    const [variable = "", ...value] = operands.join("=").split("=");
    if (value.length > 0) pythonOf(call).environment.setIndex(run, variable, value.join("="));
  } else if (/^(?:pip|conda|mkdir|cp|mv|rm|cat|sx|system)$/.test(name)) {
    run.files.spawn(text.replace(/^%(?:sx|system)?/, ""), line);
  } else if (!/^(?:matplotlib|load_ext|reload_ext|autoreload|config|time|timeit|ls|pwd|\?.*)$/.test(name)) {
    run.frame.scope.global.slots.open = true;
  }
  return UNKNOWN;
}

/** Runs a file's code in the scope in hand. Code that is not known may set any variable. */
function include(call: Call, entry: Entry | undefined): Value {
  const { run, line } = call;
  const { scope } = run.frame;
  const program = entry && entry !== run.frame.entry ? pythonOf(call).context.programOf(entry) : undefined;
  scope.global.slots.open = true;
  if (!entry || !program) return run.state.forget(scope.slots), UNKNOWN;
  if (!run.isUnreached) run.machine.load(entry, run.site(line));
  return run.enter({ entry, scope, exit: { values: [] } }, () => run.evaluate(program.body));
}

/** `%run` leaves the file's variables in the notebook. */
function runFile(call: Call, path: string, args: readonly string[]): void {
  const { run, line } = call;
  const python = pythonOf(call);
  const entry = run.files.read(path, line, "code", [".py", ".ipynb"]);
  const program = entry && python.context.programOf(entry);
  if (!entry || !program || entry === run.frame.entry) return void (run.frame.scope.global.slots.open = true);
  if (entry.ending === "ipynb") return void include(call, entry);
  if (python.imports.isRunning(entry)) return;
  const { flow } = run;
  python.setArguments(run, entry, args);
  const module = python.imports.runMain(run, entry, program);
  run.flow = flow;
  python.imports.takeAll(run, module, line);
}

export const STATEMENT_FUNCTIONS: Record<string, LibraryFunction> = {
  "<import>": (call) => importChain(call).at(-1)!,
  "<import-top> __import__": (call) => importChain(call)[0]!,
  "importlib.import_module": (call) => {
    const [name, base] = [call.text(0, "name"), call.text(1, "package")];
    const full = name.startsWith(".") && !name.startsWith("..") ? base + name : name;
    // Such an import is often one of several that are tried.
    return call.run.quietly(() =>
      full.startsWith(".") ? UNKNOWN : importChain(call.with({ values: [full], named: new Map() })).at(-1)!
    );
  },
  "<import-from>": (call) => {
    const { run, line } = call;
    const [names, python] = [call.values.slice(1).map(textOf), pythonOf(call)];
    const module = importChain(call, names).at(-1)!;
    return new List(names.map((name) => {
      if (module instanceof Module) return python.imports.take(run, module, name, line, true);
      return module instanceof Library ? python.libraryMember(run, module, name, line, "import") : UNKNOWN;
    }));
  },
  "<import-all>": (call) => (pythonOf(call).imports.takeAll(call.run, importChain(call).at(-1)!, call.line), null),
  "<decorate>": decorate,
  "<with>": withStatement,
  "<raise>": ({ run, line }) => (run.fail(line), null),
  "sys.exit exit quit os._exit SystemExit": exit,
  "exec": (call) =>
    include(
      call,
      call.value(0) instanceof Handle && call.values.length === 1 ? (call.value(0) as Handle).entry : undefined,
    ),
  "execfile": (call) => include(call, call.run.files.read(call.value(0), call.line, "code")),
  "compile": (call) => call.value(0),
  "runpy.run_path": (call) => (runFile(call, call.text(0), []), UNKNOWN),
  "ast.literal_eval": (call) =>
    typeof call.get(0) === "string" ? literal(call.text(0).replace(/^(["'])(.*)\1$/, "$2")) : UNKNOWN,
  "eval": ({ run, values: [code] }) =>
    isExactText(code) ? run.frame.scope.holder(code)?.slots.values.get(code) ?? UNKNOWN : UNKNOWN,
  "site.addsitedir": (call) =>
    call.run.callLibrary(call.with({ name: "#list.append", self: pythonOf(call).searchPath })),
  "<magic>": magic,
  "<cell-magic>": (call) => {
    const { run, line } = call;
    const [name, body] = [call.text(0), call.text(2)];
    if (/^(?:bash|sh)$/.test(name) || (name === "script" && /sh$/.test(call.text(1)))) run.files.spawn(body, line + 1);
    else if (/^(?:write)?file$/.test(name)) run.files.write(call.value(1), line);
    else run.frame.scope.global.slots.open = true;
    return null;
  },
  "threading.Thread multiprocessing.Process torch.multiprocessing.Process .Process": (call) =>
    call.named.has("target") ? launch(call, call.value(-1, "target"), call.get(-1, "args")) : UNKNOWN,
  "torch.multiprocessing.spawn": (call) => launch(call, call.value(0, "fn"), call.get(1, "args"), [0]),
  ".apply_async": (call) => launch(call, call.value(0, "func"), call.get(1, "args")),
  ".submit": (call) =>
    isOwnFunction(call.get(0))
      ? (call.run.apply(call.value(0), call.with({ values: call.values.slice(1), self: undefined })), UNKNOWN)
      : call.run.callUnknown(call),
  ".map .imap .imap_unordered .starmap .map_async .process_map": (call) =>
    isOwnFunction(call.get(0)) && call.values.length === 2
      ? mapped(call, call.value(0), itemsOf(call.get(1)), call.name.endsWith("starmap"))
      : call.run.callUnknown(call),
  "joblib.delayed asyncio.run torch.compile torch.nn.DataParallel torch.nn.parallel.DistributedDataParallel jax.jit": (
    call,
  ) => call.value(0),
  "typing.cast": (call) => call.value(1),
  ".to .cuda .cpu .eval .train .float .double .half": ({ self }) => self instanceof Instance ? self : UNKNOWN,
  "collections.defaultdict": () => {
    const table = new Table();
    table.slots.open = true;
    return table;
  },
};
