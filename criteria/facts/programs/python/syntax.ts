import type { Diagnostic, Workspace } from "@astral-sh/ruff-wasm-web";
import type { PlainNode } from "../../code/plain-tree.ts";
import type { SyntaxFault } from "../form.ts";

/** What Python's compiler refuses though its parser does not: a stray `break`, `continue` or `return`, and the like. */
const COMPILER_RULES = ["F404", "F407", "F701", "F702", "F706", "F707"];
const CLAUSES = new Set(["elif_clause", "else_clause", "except_clause", "finally_clause"]);

let ruff: Promise<Workspace> | undefined;

/**
 * Why Python 3 would refuse the file, if it would. The grammar is lenient, and wrong at times, while ruff is exact but
 * slow to load. So ruff is asked only about a file in which the grammar's tree looks wrong.
 */
export async function syntaxFault(root: PlainNode, code: string): Promise<SyntaxFault | undefined> {
  const { hasError } = root;
  const look = new Inspection(code);
  look.at(root, "");
  if (look.outdated && !hasError) return look.outdated;
  if (!hasError && !look.isSuspect) return undefined;
  const [first] = await errorsIn(code);
  if (!first) return undefined;
  const { row: line } = first.start_location;
  if (look.outdated && look.outdated.line <= line + 1) return look.outdated;
  const message = first.message.replace(/^SyntaxError: /, "");
  const isTab = /indent/i.test(message) && /^ *\t/m.test(code) && /^ +\S/m.test(code);
  if (isTab) {
    const isOfTabs = !look.outdated;
    return { line, message: "mixes tabs and spaces in its indentation", certain: true, outdated: true, isOfTabs };
  }
  return { line, message: message[0]!.toLowerCase() + message.slice(1), certain: true };
}

async function errorsIn(code: string): Promise<Diagnostic[]> {
  const workspace = await (ruff ??= loadRuff());
  try {
    const found: Diagnostic[] = workspace.check(code);
    return found.sort((a, b) => a.start_location.row - b.start_location.row);
  } catch (error) {
    // Code that is nested deeply enough overflows its stack.
    if (error instanceof Error) return [];
    throw error;
  }
}

async function loadRuff(): Promise<Workspace> {
  const { initSync, PositionEncoding, Workspace } = await import("@astral-sh/ruff-wasm-web");
  const binary = await import("@astral-sh/ruff-wasm-web/ruff_wasm_bg.wasm", { with: { type: "bytes" } });
  initSync({ module: binary.default });
  return new Workspace({ "target-version": "py314", lint: { select: COMPILER_RULES } }, PositionEncoding.Utf16);
}

/** Looks over a tree for Python 2, and for what the grammar lets pass. */
class Inspection {
  outdated: SyntaxFault | undefined;
  isSuspect = false;
  #functions = 0;
  #loops = 0;

  constructor(private readonly code: string) {}

  at(node: PlainNode, indent: string): void {
    const { type, children } = node;
    const what = python2In(node);
    if (what) this.outdated ??= { line: node.line, message: what, certain: true, outdated: true };
    this.isSuspect ||= this.#looksWrong(node, indent);
    if (children.length === 0) return;
    const [functions, loops] = [this.#functions, this.#loops];
    if (type === "function_definition") [this.#functions, this.#loops] = [functions + 1, 0];
    if (type === "for_statement" || type === "while_statement") this.#loops++;
    const inner = type === "block" ? this.#indentOf(node.parts[0] ?? node) ?? indent : indent;
    for (const child of children) {
      if (child.type === "<>" || (child.isNamed && child.type !== "identifier")) this.at(child, inner);
    }
    [this.#functions, this.#loops] = [functions, loops];
  }

  #looksWrong(node: PlainNode, indent: string): boolean {
    switch (node.type) {
      case "module":
      case "block": {
        const indents = node.parts.map((part) => this.#indentOf(part));
        const own = node.type === "module" ? "" : indents[0];
        const isDeeper = own === undefined || (own.length > indent.length && own.startsWith(indent));
        return indents.some((each) => each !== undefined && each !== own) ||
          (node.type === "block" && (indents.length === 0 || !isDeeper));
      }
      case "argument_list":
        return hasMisplacedArgument(node.parts);
      case "parameters": {
        const kinds = node.parts.map(({ type, text }) =>
          text.startsWith("*") ? "*" : type.includes("default") ? "=" : "p"
        );
        return /^p*=+p/.test(kinds.join("")) && !node.child("positional_separator");
      }
      case "string":
        return !/r|b/i.test(node.children[0]?.text ?? "") &&
          /(?<!\\)\\(?:U(?![\da-f]{8})|N(?!\{)|u(?![\da-fA-F]{4})|x(?![\da-fA-F]{2}))/.test(node.text);
      case "try_statement":
        return !node.children.some(({ type }) => type.startsWith("except") || type === "finally_clause");
      case "return_statement":
        return this.#functions === 0;
      case "break_statement":
      case "continue_statement":
        return this.#loops === 0;
      default:
        return CLAUSES.has(node.type) && this.#indentOf(node) !== indent;
    }
  }

  /** Nothing, if the node does not open its line. */
  #indentOf({ start }: PlainNode): string | undefined {
    let from = start;
    while (this.code[from - 1] === " " || this.code[from - 1] === "\t") from--;
    return from === 0 || this.code[from - 1] === "\n" ? this.code.slice(from, start) : undefined;
  }
}

function hasMisplacedArgument(parts: readonly PlainNode[]): boolean {
  const names = new Set<string | undefined>();
  for (const part of parts) {
    if (part.type !== "keyword_argument") {
      if (names.size > 0 && !part.type.endsWith("splat")) return true;
    } else if (names.size === names.add(part.field("name")?.text).size) return true;
  }
  return false;
}

function python2In(node: PlainNode): string | false | undefined {
  switch (node.type) {
    case "print_statement":
      return /^print[ \t]*[\w"'`{]/.test(node.text) && "uses print without brackets";
    case "exec_statement":
      return "uses exec without brackets";
    case "<>":
      return "uses the operator <>";
    case "except_clause":
      return node.child(",") && "catches an error with a comma in place of as";
    case "raise_statement":
      return node.child("expression_list") && "raises an error with a comma in place of brackets";
    case "integer":
      return /^0+[1-9]\d*$|l$/i.test(node.text) && `writes a number as ${node.text}`;
    case "string_start":
      return /^(?:`|ur)/i.test(node.text) && `starts a string with ${node.text}`;
    case "parameters":
    case "lambda_parameters":
      return node.child("tuple_pattern") && "unpacks a tuple among its parameters";
    case "keyword_argument":
      return node.field("name")?.text === "async" && "names an argument async";
  }
}
