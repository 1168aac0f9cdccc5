import { baseName, extensionOf } from "../../../../core/package/names.ts";
import { folderOf, UNKNOWN as ANY } from "../../paths.ts";
import type { Call, LibraryFunction } from "../call.ts";
import type { Evaluator } from "../evaluator.ts";
import { plainPattern, printf } from "../formats.ts";
import { arithmetic, rangeOf } from "../numbers.ts";
import { withField } from "../records.ts";
import {
  Either,
  equal,
  isExact,
  isExactText,
  Items,
  joinText,
  List,
  mergeAll,
  PLATFORM,
  Table,
  textOf,
  Thing,
  truthOf,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "../values.ts";

const MAX_RANGE = 30;

/** A vector of other than one item, or a list without names. One item is that item, and one with names is a `Table`. */
export class Vector extends List {
  override truth(): undefined {
    return undefined;
  }
}

/** An environment, which unlike all else in R is changed in place. */
export class Environment extends Table {}

export function vectorOf(items: Items | readonly Value[]): Value {
  const all = items instanceof Items ? items : new Items(items);
  return all.isWhole && all.known.length === 1 ? all.known[0]! : new Vector(all);
}

export function someOf(item: Value): Value {
  return new Vector(new Items([], item, true));
}

export function elementsOf(value: Value | undefined): Items {
  if (value instanceof Table) return value.entries((_, item) => item);
  if (value instanceof Either) {
    return new Items(
      [],
      mergeAll(value.alternatives.map((each) => elementsOf(each).any)),
      true,
    );
  }
  if (value instanceof List) return value.items();
  return value instanceof Thing
    ? new Items([], value, true)
    : new Items(value === null || value === undefined ? [] : [value]);
}

/** As `paste` writes it. */
export function asText(value: Value | undefined): string {
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (typeof value === "number") return /^-?\d{1,5}(?:\.\d{1,3})?$/.test(String(value)) ? String(value) : ANY;
  if (value instanceof List || value instanceof Either) return textOf(mergeAll([elementsOf(value).map(asText).any]));
  return value === null ? "" : textOf(value);
}

/** Applies `change` item by item, with shorter vectors used again from their start. */
export function itemwise(run: Evaluator, values: readonly Value[], change: (items: Value[]) => Value): Value {
  if (values.includes(PLATFORM)) return PLATFORM;
  if (!values.some((value) => value instanceof List || value instanceof Table)) return change([...values]);
  const all = values.map(elementsOf);
  const length = Math.max(...all.map(({ known }) => known.length));
  run.spend(length * values.length);
  if (all.every(({ isWhole, known }, index) => isWhole || (known.length === 0 && !(values[index] instanceof List)))) {
    return vectorOf(
      Array.from({ length }, (_, at) => change(all.map(({ known, rest }) => known[at % known.length] ?? rest ?? null))),
    );
  }
  return someOf(change(all.map(({ any }) => any)));
}

export function indexOf(of: Value, key: Value): Value {
  if (of instanceof Thing && !(of instanceof List || of instanceof Table)) return unknownFrom([of]);
  const items = elementsOf(of);
  if (typeof key === "number" && key > 0) return items.known[key - 1] ?? items.rest ?? UNKNOWN;
  if (typeof key === "number" && key < 0 && items.isWhole) return vectorOf(items.known.toSpliced(-key - 1, 1));
  if (of instanceof Table && isExactText(key)) return of.slots.values.has(key) ? of.slots.values.get(key)! : UNKNOWN;
  return typeof items.any === "string" && !(of instanceof Table && of.slots.open) ? someOf(items.any) : UNKNOWN;
}

export function operate(run: Evaluator, operator: string, [a = UNKNOWN, b = UNKNOWN]: readonly Value[]): Value {
  if (a === PLATFORM || b === PLATFORM) return PLATFORM;
  if (operator === ":") return range(a, b);
  if (operator === "%in%") {
    const [{ known, isWhole }, isOne] = [elementsOf(b), isExact(a) && a !== null];
    if (!isOne) return UNKNOWN;
    run.spend(known.length >> 2);
    const answers = known.map((item) => same(a, item));
    return answers.includes(true) || (isWhole && !answers.includes(undefined) ? false : UNKNOWN);
  }
  if (a instanceof List || b instanceof List || a === null || b === null) return UNKNOWN;
  if (operator === "==" || operator === "!=") {
    const isSame = same(a, b);
    return isSame === undefined ? UNKNOWN : isSame === (operator === "==");
  }
  if (operator === "&" || operator === "|") {
    const [first, second, decides] = [truthOf(a), truthOf(b), operator === "|"];
    return first === decides || second === decides
      ? decides
      : first === undefined || second === undefined
      ? UNKNOWN
      : !decides;
  }
  return typeof a === "number" && typeof b === "number" ? arithmetic(operator, a, b) : UNKNOWN;
}

/** R compares a number with text as text. */
function same(a: Value, b: Value): boolean | undefined {
  if (a instanceof Thing || b instanceof Thing) return undefined;
  return typeof a === "string" || typeof b === "string" ? equal(asText(a), asText(b)) : equal(a, b);
}

function range(from: Value, to: Value, step: Value = 1): Value {
  return vectorOf(rangeOf(from, to, step, MAX_RANGE));
}

function lengthOf(value: Value): Value {
  const { known, isWhole } = elementsOf(value);
  return isWhole ? known.length : UNKNOWN;
}

function paste({ run, values, named, open }: Call, glue: string): Value {
  const between = named.has("sep") || named.has("fsep") ? asText(named.get("sep") ?? named.get("fsep")) : glue;
  const parts = [...values.filter((value) => value !== null), ...open ? [UNKNOWN] : []];
  const pasted = itemwise(run, parts, (items) => joinText(items.map(asText), between));
  const collapse = named.get("collapse") ?? null;
  if (collapse === null || !(pasted instanceof List)) return pasted;
  return pasted.items().isWhole ? joinText(pasted.items().known.map(asText), asText(collapse)) : ANY;
}

function onText(change: (text: string, call: Call) => Value, position = 0): LibraryFunction {
  return (call) =>
    itemwise(call.run, [call.value(position, "x", "path", "string")], ([item]) => change(asText(item), call));
}

/** `subject` is the position of the text. The pattern and its replacement are the two others. */
function replacing(subject: number, flags: string): LibraryFunction {
  return (call) => {
    const rest = [...call.values];
    const take = (...names: string[]): Value =>
      names.some((name) => call.named.has(name)) ? call.value(-1, ...names) : rest.shift() ?? UNKNOWN;
    const early = subject === 0 ? take("string") : undefined;
    const [pattern, replacement] = [take("pattern"), call.name.includes("remove") ? "" : asText(take("replacement"))];
    return itemwise(call.run, [early ?? take("x")], ([item]) => {
      const text = asText(item);
      const found = call.named.get("fixed") === true && isExactText(pattern)
        ? new RegExp(RegExp.escape(pattern), flags)
        : plainPattern(pattern, text, flags);
      if (!found || text.includes(ANY) || call.named.has("ignore.case")) return ANY;
      return joinText([text.replace(found, replacement.replaceAll("$", "$$$$").replace(/\\(\d)/g, "$$$1"))]);
    });
  };
}

/** What all text that fits a regular expression looks like, with `*` for the rest. */
export function shapeOf(pattern: string): string {
  if (/[|(]|\\[^.\\dws_-]/.test(pattern) || pattern.length > 100) return ANY;
  const body = pattern.replace(/^\^|\$$/g, "").replace(
    /(?:\[[^\]]{0,40}\]{1,2}|\\[dws]|\\?[^])(?:[*+?]|\{[\d,]*\})?/g,
    (part) => {
      if (/^\\[^dws]$|^[^.*]$/.test(part)) return part.at(-1)!;
      return ANY;
    },
  );
  // An ending at the end is meant as one, though its dot is seldom escaped or its end marked.
  const ending = /\.([a-z]{1,5})\$?$/i.exec(pattern)?.[1];
  const shape = ending
    ? `${body.slice(0, -ending.length - 1)}${/\\\.\w+\$?$/.test(pattern) ? "" : ANY}.${ending}`
    : body;
  return joinText([pattern.startsWith("^") ? "" : ANY, shape, ending || pattern.endsWith("$") ? "" : ANY]);
}

function grep(call: Call): Value {
  const [pattern, { known, isWhole }] = [call.value(0, "pattern"), elementsOf(call.value(1, "x"))];
  if (call.named.get("value") !== true || call.named.size > 1 || typeof pattern !== "string") return UNKNOWN;
  const fits = known.map((item) => isExactText(item) ? plainPattern(pattern, item)?.test(item) : undefined);
  return isWhole && !fits.includes(undefined)
    ? vectorOf(known.filter((_, index) => fits[index]))
    : someOf(shapeOf(pattern));
}

function glue(call: Call): Value {
  const template = call.values.map(asText).join("");
  if (call.named.has(".open") || call.named.has(".sep")) return ANY;
  const pieces = template.split(call.name === "str_interp" ? /\$\{([^{}]*)\}/ : /\{([^{}]*)\}/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const [name = "", ...members] = piece.trim().split("$");
    const value = call.named.get(name) ?? call.run.frame.scope.holder(name)?.slots.values.get(name) ?? UNKNOWN;
    return members.reduce<Value>((of, member) => call.run.member(of, member, call.line), value);
  });
  return itemwise(call.run, pieces, (items) => joinText(items.map(asText)));
}

