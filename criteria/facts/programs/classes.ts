import { Call } from "./call.ts";
import type { Evaluator } from "./evaluator.ts";
import type { ClassNode } from "./form.ts";
import { Bound, Closure, Library } from "./functions.ts";
import { Scope } from "./scope.ts";
import { Slots, Table, Thing, UNKNOWN, type Value } from "./values.ts";

/** What a library calls when it is handed an object of a class that extends one of its own. */
const HOOKS = [
  "__getitem__",
  "__iter__",
  "prepare_data",
  "setup",
  "train_dataloader",
  "val_dataloader",
  "test_dataloader",
  "configure_optimizers",
  "training_step",
  "validation_step",
  "test_step",
];
const MAX_ANCESTORS = 30;

/** One of the package's own classes. Its special methods go by Python's names, which other languages can borrow. */
export class Class extends Thing {
  /** Itself and its own ancestors, in the order in which they are searched. */
  readonly ancestors: readonly Class[];
  /** It extends a class that is not the package's, which may hold any member. */
  readonly isOpen: boolean;
  /** A library has changed it, and may have written its constructor from its fields. */
  isDecorated = false;

  constructor(readonly node: ClassNode, readonly slots: Slots, readonly bases: readonly Value[]) {
    super();
    const all = bases.flatMap((base) => base instanceof Class ? base.ancestors : []);
    this.ancestors = [this, ...all.filter((each, index) => all.lastIndexOf(each) === index)].slice(0, MAX_ANCESTORS);
    this.isOpen = bases.some((base) =>
      base instanceof Class ? base.isOpen : !(base instanceof Library && base.name === "object")
    );
  }

  static define(run: Evaluator, node: ClassNode): Class {
    const bases = node.bases.map((base) => run.evaluate(base));
    const outer = run.frame;
    const scope = new Scope(outer.scope.isClass ? outer.scope.parent : outer.scope, node.locals);
    scope.isClass = true;
    run.frame = { ...outer, scope };
    run.evaluate(node.body);
    run.frame = outer;
    const made = new Class(node, scope.slots, bases);
    for (const value of scope.slots.values.values()) if (value instanceof Closure) value.owner ??= made;
    return made;
  }

  /** It adds nothing to a dictionary but that its entries are members too. */
  get #isDottedTable(): boolean {
    const names = [...this.slots.values.keys()].map(String);
    return this.bases.some((base) => base instanceof Library && base.name === "dict") &&
      names.every((name) => name.startsWith("__")) && (names.includes("__getattr__") || names.includes("__init__"));
  }

  /** `after` is for `super`. */
  find(name: string, after?: Thing): Value | undefined {
    const searched = this.ancestors.slice(this.ancestors.indexOf(after as Class) + 1);
    return searched.find(({ slots }) => slots.values.has(name))?.slots.values.get(name);
  }

  /** The first argument of a method that nothing is seen to call. */
  standIn({ decorators }: Closure): Value | undefined {
    if (decorators.includes("staticmethod")) return undefined;
    const instance = new Instance(this);
    instance.slots.open = instance.isStandIn = true;
    return decorators.includes("classmethod") ? this : instance;
  }

  override member(_run: Evaluator, name: string): Value | undefined {
    if (name === "__name__") return this.node.name;
    const found = this.find(name);
    // An enumeration or a model of a library makes something else of its fields.
    if (!(found instanceof Thing) && this.isOpen) return undefined;
    return found instanceof Closure && found.decorators.includes("classmethod") ? Bound.method(found, this) : found;
  }

  override setMember(run: Evaluator, name: string, value: Value): void {
    run.state.write(this.slots, name, value);
  }

  override call(call: Call): Value {
    if (this.find("__new__")) return call.run.callUnknown(call);
    if (this.#isDottedTable) return call.run.callLibrary(call.with({ name: "<dotted-table>" }));
    const instance = new Instance(this);
    const isDataClass = this.isDecorated && this.node.fields.length > 0 && !this.slots.values.has("__init__");
    const start = isDataClass ? undefined : this.find("__init__");
    if (start instanceof Thing) {
      const before = call.run.steps;
      start.call(call.with({ self: instance }));
      instance.slots.open ||= call.run.steps === before;
    } else instance.fill(call);
    return instance;
  }

  override truth(): boolean {
    return true;
  }
}

