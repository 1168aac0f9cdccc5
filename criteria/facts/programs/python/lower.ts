import type { PlainNode } from "../../code/plain-tree.ts";
import {
  type Argument,
  assign,
  block,
  constant,
  type FunctionNode,
  type Handler,
  libraryCall,
  listNode,
  type NameNode,
  type Node,
  NOTHING,
  OPAQUE,
  type Parameter,
  type Program,
} from "../form.ts";
import { lowerNumber, lowerString } from "./literals.ts";

/** What one function, class, comprehension or file binds. */
interface Names {
  kind: "file" | "function" | "class" | "comprehension";
  bound: Set<string>;
  reach: Map<string, "global" | "outer">;
  fields: string[];
  yields: boolean;
}

/** Among a program's globals, it gives the line of its last `import *`. */
export const LAST_STAR = "__*__";

/** It marks the variables of comprehensions, which Python 2 leaves behind. */
export const LEFT_BEHIND = "__for ";

const ENDS_RUN = /^(?:sys\.exit|os\._exit|exit|quit)\((?!0?\))/;

/** Python's parse tree in the tree form. `magics` stand in for the `pass` on their lines. */
export function lowerPython(root: PlainNode, magics: ReadonlyMap<number, Node> = new Map()): Program {
  const lowering = new Lowering(magics);
  return { body: lowering.body(root), globals: lowering.globals, assignedMembers: lowering.assignedMembers };
}

class Lowering {
  readonly globals = new Map<string, number>();
  readonly assignedMembers = new Set<string>();
  #scopes: Names[] = [namesOf("file")];
  #evaluatesAnnotations = true;

  constructor(private readonly magics: ReadonlyMap<number, Node>) {}

