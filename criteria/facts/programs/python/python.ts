import { type Invocation, ROOT } from "../../dry-run/machine.ts";
import { foldersUpFrom, UNKNOWN as ANY } from "../../paths.ts";
import type { Entry } from "../../tree.ts";
import { spacedWords, wordSet } from "../../../../core/package/names.ts";
import { counted, keysByWord } from "../../words.ts";
import { type Call, functionTable } from "../call.ts";
import { Instance } from "../classes.ts";
import type { Evaluator } from "../evaluator.ts";
import { Handle } from "../files.ts";
import type { NameNode, Program } from "../form.ts";
import { type Closure, Library } from "../functions.ts";
import type { Failure, Semantics } from "../language.ts";
import { Items, itemsOf, List, PLATFORM, Slots, SOMETHING, Table, textOf, UNKNOWN, type Value } from "../values.ts";
import { ARGPARSE_FUNCTIONS } from "./argparse.ts";
import { BUILTIN_FUNCTIONS, BUILTINS } from "./builtins.ts";
import { COMMAND_FUNCTIONS } from "./commands.ts";
import { CONFIG_FUNCTIONS, Environment } from "./configs.ts";
import { Defects } from "./defects.ts";
import { PYTHON_EFFECTS } from "./effects.ts";
import { Imports } from "./imports.ts";
import { indexInto, operate } from "./operators.ts";
import type { PythonPackage } from "./package.ts";
import { PATH_FUNCTIONS } from "./paths.ts";
import { isRemoved } from "./removed.ts";
import { STATEMENT_FUNCTIONS } from "./statements.ts";
import { str, TEXT_FUNCTIONS } from "./text.ts";

export const FUNCTIONS = functionTable(
  BUILTIN_FUNCTIONS,
  TEXT_FUNCTIONS,
  PATH_FUNCTIONS,
  CONFIG_FUNCTIONS,
  ARGPARSE_FUNCTIONS,
  COMMAND_FUNCTIONS,
  STATEMENT_FUNCTIONS,
);
const CONSTANTS = new Map<string, Value>([
  ["os.sep", "/"],
  ["os.path.sep", "/"],
  ["os.pardir", ".."],
  ["os.path.pardir", ".."],
  ["os.curdir", "."],
  ["os.path.curdir", "."],
  ["os.devnull", "/dev/null"],
  ["sys.executable", "python"],
  ...["sys.stdin", "sys.stdout", "sys.stderr"].map((name) => [name, new Handle()] as const),
  ...[...wordSet(`
    sys.version_info sys.version sys.hexversion sys.platform os.name platform.system platform.python_version
    platform.python_version_tuple six.PY2 six.PY3 typing.TYPE_CHECKING importlib.util.find_spec`)].map((name) =>
    [name, PLATFORM] as const
  ),
]);
const ALIASES = keysByWord(`
  os.path: posixpath
  pathlib: pathlib2
  matplotlib.pyplot: matplotlib.pylab pylab
  xml.etree.ElementTree: xml.etree.cElementTree
  urllib: six.moves.urllib`);
/** What library calls give, where its kind matters for the members that it has lost. */
const KINDS = keysByWord(`
  pandas.DataFrame: pandas.DataFrame pandas.read_csv pandas.read_excel pandas.read_table pandas.read_parquet pandas.read_stata
  pandas.Series: pandas.Series
  networkx.Graph: networkx.Graph
  networkx.DiGraph: networkx.DiGraph`);
const KEEPS_FRAME = wordSet(
  "append copy drop dropna fillna rename reset_index set_index sort_values merge drop_duplicates",
);
const CAUGHT_BY: Record<Failure, ReadonlySet<string>> = {
  file: wordSet("FileNotFoundError IOError OSError EnvironmentError CalledProcessError"),
  import: wordSet("ImportError ModuleNotFoundError"),
  name: wordSet("NameError"),
  member: wordSet("AttributeError"),
  arguments: wordSet("TypeError SystemExit"),
  lookup: wordSet("IndexError KeyError LookupError"),
  raised: wordSet(""),
  syntax: wordSet("SyntaxError"),
};
/** In the name of a library function that is in no table, they say that a path which it is given may be written. */
const WRITING_WORDS = wordSet(
  "save write writer export dump store to output out download logger log cache dest",
);
/** One run of Python: its modules, its search path and its command line. */
export class Python implements Semantics {
  readonly functions = FUNCTIONS;
  readonly effects = PYTHON_EFFECTS;
  readonly imports: Imports = new Imports(this);
  readonly defects: Defects = new Defects(this);
  /** What the program has assigned to libraries' names, and `sys.path` and `sys.argv`. */
  readonly libraries = new Slots();
  readonly environment = new Environment();
  /** The flags of absl and TensorFlow. */
  readonly flags = new Table(new Slots(), true);
  readonly args: readonly string[] | undefined;