export class Instance extends Thing {
  readonly slots = new Slots();

  /** It stands for an object of this class or of any that extends it. */
  isStandIn = false;

  constructor(readonly type: Class) {
    super();
  }

  /** Takes the arguments for its declared fields, as a data class does. */
  fill(call: Call): void {
    const fields = this.type.ancestors.toReversed().flatMap(({ node }) => node.fields);
    this.slots.open = call.open || (this.type.isOpen && fields.length === 0 && call.all.length > 0);
    [...new Set(fields)].forEach((field, index) => {
      const value = call.get(index, field);
      if (value !== undefined) this.slots.values.set(field, value);
    });
    this.invoke("__post_init__", new Call(call.run, call.line));
  }

  invoke(name: string, call: Call): Value | undefined {
    const method = this.type.find(name);
    return method instanceof Closure ? method.call(call.with({ self: this })) : undefined;
  }

  /** A member of its class, as the object gives it. */
  inherited(run: Evaluator, name: string, line: number, after?: Thing): Value | undefined {
    const found = this.type.find(name, after);
    if (!(found instanceof Closure)) return this.slots.open && found !== undefined ? UNKNOWN : found;
    const has = (decorator: string): boolean => found.decorators.some((each) => each.endsWith(decorator));
    if (has("staticmethod")) return found;
    if (has(".setter")) return UNKNOWN;
    if (has("property")) return found.call(new Call(run, line, { self: this }));
    return Bound.method(found, has("classmethod") ? this.type : this);
  }

  override member(run: Evaluator, name: string, line: number): Value | undefined {
    if (name === "__dict__") return new Table(this.slots);
    if (name === "__class__") return this.type;
    return this.slots.values.has(name) ? this.slots.values.get(name) : this.inherited(run, name, line);
  }

  override setMember(run: Evaluator, name: string, value: Value): void {
    if (name === "__dict__") new Table(this.slots).update(run, value);
    else if (!(this.type.find(name) instanceof Closure)) run.state.write(this.slots, name, value);
    else run.state.write(this.slots, name, value instanceof Thing ? value : UNKNOWN);
  }

  override index(run: Evaluator, key: Value, line: number): Value | undefined {
    return this.invoke("__getitem__", new Call(run, line, { values: [key] }));
  }

  override setIndex(run: Evaluator, key: Value, value: Value): void {
    const result = this.invoke("__setitem__", new Call(run, 0, { values: [key, value] }));
    // A table of the package's own often shows its entries as members.
    if (result === undefined) new Table(this.slots).setIndex(run, key, value);
  }

  override call(call: Call): Value {
    const name = ["__call__", "forward", "call"].find((each) => this.type.find(each));
    // Keras adds arguments of its own to `call`.
    const value = name === undefined
      ? undefined
      : this.invoke(name, name === "call" ? call.with({ spelled: undefined }) : call);
    return value === undefined ? super.call(call) : value;
  }

  override escape(call: Call): void {
    for (const name of this.type.isOpen ? HOOKS : HOOKS.slice(0, 1)) {
      const method = this.type.find(name);
      if (method instanceof Closure) Bound.method(method, this).escape(call);
    }
  }

  override truth(): boolean | undefined {
    return this.type.isOpen || this.type.find("__len__") || this.type.find("__bool__") ? undefined : true;
  }
}

/** The members that an object inherits from beyond one of its classes. */
export class Super extends Thing {
  constructor(private readonly instance: Instance, private readonly after: Thing) {
    super();
  }

  override member(run: Evaluator, name: string, line: number): Value | undefined {
    return this.instance.inherited(run, name, line, this.after);
  }
}
