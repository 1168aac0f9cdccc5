import {
  assign,
  block,
  constant,
  type FunctionNode,
  libraryCall,
  listNode,
  type NameNode,
  type Node,
  NOTHING,
  OPAQUE,
  type Parameter,
  type Program,
} from "../form.ts";
import { KEYWORD, Refusal, type Token, tokensOf } from "./tokens.ts";

/** MATLAB spells a call as it does an index, so how a name is used tells how likely it is a function. */
export type Use = "call" | "likely call" | "call or index" | "value";

export interface MatlabName extends NameNode {
  use?: Use;
}

export interface MatlabProgram extends Program {
  /** A function's file gives its first function to others. A class's file is not followed. */
  kind: "script" | "function" | "class";
  functions: ReadonlyMap<string, FunctionNode>;
}

const MAX_DEPTH = 120;
const PRECEDENCE = new Map(
  ["||", "&&", "|", "&", "== ~= != < > <= >=", ":", "+ -", "* / \\ .* ./ .\\", "^ .^"].flatMap((marks, level) =>
    marks.split(" ").map((mark) => [mark, level + 1] as const)
  ),
);
const ENDS_BLOCK = /^(?:end\w*|else|elseif|case|otherwise|catch|until|unwind_protect_cleanup)$/;
/** Objective-C and Mathematica use the same ending. */
const OTHER_LANGUAGE = /^(?:#import|#include|@interface|@implementation|\(\* |BeginPackage\[|:- )/m;

/** Nothing, for code that is not understood and not surely wrong. */
export function parseMatlab(code: string): MatlabProgram | undefined {
  if (OTHER_LANGUAGE.test(code)) return undefined;
  try {
    return new Parser(tokensOf(code)).program();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { line, message, certain } = error;
    const empty = {
      kind: "script",
      body: libraryCall("eval", line),
      functions: new Map(),
      assignedMembers: new Set<string>(),
    } as const;
    return certain ? { ...empty, globals: new Map([["*", 0]]), fault: { line, message, certain } } : undefined;
  }
}

class Parser {
  /** Every variable of the file, in whichever function. */
  #variables = new Map<string, number>();
  #functions = new Map<string, FunctionNode>();
  #globals = new Set<string>();
  #outputs: Node = NOTHING;
  #next = 0;
  #depth = 0;
  #isInList = false;

  constructor(private readonly tokens: readonly Token[]) {}

  program(): MatlabProgram {
    const first = this.tokens.find(({ kind }) => kind !== "break")!.text;
    const kind = first === "function" ? "function" : first === "classdef" ? "class" : "script";
    const body = kind === "class" ? libraryCall("eval", 1) : this.#block();
    if (kind !== "class" && this.#peek.kind !== "end-of-file") {
      this.#refuse(`this ${this.#peek.text} closes nothing`, true);
    }
    return { kind, body, functions: this.#functions, globals: this.#variables, assignedMembers: new Set() };
  }

  get #peek(): Token {
    return this.tokens[Math.min(this.#next, this.tokens.length - 1)]!;
  }

  #at(...texts: string[]): boolean {
    return this.#peek.kind !== "string" && texts.includes(this.#peek.text);
  }

  #take(...texts: string[]): boolean {
    return this.#at(...texts) && ++this.#next > 0;
  }

  #refuse(message = `MATLAB does not expect ${this.#peek.text} here`, certain = false): never {
    throw new Refusal(this.#peek.line, message, certain);
  }

  #nested<Result>(parse: () => Result, isInList = false): Result {
    if (++this.#depth > MAX_DEPTH) this.#refuse();
    const outer = this.#isInList;
    this.#isInList = isInList;
    const result = parse();
    [this.#isInList, this.#depth] = [outer, this.#depth - 1];
    return result;
  }

  #block(isFunction = false): Node {
    const nodes: Node[] = [];
    for (let token = this.#peek; token.kind !== "end-of-file"; token = this.#peek) {
      if (
        token.kind === "name" && KEYWORD.test(token.text) && ENDS_BLOCK.test(token.text) &&
        this.tokens[this.#next + 1]?.text !== "="
      ) break;
      // Functions without `end` follow each other. Those with it may be nested, and are taken alike.
      if (isFunction && this.#at("function") && !this.#endsFunctions) break;
      if (token.kind === "break") this.#next++;
      else nodes.push(this.#nested(() => this.#statement()));
    }
    return block(nodes);
  }

  #hasEnds: boolean | undefined;

  /** Whether the file has an `end` to spare for each function. */
  get #endsFunctions(): boolean {
    if (this.#hasEnds !== undefined) return this.#hasEnds;
    let [brackets, spare] = [0, 0];
    this.tokens.forEach(({ kind, text }, index) => {
      if (kind === "mark") brackets += Number("([{".includes(text)) - Number(")]}".includes(text));
      if (kind !== "name" || brackets > 0 || this.tokens[index - 1]?.text === ".") return;
      if (/^(?:if|for|parfor|while|switch|try|spmd|unwind_protect)$/.test(text)) spare--;
      else if (text.startsWith("end") && KEYWORD.test(text)) spare++;
    });
    return this.#hasEnds = spare > 0;
  }

  #end({ text, line }: Token): void {
    if (this.#peek.kind === "end-of-file") throw new Refusal(line, `this ${text} has no end`, true);
    if (!this.#peek.text.startsWith("end")) this.#refuse();
    this.#next++;
  }

  #statement(): Node {
    const token = this.#peek;
    const { text, line, words } = token;
    if (words) {
      this.#next++;
      if (/^(?:syms|load)$/.test(text)) words.forEach((word) => this.#variables.set(/^\w*/.exec(word)![0], line));
      return this.#call(text, line, "call", words.map((word) => constant(word, line)));
    }
    if (text === "arguments" && this.tokens[this.#next + 1]?.kind === "break") {
      while (!(this.#at("end") && this.tokens[this.#next - 1]!.kind === "break") && this.#peek.kind !== "end-of-file") {
        this.#next++;
      }
      this.#end(token);
      return NOTHING;
    }
    if (token.kind !== "name" || !KEYWORD.test(text) || this.tokens[this.#next + 1]?.text === "=") {
      return this.#simple();
    }
    this.#next++;
    const closed = (node: Node): Node => (this.#end(token), node);
    switch (text) {
      case "function":
        return this.#function(line);
      case "if":
        return closed(this.#if());
      case "for":
      case "parfor": {
        const isBracketed = this.#take("(");
        const target = this.#variable(this.#name());
        if (!this.#take("=")) this.#refuse();
        const items = this.#expression();
        if (isBracketed) (this.#take(",") && this.#expression(), this.#take(")"));
        return closed({ kind: "for", target, items, body: this.#block() });
      }
      case "while":
        return closed({ kind: "while", test: this.#expression(), body: this.#block() });
      case "switch":
        return closed(this.#switch(line));
      case "try": {
        const body = this.#block();
        const isNamed = this.#take("catch") && this.#peek.kind === "name" && !this.#peek.words &&
          this.tokens[this.#next + 1]?.kind === "break";
        const caught = isNamed && !KEYWORD.test(this.#peek.text)
          ? assign(this.#variable(this.#name()), OPAQUE)
          : NOTHING;
        return closed({ kind: "try", body, handlers: [{ errors: [], body: block([caught, this.#block()]) }] });
      }
      case "spmd":
        return closed(this.#block());
      case "return":
        return { kind: "jump", how: "return", value: this.#outputs, line };
      case "break":
      case "continue":
        return { kind: "jump", how: text, line };
      case "global":
      case "persistent":
        while (this.#peek.kind === "name") {
          const { name } = this.#variable(this.#name());
          if (text === "global") this.#globals.add(name);
        }
        return NOTHING;
      default:
        return this.#refuse();
    }
  }

  #if(): Node {
    const [test, then] = [this.#expression(), this.#block()];
    const otherwise = this.#take("elseif")
      ? this.#nested(() => this.#if())
      : this.#take("else")
      ? this.#block()
      : undefined;
    return { kind: "if", test, then, otherwise };
  }

  #switch(line: number): Node {
    const held: Node = { kind: "name", name: `<switch ${line}>`, line };
    const start = block([assign(held, this.#expression()), this.#block()]);
    const cases: [Node, Node][] = [];
    while (this.#take("case")) cases.push([libraryCall("ismember", line, held, this.#expression()), this.#block()]);
    const last = this.#take("otherwise") ? this.#block() : NOTHING;
    return block([
      start,
      cases.reduceRight((otherwise, [test, then]): Node => ({ kind: "if", test, then, otherwise }), last),
    ]);
  }

  #function(line: number): Node {
    const header: Token[] = [];
    while (!/break|end-of-file/.test(this.#peek.kind) && header.at(-1)?.text !== ")") {
      header.push(this.tokens[this.#next++]!);
    }
    const [equals, opening] = ["=", "("].map((mark) => header.findIndex(({ text }) => text === mark)) as [
      number,
      number,
    ];
    const names = (tokens: Token[]): Token[] => tokens.filter(({ kind, text }) => kind === "name" || text === "~");
    const name = header[equals + 1]?.text ?? this.#refuse();
    const outer = [this.#outputs, this.#globals] as const;
    this.#globals = new Set();
    const outputs = names(header.slice(0, Math.max(0, equals))).map((each) => this.#variable(each));
    const parameters = names(opening < 0 ? [] : header.slice(opening)).map((each): Parameter => ({
      name: this.#variable(each).name,
      rest: each.text === "varargin" ? "list" : undefined,
    }));
    this.#outputs = outputs.length === 1 ? outputs[0]! : libraryCall("deal", line, ...outputs);
    // The first function keeps its place, though those within it end before it does.
    const node: FunctionNode = {
      kind: "function",
      name,
      parameters: [...parameters, { name: "nargin", only: "name" }],
      body: NOTHING,
      line,
    };
    this.#functions.getOrInsert(name, node);
    node.body = block([this.#block(true), this.#outputs]);
    if (this.#peek.text.startsWith("end")) this.#next++;
    [this.#outputs, this.#globals] = outer;
    return NOTHING;
  }

  #name(): Token {
    return this.#peek.kind === "name" ? this.tokens[this.#next++]! : this.#refuse();
  }

  #variable({ text: name, line }: Pick<Token, "text" | "line">): NameNode {
    this.#variables.getOrInsert(name, line);
    return { kind: "name", name, line, reach: this.#globals.has(name) ? "global" : undefined };
  }

  #simple(): Node {
    const { line } = this.#peek;
    const left = this.#expression();
    if (this.#take("+=", "-=", "*=", "/=")) return this.#store(left, { kind: "opaque", parts: [this.#expression()] });
    if (!this.#take("=")) return usedAs("call", left);
    const value = this.#expression();
    if (!isCallOf("horzcat", left)) return this.#store(left, value);
    const held: Node = { kind: "name", name: "<outputs>", line };
    const all = value.kind === "call"
      ? { ...value, arguments: [...value.arguments, { name: "nargout", value: constant(2) }] }
      : value;
    return block([
      assign(held, left.arguments.length > 1 ? usedAs("call", all) : all),
      ...left.arguments.map(({ value: target }, index) =>
        this.#store(target, libraryCall("<output>", line, held, constant(index)))
      ),
    ]);
  }

  /** A part of a value is changed by making a changed copy of the whole. */
  #store(target: Node, value: Node): Node {
    if (target.kind === "name") return assign(this.#variable({ text: target.name, line: target.line }), value);
    if (target.kind === "member") {
      const before = target.of.kind === "name" || target.of.kind === "member" ? target.of : OPAQUE;
      return this.#store(target.of, libraryCall("setfield", target.line, before, constant(target.name), value));
    }
    const unknown: Node = { kind: "opaque", parts: [value] };
    if (target.kind === "index") return this.#store(target.of, unknown);
    if (target.kind === "call" && target.callee.kind === "operation") {
      return this.#store(
        target.callee.operands[0]!.kind === "quote" ? target.callee.operands[0]!.body : OPAQUE,
        unknown,
      );
    }
    return unknown;
  }

  #expression(least = 1): Node {
    let left = this.#unary();
    for (let length = 0;; length++) {
      const { text: operator, line, kind, isSpaced } = this.#peek;
      const level = kind === "mark" ? PRECEDENCE.get(operator) ?? 0 : 0;
      const isSign = this.#isInList && isSpaced && /^[+-]$/.test(operator) && !this.tokens[this.#next + 1]!.isSpaced;
      if (level < least || isSign) return left;
      this.#next++;
      const right = this.#expression(level + 1);
      left = length > MAX_DEPTH ? OPAQUE : level <= 2 ? { kind: level === 1 ? "or" : "and", left, right } : {
        kind: "operation",
        operator: operator === ":" && left.kind === "operation" && left.operator === ":" ? "::" : operator,
        operands: [left, right],
        line,
      };
    }
  }

  #unary(): Node {
    const { text, line } = this.#peek;
    if (!this.#take("-", "+", "~", "!")) return this.#postfix(this.#primary());
    if (this.#at(",", "]") || (this.#isInList && text === "~" && this.#peek.isSpaced && this.#isOutputList())) {
      return OPAQUE;
    }
    const value = this.#nested(() => this.#expression(PRECEDENCE.get("^")), this.#isInList);
    return /[~!]/.test(text)
      ? { kind: "not", value }
      : { kind: "operation", operator: text, operands: [constant(0), value], line };
  }

  #isOutputList(): boolean {
    const rest = this.tokens.slice(this.#next, this.#next + 40);
    return rest[rest.findIndex(({ text }) => text === "]") + 1]?.text === "=";
  }

  #primary(): Node {
    const token = this.tokens[this.#next++] ?? this.#refuse();
    const { kind, text, line } = token;
    // Code that picks its separator by the system names the same file either way.
    if (kind === "string") return constant(text.replace(/\\+/g, "/"), line);
    if (kind === "number") return Number.isFinite(Number(text)) ? constant(Number(text)) : OPAQUE;
    if (kind === "name") return text === "end" ? SLICE : { kind: "name", name: text, line, use: "value" } as MatlabName;
    if (text === ":") return SLICE;
    if (text === "(") return block(this.#items(")", false));
    if (text === "{") return listNode(this.#items("}", true));
    if (text === "[") {
      const start = this.#next;
      const items = this.#items("]", true);
      const hasRows = items.length > 1 && items.length < 50 &&
        this.tokens.slice(start, Math.min(this.#next, start + 200)).some((each) =>
          each.kind === "mark" && each.text === ";"
        );
      return hasRows || items.length >= 50
        ? { kind: "opaque", parts: items.filter((item) => item.kind !== "constant") }
        : libraryCall("horzcat", line, ...items);
    }
    if (text === "@" && this.#take("(")) {
      const parameters = this.#items(")", false).map((each) => ({
        name: each.kind === "name" ? this.#variable({ text: each.name, line }).name : "~",
      }));
      return {
        kind: "function",
        name: "",
        parameters,
        body: this.#nested(() => this.#expression(), this.#isInList),
        line,
      };
    }
    if (text === "@" || text === "?") {
      const name: MatlabName = {
        kind: "name",
        name: this.#name().text,
        line,
        use: this.#at(".") || text === "?" ? "value" : "call",
      };
      return { kind: "operation", operator: "@", operands: [{ kind: "quote", body: name }], line };
    }
    this.#next--;
    return this.#refuse();
  }

  #postfix(start: Node): Node {
    let node = start;
    for (let length = 0; this.#peek.kind === "mark" && !(this.#isInList && this.#peek.isSpaced); length++) {
      const { line } = this.#peek;
      if (length > MAX_DEPTH) this.#refuse();
      if (this.#take("'", ".'")) node = { kind: "opaque", parts: [node] };
      else if (this.#take("(")) {
        const items = this.#items(")", false);
        const isIndex = items.some((item) =>
          item === SLICE ||
          (item.kind === "operation" && (item.operator.startsWith(":") || item.operands.includes(SLICE)))
        );
        const isCall = items.length === 0 ||
          items.some((item) => item.kind === "constant" && !Number.isInteger(item.value));
        if (node.kind === "name") {
          node = this.#call(
            node.name,
            node.line,
            isCall ? "call" : isIndex ? "value" : items.length > 2 ? "likely call" : "call or index",
            items,
          );
        } else {node = {
            kind: "index",
            of: node,
            key: items.length === 1 ? items[0]! : { kind: "opaque", parts: items },
            line,
          };}
      } else if (this.#take("{")) {
        const items = this.#items("}", false);
        node = {
          kind: "index",
          of: node,
          key: items.length === 1 ? items[0]! : { kind: "opaque", parts: items },
          line,
        };
      } else if (this.#take(".")) {
        node = this.#take("(")
          ? { kind: "index", of: node, key: block(this.#items(")", false)), line }
          : { kind: "member", of: node, name: this.#name().text, line };
      } else break;
    }
    return node;
  }

  #call(name: string, line: number, use: Use, values: Node[]): Node {
    const body: MatlabName = { kind: "name", name, line, use };
    const callee: Node = { kind: "operation", operator: "@", operands: [{ kind: "quote", body }], line };
    return { kind: "call", callee, arguments: values.map((value) => ({ value })), line };
  }

  #items(closer: string, isInList: boolean): Node[] {
    return this.#nested(() => {
      const items: Node[] = [];
      while (!this.#take(closer)) {
        if (this.#take(",", ";", "\n")) continue;
        if (this.#at("~") && /^[,)]$/.test(this.tokens[this.#next + 1]!.text)) items.push((this.#next++, OPAQUE));
        // `Name=value` is the same as `"Name", value`.
        else if (this.#peek.kind === "name" && this.tokens[this.#next + 1]?.text === "=") {
          items.push(constant(this.tokens[(this.#next += 2) - 2]!.text));
        } else items.push(this.#expression());
      }
      return items;
    }, isInList);
  }
}

/** `:` or `end` in an index. */
const SLICE: Node = { kind: "opaque", parts: [] };

function isCallOf(name: string, node: Node): node is Node & { kind: "call" } {
  return node.kind === "call" && node.callee.kind === "library" && node.callee.name === name;
}

/** A statement of its own, or one with several outputs, is a call. A name alone may also show a variable. */
function usedAs(use: Use, node: Node): Node {
  const quoted = node.kind === "call" && node.callee.kind === "operation" ? node.callee.operands[0] : undefined;
  if (quoted?.kind === "quote" && (quoted.body as MatlabName).use !== "value") (quoted.body as MatlabName).use = use;
  return node.kind === "name" ? { ...node, use: "call or index" } as MatlabName : node;
}
