import { UNKNOWN as ANY } from "../../paths.ts";
import { wordSet } from "../../../../core/package/names.ts";
import { Call, type LibraryFunction } from "../call.ts";
import { Class, Instance, Super } from "../classes.ts";
import { Bound, Closure, Library } from "../functions.ts";
import { forEach } from "../loops.ts";
import {
  isExact,
  isExactText,
  Items,
  itemsOf,
  List,
  mergeAll,
  PLATFORM,
  Slots,
  Table,
  textOf,
  Thing,
  truthOf,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "../values.ts";
import { Module } from "./imports.ts";
import { PathValue } from "./paths.ts";
import { float, numberOf, WholeFloat } from "./text.ts";

export const BUILTINS = wordSet(`
  abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex copyright
  credits delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash
  help hex id input int isinstance issubclass iter len license list locals map max memoryview min next object oct open
  ord pow print property quit range repr reversed round set setattr slice sorted staticmethod str sum super tuple type
  vars zip Ellipsis NotImplemented ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup
  BlockingIOError BrokenPipeError BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError
  ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError EncodingWarning EnvironmentError Exception
  ExceptionGroup FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError
  ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError
  MemoryError ModuleNotFoundError NameError NotADirectoryError NotImplementedError OSError OverflowError
  PendingDeprecationWarning PermissionError ProcessLookupError PythonFinalizationError RecursionError ReferenceError
  ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError
  SystemExit TabError TimeoutError TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError
  UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning WindowsError ZeroDivisionError`);

/** A longer range is as good as unknown. */
const MAX_RANGE = 12;

const list = (call: Call): List => call.self as List;
const table = (call: Call): Table => call.self as Table;

function range({ values }: Call): Value {
  const numbers = values.map(numberOf);
  const [start, stop, step = 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
  const length = numbers.includes(undefined) ? Infinity : Math.ceil((stop! - start!) / step);
  return length <= MAX_RANGE ? new List(Array.from({ length }, (_, index) => start! + index * step)) : List.of(UNKNOWN);
}

function zip(lists: readonly Items[]): List {
  if (!lists.every(({ isWhole }) => isWhole)) return List.of(new List(lists.map(({ any }) => any)));
  const length = Math.min(...lists.map(({ known }) => known.length), lists.length * 1000);
  return new List(Array.from({ length }, (_, index) => new List(lists.map(({ known }) => known[index]!))));
}

function product(lists: readonly Items[]): List {
  const size = lists.reduce((all, { known, isWhole }) => all * (isWhole ? known.length : Infinity), 1);
  if (!(size <= 100)) return List.of(new List(lists.map(({ any }) => any)));
  const rows = lists.reduce((all: Value[][], { known }) => all.flatMap((row) => known.map((item) => [...row, item])), [
    [],
  ]);
  return new List(rows.map((row) => new List(row)));
}

/** Calls the function for each item, as `map` and the pools of processes do. */
export function mapped({ run, line }: Call, callee: Value, items: Items, spreads = false): List {
  const results = new List();
  forEach(run, items, (item) => {
    const { known, isWhole } = spreads ? itemsOf(item) : new Items([item]);
    results.extend(run, new Items([run.apply(callee, new Call(run, line, { values: known, open: !isWhole }))]));
  });
  return results;
}

function toTable(call: Call, dotted = false): Table {
  const made = new Table(new Slots(), dotted);
  const from = call.get(0);
  if (from instanceof List) {
    const { known, isWhole } = from.items();
    for (const [key = UNKNOWN, value = UNKNOWN] of known.map((pair) => itemsOf(pair).known)) {
      made.setIndex(call.run, key, value);
    }
    made.slots.open ||= !isWhole;
  } else if (from !== undefined) made.update(call.run, from);
  for (const [key, value] of call.named) made.slots.values.set(key, value);
  made.slots.open ||= call.open;
  return made;
}

/** With `dotted`, the tables in it show their entries as members. */
export function copyOf(call: Call, value: Value, depth: number, dotted = false): Value {
  const inner = (each: Value): Value => depth > 0 && !call.run.isSpent ? copyOf(call, each, depth - 1, dotted) : each;
  call.run.spend(1);
  if (value instanceof List) return new List(value.items().map(inner));
  if (!(value instanceof Table || value instanceof Instance)) return value;
  const copy = value instanceof Instance ? new Instance(value.type) : new Table(new Slots(), dotted || value.dotted);
  for (const [key, each] of value.slots.values) {
    copy.slots.values.set(key, value instanceof Instance ? each : inner(each));
  }
  call.run.spend(value.slots.values.size >> 2);
  [copy.slots.open, copy.slots.unsure] = [value.slots.open, value.slots.unsure];
  return copy;
}

function slotsOf(value: Value | undefined): Slots | undefined {
  return value instanceof Module
    ? value.scope.slots
    : value instanceof Table || value instanceof Instance || value instanceof Class
    ? value.slots
    : undefined;
}

function hasMember(of: Value, name: Value): Value {
  if (of instanceof Table && of.dotted) return of.has(name) ?? UNKNOWN;
  if (of instanceof Library || of instanceof Module || of instanceof Table) return PLATFORM;
  return slotsOf(of)?.has(name) === true || UNKNOWN;
}

function isInstance(value: Value, type: Value): Value {
  if (type instanceof List) {
    const answers = type.items().known.map((each) => isInstance(value, each));
    return answers.includes(true) || (answers.every((answer) => answer === false) ? false : UNKNOWN);
  }
  if (type instanceof Class) {
    return value instanceof Instance
      ? value.type.ancestors.includes(type) || UNKNOWN
      : isExact(value)
      ? false
      : UNKNOWN;
  }
  const kinds = typeof value === "string"
    ? ["str"]
    : typeof value === "boolean"
    ? ["bool", "int"]
    : Number.isInteger(value)
    ? ["int"]
    : typeof value === "number" || value instanceof WholeFloat
    ? ["float"]
    : value instanceof PathValue
    ? ["pathlib.Path"]
    : value instanceof List
    ? ["list", "tuple", "set"]
    : value instanceof Table && !value.dotted
    ? ["dict"]
    : value === null
    ? []
    : undefined;
  if (
    !kinds || !(type instanceof Library) ||
    !/^(?:str|bool|int|float|list|tuple|set|dict|pathlib\.Path)$/.test(type.name)
  ) return UNKNOWN;
  // Lists, tuples and sets are one kind of value here.
  return kinds.includes(type.name) && (!(value instanceof List) || UNKNOWN);
}

function toNumber(value: Value | undefined): number | undefined {
  return typeof value === "string" && /^\s*-?\.?\d/.test(value) && Number.isFinite(Number(value))
    ? Number(value)
    : numberOf(value);
}

function lookUp(call: Call): Value {
  const [key, fallback] = [call.value(0), call.get(1, "default") ?? null];
  const has = table(call).slots.has(key);
  const value = table(call).index(call.run, key);
  return has === undefined ? mergeAll([value, fallback]) : has ? value : fallback;
}

export const BUILTIN_FUNCTIONS: Record<string, LibraryFunction> = {
  "print repr id hash type callable logging.info logging.debug logging.warning pprint.pprint": ({ all }) =>
    unknownFrom(all),
  "int": (call) =>
    toNumber(call.get(0)) === undefined || call.values.length > 1
      ? unknownFrom(call.all)
      : Math.trunc(toNumber(call.get(0))!),
  "float": (call) => toNumber(call.get(0)) === undefined ? unknownFrom(call.all) : float(toNumber(call.get(0))!),
  "bool": (call) => truthOf(call.value(0)) ?? unknownFrom(call.all),
  "len": (call) => {
    const value = call.value(0);
    if (isExactText(value)) return value.length;
    return (value instanceof List || value instanceof Table) && value.items().isWhole
      ? value.items().known.length
      : UNKNOWN;
  },
  "range xrange tqdm.trange": range,
  "list tuple iter tqdm.tqdm tqdm.auto.tqdm tqdm.notebook.tqdm rich.progress.track": (call) => {
    const from = call.get(0, "iterable");
    if (from === undefined) return call.name.includes(".") ? UNKNOWN : new List();
    if (from instanceof Instance) from.escape(call);
    return from instanceof List || from instanceof Table ? new List(from.items()) : unknownFrom([from]);
  },
  "set frozenset": (call) => {
    const { known, rest, likely } = call.values.length === 0 ? new Items([]) : itemsOf(call.get(0));
    return new List(
      known.every(isExact)
        ? new Items([...new Set(known)], rest, likely)
        : new Items([], mergeAll([...known, rest]), true),
    );
  },
  "sorted reversed natsort.natsorted": (call) => {
    const { known, rest, likely } = itemsOf(call.get(0));
    call.run.callUnknown(call.with({ values: [] }));
    const sorted = call.name === "reversed"
      ? known.toReversed()
      : known.every(isExactText) && call.named.size === 0
      ? known.toSorted()
      : known;
    return new List(new Items(sorted, rest, likely));
  },
  "enumerate": (call) => {
    const [items, start] = [itemsOf(call.get(0)), numberOf(call.get(1, "start") ?? 0)];
    const known = items.known.map((item, index) => new List([start === undefined ? UNKNOWN : start + index, item]));
    return new List(new Items(known, items.isWhole ? undefined : new List([UNKNOWN, items.rest!]), items.likely));
  },
  "zip": (call) => call.open ? UNKNOWN : zip(call.values.map(itemsOf)),
  "itertools.product": (call) => call.open || call.named.size > 0 ? UNKNOWN : product(call.values.map(itemsOf)),
  "itertools.chain": (call) =>
    call.open ? UNKNOWN : new List(call.values.map(itemsOf).reduce((all, items) => all.concat(items), new Items([]))),
  "map": (call) =>
    call.values.includes(PLATFORM)
      ? PLATFORM
      : mapped(call, call.value(0), zip(call.values.slice(1).map(itemsOf)).items(), true),
  "filter": (call) => (call.run.callUnknown(call), new List(new Items([], itemsOf(call.get(1)).any))),
  "next random.choice": (call) => itemsOf(call.get(0)).any,
  "dict collections.OrderedDict": (call) => toTable(call),
  "argparse.Namespace types.SimpleNamespace": (call) => toTable(call, true),
  "<dotted-table> easydict.EasyDict munch.Munch munch.munchify addict.Dict attrdict.AttrDict box.Box dotmap.DotMap yacs.config.CfgNode ml_collections.ConfigDict omegaconf.OmegaConf.create":
    (call) => copyOf(call, toTable(call, true), 6, true),
  "copy.copy": (call) => copyOf(call, call.value(0), 0),
  "copy.deepcopy #dict.clone": (call) => copyOf(call, call.self ?? call.value(0), 4),
  "isinstance": (call) => isInstance(call.value(0), call.value(1)),
  "hasattr": (call) => hasMember(call.value(0), call.value(1)),
  "getattr": (call) => {
    const [of, name, fallback] = [call.value(0), call.value(1), call.get(2)];
    if (!isExactText(name)) return UNKNOWN;
    const has = hasMember(of, name);
    if (fallback !== undefined && has === false) return fallback;
    const value = call.run.quietly(() => call.run.member(of, name, call.line));
    return fallback === undefined || has === true ? value : mergeAll([value, fallback]);
  },
  "setattr": (call) => {
    const [of, name] = [call.value(0), call.value(1)];
    if (isExactText(name)) call.run.setMember(of, name, call.value(2));
    else if (slotsOf(of)) call.run.state.forget(slotsOf(of)!, textOf(name));
    return null;
  },
  "vars": (call) =>
    slotsOf(call.get(0)) ? new Table(slotsOf(call.get(0))) : call.values.length === 0 ? PLATFORM : UNKNOWN,
  "globals": ({ run }) => new Table(run.frame.scope.global.slots),
  "locals dir": ({ run, name }) => (run.frame.scope.slots.open ||= name === "locals", PLATFORM),
  "super": ({ run: { frame: { self, closure } } }) =>
    self instanceof Instance && closure?.owner ? new Super(self, closure.owner) : UNKNOWN,
  "functools.partial": (call) => {
    const [target, ...given] = call.values;
    if (!(target instanceof Thing)) return UNKNOWN;
    return new Bound(
      target,
      (later) =>
        later.with({
          values: [...given, ...later.values],
          named: new Map([...call.named, ...later.named]),
          open: call.open || later.open,
          spelled: undefined,
        }),
    );
  },
  "dataclasses.field": (call) => {
    const factory = call.named.get("default_factory");
    return factory instanceof Closure ? factory.call(new Call(call.run, call.line)) : call.value(-1, "default");
  },
  "#list.append #list.add": (call) => (list(call).extend(call.run, new Items([call.value(0)])), null),
  "#list.extend #list.update": (call) => (list(call).extend(call.run, itemsOf(call.get(0))), null),
  "#list.insert": (call) => {
    const [{ known, rest }, at] = [list(call).items(), numberOf(call.get(0))];
    list(call).replace(call.run, new Items(known.toSpliced(at ?? known.length, 0, call.value(1)), rest));
    return null;
  },
  "#list.copy": (call) => new List(list(call).items()),
  "#list.pop #list.remove #list.discard #list.clear #list.reverse #list.sort #list.difference_update": (call) => {
    call.run.callUnknown(call);
    list(call).shuffle(call.run);
    return list(call).items().any;
  },
  "random.shuffle numpy.random.shuffle <change>": (call) => {
    const value = call.value(0);
    if (value instanceof List) value.shuffle(call.run);
    if (value instanceof Table) value.slots.unsure = new Set(value.slots.values.keys());
    return null;
  },
  "#dict.get": lookUp,
  "#dict.pop": (call) => {
    const [value, key] = [lookUp(call), call.value(0)];
    if (isExact(key)) (table(call).slots.unsure ??= new Set()).add(key);
    return value;
  },
  "#dict.setdefault": (call) => {
    const value = lookUp(call);
    table(call).setIndex(call.run, call.value(0), value);
    return value;
  },
  "#dict.keys #dict.iterkeys": (call) => new List(table(call).items()),
  "#dict.values #dict.itervalues": (call) => new List(table(call).entries((_, value) => value)),
  "#dict.items #dict.iteritems": (call) => new List(table(call).entries((key, value) => new List([key, value]))),
  "#dict.update": (call) => (table(call).update(call.run, toTable(call)), null),
  "#dict.copy #dict.to_dict": (call) => copyOf(call, call.self!, 0),
  "#dict.freeze #dict.defrost #dict.lock #dict.dump": () => UNKNOWN,
  "input time.strftime .strftime .hexdigest .isoformat": () => ANY,
};
