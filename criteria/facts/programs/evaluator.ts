import type { Defect, Machine, Reach, Site } from "../dry-run/machine.ts";
import { UNKNOWN as ANY } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { Call } from "./call.ts";
import { Class } from "./classes.ts";
import { applyEffects } from "./effects.ts";
import { Files, Presence } from "./files.ts";
import {
  type Argument,
  type CallNode,
  type FunctionNode,
  type Handler,
  type IfNode,
  type Jump,
  type NameNode,
  type Node,
  NOTHING,
  type TryNode,
} from "./form.ts";
import { Closure, type Cost, Library, Quoted } from "./functions.ts";
import type { Failure, Semantics } from "./language.ts";
import { forEach, whileTrue } from "./loops.ts";
import { type Frame, Scope } from "./scope.ts";
import { type Changes, type Mark, State } from "./state.ts";
import {
  Items,
  itemsOf,
  joinText,
  List,
  mergeAll,
  PLATFORM,
  Table,
  Thing,
  truthOf,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "./values.ts";

/** Of nodes within nodes, across calls and files, so that the stack holds. */
const MAX_DEPTH = 500;

const CATCHES_ALL: readonly Handler[] = [{ errors: [], body: NOTHING }];

export interface Limits {
  /** Counted and never timed, so that every machine gives the same answer. A step is about one node. */
  steps: number;
  /** The functions and branches that any run of the package has walked. */
  visited: WeakSet<Node>;
}

type Found = Pick<Defect, "kind" | "subject" | "message" | "fix" | "certain" | "inCommand">;

/** Walks one run of a program in the tree form, and tells the machine what it would do. It executes nothing. */
export class Evaluator {
  readonly state: State = new State((steps) => this.spend(steps));
  readonly files: Files = new Files(this);
  readonly costs = new Map<FunctionNode, Cost>();
  frame: Frame;
  /** Set while a jump is on its way out. */
  flow: { how: Jump; value: Value } | undefined;
  steps = 0;
  /** Above zero where the run may not get. */
  doubt = 0;
  isRepeating = false;
  /** In code that this run would not get to, which is walked only for its defects. */
  isUnreached = false;
  #mayHaveEnded = false;
  #depth = 0;
  #line = 1;
  #quiet = 0;
  #returned: { closure?: Closure; result?: Value } = {};
  #guards: { handlers: readonly Handler[]; scope: Scope }[] = [];
  #passedOver = new Map<Node, () => void>();
  #reported = new Set<string>();

  constructor(readonly machine: Machine, readonly semantics: Semantics, entry: Entry, private readonly limits: Limits) {
    this.frame = { entry, scope: new Scope(), exit: { values: [] } };
  }

  get isSpent(): boolean {
    return this.steps > this.limits.steps;
  }

  spend(steps: number): void {
    this.steps += steps;
  }

  /** Runs the program, and then walks each function and branch that no run has got to. */
  start(program: () => void): void {
    const { frame } = this;
    program();
    // Whatever is left may do anything, as an unknown command may.
    if (this.isSpent) return this.machine.spawn(ANY, { entry: frame.entry, line: 1, reach: "perhaps" });
    this.isUnreached = true;
    for (const [node, walk] of this.#passedOver) {
      if (this.limits.visited.has(node)) continue;
      const mark = this.state.mark();
      this.flow = undefined;
      walk();
      this.state.undo(mark);
    }
  }

  site(line: number, failure?: Failure): Site {
    const guard = failure && this.guardOf(failure);
    const isSure = this.doubt === 0 && !this.#mayHaveEnded && !this.isUnreached;
    const reach: Reach = guard ?? (isSure ? "always" : "perhaps");
    return { entry: this.frame.entry, line: line || this.#line, reach, ...(this.isUnreached && { unreached: true }) };
  }

  /** A handler of all errors around a whole program makes none of them harmless, but it may be meant to. */
  guardOf(failure: Failure): "guarded" | "perhaps" | undefined {
    let found: "perhaps" | undefined;
    for (const { handlers, scope } of this.#guards) {
      for (const { errors, fatal, isBroad } of handlers) {
        const kinds = errors.length === 0 ? ["all"] : errors.map((error) => this.semantics.catches(error, failure));
        if (fatal || !kinds.some(Boolean)) continue;
        const isNear = scope === this.frame.scope && (!isBroad || failure === "file" || failure === "raised");
        if (kinds.includes("meant") || isNear || failure === "import") return "guarded";
        found = "perhaps";
      }
    }
    return found;
  }

  /** Reports a defect, once for a file, unless the code provides for it. The run goes on as if it were mended, to find the next. */
  report(line: number, failure: Failure, found: Found, entry: Entry = this.frame.entry): void {
    const site = { ...this.site(line, failure), entry };
    const key = `${entry.path} ${site.reach} ${site.unreached} ${found.message}`;
    if (this.#quiet > 0 || this.flow || this.isSpent || site.reach === "guarded" || this.#reported.has(key)) return;
    this.#reported.add(key);
    this.machine.report({ ...site, ...found });
  }

  /** Reports no defect in `body`, but for those in the functions and files that it runs. */
  quietly(body: () => Value): Value {
    this.#quiet++;
    const value = body();
    this.#quiet--;
    return value;
  }

  /** The program raises an error, or exits with one. */
  fail(line: number): void {
    if (this.guardOf("raised") === undefined) this.files.demandAbsent();
    const isSure = this.site(line, "raised").reach === "always";
    // A run that surely ends here may be one that the evaluator has misread, so it looks further.
    if (isSure) this.#mayHaveEnded = true;
    else this.flow = { how: "raise", value: UNKNOWN };
  }

  evaluate(node: Node): Value {
    if (this.flow || ++this.steps > this.limits.steps) return UNKNOWN;
    if (this.#depth >= MAX_DEPTH) {
      this.frame.scope.global.slots.open = true;
      return UNKNOWN;
    }
    this.#depth++;
    const value = this.#evaluate(node);
    this.#depth--;
    return value;
  }

  /** Evaluates a function's body or a branch, and notes that some run has. */
  visit(node: Node): Value {
    this.limits.visited.add(node);
    return this.evaluate(node);
  }

  /** Keeps code that the run does not get to, to walk it afterwards. */
  passOver(node: Node, walk: () => void = () => this.visit(node)): void {
    if (node.kind === "constant" || this.limits.visited.has(node) || this.#passedOver.has(node)) return;
    const frame = { ...this.frame, exit: { values: [] }, loop: undefined, onYield: undefined };
    const guards = this.#guards.filter(({ scope }) => scope === frame.scope);
    this.#passedOver.set(node, () => {
      [this.frame, this.#guards] = [frame, guards];
      walk();
    });
  }

  /** Runs a function's or a file's body in its frame, and gives what it returns. */
  enter(frame: Frame, body: () => Value): Value {
    const [outer, doubt, quiet] = [this.frame, this.doubt, this.#quiet];
    [this.frame, this.#quiet] = [frame, 0];
    let value: Value | undefined = body();
    if (this.flow && this.flow.how !== "raise" && this.flow.how !== "exit") {
      [value, this.flow] = [this.flow.value, undefined];
    }
    const { since, values } = frame.exit;
    if (since && this.flow) {
      value = undefined;
      this.soften();
    }
    if (since) this.state.weaken({ length: since.length, age: frame.scope.slots.age });
    [this.frame, this.doubt, this.#quiet] = [outer, doubt, quiet];
    const result = mergeAll([value, ...values]);
    this.#returned = { closure: frame.closure, result };
    return result;
  }

  /** Walks each branch from the same values, since any may be the one that is taken. */
  fork(branches: readonly (() => Value)[]): Value {
    if (branches.length === 1) return branches[0]!();
    const [mark, doubt, { exit, loop, scope }] = [this.state.mark(), this.doubt, this.frame];
    const [wasLeft, wasLoopLeft] = [exit.since, loop?.since];
    const ends = branches.map((branch) => {
      this.doubt = doubt + 1;
      const [value, flow] = [branch(), this.flow];
      this.flow = undefined;
      return { value, flow, changes: this.state.undo(mark) };
    });
    if (exit.since && !wasLeft) exit.since = mark;
    if (loop?.since && !wasLoopLeft) loop.since = mark;
    const goOn = ends.filter(({ flow }) => !flow);
    const left = ends.filter(({ flow }) => flow && flow.how !== "raise");
    const kept: Changes[] = goOn.map(({ changes }) => changes);
    const [first] = left;
    if (goOn.length === 0 && left.every(({ flow }) => flow!.how === first!.flow!.how)) {
      this.state.join(left.map(({ changes }) => changes));
      this.flow = { how: first?.flow?.how ?? "raise", value: mergeAll(left.map(({ flow }) => flow!.value)) };
    } else {
      for (const { flow, changes } of left) {
        this.flow = flow;
        this.soften(mark);
        // A function's own variables end with it, so those of the other branches stand.
        if (flow!.how === "return") changes.set(scope.slots, kept[0]?.get(scope.slots) ?? new Map());
        if (flow!.how !== "exit") kept.push(changes);
      }
      this.state.join(kept);
    }
    this.doubt = doubt + Number(Boolean(exit.since || loop?.since));
    return mergeAll(goOn.map(({ value }) => value));
  }

  perhaps(branch: () => Value): Value {
    return this.fork([branch, () => UNKNOWN]);
  }

  /** Turns the jump that is under way into one that may have happened. */
  soften(since: Mark = this.state.mark()): void {
    const [{ how, value }, { exit, loop }] = [this.flow!, this.frame];
    this.flow = undefined;
    if (how === "exit") this.#mayHaveEnded = true;
    if (how === "exit" || how === "raise") return;
    const target = how === "return" ? exit : loop ?? exit;
    target.since ??= since;
    target.values.push(how === "return" ? value : how);
  }

  /** Any failure in `body` is provided for. */
  guarded(
    body: () => Value,
    handlers: readonly Handler[] = CATCHES_ALL,
  ): Value {
    const outer = this.#guards;
    this.#guards = [...outer.slice(-20), { handlers, scope: this.frame.scope }];
    const value = body();
    this.#guards = outer;
    return value;
  }

  member(of: Value, name: string, line: number): Value {
    const own = of instanceof Thing ? of.member(this, name, line) : undefined;
    return own === undefined ? this.semantics.member(this, of, name, line) : own;
  }

  setMember(of: Value, name: string, value: Value): void {
    if (of instanceof Thing) of.setMember(this, name, value);
    this.semantics.setMember?.(this, of, name, value);
  }

  index(of: Value, key: Value, line: number): Value {
    const own = of instanceof Thing ? of.index(this, key, line) : undefined;
    return own === undefined ? this.semantics.index(this, of, key, line) : own;
  }

  apply(callee: Value, call: Call): Value {
    return this.flow ? UNKNOWN : (callee instanceof Thing ? callee : UNKNOWN).call(call);
  }

  callLibrary(call: Call): Value {
    const { functions, effects } = this.semantics;
    const name = functions.has(call.name) || effects.has(call.name)
      ? call.name
      : call.name.slice(Math.max(0, call.name.lastIndexOf(".")));
    const body = functions.get(name);
    if (body) return body(call);
    const effect = effects.get(name);
    return effect ? applyEffects(effect, call) ?? this.semantics.result?.(call) ?? UNKNOWN : this.callUnknown(call);
  }

  callUnknown(call: Call): Value {
    const { all } = call;
    for (const value of all) if (value instanceof Thing) value.escape(call);
    return all.includes(PLATFORM) ? PLATFORM : this.semantics.result?.(call) ?? UNKNOWN;
  }

  /** One of the package's functions is not followed, so what it would have filled in is unknown. */
  skip(call: Call): Value {
    for (const value of call.all) if (value instanceof Thing) value.escape(call);
    return UNKNOWN;
  }

  assign(target: Node, value: Value): void {
    if (this.flow) return;
    if (target.kind === "name") this.state.write(this.frame.scope.binder(target).slots, target.name, value);
    else if (target.kind === "list") this.#unpack(target.items, itemsOf(value));
    else if (target.kind === "member") this.setMember(this.evaluate(target.of), target.name, value);
    else if (target.kind === "index") {
      const [of, key] = [this.evaluate(target.of), this.evaluate(target.key)];
      if (of instanceof Thing) of.setIndex(this, key, value);
      this.semantics.setIndex?.(this, of, key, value);
    }
  }

  #evaluate(node: Node): Value {
    switch (node.kind) {
      case "constant":
        if (node.line && typeof node.value === "string") this.files.noteLiteral(node.value, node.line);
        return node.value;
      case "opaque":
        return unknownFrom(this.#each(node.parts));
      case "name":
        return this.#lookUp(node);
      case "library":
        return new Library(node.name);
      case "text":
        return joinText(this.#each(node.parts).map((part) => this.semantics.text(part)));
      case "list":
        return new List(this.#items(node.items));
      case "table": {
        const table = new Table();
        for (const { key, value } of node.entries) {
          if (!key) table.update(this, this.evaluate(value));
          else table.setIndex(this, this.evaluate(key), this.evaluate(value));
        }
        return table;
      }
      case "member":
        return this.member(this.evaluate(node.of), node.name, node.line);
      case "index":
        return this.index(this.evaluate(node.of), this.evaluate(node.key), node.line);
      case "call":
        return this.#call(node);
      case "operation":
        return this.semantics.operate(this, node.operator, this.#each(node.operands), node.line);
      case "and":
      case "or":
        return this.#logic(node.left, node.right, node.kind === "or");
      case "not": {
        const value = this.evaluate(node.value);
        const truth = truthOf(value);
        return value instanceof Presence ? value.opposite : truth === undefined ? unknownFrom([value]) : !truth;
      }
      case "if":
        return this.#if(node);
      case "block": {
        let value: Value = null;
        for (const each of node.body) value = this.evaluate(each);
        return value;
      }
      case "assign": {
        const value = this.evaluate(node.value);
        if (node.value.kind === "call") this.#checkUnpacking(node.targets[0]!, value, node.value.line);
        for (const target of node.targets) this.assign(target, value);
        return value;
      }
      case "for": {
        const items = itemsOf(this.evaluate(node.items));
        const turn = (item: Value): void => void (this.assign(node.target, item), this.visit(node.body));
        forEach(this, items, turn);
        this.passOver(node.body, () => turn(UNKNOWN));
        return null;
      }
      case "while":
        whileTrue(this, node.test, node.body);
        return null;
      case "collect": {
        const [list, outer] = [new List(), this.frame];
        const scope = new Scope(outer.scope);
        this.frame = { ...outer, scope, onYield: (item) => list.extend(this, new Items([item])) };
        this.evaluate(node.body);
        this.frame = outer;
        const { known, rest } = list.items();
        return new List(new Items(known, rest, rest === UNKNOWN));
      }
      case "yield": {
        const value = this.evaluate(node.value);
        if (!this.flow) this.frame.onYield?.(value);
        return UNKNOWN;
      }
      case "jump": {
        const value = node.value ? this.evaluate(node.value) : null;
        this.flow ??= { how: node.how, value };
        return UNKNOWN;
      }
      case "try":
        return this.#try(node);
      case "function":
        return this.#define(node);
      case "class":
        return Class.define(this, node);
      case "quote":
        return new Quoted(node.body, this.frame);
    }
  }

  #each(nodes: readonly Node[]): Value[] {
    return nodes.map((node) => this.evaluate(node));
  }

  #lookUp(node: NameNode): Value {
    const { scope } = this.frame;
    const holder = (node.reach === "global" ? scope.global : scope).holder(node.name);
    if (!holder) return this.semantics.unbound(this, node);
    const value = holder.slots.values.get(node.name);
    return value === undefined ? UNKNOWN : value;
  }

  #items(items: readonly Argument[]): Items {
    if (!items.some(({ spread }) => spread)) return new Items(items.map(({ value }) => this.evaluate(value)));
    return items.reduce((all, { value, spread }) => {
      const item = this.evaluate(value);
      return all.concat(spread ? itemsOf(item) : new Items([item]));
    }, new Items([]));
  }

  #checkUnpacking(target: Node, value: Value, line: number): void {
    const { closure, result } = this.#returned;
    if (target.kind !== "list" || !closure || value !== result || !(value instanceof List)) return;
    const { known, isWhole } = value.items();
    if (isWhole && known.length !== target.items.length && !target.items.some(({ spread }) => spread)) {
      this.semantics.misunpacked?.(this, closure, known.length, target.items.length, line);
    }
  }

  #unpack(targets: readonly Argument[], items: Items): void {
    const fits = items.isWhole && items.known.length === targets.length && !targets.some(({ spread }) => spread);
    const unplaced = items.known.length === 0 ? items.any : UNKNOWN;
    targets.forEach(({ value, spread }, index) =>
      this.assign(value, fits ? items.known[index]! : spread ? UNKNOWN : unplaced)
    );
  }

  #call(node: CallNode): Value {
    const callee = this.evaluate(node.callee);
    const [values, named] = [[] as Value[], new Map<string, Value>()];
    let [isListOpen, isTableOpen] = [false, false];
    for (const argument of node.arguments) {
      const value = this.evaluate(argument.value);
      if (argument.name) named.set(argument.name, value);
      else if (argument.spread === "table") {
        const slots = value instanceof Table ? value.slots : undefined;
        for (const [key, each] of slots?.values ?? []) if (slots!.has(key)) named.set(String(key), each);
        isTableOpen ||= !slots || slots.open || slots.unsure !== undefined;
      } else if (!isListOpen) {
        const items = argument.spread ? itemsOf(value) : undefined;
        values.push(...items?.known ?? [value]);
        isListOpen = items?.isWhole === false;
      }
    }
    this.#line = node.line || this.#line;
    const spelled = node.arguments.some(({ spread }) => spread)
      ? undefined
      : "name" in node.callee
      ? node.callee.name
      : "";
    const call = new Call(this, node.line, { values, named, open: isListOpen || isTableOpen, spelled });
    return callee === PLATFORM ? PLATFORM : this.apply(callee, call);
  }

  #logic(left: Node, right: Node, isOr: boolean): Value {
    const first = this.evaluate(left);
    const truth = truthOf(first);
    if (truth !== undefined) return truth === isOr ? first : this.evaluate(right);
    let second = UNKNOWN as Value;
    if (first instanceof Presence) second = this.evaluate(right);
    else this.#undecided(first, [() => second = this.evaluate(right), () => null]);
    if (first instanceof Presence && second instanceof Presence) return first.with(second, isOr);
    if (first instanceof Presence && truthOf(second) === !isOr) return first;
    if (!isOr && truthOf(second) === false) return false;
    return second === true && isOr ? true : unknownFrom([first, second]);
  }

  #undecided(test: Value, branches: readonly (() => Value)[]): Value {
    return test === PLATFORM ? this.guarded(() => this.fork(branches)) : this.fork(branches);
  }

  #if({ test, then, otherwise }: IfNode): Value {
    const outer = this.files.absent;
    const value = this.evaluate(test);
    const truth = truthOf(value);
    const branches = [then, otherwise].map((branch, index) => () => {
      this.files.absent = value instanceof Presence ? [value.ifTrue, value.ifFalse][index]! : [];
      return branch ? this.visit(branch) : null;
    });
    const other = truth ? otherwise : then;
    // `if False:` is how code is commented out.
    if (truth !== undefined && other && test.kind !== "constant") this.passOver(other);
    const result = truth === undefined ? this.#undecided(value, branches) : branches[truth ? 0 : 1]!();
    this.files.absent = outer;
    return result;
  }

  #try({ body, handlers, otherwise, always }: TryNode): Value {
    const [mark, risks] = [this.state.mark(), this.files.risks];
    const value = this.guarded(() => this.evaluate(body), handlers);
    const recoveries = handlers.map((handler) => () => this.visit(handler.body));
    if (this.flow?.how === "raise" && handlers.length > 0) {
      this.flow = undefined;
      this.fork(recoveries);
    } else {
      if (otherwise) this.evaluate(otherwise);
      const [flow, changes] = [this.flow, this.state.undo(mark)];
      const succeed = (): Value => (this.state.join([changes]), this.flow = flow, value);
      // A handler is a path that runs really take where it falls back from a file or a library that may be absent.
      const fallBack = (recover: () => Value) => () => this.guarded(recover);
      const mayFail = this.files.risks > risks && handlers.some(({ fatal }) => !fatal);
      this.flow = undefined;
      if (mayFail) this.fork([succeed, ...recoveries.map(fallBack)]);
      else {
        succeed();
        for (const handler of handlers) {
          this.passOver(handler.body, () => this.guarded(() => this.visit(handler.body)));
        }
      }
    }
    if (always) {
      const { flow } = this;
      this.flow = undefined;
      this.evaluate(always);
      this.flow ??= flow;
    }
    return value;
  }

  #define(node: FunctionNode): Closure {
    const { entry, scope } = this.frame;
    const defaults = new Map<string, Value>();
    for (const { name, fallback } of this.semantics.hasLazyDefaults ? [] : node.parameters) {
      if (fallback) defaults.set(name, this.evaluate(fallback));
    }
    const closure = new Closure(node, entry, scope.isClass ? scope.parent! : scope, defaults);
    this.passOver(node.body, () => {
      const self = closure.owner instanceof Class ? closure.owner.standIn(closure) : undefined;
      closure.call(new Call(this, node.line, { self, open: true }));
    });
    return closure;
  }
}
