import type { PlainNode } from "../../code/plain-tree.ts";
import { wordSet } from "../../../../core/package/names.ts";
import {
  type Argument,
  assign,
  block,
  type CallNode,
  constant,
  libraryCall,
  type NameNode,
  type Node,
  NOTHING,
  OPAQUE,
  type Parameter,
  type Program,
} from "../form.ts";
import type { Chunk, Document } from "./chunks.ts";

/** A function may look a name in its arguments up among a table's columns, or never. Such a name is `lazy`. */
export interface RName extends NameNode {
  isLazy?: boolean;
}

export interface RProgram extends Program {
  /** The packages that it attaches, and `*` if it works their names out. */
  attaches: ReadonlySet<string>;
  /** Its top-level assignments of paths and other plain text. */
  settings: ReadonlyMap<string, { value: Node; text: string }[]>;
  parameters?: Document["parameters"];
}

/** The named arguments among `...`. */
export const NAMED_DOTS = "...names";

/** Functions that evaluate all their arguments as usual. */
const STRICT = wordSet(`
  c list print cat paste paste0 sprintf file.path nrow ncol dim length names colnames rownames summary head tail str
  mean sd sum min max median range table unique sort order rev round seq rep seq_len seq_along cbind rbind merge is.na
  as.numeric as.character as.factor as.integer as.data.frame as.matrix factor matrix data.frame unlist which log exp sqrt
  abs lapply sapply do.call setwd source load readRDS saveRDS read.csv read.table write.csv write.table read_csv
  write_csv dirname basename return invisible suppressWarnings suppressMessages suppressPackageStartupMessages
  anova here ggsave grid.arrange plot_grid ggarrange bind_rows bind_cols set.seed system.time`);
/** Functions that evaluate their first argument as usual. */
const STRICT_FIRST = wordSet(`
  ggplot subset with within transform apply predict filter select mutate summarise summarize group_by arrange rename
  left_join inner_join full_join pivot_longer pivot_wider gather spread melt stargazer xtable kable coef`);
/** Functions that look names up among columns, but call functions as usual. */
const MASKING = wordSet("mutate transmute summarise summarize filter case_when if_else aes subset with transform");
const QUOTING = wordSet("quote bquote substitute expression alist expr exprs quo quos help example rm remove missing");
const ATTACHING = wordSet("library require p_load shelf");
/** They define names that the code does not spell. */
const DEFINING = wordSet("load attach list2env eval sys.source sourceCpp cppFunction source_python attachNamespace");
const PIPES = wordSet("%>% |> %<>% %T>% %$% %!>%");
const TEXT_FUNCTIONS = wordSet("paste paste0 file.path here c list sprintf");
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

export function lowerR(root: PlainNode, document?: Document): RProgram {
  const lowering = new Lowering();
  const body = document ? lowering.chunks(root.parts, document.chunks) : lowering.statements(root.parts);
  const { globals, attaches, settings } = lowering;
  return { body, globals, attaches, settings, assignedMembers: new Set(), parameters: document?.parameters };
}

/** The function of that name, which R looks for past any variable that is no function. */
export function functionNamed(name: string, line: number, isLazy: boolean): Node {
  return { kind: "operation", operator: isLazy ? "lazy function" : "function", operands: [constant(name)], line };
}

class Lowering {
  readonly globals = new Map<string, number>();
  readonly attaches = new Set<string>();
  readonly settings = new Map<string, { value: Node; text: string }[]>();
  #isLazy = false;
  /** Within a lazy argument, calls are still evaluated as usual. */
  #isMasked = false;
  #depth = 0;
  #onExit: Node[] | undefined;