  constructor(readonly context: PythonPackage, readonly invocation: Invocation) {
    this.args = invocation.args;
    this.environment.slots.open = this.flags.slots.open = true;
    this.environment.slots.values.set("HOME", "~");
    for (const [name, value] of invocation.environment) this.environment.slots.values.set(name, value);
    this.libraries.values.set("os.environ", this.environment);
  }

  /** A command starts the file by its path. */
  get isScript(): boolean {
    const { args, module, inline, file, interpreter = "python" } = this.invocation;
    return args !== undefined && !module && !inline && file.ending === "py" && interpreter.startsWith("python");
  }

  get searchPath(): Value {
    return this.libraries.values.get("sys.path")!;
  }

  start(run: Evaluator, program: Program): void {
    const { file, module, inline, environment } = this.invocation;
    // A package's module that no command starts is taken to be imported.
    const home = foldersUpFrom(file.folder).find((folder) =>
      this.args || folder === "" || !this.context.tree.at(`${folder}/__init__.py`)
    );
    // The folder in which `-m` finds the module, as the docs may not say where the reader stands.
    const above = module && foldersUpFrom(file.folder)[module.split(".").length - Number(file.name !== "__main__.py")];
    const first = inline || file.ending === "ipynb" ? run.machine.folder : `${ROOT}/${above ?? home}`;
    const added = environment.get("PYTHONPATH")?.split(":") ?? [];
    this.libraries.values.set("sys.path", new List([first, ...added]));
    this.setArguments(run, file, this.args);
    if (module?.includes(".")) this.imports.import(run, module.slice(0, module.lastIndexOf(".")), 1);
    this.imports.runMain(run, file, program);
  }

  setArguments(run: Evaluator, entry: Entry, args: readonly string[] | undefined): void {
    const words = (args ?? []).map((word) => word === ANY ? UNKNOWN : word);
    const isKnown = args !== undefined && entry.ending !== "ipynb";
    run.state.write(
      this.libraries,
      "sys.argv",
      new List(new Items([`${ROOT}/${entry.path}`, ...words], isKnown ? undefined : UNKNOWN)),
    );
  }

  /** The words that a parser is given, or else those of the command line. */
  words(run: Evaluator, given: Value): string[] | undefined {
    if (given === "") return [];
    const { known, isWhole } = itemsOf(given ?? this.libraries.values.get("sys.argv"));
    return isWhole && !(run.isUnreached && given === null) ? known.slice(given === null ? 1 : 0).map(str) : undefined;
  }

  /** Whether these words end the documented command, so that it is at fault if they are refused. */
  isCommand(words: readonly string[]): boolean {
    const { args } = this;
    return args !== undefined && this.invocation.file.ending !== "ipynb" &&
      (words.length > 0 || args.length === 0 || args.length === 1) &&
      words.every((word, index) => word === args[args.length - words.length + index]);
  }

  unbound(run: Evaluator, { name, line }: NameNode): Value {
    const module = this.imports.moduleOf(run.frame.scope);
    if (BUILTINS.has(name) || name === "__import__") return new Library(name);
    const injected = this.libraries.values.get(`builtins.${name}`);
    if (injected !== undefined) return injected;
    const star = module?.stars.find((each) =>
      this.functions.has(`${each}.${name}`) || this.effects.has(`${each}.${name}`)
    );
    if (star) return new Library(`${star}.${name}`);
    this.defects.unbound(run, name, line);
    return isRemoved(`builtins.${name}`) ? new Library(name) : UNKNOWN;
  }

  member(run: Evaluator, of: Value, name: string, line: number): Value {
    if (of === PLATFORM || name === "__version__") return PLATFORM;
    if (of instanceof Library && !of.name.startsWith(".") && of.self === undefined) {
      return this.libraryMember(run, of, name, line, "member");
    }

    if (of instanceof Table && name === "__dict__") return new Table(of.slots);
    if (of instanceof Table && !of.dotted) this.defects.removed(run, `dict.${name}`, line, "member");
    return new Library(`${kindOf(of)}.${name}`, of);
  }

  libraryMember(run: Evaluator, of: Library | undefined, member: string, line: number, failure: Failure): Value {
    const spelled = of ? `${of.name.slice(0, 200)}.${member}` : member;
    const name = ALIASES.get(spelled) ?? spelled;
    if (this.libraries.values.has(name)) return this.libraries.values.get(name)!;
    if (member === "FLAGS") return this.flags;
    if (member === "__version__") return PLATFORM;
    this.defects.removed(run, name, line, failure);
    return CONSTANTS.get(name) ?? new Library(of?.name === "builtins" ? member : name);
  }

