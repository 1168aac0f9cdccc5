/** Carries out a paper's own definitions and switches, so that the reader meets only text and standard commands. */
import { childrenOf, literal, type Node } from "./parse.ts";

interface Definition {
  arity: number;
  /** Makes the first argument optional. */
  fallback?: Node[];
  body: Node[];
}

/** Whether each open branch is read. Both are read of a test that cannot be told. */
type Branches = (boolean | undefined)[];

const DEFINER = /^(?:(?:new|renew|provide)command|DeclareRobustCommand)$/;
/** Commands that call each other, or double their arguments, must come to an end. */
const MOST_EXPANDED_NODES = 500_000;
const DEEPEST_EXPANSION = 20;
const LONGEST_PARAMETER_LIST = 40;

export class Macros {
  #isStandard: (name: string) => boolean;
  #definitions = new Map<string, Definition>();
  #switches = new Map<string, boolean | undefined>([["iftrue", true], ["iffalse", false]]);
  /** For each command that came out of an expansion, the commands that led to it. */
  #callers = new WeakMap<Node, string[]>();
  #spent = 0;

  /** A standard command keeps its meaning, whatever look the paper gives it. */
  constructor(isStandard: (name: string) => boolean) {
    this.#isStandard = isStandard;
  }

  /** One node at a time, since a file that one of them includes may define what the next one means. */
  *expand(nodes: readonly Node[]): Generator<Node> {
    /** The next one last. */
    const rest = nodes.toReversed();
    const branches: Branches = [];
    for (let node = rest.pop(); node; node = rest.pop()) {
      const name = nameOf(node);
      // A package's test that takes its branches as arguments has no \fi.
      const isTest = /^if(?!f$)/.test(name) && !this.#definitions.has(name) && rest.at(-1)?.type !== "group";
      if (isTest || this.#switches.has(name)) branches.push(this.#switches.get(name));
      else if (name === "fi") branches.pop();
      else if (name === "newif" || name === "let") this.#alias(name, rest, branches);
      else if (name === "else") branches.push(opposite(branches.pop()));
      else if (branches.includes(false) || this.#switch(name, branches)) continue;
      else if (!this.#define(name, node, rest) && !this.#call(name, node, rest)) yield node;
    }
  }

  /** These two name a test without making it. */
  #alias(command: "newif" | "let", rest: Node[], branches: Branches): void {
    const name = nameOf(argumentFrom(rest)[0]);
    if (rest.at(-1)?.content === "=") rest.pop();
    const meaning = command === "newif" ? "iffalse" : nameOf(argumentFrom(rest)[0]);
    if (branches.includes(false) || !/^if(?!true$|false$)/.test(name)) return;
    this.#switches.set(name, this.#switches.get(meaning));
  }

  #switch(command: string, branches: Branches): boolean {
    const [, flag, value] = /^(\w+)(true|false)$/.exec(command) ?? [];
    if (!this.#switches.has(`if${flag}`)) return false;
    this.#switches.set(`if${flag}`, branches.includes(undefined) ? undefined : value === "true");
    return true;
  }

  #define(command: string, node: Node, rest: Node[]): boolean {
    if (command === "urldef") this.#add(argumentFrom(rest)[0], { arity: 0, body: argumentFrom(rest) });
    else if (/^[egx]?def$/.test(command)) {
      const [name] = argumentFrom(rest);
      const length = rest.slice(-LONGEST_PARAMETER_LIST).reverse().findIndex(({ type }) =>
        !/^(?:string|whitespace)$/.test(type)
      ) + 1;
      // The parser gives the body of a name that it knows to that name.
      if (name?.args?.at(-1)?.openMark === "{" || length === 0 || rest.at(-length)?.type !== "group") return true;
      const [body, ...parameters] = rest.splice(rest.length - length);
      this.#add(name, { arity: parameters.filter(({ content }) => content === "#").length, body: childrenOf(body) });
    } else if (DEFINER.test(command)) {
      const [name, arity, fallback, body] = node.args?.slice(-4) ?? [];
      this.#add(childrenOf(name)[0], {
        arity: Math.min(9, Number(literal(arity)) || 0),
        fallback: fallback?.openMark ? childrenOf(fallback) : undefined,
        body: childrenOf(body),
      });
    } else return false;
    return true;
  }

  #add(name: Node | undefined, definition: Definition): void {
    if (nameOf(name) && !this.#isStandard(nameOf(name))) this.#definitions.set(nameOf(name), definition);
  }

  /** Puts what the command stands for before the rest. */
  #call(name: string, use: Node, rest: Node[]): boolean {
    const definition = this.#definitions.get(name);
    const callers = [...this.#callers.get(use) ?? []];
    if (!definition || callers.includes(name) || callers.push(name) > DEEPEST_EXPANSION) return false;
    if (this.#spent > MOST_EXPANDED_NODES) return false;
    // The parser has already taken the arguments of a name that it knows from some package.
    const taken = (use.args ?? []).filter(({ openMark }) => openMark === "{").map(childrenOf);
    const args = Array.from(
      { length: definition.arity },
      (_, at) =>
        at === 0 && definition.fallback ? optionFrom(rest) ?? definition.fallback : taken.shift() ?? argumentFrom(rest),
    );
    const body = this.#filled(definition.body, args, { callers, position: use.position });
    for (const node of [...body, ...taken.flat()].reverse()) rest.push(node);
    return true;
  }

  /** The body stands at the line of its use, and each argument at its own. */
  #filled(body: Node[], args: Node[][], use: { callers: string[]; position: Node["position"] }): Node[] {
    const { position } = use;
    const isParameter = (at: number): boolean =>
      body[at]?.content === "#" && body[at + 1]?.type === "string" && /^[1-9]/.test(body[at + 1]!.content as string);
    return body.flatMap((node, at): Node[] => {
      if (isParameter(at) || ++this.#spent > MOST_EXPANDED_NODES) return [];
      if (isParameter(at - 1)) {
        const text = node.content as string;
        const argument = args[Number(text[0]) - 1] ?? [];
        this.#spent += sizeOf(argument);
        return [...argument, ...text.length > 1 ? [{ type: "string", content: text.slice(1), position }] : []];
      }
      const content = Array.isArray(node.content) ? this.#filled(node.content, args, use) : node.content;
      const copy = { ...node, position, content, args: node.args && this.#filled(node.args, args, use) };
      if (node.type === "macro") this.#callers.set(copy, use.callers);
      return [copy];
    });
  }
}

function opposite(isRead: boolean | undefined): boolean | undefined {
  return isRead === undefined ? undefined : !isRead;
}

function nameOf(node: Node | undefined): string {
  return node?.type === "macro" ? node.content as string : "";
}

function argumentFrom(rest: Node[]): Node[] {
  while (/^(?:whitespace|comment)$/.test(rest.at(-1)?.type ?? "")) rest.pop();
  const next = rest.pop();
  return next?.type === "group" ? childrenOf(next) : next ? [next] : [];
}

function optionFrom(rest: Node[]): Node[] | undefined {
  if (rest.at(-1)?.content !== "[") return undefined;
  const length = rest.slice(-200).reverse().findIndex(({ content }) => content === "]") + 1;
  return length > 0 ? rest.splice(-length).slice(1, -1).reverse() : undefined;
}

function sizeOf(nodes: readonly Node[]): number {
  return nodes.reduce((size, node) => size + 1 + sizeOf(childrenOf(node)) + sizeOf(node.args ?? []), 0);
}
