import { callOf, emptySyntax, lineFinder, LONGEST_TEXT, type Syntax, unquote } from "./source.ts";

interface VisitedNode {
  name: string;
  from: number;
  to: number;
  node: { getChild(type: string): { from: number; to: number } | null };
}

export async function juliaParser(): Promise<(code: string) => Syntax> {
  const { parser } = await import("@plutojl/lezer-julia");
  return (code) => {
    const syntax = emptySyntax();
    const lineAt = lineFinder(code);
    let scope: { name: string; end: number } | undefined;
    parser.parse(code).iterate({
      enter({ name: type, from, to, node }: VisitedNode): boolean {
        if (
          !/Comment$|^(?:Ns)?StringLiteral$|^(?:Using|Import)Statement$|^(?:CallExpression|Assignment|FunctionDefinition)$/
            .test(type)
        ) return true;
        const [text, line] = [code.slice(from, Math.min(to, from + LONGEST_TEXT)), lineAt(from)];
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
          const given = node.getChild("Arguments") ?? { from: to, to };
          syntax.calls.push(
            callOf(code.slice(from, given.from), code.slice(given.from + 1, given.to - 1), line, scope?.name),
          );
        } else if (type === "Assignment") {
          const [, name, value] = /^([\p{L}\w]+)\s*=\s*([^]*)/u.exec(text) ?? [];
          if (name) syntax.assignments.push({ name, text: value!, line });
        } else {
          const [, name = "", parameters = ""] = /^function\s+([\w.!]+)\(?([^)]*)/.exec(text) ?? [];
          syntax.definitions.push({ name, text: parameters.replace(";", ","), line });
          scope ??= { name, end: to };
        }
        return true;
      },
    });
    // A signature parses as a call of the function that it defines.
    const signatures = new Set(syntax.definitions.map(({ name, line }) => `${name}:${line}`));
    return { ...syntax, calls: syntax.calls.filter(({ name, line }) => !signatures.has(`${name}:${line}`)) };
  };
}
