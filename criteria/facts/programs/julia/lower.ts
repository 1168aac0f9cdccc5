import { lineFinder } from "../../code/source.ts";
import {
  type Argument,
  assign,
  block,
  constant,
  libraryCall,
  listNode,
  type Node,
  NOTHING,
  OPAQUE,
  type Parameter,
  type Program,
  type SyntaxFault,
} from "../form.ts";
import type { Tree } from "./syntax.ts";

type Branch = Tree["topNode"];

const MAX_DEPTH = 150;
/** Macros that run the code after them as it stands. */
const TRANSPARENT =
  /^(?:time|timed|timev|elapsed|show|everywhere|sync|async|threads|distributed|inbounds|views|simd|fastmath|showprogress|inline|noinline|info|assert)$/;
const SCOPES =
  /^(?:Program|ModuleDefinition|BeginStatement|LetStatement|ParenExpression|Condition|LetBinding|ConstStatement|LocalStatement|ElseClause|FinallyClause|CatchClause|MacroArguments)$/;

export function lowerJulia(tree: Tree, code: string): Program {
  const lowering = new Lowering(code);
  return {
    body: lowering.lower(tree.topNode),
    globals: lowering.globals,
    assignedMembers: new Set(),
    fault: faultIn(tree, code),
  };
}

/** The grammar lags the language, so only what Julia's own rules exclude is reported. */
function faultIn(tree: Tree, code: string): SyntaxFault | undefined {
  let first = Infinity;
  tree.iterate({
    enter({ type, from }: { type: { isError: boolean }; from: number }): boolean {
      if (type.isError) first = Math.min(first, from);
      return first === Infinity;
    },
  });
  if (first === Infinity) return undefined;
  const conflict = code.search(/^<{7} /m);
  if (conflict >= 0) {
    return { line: lineFinder(code)(conflict), message: "it has the marks of a merge conflict", certain: true };
  }
  // All of it was understood, and the file ends inside its last statement.
  const open = tree.topNode.lastChild;
  return open && first >= code.trimEnd().length
    ? { line: lineFinder(code)(open.from), message: "a block or a bracket from here on is never closed", certain: true }
    : undefined;
}

class Lowering {
  readonly globals = new Map<string, number>();
  #lineAt: (offset: number) => number;
  #depth = 0;

  constructor(private readonly code: string) {
    this.#lineAt = lineFinder(code);
  }

  lower(node: Branch | null | undefined): Node {
    if (!node || this.#depth > MAX_DEPTH) return OPAQUE;
    this.#depth++;
    const lowered = this.#lower(node);
    this.#depth--;
    return lowered;
  }

  #text({ from, to }: Branch): string {
    return this.code.slice(from, Math.min(to, from + 1000));
  }