  get #scope(): Names {
    return this.#scopes.at(-1)!;
  }

  body(node: PlainNode | undefined): Node {
    return block(node?.parts.map(this.lower) ?? []);
  }

  lower = (node: PlainNode | undefined): Node => {
    if (!node) return NOTHING;
    const field = (role: string): Node => this.lower(node.field(role));
    switch (node.type) {
      case "identifier":
        return this.#name(node);
      case "string":
        return lowerString(node, this.lower);
      case "concatenated_string":
        return { kind: "text", parts: node.parts.map(this.lower) };
      case "integer":
      case "float":
        return lowerNumber(node);
      case "true":
      case "false":
        return constant(node.type === "true");
      case "none":
        return NOTHING;
      case "attribute":
        return { kind: "member", of: field("object"), name: node.field("attribute")?.text ?? "", line: node.line };
      case "subscript":
        return this.#subscript(node);
      case "call":
        return { kind: "call", callee: field("function"), arguments: this.#arguments(node), line: node.line };
      case "expression_statement":
      case "parenthesized_expression":
      case "await":
      case "type":
      case "block":
        return this.body(node);
      case "list":
      case "tuple":
      case "expression_list":
      case "pattern_list":
        return { kind: "list", items: node.parts.map((part) => this.#argument(part)) };
      case "set":
        return libraryCall("set", node.line, { kind: "list", items: node.parts.map((part) => this.#argument(part)) });
      case "dictionary":
        return {
          kind: "table",
          entries: node.parts.map((part) =>
            part.type === "pair"
              ? { key: this.lower(part.field("key")), value: this.lower(part.field("value")) }
              : { value: this.body(part) }
          ),
        };
      case "pair":
        return listNode([field("key"), field("value")]);
      case "list_comprehension":
      case "generator_expression":
        return this.#comprehension(node);
      case "set_comprehension":
      case "dictionary_comprehension":
        return libraryCall(node.type === "set_comprehension" ? "set" : "dict", node.line, this.#comprehension(node));
      case "binary_operator":
        return operation(node.field("operator")?.type, node, field("left"), field("right"));
      case "unary_operator":
        return operation(node.field("operator")?.type, node, field("argument"));
      case "comparison_operator":
        return this.#comparison(node);
      case "boolean_operator":
        return { kind: node.child("and") ? "and" : "or", left: field("left"), right: field("right") };
      case "not_operator":
        return { kind: "not", value: field("argument") };
      case "conditional_expression": {
        const [then = OPAQUE, test = OPAQUE, otherwise] = node.parts.map(this.lower);
        return { kind: "if", test, then, otherwise };
      }
      case "named_expression":
        return assign(this.#bind(node.field("name")!, true), field("value"));
      case "assignment":
        return this.#assignment(node);
      case "augmented_assignment": {
        const value = operation(node.field("operator")?.type, node, field("left"), field("right"));
        return assign(this.#target(node.field("left")), value);
      }
      case "lambda":
        return this.#function(node, "lambda");
      case "yield":
        this.#scopes.findLast(({ kind }) => kind !== "comprehension")!.yields = true;
        return {
          kind: "yield",
          value: node.child("from") ? { kind: "opaque", parts: [this.body(node)] } : this.body(node),
        };
      default:
        return this.#statement(node);
    }
  };

  #statement(node: PlainNode): Node {
    const { line } = node;
    const field = (role: string): Node => this.lower(node.field(role));
    switch (node.type) {
      case "if_statement": {
        const clauses = [node, ...node.fields("alternative")].map((clause) => ({
          test: clause.field("condition") && this.lower(clause.field("condition")),
          then: this.lower(clause.field("consequence") ?? clause.field("body")),
        }));
        return chain(clauses);
      }
      case "for_statement":
        return this.#withElse(node, {
          kind: "for",
          items: field("right"),
          target: this.#target(node.field("left")),
          body: field("body"),
        });
      case "while_statement":
        return this.#withElse(node, { kind: "while", test: field("condition"), body: field("body") });
      case "try_statement":
        return this.#try(node);
      case "with_statement":
        return this.#with(node);
      case "match_statement":
        return this.#match(node);
      case "function_definition":
      case "class_definition":
      case "decorated_definition":
        return this.#definition(node);
      case "return_statement":
        return { kind: "jump", how: "return", value: this.lower(node.parts[0]), line };
      case "raise_statement":
        return libraryCall("<raise>", line, this.lower(node.parts[0]));
      case "break_statement":
      case "continue_statement":
        return { kind: "jump", how: node.type === "break_statement" ? "break" : "continue", line };
      case "assert_statement": {
        const [test = OPAQUE, message = NOTHING] = node.parts.map(this.lower);
        const error = libraryCall("AssertionError", line, message);
        return { kind: "if", test, then: NOTHING, otherwise: libraryCall("<raise>", line, error) };
      }
      case "import_statement":
        return block(node.fields("name").map((name) => this.#import(name, line)));
      case "import_from_statement":
        return this.#importFrom(node);
      case "future_import_statement":
        if (node.text.includes("annotations")) this.#evaluatesAnnotations = false;
        return block(node.fields("name").map((name) => assign(this.#bind(name.field("alias") ?? name), OPAQUE)));
      case "global_statement":
      case "nonlocal_statement":
        if (this.#scope.kind === "file") return NOTHING;
        for (const { text } of node.parts) {
          this.#scope.reach.set(text, node.type === "global_statement" ? "global" : "outer");
        }
        return NOTHING;
      case "delete_statement":
        return block(
          node.parts.flatMap((part) => part.type === "expression_list" ? part.parts : part).map((part) =>
            part.type === "subscript" ? libraryCall("<change>", line, this.lower(part.field("value"))) : NOTHING
          ),
        );
      case "type_alias_statement":
        return block(identifiersIn(node.parts[0]).slice(0, 1).map((name) => assign(this.#bind(name), OPAQUE)));
      case "pass_statement":
        return this.magics.get(line) ?? NOTHING;
      case "ERROR":
      case "CUT":
      case "exec_statement":
        this.globals.set("*", 0);
        return libraryCall("exec", line);
      default:
        return { kind: "opaque", parts: node.parts.map(this.lower) };
    }
  }

  #name(node: PlainNode): NameNode {
    const name = node.text;
    if (name === "globals" || name === "exec" || name === "execfile") this.globals.set("*", 0);
    return { kind: "name", name, line: node.line, reach: this.#scope.reach.get(name) };
  }

  /** `:=` binds outside any comprehension. */
  #bind(node: PlainNode, escapes = false): NameNode {
    const scope = escapes ? this.#scopes.findLast(({ kind }) => kind !== "comprehension")! : this.#scope;
    const [name, line] = [node.text, node.line];
    const reach = scope.reach.get(name);
    if (reach === "global") this.globals.set(name, 0);
    else if (scope.kind === "file") this.globals.getOrInsert(name, line);
    else if (!reach) scope.bound.add(name);
    return { kind: "name", name, line, reach: reach ?? (scope === this.#scope ? undefined : "outer") };
  }

  #target(node: PlainNode | undefined): Node {
    if (!node) return OPAQUE;
    switch (node.type) {
      case "identifier":
        return this.#bind(node);
      case "attribute":
        if (node.field("object")?.text !== "self") this.assignedMembers.add(node.field("attribute")?.text ?? "");
        return this.lower(node);
      case "subscript":
        return this.lower(node);

      default: {
        const { parts } = node;
        if (parts.length === 1 && !node.child(",") && !node.child("[")) return this.#target(parts[0]);
        return {
          kind: "list",
          items: parts.map((part) => ({
            value: this.#target(part),
            spread: part.type.startsWith("list_splat") ? "list" : undefined,
          })),
        };
      }
    }
  }

  #assignment(node: PlainNode): Node {
    const left = node.field("left");
    if (node.field("type") && left?.type === "identifier") this.#scope.fields.push(left.text);
    const targets: Node[] = [];
    let value: PlainNode | undefined = node;
    for (; value?.type === "assignment"; value = value.field("right")) targets.push(this.#target(value.field("left")));
    if (!value) return NOTHING;
    const magic = value.type === "ellipsis" ? this.magics.get(value.line) : undefined;
    return { kind: "assign", targets, value: magic ?? this.lower(value) };
  }

  #subscript(node: PlainNode): Node {
    const [of, keys, line] = [this.lower(node.field("value")), node.fields("subscript"), node.line];
    const [key] = keys;
    if (keys.length !== 1) return { kind: "index", of, key: { kind: "opaque", parts: keys.map(this.lower) }, line };
    if (key!.type !== "slice") return { kind: "index", of, key: this.lower(key), line };
    const bounds = [NOTHING, NOTHING, NOTHING];
    let position = 0;
    for (const child of key!.children) {
      if (child.type === ":") position++;
      else if (child.type !== "comment") bounds[position] = this.lower(child);
    }
    return { kind: "operation", operator: "slice", operands: [of, ...bounds], line };
  }

  #arguments(call: PlainNode): Argument[] {
    const list = call.field("arguments");
    return (list?.type === "argument_list" ? list.parts : list ? [list] : []).map((part) => this.#argument(part));
  }

  #argument(node: PlainNode): Argument {
    if (node.type === "keyword_argument") {
      return { name: node.field("name")?.text, value: this.lower(node.field("value")) };
    }
    if (node.type.endsWith("list_splat")) return { value: this.body(node), spread: "list" };
    if (node.type === "dictionary_splat") return { value: this.body(node), spread: "table" };
    return { value: this.lower(node) };
  }

  #comparison(node: PlainNode): Node {
    const operands = node.parts.map(this.lower);
    const operators = node.fields("operators").map(({ type }) => type);
    const tests = operators.slice(0, 10).map((operator, index): Node => {
      const positive = { "not in": "in", "is not": "is", "!=": "==", "<>": "==" }[operator];
      const test = operation(positive ?? operator, node, operands[index] ?? OPAQUE, operands[index + 1] ?? OPAQUE);
      return positive ? { kind: "not", value: test } : test;
    });
    return tests.length > 0 ? tests.reduce((left, right) => ({ kind: "and", left, right })) : OPAQUE;
  }

  #comprehension(node: PlainNode): Node {
    const clauses = node.parts.filter(({ type }) => type === "for_in_clause" || type === "if_clause");
    this.#scopes.push({ ...namesOf("comprehension"), reach: this.#scope.reach });
    const item: Node = { kind: "yield", value: this.lower(node.field("body")) };
    const body = clauses.reduceRight(
      (inner: Node, clause): Node =>
        clause.type === "if_clause" ? { kind: "if", test: this.body(clause), then: inner } : {
          kind: "for",
          target: this.#target(clause.field("left")),
          items: this.lower(clause.field("right")),
          body: inner,
        },
      item,
    );
    const { bound } = this.#scopes.pop()!;
    for (const name of bound) this.globals.set(LEFT_BEHIND + name, 0);
    return { kind: "collect", body, locals: bound };
  }

  /** Whether a loop's `else` runs depends on its `break`. */
  #withElse(node: PlainNode, loop: Node): Node {
    const otherwise = node.field("alternative")?.field("body");
    return otherwise ? block([loop, { kind: "if", test: OPAQUE, then: this.lower(otherwise) }]) : loop;
  }

  #try(node: PlainNode): Node {
    const body = this.lower(node.field("body"));
    const handlers = node.parts.filter(({ type }) => type.startsWith("except")).map((clause): Handler => {
      const [first, second] = clause.parts.filter(({ type }) => type !== "block");
      const [caught, alias] = first?.type === "as_pattern" ? first.parts : [first, second];
      const last = clause.child("block")?.parts.at(-1);
      return {
        errors: (caught?.type === "tuple" ? caught.parts : caught ? [caught] : []).map(({ text }) =>
          text.slice(text.lastIndexOf(".") + 1)
        ),
        body: block([...alias ? [assign(this.#target(alias), OPAQUE)] : [], this.lower(clause.child("block"))]),
        isBroad: (node.field("body")?.parts.length ?? 0) > 2,
        fatal: clause.child("block")?.parts.length! <= 3 &&
          (last?.type === "raise_statement" || ENDS_RUN.test(last?.text ?? "")),
      };
    });
    const [otherwise, always] = ["else_clause", "finally_clause"].map((type) => node.child(type)?.child("block"));
    return { kind: "try", body, handlers, otherwise: this.lower(otherwise), always: this.lower(always) };
  }

  #with(node: PlainNode): Node {
    const items = (node.child("with_clause")?.parts ?? []).map((item) => {
      const value = item.field("value");
      const [manager, alias] = value?.type === "as_pattern" ? value.parts : [value];
      return { text: manager?.field("function")?.text, manager: this.lower(manager), target: this.#target(alias) };
    });
    return items.reduceRight((inner: Node, { text, manager, target }): Node => {
      const expectsErrors = /(?:^|\.)(?:suppress|raises|assertRaises\w*)$/.test(text ?? "");
      const body: Node = expectsErrors
        ? { kind: "try", body: inner, handlers: [{ errors: [], body: NOTHING }] }
        : inner;
      return libraryCall("<with>", node.line, manager, { kind: "quote", body: target }, { kind: "quote", body });
    }, this.lower(node.field("body")));
  }

  /** Only constants are compared. Any other pattern may match, and binds its names to what is unknown. */
  #match(node: PlainNode): Node {
    const subject: Node = { kind: "name", name: "<subject>", line: node.line };
    const clauses = (node.field("body")?.parts ?? []).map((clause) => {
      const patterns = clause.parts.filter(({ type }) => type === "case_pattern");
      const only = patterns.length === 1 && !clause.field("guard") ? patterns[0] : undefined;
      const literal = only?.parts.find(({ type }) => type === "string");
      const bound = patterns.flatMap(capturesIn).map((name) => assign(this.#bind(name), OPAQUE));
      return {
        test: only?.text === "_" ? undefined : literal ? operation("==", node, subject, this.lower(literal)) : OPAQUE,
        then: block([...bound, this.lower(clause.field("consequence"))]),
      };
    });
    return block([assign(subject, this.lower(node.field("subject"))), chain(clauses)]);
  }

  #definition(outer: PlainNode): Node {
    const node = outer.field("definition") ?? outer;
    const name = node.field("name");
    if (!name) return OPAQUE;
    const generics = identifiersIn(node.field("type_parameters")).map((each) => assign(this.#bind(each), OPAQUE));
    const annotations = this.#evaluatesAnnotations
      ? (node.field("parameters")?.parts ?? []).flatMap((part) => part.field("type") ?? []).map(this.lower)
      : [];
    const plain = node.type === "class_definition" ? this.#class(node, name.text) : this.#function(node, name.text);
    const value = outer.parts.filter(({ type }) => type === "decorator").reduceRight(
      (inner: Node, decorator) => libraryCall("<decorate>", decorator.line, this.body(decorator), inner),
      plain,
    );
    return block([...generics, ...annotations, assign(this.#bind(name), value)]);
  }

  #class(node: PlainNode, name: string): Node {
    const bases = node.field("superclasses")?.parts.map((base) =>
      base.type === "keyword_argument" ? OPAQUE : this.lower(base)
    );
    this.#scopes.push(namesOf("class"));
    const body = this.lower(node.field("body"));
    const { bound, fields } = this.#scopes.pop()!;
    return { kind: "class", name, bases: bases ?? [], body, line: node.line, locals: bound, fields };
  }

  #function(node: PlainNode, name: string): FunctionNode {
    const parameters: Parameter[] = [];
    const names = namesOf("function");
    let only: Parameter["only"];
    for (const part of node.field("parameters")?.parts ?? []) {
      const inner = part.type === "typed_parameter" ? part.parts[0]! : part.field("name") ?? part;
      const rest = inner.type === "list_splat_pattern"
        ? "list"
        : inner.type === "dictionary_splat_pattern"
        ? "table"
        : undefined;
      const identifiers = identifiersIn(inner);
      if (part.type === "positional_separator") parameters.forEach((parameter) => parameter.only = "position");
      for (const { text } of identifiers) names.bound.add(text);
      const fallback = part.field("value") && this.lower(part.field("value"));
      if (identifiers[0]) parameters.push({ name: identifiers[0].text, fallback, rest, only });
      if (rest || part.type === "keyword_separator") only = "name";
    }
    this.#scopes.push(names);
    const { line } = node;
    const inner = this.lower(node.field("body"));
    this.#scopes.pop();
    const body: Node = node.type === "lambda" ? inner : { kind: "block", body: [inner, NOTHING] };
    return { kind: "function", name, parameters, body, line, locals: names.bound, yields: names.yields };
  }

  #import(name: PlainNode, line: number): Node {
    const [dotted, alias] = [name.field("name") ?? name, name.field("alias")];
    const module = constant(dottedName(dotted));
    if (alias) return assign(this.#bind(alias), libraryCall("<import>", line, module));
    return assign(this.#bind(dotted.parts[0] ?? dotted), libraryCall("<import-top>", line, module));
  }

  #importFrom(node: PlainNode): Node {
    const module = constant(dottedName(node.field("module_name")));
    if (node.child("wildcard_import")) {
      this.globals.set(LAST_STAR, node.line);
      return libraryCall("<import-all>", node.line, module);
    }
    const names = node.fields("name");
    return assign(
      listNode(names.map((name) => this.#bind(name.field("alias") ?? name))),
      libraryCall(
        "<import-from>",
        node.line,
        module,
        ...names.map((name) => constant((name.field("name") ?? name).text)),
      ),
    );
  }
}

function namesOf(kind: Names["kind"]): Names {
  return { kind, bound: new Set(), reach: new Map(), fields: [], yields: false };
}

function operation(operator: string | undefined, { line }: PlainNode, ...operands: Node[]): Node {
  return { kind: "operation", operator: operator ?? "", operands, line };
}

/** A clause without a test is the last. */
function chain(clauses: readonly { test?: Node; then: Node }[]): Node {
  return clauses.reduceRight(
    (otherwise: Node, { test, then }) => test ? { kind: "if", test, then, otherwise } : then,
    NOTHING,
  );
}

function dottedName(node: PlainNode | undefined): string {
  return node?.text.replace(/[\s\\]/g, "") ?? "";
}

function identifiersIn(node: PlainNode | undefined): PlainNode[] {
  return !node ? [] : node.type === "identifier" ? [node] : node.parts.flatMap(identifiersIn);
}

/** In `Point(x=a)` and `Colour.RED`, only `a` is bound. */
function capturesIn(node: PlainNode): PlainNode[] {
  if (node.type === "identifier") return [node];
  if (node.type === "dotted_name" && node.parts.length > 1) return [];
  return node.parts.slice(node.type === "class_pattern" || node.type === "keyword_pattern" ? 1 : 0).flatMap(capturesIn);
}
