import { fitsPattern, UNKNOWN as ANY } from "../paths.ts";
import type { Call } from "./call.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Constant } from "./form.ts";

/** In a string, `*` stands for any text. */
export type Value = Constant | Thing;

const MAX_TEXT = 1000;
const MAX_ITEMS = 200;
const MAX_ALTERNATIVES = 6;

/** Any value that is not a constant. A method gives `undefined` where it leaves the answer to the language. */
export class Thing {
  member(_run: Evaluator, _name: string, _line: number): Value | undefined {
    return undefined;
  }
  setMember(_run: Evaluator, _name: string, _value: Value): void {}
  index(_run: Evaluator, _key: Value, _line: number): Value | undefined {
    return undefined;
  }
  setIndex(_run: Evaluator, _key: Value, _value: Value): void {}
  call(call: Call): Value {
    return call.run.callUnknown(call);
  }
  /** It was handed to code that cannot be followed, which may call it or change it. */
  escape(_call: Call): void {}
  items(): Items {
    return new Items([], UNKNOWN, true);
  }
  text(): string {
    return ANY;
  }
  /** `undefined` if it cannot be told. */
  truth(): boolean | undefined {
    return undefined;
  }
  /** Whether it stands for a value that cannot be told, and so may equal anything. */
  get isUnknown(): boolean {
    return false;
  }
}

export class Unknown extends Thing {
  override get isUnknown(): boolean {
    return true;
  }
}

export const UNKNOWN: Thing = new Unknown();
/** Unknown, and worked out from a version or the system's kind. Code that tests it has provided for each case. */
export const PLATFORM: Thing = new Unknown();
/** Unknown, but not nothing: what a constructor gives. */
export const SOMETHING: Thing = new Unknown();

/** Named cells that a program changes: variables, fields, entries. They are written through `State`, to be undone. */
export class Slots {
  static made = 0;
  /** Its place in the order of making. */
  readonly age: number = Slots.made++;
  readonly values = new Map<Constant, Value>();
  /** It may hold keys that are not known. */
  open = false;
  /** Keys that only some branches set. */
  unsure: Set<Constant> | undefined;

  /** The program has asked which keys it holds, so a new one can change what it does. */
  wasAsked = false;

  has(key: Value): boolean | undefined {
    this.wasAsked = true;
    if (!isExact(key)) return this.values.size === 0 && !this.open ? false : undefined;
    if (this.values.has(key)) return this.unsure?.has(key) ? undefined : true;
    return this.open ? undefined : false;
  }
}

/** What a list holds at one moment. */
export class Items extends Thing {
  readonly known: readonly Value[];
  /** Stands for each of any number of further items. */
  readonly rest: Value | undefined;

  /** `likely` says that a loop over it can be taken to run, as one over a data set does. */
  constructor(known: readonly Value[], rest?: Value, readonly likely = false) {
    super();
    this.known = known.length > MAX_ITEMS ? known.slice(0, MAX_ITEMS) : known;
    this.rest = known.length > MAX_ITEMS ? mergeAll([...known.slice(MAX_ITEMS), rest]) : rest;
  }

  get isWhole(): boolean {
    return this.rest === undefined;
  }

  /** Stands for any one of them. */
  get any(): Value {
    return mergeAll([...this.known, this.rest]);
  }

  map(change: (item: Value) => Value): Items {
    return new Items(this.known.map(change), this.isWhole ? undefined : change(this.rest!), this.likely);
  }

  concat(other: Items): Items {
    return this.isWhole
      ? new Items([...this.known, ...other.known], other.rest, other.likely)
      : new Items(this.known, mergeAll([this.rest, ...other.known, other.rest]), this.likely);
  }
}

export class List extends Thing {
  readonly slots = new Slots();

  constructor(items: Items | readonly Value[] = []) {
    super();
    this.slots.values.set(0, items instanceof Items ? items : new Items(items));
  }

  /** A list of some length, whose items all look like `item`. */
  static of(item: Value): List {
    return new List(new Items([], item, true));
  }

  override items(): Items {
    return this.slots.values.get(0) as Items;
  }

  replace(run: Evaluator, items: Items): void {
    run.state.write(this.slots, 0, items);
  }

  extend(run: Evaluator, items: Items): void {
    this.replace(run, this.items().concat(items));
  }

  /** Its order and its length are no longer known. */
  shuffle(run: Evaluator, ...added: Value[]): void {
    const { known, rest, likely } = this.items();
    this.replace(run, new Items([], mergeAll([...known, rest, ...added]), likely || known.length > 0));
  }

  override escape({ run }: Call): void {
    if (this.truth() === false) this.shuffle(run);
  }

