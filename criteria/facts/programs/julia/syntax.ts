import { parser } from "@plutojl/lezer-julia";
import type { Budget } from "../../code/budget.ts";
import { callOf, emptySyntax, lineFinder, LONGEST_TEXT, type Syntax, unquote } from "../../code/source.ts";

export type Tree = ReturnType<typeof parser.parse>;

interface VisitedNode {
  name: string;
  from: number;
  to: number;
  node: { getChild(type: string): { from: number; to: number } | null };
}

/** What Lezer keeps of a running parse, but does not declare. */
interface Progress {
  stacks: { stack: unknown[] }[];
  recovering: number;
}

const STEPS_PER_TOKEN = 60;
const STEPS_PER_RECOVERY = 500;
const VISITED =
  /Comment$|^(?:Ns)?StringLiteral$|^(?:Using|Import)Statement$|^(?:CallExpression|Assignment|FunctionDefinition)$/;

/** Gives nothing for code that is past the budget. */
export function treeOf(code: string, budget: Budget): Tree | undefined {
  const read = (from: number, to: number): string => code.slice(from, to);
  const parse = parser.startParse({ length: code.length, lineChunks: false, chunk: budget.admit(code), read });
  while (!budget.isSpent) {
    const tree = parse.advance();
    if (tree) return tree;
    const { stacks, recovering } = parse as unknown as Progress;
    if (recovering > 0) budget.spend(STEPS_PER_RECOVERY);
    // One token may close all that is open, and look down the whole stack each time.
    for (const { stack } of stacks) budget.spend(STEPS_PER_TOKEN + (stack.length / 8) ** 2);
  }
  return undefined;
}

export function syntaxOf(tree: Tree, code: string): Syntax {
  const syntax = emptySyntax();
  const lineAt = lineFinder(code);
  const textOf = (from: number, to: number): string => code.slice(from, Math.min(to, from + LONGEST_TEXT));
  let scope: { name: string; end: number } | undefined;
  tree.iterate({
    enter(visited: VisitedNode): void {
      const { name: type, from, to } = visited;
      if (!VISITED.test(type)) return;
      const [text, line] = [textOf(from, to), lineAt(from)];
      if (scope && from >= scope.end) scope = undefined;
      if (type.endsWith("Comment") || (text.startsWith('"""') && (from === 0 || code[from - 1] === "\n"))) {
        syntax.comments.push({ text, line });
      } else if (type.endsWith("StringLiteral")) {
        syntax.strings.push({ text: unquote(text), line });
      } else if (type.endsWith("Statement")) {
        for (const module of text.replace(/^\w+\s+/, "").split(":", 1)[0]!.split(",")) {
          syntax.imports.push({ module: module.trim().split(/\s/, 1)[0]!, line });
        }
      } else if (type === "CallExpression") {
        const given = visited.node.getChild("Arguments") ?? { from: to, to };
        syntax.calls.push(
          callOf(code.slice(from, given.from), textOf(given.from + 1, given.to - 1), line, scope?.name),
        );
      } else if (type === "Assignment") {
        const [, name, value] = /^([\p{L}\w]+)\s*=\s*([^]*)/u.exec(text) ?? [];
        if (name) syntax.assignments.push({ name, text: value!, line });
      } else {
        const [, name = "", parameters = ""] = /^function\s+([\w.!]+)\(?([^)]*)/.exec(text) ?? [];
        syntax.definitions.push({ name, text: parameters.replace(";", ","), line });
        scope ??= { name, end: to };
      }
    },
  });
  // A signature parses as a call of the function that it defines.
  const signatures = new Set(syntax.definitions.map(({ name, line }) => `${name}:${line}`));
  return { ...syntax, calls: syntax.calls.filter(({ name, line }) => !signatures.has(`${name}:${line}`)) };
}