  #all(nodes: readonly Branch[]): Node {
    return block(nodes.map((node) => this.lower(node)));
  }

  #lower(node: Branch): Node {
    const [parts, line] = [partsOf(node), this.#lineAt(node.from)];
    const [first, second, third] = parts;
    if (SCOPES.test(node.name)) return this.#all(parts);
    switch (node.name) {
      case "Identifier":
        return { kind: "name", name: this.#text(node), line };
      case "IntegerLiteral":
        return /^\d{1,9}$/.test(this.#text(node)) ? constant(Number(this.#text(node))) : OPAQUE;
      case "BoolLiteral":
        return constant(this.#text(node) === "true");
      case "Symbol":
        return constant(this.#text(node).slice(1));
      case "StringLiteral":
        return this.#string(node, parts, line);
      case "NsStringLiteral":
        return /^raw"/.test(this.#text(node)) ? constant(this.#text(node).slice(4, -1), line) : OPAQUE;
      case "CommandLiteral":
        return this.#string(node, parts, line);
      case "Assignment":
      case "KwArg":
        return this.#assignment(first, second, third, line);
      case "GlobalStatement": {
        const inner = this.lower(first);
        return inner.kind === "assign" && inner.targets[0]!.kind === "name"
          ? assign({ ...inner.targets[0]!, reach: "global" }, inner.value)
          : OPAQUE;
      }
      case "FunctionDefinition":
        return this.#definition(first?.firstChild, this.#all(parts.slice(1)));
      case "ArrowFunctionExpression":
        return this.#function(
          "",
          first?.name === "TupleExpression" ? partsOf(first) : parts.slice(0, 1),
          this.lower(parts.at(-1)),
          line,
        );
      case "CallExpression":
        return this.#call(node, parts, line);
      case "MacrocallExpression":
        return this.#macro(parts, line);
      case "FieldExpression":
        return { kind: "member", of: this.lower(first), name: second ? this.#text(second) : "", line };
      case "IndexExpression": {
        const keys = second ? partsOf(second) : [];
        return { kind: "index", of: this.lower(first), key: keys.length === 1 ? this.lower(keys[0]) : OPAQUE, line };
      }
      case "VectorExpression":
      case "TupleExpression":
      case "OpenTuple":
        return parts.some(({ name }) => name.startsWith("K"))
          ? { ...libraryCall("NamedTuple", line), arguments: this.#arguments(parts) }
          : { kind: "list", items: this.#arguments(parts) };
      case "BinaryExpression":
        return this.#binary(first, second, third, line);
      case "UnaryExpression":
        return first && this.#text(first) === "!"
          ? { kind: "not", value: this.lower(second) }
          : { kind: "opaque", parts: [this.lower(second)] };
      case "TernaryExpression":
        return { kind: "if", test: this.lower(first), then: this.lower(second), otherwise: this.lower(third) };
      case "IfStatement": {
        const clauses = parts.filter(({ name }) => name.startsWith("Else"));
        const branch = ([test, ...body]: Branch[], otherwise?: Node): Node => ({
          kind: "if",
          test: this.lower(test),
          then: this.#all(body),
          otherwise,
        });
        const rest = clauses.slice(0, MAX_DEPTH).reduceRight<Node | undefined>(
          (otherwise, clause) => clause.name === "ElseClause" ? this.lower(clause) : branch(partsOf(clause), otherwise),
          undefined,
        );
        return branch(parts.slice(0, parts.length - clauses.length), rest);
      }
      case "ForStatement":
        return this.#loops(
          parts.filter(({ name }) => name === "ForBinding"),
          this.#all(parts.filter(({ name }) => name !== "ForBinding")),
        );
      case "Generator":
        return {
          kind: "collect",
          locals: new Set(),
          body: this.#loops(
            node.getChildren("GenFor").flatMap(partsOf),
            node.getChild("GenFilter")
              ? { kind: "if", test: OPAQUE, then: { kind: "yield", value: this.lower(first) } }
              : { kind: "yield", value: this.lower(first) },
          ),
        };
      case "ComprehensionExpression":
      case "GeneratorExpression":
        return this.lower(first);
      case "WhileStatement":
        return { kind: "while", test: this.lower(first), body: this.#all(parts.slice(1)) };
      case "TryStatement": {
        const [caught, always] = [node.getChild("CatchClause"), node.getChild("FinallyClause")];
        const handlers = caught
          ? [{ errors: [], body: this.lower(caught), fatal: /\b(?:re)?throw\(|\berror\(/.test(this.#text(caught)) }]
          : [];
        return {
          kind: "try",
          body: this.#all(parts.filter(({ name }) => !name.endsWith("Clause"))),
          handlers,
          always: always ? this.lower(always) : undefined,
        };
      }
      case "ReturnStatement":
        return { kind: "jump", how: "return", value: first && this.lower(first), line };
      case "BreakStatement":
      case "ContinueStatement":
        return { kind: "jump", how: node.name === "BreakStatement" ? "break" : "continue", line };
      case "UsingStatement":
      case "ImportStatement": {
        const names = this.#text(node).replace(/^\w+\s+/, "").split(":", 1)[0]!.split(",");
        return libraryCall("<using>", line, listNode(names.map((name) => constant(name.trim().split(/\s/, 1)[0]!))));
      }
      case "MacroDefinition":
      case "QuoteStatement":
      case "QuoteExpression":
      case "StructDefinition":
        return NOTHING;
      default:
        return { kind: "opaque", parts: parts.map((part) => this.lower(part)) };
    }
  }

  #string(node: Branch, parts: readonly Branch[], line: number): Node {
    const quote = this.code.startsWith('"""', node.from) ? 3 : 1;
    const pieces: Node[] = [];
    let at = node.from + quote;
    const plain = (to: number): Node =>
      constant(this.code.slice(at, Math.min(to, at + 1000)).replace(/\\([\\"$])/g, "$1"), line);
    for (const part of parts.filter(({ from }) => this.code[from - 1] === "$")) {
      pieces.push(plain(part.from - 1), this.lower(part));
      at = part.to;
    }
    return pieces.length === 0 ? plain(node.to - quote) : { kind: "text", parts: [...pieces, plain(node.to - quote)] };
  }

  #assignment(
    target: Branch | undefined,
    operator: Branch | undefined,
    source: Branch | undefined,
    line: number,
  ): Node {
    const value = this.lower(source);
    const head = signatureOf(target);
    if (head) return this.#definition(head, value);
    const place = this.lower(target?.name === "BinaryExpression" ? target.firstChild : target);
    if (place.kind === "name") this.globals.getOrInsert(place.name, line);
    return assign(place, operator && this.#text(operator) === "=" ? value : { kind: "opaque", parts: [value] });
  }

  #definition(signature: Branch | null | undefined, body: Node): Node {
    const head = signatureOf(signature);
    if (!head?.firstChild) return OPAQUE;
    const [name, line] = [this.#text(head.firstChild), this.#lineAt(head.from)];
    const given = head.getChild("Arguments");
    this.globals.set(name, 0);
    return libraryCall("<method>", line, constant(name), this.#function(name, given ? partsOf(given) : [], body, line));
  }

  #function(name: string, given: readonly Branch[], body: Node, line: number): Node {
    const parameterOf = (node: Branch, only?: "name"): Parameter[] =>
      node.name === "KeywordArguments" ? partsOf(node).flatMap((each) => parameterOf(each, "name")) : [{
        name: /^[^\s:=.]*/.exec(this.#text(node))![0],
        fallback: node.name === "KwArg" ? this.lower(node.lastChild) : undefined,
        rest: node.name === "SplatExpression" ? only ? "table" : "list" : undefined,
        only,
      }];
    return { kind: "function", name, parameters: given.flatMap((node) => parameterOf(node)), body, line };
  }

  #arguments(given: readonly Branch[], areNamed = false): Argument[] {
    return given.flatMap((node): Argument[] => {
      if (node.name === "KeywordArguments") return this.#arguments(partsOf(node), true);
      if (node.name === "SplatExpression") {
        return [{ value: this.lower(node.firstChild), spread: areNamed ? "table" : "list" }];
      }
      if (node.name === "KwArg") return [{ name: this.#text(node.firstChild!), value: this.lower(node.lastChild) }];
      return [{ name: areNamed ? this.#text(node) : undefined, value: this.lower(node) }];
    });
  }

  #call(node: Branch, [callee]: readonly Branch[], line: number): Node {
    const [given, after] = [node.getChild("Arguments"), node.getChild("DoClause")];
    const values = this.#arguments(given ? partsOf(given) : []);
    // A call on each item, `f.(x)`, gives a list.
    const isBroadcast = given && this.code[given.from - 1] === ".";
    if (isBroadcast) return { ...libraryCall("map", line), arguments: [{ value: this.lower(callee) }, ...values] };
    if (after) {
      const parameters = after.getChild("Parameters");
      const body = this.#all(partsOf(after).filter(({ name }) => name !== "Parameters"));
      values.unshift({ value: this.#function("", parameters ? partsOf(parameters) : [], body, line) });
    }
    return { kind: "call", callee: this.lower(callee), arguments: values, line };
  }

  #macro([head, given]: readonly Branch[], line: number): Node {
    const name = head ? this.#text(head).split(/[@.]/).at(-1)! : "";
    const parts = given ? partsOf(given) : [];
    if (TRANSPARENT.test(name)) return this.#all(parts);
    if (/^(?:__DIR__|__FILE__|sprintf|load|save|quickactivate)$/.test(name)) {
      return { ...libraryCall(`@${name}`, line), arguments: this.#arguments(parts) };
    }
    // Any other may do as it likes with its code.
    return { kind: "if", test: OPAQUE, then: this.#all(parts) };
  }

  #binary(left: Branch | undefined, mark: Branch | undefined, right: Branch | undefined, line: number): Node {
    if (!right || !mark) return this.lower(left);
    const [operator, a] = [this.#text(mark), this.lower(left)];
    if (operator === "::") return a;
    const b = this.lower(right);
    if (operator === "&&") return { kind: "if", test: a, then: b, otherwise: constant(false) };
    if (operator === "||") return { kind: "if", test: a, then: constant(true), otherwise: b };
    if (operator === "|>") return { kind: "call", callee: b, arguments: [{ value: a }], line };
    if (operator === "=>") return listNode([a, b]);
    return {
      kind: "operation",
      operator: operator === ":" && a.kind === "operation" && a.operator === ":" ? "::" : operator,
      operands: [a, b],
      line,
    };
  }

  #loops(bindings: readonly Branch[], body: Node): Node {
    return bindings.reduceRight(
      (inner, binding): Node => ({
        kind: "for",
        target: this.lower(binding.firstChild),
        items: this.lower(binding.lastChild),
        body: inner,
      }),
      body,
    );
  }
}

/** Its children, without keywords, punctuation and comments. */
function partsOf(node: Branch): Branch[] {
  const parts: Branch[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (/^[A-Z]/.test(child.name) && !child.name.endsWith("Comment")) parts.push(child);
  }
  return parts;
}

/** The call that a definition starts with, inside any `::Type` and `where`. */
function signatureOf(node: Branch | null | undefined): Branch | undefined {
  while (node?.name === "BinaryExpression") node = node.firstChild;
  return node?.name === "CallExpression" ? node : undefined;
}