  override truth(): boolean | undefined {
    const { known, isWhole } = this.items();
    return known.length > 0 ? true : isWhole ? false : undefined;
  }
}

export class Table extends Thing {
  /** `dotted` lets its entries be read as members too. */
  constructor(readonly slots: Slots = new Slots(), readonly dotted = false) {
    super();
  }

  static of(entries: Iterable<readonly [Constant, Value]>, dotted = false): Table {
    const table = new Table(new Slots(), dotted);
    for (const [key, value] of entries) table.slots.values.set(key, value);
    return table;
  }

  has(key: Value): boolean | undefined {
    return this.slots.has(key);
  }

  override index(_run: Evaluator, key: Value, _line?: number): Value {
    const { values, open } = this.slots;
    if (isExact(key)) return values.has(key) ? values.get(key)! : UNKNOWN;
    return open || values.size > MAX_ITEMS ? UNKNOWN : mergeAll([...values.values()]);
  }

  override setIndex(run: Evaluator, key: Value, value: Value): void {
    if (isExact(key)) run.state.write(this.slots, key, value);
    else run.state.forget(this.slots, textOf(key));
  }

  override member(_run: Evaluator, name: string, _line: number): Value | undefined {
    return this.dotted ? this.slots.values.get(name) : undefined;
  }

  override setMember(run: Evaluator, name: string, value: Value): void {
    this.setIndex(run, name, value);
  }

  update(run: Evaluator, from: Value): void {
    if (!(from instanceof Table) || from.slots.open) run.state.forget(this.slots);
    if (!(from instanceof Table)) return;
    run.spend(from.slots.values.size);
    for (const [key, value] of from.slots.values) {
      const isSure = from.slots.has(key);
      if (!isSure && !this.slots.values.has(key)) (this.slots.unsure ??= new Set()).add(key);
      run.state.write(this.slots, key, isSure ? value : mergeAll([this.slots.values.get(key), value]));
    }
  }

  /** Its entries as items. Those that may be absent come last, as one. */
  entries(itemOf: (key: Value, value: Value) => Value): Items {
    const all = [...this.slots.values.entries().take(MAX_ITEMS)];
    const items = (sure: boolean): Value[] =>
      all.filter(([key]) => (this.slots.has(key) === true) === sure).map(([key, value]) => itemOf(key, value));
    const rest = items(false);
    if (this.slots.open || this.slots.values.size > MAX_ITEMS) rest.push(itemOf(UNKNOWN, UNKNOWN));
    return new Items(items(true), rest.length > 0 ? mergeAll(rest) : undefined);
  }

  override items(): Items {
    return this.entries((key) => key);
  }

  override escape(_call: Call): void {
    if (this.slots.values.size === 0) this.slots.open = true;
  }

  override truth(): boolean | undefined {
    const { values, unsure, open } = this.slots;
    return values.size > (unsure?.size ?? 0) ? true : open || values.size > 0 ? undefined : false;
  }
}

/** One of a few values, after branches that could not be decided. */
export class Either extends Unknown {
  constructor(readonly alternatives: readonly Value[]) {
    super();
  }