  setMember(run: Evaluator, of: Value, name: string, value: Value): void {
    if (of instanceof Library && of.self === undefined) run.state.write(this.libraries, `${of.name}.${name}`, value);
  }

  index(run: Evaluator, of: Value, key: Value, line: number): Value {
    const { args } = this;
    if (
      of === this.libraries.values.get("sys.argv") && args && key === args.length + 1 &&
      this.words(run, null)?.length === args.length && !args.includes(ANY)
    ) {
      run.report(line, "lookup", {
        kind: "missing-argument",
        message: `gives ${counted(args.length, "argument")}, but ${run.frame.entry.path} reads sys.argv[${key}]`,
        fix: `Give all of the script's arguments in the command.`,
        certain: false,
        inCommand: true,
      });
    }
    return indexInto(of, key);
  }

  setIndex(run: Evaluator, of: Value, key: Value, value: Value): void {
    if (of instanceof Library && of.name === "sys.modules") this.imports.supplied.add(textOf(key).split(".", 1)[0]!);
    if (!(of instanceof List)) return;
    const { known, rest } = of.items();
    if (typeof key === "number" && key >= 0 && key < known.length) {
      of.replace(run, new Items(known.with(key, value), rest));
    } else of.shuffle(run, value);
  }

  operate(run: Evaluator, operator: string, operands: readonly Value[]): Value {
    const [, whole] = operands;
    return operator === "in" && whole instanceof Library && whole.name === "sys.modules"
      ? PLATFORM
      : operate(run, operator, operands);
  }

  text(value: Value): string {
    return str(value);
  }

  catches(error: string, failure: Failure): "meant" | "all" | undefined {
    if (error === "Exception" || error === "BaseException") return "all";
    return CAUGHT_BY[failure].has(error) || (failure === "raised" && error !== "KeyboardInterrupt")
      ? "meant"
      : undefined;
  }

  result(call: Call): Value {
    const { run, name, self } = call;
    const last = name.slice(name.lastIndexOf(".") + 1);
    for (const keyword of call.named.keys()) this.defects.removed(run, `${name}().${keyword}`, call.line, "arguments");
    if (self instanceof Table && !this.functions.has(name)) run.state.forget(self.slots);
    if (self instanceof Instance && self.type.isOpen) self.escape(call);
    if (
      call.all.some((value) => textOf(value).length > 2) && !this.effects.has(name) && !this.effects.has(`.${last}`)
    ) this.#mayWrite(call, last);
    const kind = KINDS.get(name) ??
      (name.startsWith("pandas.DataFrame.") && KEEPS_FRAME.has(last) ? "pandas.DataFrame" : undefined) ??
      (name.startsWith("sklearn.") && isRemoved(`${name}.get_feature_names`) ? name : undefined);
    return kind ? new Library(kind) : /^[A-Z][a-z]/.test(last) ? SOMETHING : UNKNOWN;
  }

  misfit(call: Call, closure: Closure, fault: string): void {
    this.defects.misfit(call, closure, fault);
  }

  misunpacked(run: Evaluator, closure: Closure, given: number, wanted: number, line: number): void {
    this.defects.misunpacked(run, closure, given, wanted, line);
  }

  /** So that a later read is not called missing for want of a line in a table. */
  #mayWrite(call: Call, last: string): void {
    const { run, line } = call;
    const writes = (name: string): boolean => spacedWords(name).split(" ").some((word) => WRITING_WORDS.has(word));
    const isPath = (value: Value): boolean =>
      /\/|\.[a-z]\w{1,7}$/i.test(textOf(value)) && !/\s|:\/\//.test(textOf(value));
    const [values, named] = [call.values.filter(isPath), [...call.named].filter(([, value]) => isPath(value))];
    if (values.length + named.length === 0 || call.self instanceof Handle || /^(?:write|log|to)$/.test(last)) return;
    for (
      const path of [
        ...writes(last) ? values : [],
        ...named.flatMap(([name, value]) => writes(last) || writes(name) ? [value] : []),
      ]
    ) {
      const text = textOf(path);
      run.perhaps(() => (run.files.write(/\.\w+$/.test(text) ? text : `${text}${ANY}`, line, true), null));
    }
  }
}

/** Under which the table of functions lists its methods. */
function kindOf(value: Value): string {
  if (typeof value === "string") return "#str";
  return value instanceof List ? "#list" : value instanceof Table ? "#dict" : value instanceof Handle ? "#file" : "";
}