function combine({ values, named, open, name }: Call): Value {
  if (named.size > 0) {
    const table = Table.of([...values.entries(), ...named], true);
    // Which came first, of those with names and those without, is not kept.
    table.slots.open = open || values.length > 0;
    return table;
  }
  if (name === "list") {
    return values.length === 0 && !open
      ? Table.of([], true)
      : new Vector(new Items(values, open ? UNKNOWN : undefined));
  }
  if (values.some((value) => value instanceof Table)) return UNKNOWN;
  const all = values.reduce((items: Items, value) => items.concat(elementsOf(value)), new Items([]));
  return values.length === 0 && !open ? null : vectorOf(open ? all.concat(new Items([], UNKNOWN)) : all);
}

/** A copy with one part changed. */
function withPart({ run, values: [whole = UNKNOWN, part = UNKNOWN, key = UNKNOWN] }: Call): Value {
  if (whole instanceof Environment) return (whole.setIndex(run, key, part), whole);
  return (whole instanceof Table || whole instanceof Either) && isExactText(key)
    ? withField(run, whole, key, part)
    : UNKNOWN;
}

/** R's functions of vectors and text. */
export const VECTOR_FUNCTIONS: Record<string, LibraryFunction> = {
  "c list": combine,
  "<part>": withPart,
  "<items>": (call) => new Vector(elementsOf(call.value(0))),
  "invisible suppressWarnings suppressMessages suppressPackageStartupMessages identity force as.vector I local": (
    call,
  ) => call.value(0),
  "unname": (call) => vectorOf(elementsOf(call.value(0))),
  "unlist": (call) =>
    elementsOf(call.value(0)).known.some((item) => item instanceof Thing)
      ? UNKNOWN
      : call.value(0) instanceof Table
      ? call.value(0)
      : vectorOf(elementsOf(call.value(0))),
  "sort rev unique sample setdiff": (call) =>
    typeof elementsOf(call.value(0)).any === "string" ? someOf(elementsOf(call.value(0)).any) : UNKNOWN,
  "setNames set_names": (call) => {
    const [items, names] = [elementsOf(call.value(0)), elementsOf(call.value(1))];
    const fits = items.isWhole && names.isWhole && items.known.length === names.known.length &&
      names.known.every(isExactText);
    return fits
      ? Table.of(names.known.map((name, index) => [name as string, items.known[index]!]), true)
      : someOf(items.any);
  },
  "names": (call) => {
    const of = call.value(0);
    return of instanceof Table && !of.slots.open ? vectorOf(of.items()) : UNKNOWN;
  },
  "length": (call) => lengthOf(call.value(0)),
  "seq_along": (call) => range(1, lengthOf(call.value(0))),
  "seq_len": (call) => range(1, call.value(0)),
  "seq": (call) =>
    call.all.length < 2 || call.named.has("length.out") || call.named.has("length")
      ? someOf(UNKNOWN)
      : range(call.value(0, "from"), call.value(1, "to"), call.get(2, "by")),
  "is.null": (call) => equal(call.value(0), null) ?? unknownFrom(call.values),
  "isTRUE": (call) => typeof call.value(0) === "boolean" ? call.value(0) : unknownFrom(call.values),
  "match.arg": (call) => call.value(0) instanceof List ? indexOf(call.value(0), 1) : call.value(0),
  "as.numeric as.integer": (call) =>
    /^\d{1,9}$/.test(asText(call.value(0))) && !(call.value(0) instanceof Thing) ? Number(call.value(0)) : UNKNOWN,
  "new.env": () => new Environment(undefined, true),
  "paste": (call) => paste(call, " "),
  "paste0 str_c": (call) => paste(call, ""),
  "file.path fs::path": (call) => call.named.has("ext") ? ANY : paste(call, "/"),
  "sprintf": (call) =>
    itemwise(
      call.run,
      call.named.has("fmt") ? [call.value(-1, "fmt"), ...call.values] : call.values,
      ([template, ...items]) => printf(asText(template), items, asText),
    ),
  "glue str_glue str_interp": glue,
  "as.character path.expand trimws": onText((text) => text),
  "tolower str_to_lower": onText((text) => text.toLowerCase()),
  "toupper str_to_upper": onText((text) => text.toUpperCase()),
  "basename path_file": onText((text) => baseName(text.replace(/\/$/, ""))),
  "dirname path_dir": onText((text) =>
    text.endsWith(ANY) ? ANY : folderOf(text.replace(/\/$/, "")) || (text.startsWith(ANY) ? ANY : ".")
  ),
  "file_path_sans_ext path_ext_remove": onText((text) => text.replace(/\.[a-z\d]+$/i, "")),
  "file_ext path_ext": onText((text) => text.endsWith(ANY) ? ANY : text.slice(text.length - extensionOf(text).length)),
  "nzchar": onText((text) => text === ANY ? UNKNOWN : text !== ""),
  "shQuote": onText((text) => `'${text}'`),
  "grep": grep,
  "sub": replacing(2, ""),
  "gsub": replacing(2, "g"),
  "str_replace str_remove": replacing(0, ""),
  "str_replace_all str_remove_all": replacing(0, "g"),
};