  /** Code that uses a value has made sure that there is one. */
  get #present(): Value[] {
    return this.alternatives.filter((each) => each !== null);
  }

  override member(run: Evaluator, name: string, line: number): Value {
    return run.quietly(() => mergeAll(this.#present.map((each) => run.member(each, name, line))));
  }

  override setMember(run: Evaluator, name: string, value: Value): void {
    this.#each(run, (each) => void each.setMember(run, name, value));
  }

  override index(run: Evaluator, key: Value, line: number): Value {
    return mergeAll(this.#present.map((each) => run.index(each, key, line)));
  }

  override setIndex(run: Evaluator, key: Value, value: Value): void {
    this.#each(run, (each) => void each.setIndex(run, key, value));
  }

  override call(call: Call): Value {
    return this.#each(call.run, (each) => each.call(call.with({ spelled: undefined })));
  }

  override escape(call: Call): void {
    for (const each of this.alternatives) if (each instanceof Thing) each.escape(call);
  }

  override items(): Items {
    return new Items([], mergeAll(this.#present.map((each) => itemsOf(each).any)));
  }

  override text(): string {
    return this.#present.map(textOf).reduce(mergeText);
  }

  override truth(): boolean | undefined {
    const [first, ...others] = this.alternatives.map(truthOf);
    return others.every((other) => other === first) ? first : undefined;
  }

  #each(run: Evaluator, act: (each: Thing) => Value | undefined): Value {
    return run.fork(this.#present.map((each) => () => (each instanceof Thing ? act(each) : undefined) ?? UNKNOWN));
  }
}

/** Whether the value is a constant with nothing unknown in it. */
export function isExact(value: Value | undefined): value is Constant {
  return typeof value === "string" ? !value.includes(ANY) : value !== undefined && !(value instanceof Thing);
}

export function isExactText(value: Value | undefined): value is string {
  return typeof value === "string" && !value.includes(ANY);
}

export function textOf(value: Value | undefined): string {
  if (typeof value === "string") return value;
  return value instanceof Thing ? value.text() : Number.isInteger(value) ? String(value) : ANY;
}

export function joinText(parts: readonly string[], glue = ""): string {
  const text = parts.join(glue);
  return (text.length > MAX_TEXT ? text.slice(0, MAX_TEXT) + ANY : text).replace(/\*{2,}/g, ANY);
}

export function truthOf(value: Value): boolean | undefined {
  return value instanceof Thing ? value.truth() : value === ANY ? undefined : Boolean(value);
}

export function itemsOf(value: Value | undefined): Items {
  return (value instanceof Thing ? value : UNKNOWN).items();
}

export function equal(a: Value, b: Value): boolean | undefined {
  if (typeof a === "string" && typeof b === "string") {
    if (isExact(a)) return isExact(b) ? a === b : fitsPattern(a as string, b) && undefined;
    return isExact(b) ? fitsPattern(b as string, a) && undefined : undefined;
  }
  if (a instanceof Either || b instanceof Either) {
    const [either, other] = a instanceof Either ? [a, b] : [b as Either, a];
    return either.alternatives.some((each) => equal(each, other) !== false) && undefined;
  }
  if (!(a instanceof Thing || b instanceof Thing)) {
    return typeof a === "string" || typeof b === "string" ? false : a == b;
  }
  if (a === null || b === null) return a !== SOMETHING && b !== SOMETHING && ((a ?? b) as Thing).isUnknown && undefined;
  return (a instanceof List || b instanceof List) && !(a instanceof Thing && b instanceof Thing) ? false : undefined;
}

/** The unknown result of something done to these values. */
export function unknownFrom(values: Iterable<Value | undefined>): Value {
  for (const value of values) if (value === PLATFORM) return PLATFORM;
  return UNKNOWN;
}

/** A value that stands for both. */
export function merge(a: Value, b: Value): Value {
  if (a === b) return a;
  if (a instanceof Items && b instanceof Items) return mergeItems(a, b);
  if (a === UNKNOWN || b === UNKNOWN) return UNKNOWN;
  if (typeof a === "string" && typeof b === "string") return mergeText(a, b);
  if (typeof a === "number" || typeof b === "number" || typeof a === "boolean" || typeof b === "boolean") {
    return UNKNOWN;
  }
  const all = new Set([a, b].flatMap((each) => each instanceof Either ? each.alternatives : [each]));
  if (a instanceof Either && all.size === a.alternatives.length) return a;
  return all.size > MAX_ALTERNATIVES ? UNKNOWN : new Either([...all]);
}

export function mergeAll(values: readonly (Value | undefined)[]): Value {
  const present = values.filter((value) => value !== undefined);
  return present.length === 0 ? UNKNOWN : present.reduce(merge);
}

/** Keeps the start and the end that both share. */
function mergeText(a: string, b: string): string {
  if (a === b) return a;
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shortest && a[start] === b[start]) start++;
  while (start + end < shortest && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  // A shared letter or two is chance.
  const [head, tail] = [
    a.slice(0, start).replace(/(?<![a-z\d])[a-z\d]+$/i, ""),
    a.slice(a.length - end).replace(/^[a-z\d]+/i, ""),
  ];
  return joinText([head, ANY, tail]);
}

function mergeItems(a: Items, b: Items): Items {
  if (a.known.length === b.known.length && a.isWhole && b.isWhole) {
    return new Items(a.known.map((item, index) => merge(item, b.known[index]!)));
  }
  let shared = 0;
  while (shared < a.known.length && a.known[shared] === b.known[shared]) shared++;
  const rest = mergeAll([...a.known.slice(shared), a.rest, ...b.known.slice(shared), b.rest]);
  return new Items(a.known.slice(0, shared), rest, a.likely && b.likely);
}

/** Indexing in a language that counts from 1. */
export function itemFromOne(of: Value, key: Value): Value {
  if (!(of instanceof List)) return unknownFrom([of]);
  const items = of.items();
  return typeof key === "number"
    ? items.known[key - 1] ?? items.rest ?? UNKNOWN
    : typeof items.any === "string"
    ? items.any
    : UNKNOWN;
}
