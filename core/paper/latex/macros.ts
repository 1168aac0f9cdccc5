/** Carries out a paper's own definitions and switches, so that the reader meets only text and standard commands. */
import { PAPER_LIMITS } from "../limits.ts";
import { type Argument, CITATION, isText, signatureOf, SILENT, takeArgument, takeArguments } from "./arguments.ts";
import { literal, type Node } from "./parse.ts";

/** A node, with its arguments if it is a standard command. */
export interface Applied {
  node: Node;
  args: Argument[];
}

interface Definition {
  arity: number;
  /** Makes the first argument optional. */
  fallback?: Argument;
  body: readonly Node[];
}

/** An open branch of a test. Both are read of a test that cannot be told. */
interface Branch {
  holds: boolean | undefined;
  /** It, or one around it, is not read. */
  isOff: boolean;
  /** It, or one around it, cannot be told. */
  isUnsure: boolean;
}

/** These keep their meaning, whatever look the paper gives them. */
const STANDARD =
  /^(?:(?:sub)*section|chapter|paragraph|(?:auto|eq|c|C|page|h)?ref|url|doi|input|include|title|author|abstract|caption|footnote|thanks|appendix|bibliography|bibitem|item|par)$/;
const DEFINER = /^(?:(?:new|renew|provide)command|DeclareRobustCommand)$/;
const MAX_EXPANSION_DEPTH = 20;
const MAX_PARAMETER_LIST_LENGTH = 40;

export class Macros {
  #definitions = new Map<string, Definition>();
  #switches = new Map<string, boolean | undefined>([["iftrue", true], ["iffalse", false]]);
  /** For each command that came out of an expansion, the commands that led to it. */
  #callers = new WeakMap<Node, string[]>();
  /** Commands that call each other, or double their arguments, must come to an end. */
  #room: number = PAPER_LIMITS.characters;

  #wasTooDeep = false;

  /** False once a limit has kept a command from being expanded. */
  get complete(): boolean {
    return this.#room > 0 && !this.#wasTooDeep;
  }

  /** One node at a time, since a file that one of them includes may define what the next one means. */
  *expand(nodes: readonly Node[]): Generator<Applied> {
    /** The next one last. */
    const rest = nodes.toReversed();
    const branches: Branch[] = [];
    for (let node = rest.pop(); node; node = rest.pop()) {
      const name = nameOf(node);
      const branch = branches.at(-1);
      // A package's test that takes its branches as arguments has no \fi.
      const isTest = /^if(?!f$)/.test(name) && !this.#definitions.has(name) && rest.at(-1)?.type !== "group";
      if (isTest || this.#switches.has(name)) enter(branches, this.#switches.get(name));
      else if (name === "fi") branches.pop();
      else if (name === "newif" || name === "let") this.#alias(name, rest, branch);
      else if (name === "else") enter(branches, opposite(branches.pop()?.holds));
      else if (branch?.isOff) continue;
      else if (name === "") yield { node, args: [] };
      else if (!this.#switch(name, branch) && !this.#define(name, rest) && !this.#call(node, rest)) {
        yield { node, args: takeArguments(rest, signatureOf(name)) };
      }
    }
  }

  /** These two name a test without making it. */
  #alias(command: "newif" | "let", rest: Node[], branch?: Branch): void {
    const name = nameOf(takeArgument(rest)[0]);
    if (isText(rest.at(-1), "=")) rest.pop();
    const meaning = command === "newif" ? "iffalse" : nameOf(takeArgument(rest)[0]);
    if (!branch?.isOff && /^if(?!true$|false$)/.test(name)) this.#switches.set(name, this.#switches.get(meaning));
  }

  #switch(command: string, branch?: Branch): boolean {
    const [, flag, value] = /^(.+)(true|false)$/.exec(command) ?? [];
    if (!flag || !this.#switches.has(`if${flag}`)) return false;
    this.#switches.set(`if${flag}`, branch?.isUnsure ? undefined : value === "true");
    return true;
  }

  #define(command: string, rest: Node[]): boolean {
    if (command === "urldef") {
      const [name, printer, address] = [takeArgument(rest), takeArgument(rest), rest.splice(-1)];
      this.#add(name, { arity: 0, body: [...printer, ...address] });
    } else if (/^[egx]?def$/.test(command)) {
      const name = takeArgument(rest);
      const length = rest.slice(-MAX_PARAMETER_LIST_LENGTH).reverse().findIndex(({ type }) =>
        !/^(?:text|space|parameter)$/.test(type)
      ) + 1;
      if (length === 0 || rest.at(-length)!.type !== "group") {
        return true;
      }
      const [body, ...parameters] = rest.splice(-length);
      this.#add(name, {
        arity: parameters.filter(({ type }) =>
          type === "parameter"
        ).length,
        body: body!.content,
      });
    } else if (DEFINER.test(command)) {
      const [name, arity, fallback, body] = takeArguments(rest, "smoom");
      this.#add(name!, { arity: Number(/[1-9]/.exec(literal(arity))?.[0] ?? 0), fallback, body: body! });
    } else return false;
    return true;
  }

  #add([command]: readonly Node[], definition: Definition): void {
    const name = nameOf(command);
    if (!STANDARD.test(name) && !CITATION.test(name) && !SILENT.has(name)) this.#definitions.set(name, definition);
  }

  /** Puts what the command stands for before the rest. */
  #call(use: Node, rest: Node[]): boolean {
    const definition = this.#definitions.get(use.text);
    if (!definition || this.#room <= 0) return false;
    const callers = [...this.#callers.get(use) ?? []];
    if (callers.includes(use.text)) return false;
    if (callers.push(use.text) > MAX_EXPANSION_DEPTH) {
      this.#wasTooDeep = true;
      return false;
    }
    const { arity, fallback, body } = definition;
    const args = takeArguments(rest, (fallback ? "o" : "").padEnd(arity, "m")).map((given) => given ?? fallback!);
    for (const node of this.#filled(body, args, { callers, line: use.line }).reverse()) rest.push(node);
    return true;
  }

  /** The body stands at the line of its use, and each argument at its own. */
  #filled(body: readonly Node[], args: (readonly Node[])[], use: { callers: string[]; line: number }): Node[] {
    return body.flatMap((node) => {
      if (this.#room <= 0) return [];
      this.#room -= 1 + node.text.length;
      const { type, text } = node;
      if (type === "parameter" && text.length === 2) {
        const argument = args[Number(text[1]) - 1] ?? [];
        this.#room -= sizeOf(argument);
        return argument;
      }
      const content = node.content.length > 0 ? this.#filled(node.content, args, use) : node.content;
      // `##1` is the parameter of a definition inside this one.
      const copy = { type, text: type === "parameter" ? text.slice(1) : text, line: use.line, content };
      if (type === "command") this.#callers.set(copy, use.callers);
      return [copy];
    });
  }
}

function enter(branches: Branch[], holds: boolean | undefined): void {
  const { isOff = false, isUnsure = false } = branches.at(-1) ?? {};
  branches.push({ holds, isOff: isOff || holds === false, isUnsure: isUnsure || holds === undefined });
}

function opposite(holds: boolean | undefined): boolean | undefined {
  return holds === undefined ? undefined : !holds;
}

function nameOf(node: Node | undefined): string {
  return node?.type === "command" ? node.text : "";
}

function sizeOf(nodes: readonly Node[]): number {
  return nodes.reduce((size, { text, content }) => size + 1 + text.length + sizeOf(content), 0);
}