  statements(nodes: readonly PlainNode[]): Node {
    return block(nodes.map((node) => this.#lower(node)));
  }

  chunks(nodes: readonly PlainNode[], chunks: readonly Chunk[]): Node {
    let next = 0;
    return block(chunks.map(({ start, end, runs, child, isForeign }) => {
      const first = next;
      while (next < nodes.length && nodes[next]!.line < end) next++;
      const code = this.statements(nodes.slice(first, next));
      const body = child === undefined
        ? code
        : libraryCall("knit_child", start, constant(/^[^(]+\.\w+$/.test(child) ? child : "*"));
      if (isForeign) return libraryCall("attach", start);
      const ran: Node = runs === "guarded"
        ? { kind: "try", body, handlers: [{ errors: [], body: NOTHING }] }
        : runs === "perhaps"
        ? { kind: "if", test: OPAQUE, then: body }
        : body;
      return block([ran, libraryCall("<chunk>", end - 1)]);
    }));
  }

  #lower(node: PlainNode | undefined): Node {
    if (!node) return OPAQUE;
    const { line } = node;
    const field = (role: string): Node => this.#lower(node.field(role));
    switch (node.type) {
      case "string":
        return constant(stringOf(node), line);
      case "float":
      case "integer": {
        const number = Number(node.text.replace(/L$/, ""));
        return Number.isFinite(number) ? constant(number) : OPAQUE;
      }
      case "true":
      case "false":
        return constant(node.type === "true");
      case "null":
        return NOTHING;
      case "identifier":
        return this.#name(nameOf(node), line);
      case "next":
      case "break":
        return { kind: "jump", how: node.type === "next" ? "continue" : "break", line };
      case "braced_expression":
      case "parenthesized_expression":
        return this.statements(node.parts);
      case "if_statement":
        return {
          kind: "if",
          test: field("condition"),
          then: field("consequence"),
          otherwise: node.field("alternative") && field("alternative"),
        };
      case "for_statement":
        return {
          kind: "for",
          target: this.#bind(node.field("variable")),
          items: this.#items(node.field("sequence")),
          body: field("body"),
        };
      case "while_statement":
      case "repeat_statement":
        return {
          kind: "while",
          test: node.field("condition") ? field("condition") : constant(true),
          body: field("body"),
        };
      case "function_definition":
        return this.#function(node, "");
      case "call":
        return this.#call(node);
      case "subset":
      case "subset2":
        return { kind: "index", of: field("function"), key: this.#key(node), line };
      case "extract_operator":
        return { kind: "member", of: field("lhs"), name: nameOf(node.field("rhs")), line };
      case "namespace_operator":
        return {
          kind: "operation",
          operator: "::",
          operands: ["lhs", "rhs"].map((role) => constant(nameOf(node.field(role)))),
          line,
        };
      case "unary_operator": {
        const operator = node.field("operator")!.text;
        if (operator === "!") return { kind: "not", value: field("rhs") };
        if (operator === "~") return { kind: "quote", body: this.#lazily(() => field("rhs")) };
        return operator === "?" ? OPAQUE : { kind: "operation", operator, operands: [constant(0), field("rhs")], line };
      }
      case "binary_operator":
        return this.#binary(node);
      case "ERROR":
      case "CUT":
        this.globals.set("*", line);
        return libraryCall("attach", line);
      default:
        return OPAQUE;
    }
  }

  #name(name: string, line: number): RName {
    return { kind: "name", name, line, isLazy: this.#isLazy };
  }

  #lazily<Result>(lower: () => Result, isLazy = true, masks = false): Result {
    const outer = [this.#isLazy, this.#isMasked] as const;
    if (isLazy) [this.#isLazy, this.#isMasked] = [true, masks && (!this.#isLazy || this.#isMasked)];
    const result = lower();
    [this.#isLazy, this.#isMasked] = outer;
    return result;
  }

  #items(node: PlainNode | undefined): Node {
    return libraryCall("<items>", node?.line ?? 0, this.#lower(node));
  }

  /** One index is followed. Rows and columns are not. */
  #key(node: PlainNode): Node {
    const parts = node.field("arguments")?.parts ?? [];
    const keys = this.#lazily(() => this.#arguments(node).map(({ value }) => value));
    return parts.length === 1 && keys.length === 1 ? keys[0]! : { kind: "opaque", parts: keys };
  }

  #bind(node: PlainNode | undefined, isOuter = false): NameNode {
    const [name, line] = [nameOf(node), node?.line ?? 0];
    if (this.#depth === 0 || isOuter) this.#noteGlobal(name, this.#depth === 0 ? line : 0);
    return { kind: "name", name, line, reach: isOuter ? "outer" : undefined };
  }

  #noteGlobal(name: string, line: number): void {
    this.globals.set(name, Math.min(line, this.globals.get(name) ?? line));
  }

  #binary(node: PlainNode): Node {
    const [left, right, mark] = [node.field("lhs"), node.field("rhs"), node.field("operator")!];
    const { text: operator, line } = mark;
    if (/^(?:<<?-|=)$/.test(operator)) return this.#assignment(left, right, operator === "<<-");
    if (/^->>?$/.test(operator)) return this.#assignment(right, left, operator === "->>");
    if (operator === "~" || operator === "?") return OPAQUE;
    if (operator === ":=") return this.#lazily(() => ({ kind: "opaque", parts: [this.#lower(right)] }));
    if (operator === "&&" || operator === "||") {
      return { kind: operator === "&&" ? "and" : "or", left: this.#lower(left), right: this.#lower(right) };
    }
    const callee = functionNamed(operator, line, this.#isLazy);
    if (PIPES.has(operator)) {
      const piped = this.#pipe(left, right, operator === "%$%");
      return operator === "|>" ? piped : block([callee, operator === "%<>%" ? this.#store(left, piped, false) : piped]);
    }
    if (/^%do(?:par|rng|future)?%$/i.test(operator)) return block([callee, this.#foreach(left, this.#lower(right))]);
    if (/^%(?:<-|=)%$/.test(operator)) this.globals.set("*", line);
    if (!/^%.+%$/.test(operator) || /^%(?:in|\/|\*)%$/.test(operator)) {
      return { kind: "operation", operator, operands: [this.#lower(left), this.#lower(right)], line };
    }
    const operands = this.#lazily(() => [left, right].map((side) => ({ value: this.#lower(side) })));
    return { kind: "call", callee, arguments: operands, line };
  }

  #pipe(left: PlainNode | undefined, right: PlainNode | undefined, exposes: boolean): Node {
    const [value, line] = [this.#lower(left), right?.line ?? 0];
    if (right?.type === "call" && !exposes) return this.#call(right, value);
    if (right?.type === "identifier" || right?.type === "namespace_operator") {
      return { kind: "call", callee: this.#callee(right), arguments: [{ value }], line };
    }
    return { kind: "opaque", parts: [value, this.#lazily(() => this.#lower(right))] };
  }

  #foreach(head: PlainNode | undefined, body: Node): Node {
    if (head?.type === "binary_operator") {
      return this.#foreach(head.field("lhs"), this.#foreach(head.field("rhs"), body));
    }
    const given = head?.field("arguments")?.fields("argument") ?? [];
    const option = given.find((each) => nameOf(each.field("name")) === ".packages")?.field("value");
    const [first, ...others] = given.filter((each) => /^[^.]/.test(nameOf(each.field("name"))));
    const turn = block([...others.map((each) => assign(this.#bind(each.field("name")), OPAQUE)), body]);
    return block([
      option ? libraryCall("library", option.line, this.#lower(option)) : NOTHING,
      first
        ? { kind: "for", target: this.#bind(first.field("name")), items: this.#items(first.field("value")), body: turn }
        : turn,
      OPAQUE,
    ]);
  }

  #assignment(target: PlainNode | undefined, source: PlainNode | undefined, isOuter: boolean): Node {
    const value = source?.type === "function_definition" ? this.#function(source, nameOf(target)) : this.#lower(source);
    if (this.#depth === 0 && target?.type === "identifier" && source) {
      this.settings.getOrInsert(nameOf(target), []).push(
        isText(source) ? { value, text: source.text } : { value: OPAQUE, text: "" },
      );
    }
    return this.#store(target, value, isOuter);
  }

  /** R changes a part of a value by making a changed copy of the whole. */
  #store(target: PlainNode | undefined, value: Node, isOuter: boolean): Node {
    if (target?.type === "identifier" || target?.type === "string") return assign(this.#bind(target, isOuter), value);
    const whole = target?.type === "call"
      ? target.field("arguments")?.field("argument")?.field("value")
      : target?.field("lhs") ?? target?.field("function");
    if (!target || !whole) return value;
    const key = target.type === "extract_operator"
      ? constant(nameOf(target.field("rhs")))
      : target.type === "call"
      ? OPAQUE
      : this.#key(target);
    const setter = target.type === "call" && nameOf(target.field("function")) === "names" ? "setNames" : "<part>";
    // An outer part is looked at once, so that a long chain takes no longer than it is.
    const before = /^(?:identifier|extract_operator)$/.test(whole.type) && whole.end - whole.start < 100
      ? this.#lower(whole)
      : OPAQUE;
    return this.#store(whole, libraryCall(setter, target.line, before, value, key), isOuter);
  }

  #function(node: PlainNode, name: string): Node {
    const parameters: Parameter[] = [];
    this.#depth++;
    let only: "name" | undefined;
    for (const parameter of node.field("parameters")?.fields("parameter") ?? []) {
      const [spelled, fallback] = [nameOf(parameter.field("name")), parameter.field("default")];
      if (spelled === "...") {
        parameters.push({ name: spelled, rest: "list" }, { name: NAMED_DOTS, rest: "table" });
        only = "name";
      } else parameters.push({ name: spelled, only, fallback: fallback && this.#lazily(() => this.#lower(fallback)) });
    }
    const [outer, onExit] = [this.#onExit, this.#onExit = [] as Node[]];
    const code = this.#lower(node.field("body"));
    const body: Node = onExit.length === 0 ? code : { kind: "try", body: code, handlers: [], always: block(onExit) };
    this.#onExit = outer;
    this.#depth--;
    return { kind: "function", name, parameters, body, line: node.line };
  }

  #callee(node: PlainNode | undefined): Node {
    return node?.type === "identifier" || node?.type === "string"
      ? functionNamed(nameOf(node), node.line, this.#isLazy && !this.#isMasked)
      : this.#lower(node);
  }

  #arguments(call: PlainNode, isStrict: (index: number, name?: string) => boolean = () => true): Argument[] {
    return (call.field("arguments")?.fields("argument") ?? []).flatMap((argument, index): Argument[] => {
      const [name, value] = [nameOf(argument.field("name")) || undefined, argument.field("value")];
      if (value?.type !== "dots") {
        return [{
          name,
          value: this.#lazily(
            () => this.#lower(value),
            !isStrict(index, name),
            MASKING.has(nameOf(call.field("function"))),
          ),
        }];
      }
      const dots = (spelled: string): Node => this.#lazily(() => this.#name(spelled, call.line));
      return [{ value: dots("..."), spread: "list" }, { value: dots(NAMED_DOTS), spread: "table" }];
    });
  }

  #call(node: PlainNode, piped?: Node): Node {
    const [head, { line }] = [node.field("function"), node];
    const name = head?.type === "extract_operator"
      ? ""
      : nameOf(head?.type === "namespace_operator" ? head.field("rhs") : head);
    if (QUOTING.has(name)) return OPAQUE;
    if (DEFINING.has(name)) this.globals.set("*", line);
    const isControl = /^(?:switch|ifelse|try|tryCatch|withCallingHandlers|local)$/.test(name);
    let given = this.#arguments(
      node,
      (index, label) =>
        isControl || STRICT.has(name) || label === "data" ||
        (index === 0 && !label && !piped && STRICT_FIRST.has(name)),
    );
    if (piped) {
      const place = given.findIndex(({ value }) => value.kind === "name" && /^[._]$/.test(value.name));
      given = place < 0 ? [{ value: piped }, ...given] : given.with(place, { ...given[place]!, value: piped });
    }
    const call: CallNode = { kind: "call", callee: this.#callee(head), arguments: given, line };
    return this.#special(name, call, node) ?? call;
  }

  /** Calls that decide whether their arguments are evaluated, or that take a name as text. */
  #special(name: string, call: CallNode, node: PlainNode): Node | undefined {
    const { arguments: given, line } = call;
    const [first, second, third] = given.map(({ value }) => value);
    const named = (label: string): Node | undefined => given.find((each) => each.name === label)?.value;
    if (ATTACHING.has(name) || name === "data") return this.#withNamesAsText(name, call);
    switch (name) {
      case "return":
        return { kind: "jump", how: "return", value: first, line };
      case "ifelse":
        return given.length === 3 && given.every((each) => !each.name)
          ? { kind: "if", test: first!, then: second!, otherwise: third }
          : undefined;
      case "switch":
        return first && this.#switch(first, given.slice(1), line);
      case "try":
        return first && { kind: "try", body: first, handlers: [{ errors: [], body: NOTHING }] };
      case "tryCatch":
      case "withCallingHandlers": {
        const handlers = (node.field("arguments")?.fields("argument") ?? []).flatMap((argument) => {
          const label = nameOf(argument.field("name"));
          if (!/^(?:error|warning|condition)$/.test(label)) return [];
          const body: Node = { kind: "call", callee: named(label)!, arguments: [{ value: OPAQUE }], line };
          return [{
            errors: [],
            body,
            fatal: name !== "tryCatch" || /\b(?:stop|quit)\(/.test(argument.text.slice(0, 500)),
          }];
        });
        return {
          kind: "try",
          body: named("expr") ?? given.find((each) => !each.name)?.value ?? NOTHING,
          handlers,
          always: named("finally"),
        };
      }
      case "on.exit":
        if (first) this.#onExit?.push(first);
        return NOTHING;
      case "with_dir":
        return second && { ...call, arguments: [given[0]!, { value: { kind: "quote", body: second } }] };
      case "assign":
      case "setGeneric":
        this.#noteGlobal(first?.kind === "constant" ? String(first.value) : "*", 0);
        return undefined;
      case "lapply":
      case "sapply":
      case "map":
      case "walk":
        if (second?.kind === "name" && ATTACHING.has(second.name)) this.attaches.add("*");
        return undefined;
    }
  }

  #withNamesAsText(name: string, call: CallNode): Node {
    const isEvaluated = call.arguments.some((each) =>
      each.name === "character.only" && !(each.value.kind === "constant" && !each.value.value)
    );
    const given = call.arguments.map((each) =>
      each.value.kind === "name" && !isEvaluated && !each.spread &&
        (!each.name || (each.name === "package" && name !== "data"))
        ? { ...each, value: constant(each.value.name) }
        : each
    );
    for (const { name: label, value } of given) {
      if (label && !/^(?:package|char|list)$/.test(label)) continue;
      const text = value.kind === "constant" ? String(value.value) : "*";
      if (name === "data") this.#noteGlobal(text, 0);
      else this.attaches.add(text);
    }
    return { ...call, arguments: given };
  }

  #switch(subject: Node, cases: readonly Argument[], line: number): Node {
    const held: Node = { kind: "name", name: `<switch ${line}>`, line };
    const byPosition = cases.every(({ name }) => !name);
    let [chosen, next]: (Node | undefined)[] = [];
    for (const [index, { name, value }] of [...cases.slice(0, 50).entries()].reverse()) {
      // A case without a value falls through.
      next = value === OPAQUE && next ? next : value;
      const test: Node = { kind: "operation", operator: "==", operands: [held, constant(name ?? index + 1)], line };
      chosen = name || byPosition ? { kind: "if", test, then: next, otherwise: chosen } : next;
    }
    return block([assign(held, subject), chosen ?? OPAQUE]);
  }
}

function nameOf(node: PlainNode | undefined): string {
  if (!node || node.end - node.start > 200) return "";
  return node.type === "string" ? stringOf(node) : node.text.replace(/^`|`$/g, "");
}

function stringOf({ text }: PlainNode): string {
  const raw = /^[rR]["'](-*)[([{]/.exec(text);
  if (raw) return text.slice(raw[0].length, -raw[1]!.length - 2);
  return text.slice(1, -1).replace(
    /\\([^])/g,
    (_, letter: string) => ESCAPES[letter] ?? (/[\dxuU]/.test(letter) ? "*" : letter),
  );
}

/** Whether it only puts text together, so that evaluating it does nothing else. */
function isText(node: PlainNode): boolean {
  if (node.type !== "call") return /^(?:string|identifier|float)$/.test(node.type);
  return TEXT_FUNCTIONS.has(nameOf(node.field("function")).replace("here::", "")) &&
    (node.field("arguments")?.fields("argument") ?? []).every((each) =>
      each.field("value") && isText(each.field("value")!)
    );
}
