import { UNKNOWN as ANY } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { counted, listOf } from "../words.ts";
import { Call } from "./call.ts";
import type { FunctionNode, Node } from "./form.ts";
import { type Frame, Scope } from "./scope.ts";
import { isExact, Items, List, Table, textOf, Thing, UNKNOWN, Unknown, type Value } from "./values.ts";

/** A function that has cost this much is not followed again with arguments that it has had. */
const MAX_STEPS_TO_REPEAT = 2000;
/** The same for one that has only computed, as the layers of a model do. */
const MAX_IDLE_STEPS = 150;
/** Past this, it is followed once more, with unknown arguments, which stands for all later calls. */
const MAX_STEPS_FOR_FUNCTION = 60_000;
const MAX_RECURSION = 2;

/** What one function has cost in one run. */
export class Cost {
  steps = 0;
  calls = 0;
  active = 0;
  /** It has touched a file, or given text or settings. */
  matters = false;
  isSummed = false;
  readonly argumentsSeen = new Set<string>();
}

/** One of the package's own functions. */
export class Closure extends Thing {
  /** The class that it is a method of. */
  owner: Thing | undefined;
  /** What a library's decorators have made of it, by their names. */
  readonly decorators: string[] = [];

  constructor(
    readonly node: FunctionNode,
    readonly entry: Entry,
    readonly scope: Scope,
    readonly defaults: ReadonlyMap<string, Value>,
  ) {
    super();
  }

  override truth(): boolean {
    return true;
  }

  override escape({ run, line }: Call): void {
    if (!run.costs.has(this.node)) run.perhaps(() => this.call(new Call(run, line, { open: true })));
  }

  override call(call: Call, onYield?: (value: Value) => void): Value {
    const { run } = call;
    const cost = run.costs.getOrInsertComputed(this.node, () => new Cost());
    const key = call.all.map((value) => keyOf(value, cost.matters)).join("\n");
    const isRepeat = cost.argumentsSeen.has(key) &&
      cost.steps > (cost.matters ? MAX_STEPS_TO_REPEAT : MAX_IDLE_STEPS) &&
      cost.steps > 20 * cost.calls;
    if (!onYield && (isRepeat || cost.isSummed || cost.active >= MAX_RECURSION)) {
      this.#bind(call, new Scope());
      return run.skip(call);
    }
    cost.calls++;
    cost.argumentsSeen.add(key);
    cost.isSummed = cost.steps > MAX_STEPS_FOR_FUNCTION;
    const given = cost.isSummed ? blurred(call) : call;
    const yielded = this.node.yields ? new List() : undefined;
    const frame: Frame = {
      entry: this.entry,
      scope: new Scope(this.scope, this.node.locals),
      closure: this,
      self: call.self ?? call.values[0],
      exit: { values: [] },
      onYield: onYield ?? (yielded && ((value) => yielded.extend(run, new Items([value])))),
    };
    const lacking = this.#bind(given, frame.scope);
    const [before, uses] = [run.steps, run.files.uses];
    cost.active++;
    const result = run.enter(frame, () => {
      for (const [name, fallback] of lacking) run.state.write(frame.scope.slots, name, run.evaluate(fallback));
      return run.visit(this.node.body);
    });
    if (--cost.active === 0) cost.steps += run.steps - before;
    cost.matters ||= run.files.uses > uses || result instanceof Table ||
      (typeof result !== "number" && textOf(result) !== ANY);
    return yielded ? new List(new Items([], yielded.items().any, true)) : result;
  }

  /** Gives the defaults that are still to be evaluated. */
  #bind(call: Call, { slots: { values: bound } }: Scope): [string, Node][] {
    const { parameters } = this.node;
    const values = call.self === undefined ? [...call.values] : [call.self, ...call.values];
    const named = new Map(call.named);
    const [missing, twice, lacking]: [string[], string[], [string, Node][]] = [[], [], []];
    const isLazy = call.run.semantics.hasLazyDefaults;
    for (const { name, rest, only, fallback } of parameters) {
      if (rest === "table") continue;
      const isNamed = named.has(name) && only !== "position" && !rest;
      if (rest) bound.set(name, new List(new Items(values.splice(0), call.open ? UNKNOWN : undefined)));
      else if (isNamed) {
        // R gives the unnamed arguments to the parameters that are left.
        if (!isLazy && only !== "name" && values.length > 0) twice.push(name);
        bound.set(name, named.get(name)!);
        named.delete(name);
      } else if (only !== "name" && values.length > 0) bound.set(name, values.shift()!);
      else if (call.open || !fallback) {
        bound.set(name, UNKNOWN);
        if (!call.open) missing.push(name);
      } else if (isLazy) lacking.push([name, fallback]);
      else bound.set(name, this.defaults.get(name)!);
    }
    const gathers = parameters.find(({ rest }) => rest === "table");
    if (gathers) {
      const table = Table.of(named);
      table.slots.open = call.open;
      bound.set(gathers.name, table);
    }
    const fault = !gathers && named.size > 0
      ? `with ${listOf(named.keys())}, which it does not take`
      : twice.length > 0
      ? `with two values for ${twice[0]}`
      : values.length > 0
      ? `with ${counted(values.length, "argument")} too many`
      : missing.length > 0 && `without ${listOf(missing)}, which it needs`;
    if (fault && call.run.semantics.misfit) {
      call.run.semantics.misfit(call, this, fault);
      // Which value was meant for which parameter cannot be told.
      for (const name of bound.keys()) bound.set(name, UNKNOWN);
    }
    return lacking;
  }
}

/** A function with its object, or with some of its arguments. */
export class Bound extends Thing {
  constructor(readonly target: Thing, readonly fill: (call: Call) => Call) {
    super();
  }

  static method(target: Thing, self: Value): Bound {
    return new Bound(target, (call) => call.with({ self }));
  }

  override call(call: Call): Value {
    return this.target.call(this.fill(call));
  }

  override escape({ run, line }: Call): void {
    const { target } = this;
    if (target instanceof Closure && !run.costs.has(target.node)) {
      run.perhaps(() => this.call(new Call(run, line, { open: true })));
    }
  }

  override truth(): boolean {
    return true;
  }
}

/** A library's module, function or object, by its full name. One that starts with a dot belongs to an unknown object. */
export class Library extends Unknown {
  constructor(readonly name: string, readonly self?: Value) {
    super();
  }

  override call(call: Call): Value {
    return call.run.callLibrary(call.with({ name: this.name, self: this.self }));
  }
}

/** Code that a library function runs when it sees fit, in the frame where it was written. */
export class Quoted extends Thing {
  constructor(readonly body: Node, readonly frame: Frame) {
    super();
  }
}

/** The same call, with only its objects known. */
function blurred(call: Call): Call {
  const blur = (value: Value): Value =>
    isExact(value) || typeof value === "string" || value instanceof List ? UNKNOWN : value;
  return call.with({
    values: call.values.map(blur),
    named: new Map([...call.named].map(([name, value]) => [name, blur(value)])),
  });
}

/** Calls with the same text, flags and settings are taken to touch the same files. */
function keyOf(value: Value, withNumbers: boolean, depth = 0): string {
  if (depth < 2 && value instanceof List) {
    return value.items().known.slice(0, 8).map((each) => keyOf(each, withNumbers, depth + 1)).join();
  }
  if (value instanceof Closure) return value.node.name;
  if (value instanceof Table) return `#${value.slots.age}`;
  return typeof value === "number" && !withNumbers ? ANY : value instanceof Thing ? value.text() : String(value);
}
