import { lastIndexWhile } from "../../../core/system/sorted.ts";
import type { Budget } from "./budget.ts";
import { type GrammarName, loadParser, parseWith } from "./grammars.ts";
import { type PlainNode, plainTree } from "./plain-tree.ts";
import { shellWords } from "./shell-words.ts";
import { callOf, emptySyntax, LONGEST_TEXT, type Syntax, unquote } from "./source.ts";

/** Collects one file's syntax as its nodes are visited, in order. */
class Collector {
  readonly syntax = emptySyntax();
  #code: string;
  #scopes: { name: string; end: number }[] = [];
  #guardedUntil = 0;
  #aliases = new Map<string, string>();

  constructor(code: string) {
    this.#code = code;
  }

  text(node: PlainNode | undefined): string {
    return node ? this.#code.slice(node.start, Math.min(node.end, node.start + LONGEST_TEXT)) : "";
  }

  field(node: PlainNode, name: string): string {
    return this.text(node.field(name));
  }

  comment(node: PlainNode): void {
    this.syntax.comments.push({ text: this.text(node), line: node.line });
  }

  string(node: PlainNode): void {
    this.syntax.strings.push({ text: unquote(this.text(node)), line: node.line });
  }

  call(node: PlainNode, name: string): void {
    while ((this.#scopes.at(-1)?.end ?? Infinity) <= node.start) this.#scopes.pop();
    const head = name.split(".", 1)[0]!;
    const full = (this.#aliases.get(head) ?? head) + name.slice(head.length);
    const text = this.field(node, "arguments").replace(/^[({]|[)}]$/g, "");
    this.syntax.calls.push(callOf(full, text, node.line, this.#scopes.at(-1)?.name));
  }

  /** The whole callee, even at the end of a long chain of method calls. */
  callee(node: PlainNode): string {
    const callee = node.field("function");
    return callee ? this.#code.slice(Math.max(callee.start, callee.end - 200), callee.end) : "";
  }

  assign(node: PlainNode, name: string, text: string): void {
    this.syntax.assignments.push({ name, text, line: node.line });
  }

  define(node: PlainNode, name: string, parameters: string): void {
    this.syntax.definitions.push({ name, text: parameters.slice(1, -1), line: node.line });
    this.#scopes.push({ name, end: node.end });
  }

  guard(node: PlainNode): void {
    this.#guardedUntil = Math.max(this.#guardedUntil, node.end);
  }

  import(node: PlainNode, module: string, details: { names?: string[]; local?: boolean } = {}): void {
    this.syntax.imports.push({
      module,
      line: node.line,
      optional: node.start < this.#guardedUntil,
      ...details,
    });
  }

  alias(name: string, target: string): void {
    this.#aliases.set(name, target);
  }
}

type Visitors = Record<string, (node: PlainNode, found: Collector, parent: PlainNode) => void>;

const comment: Visitors[string] = (node, found) => found.comment(node);
const string: Visitors[string] = (node, found) => found.string(node);
const call: Visitors[string] = (node, found) => found.call(node, found.callee(node));
const define: Visitors[string] = (node, found) =>
  found.define(node, found.field(node, "name"), found.field(node, "parameters"));

function assign(name: string, value: string): Visitors[string] {
  return (node, found) => found.assign(node, found.field(node, name), found.field(node, value));
}

/** Each imported name of a Python statement, with what the file calls it. */
function importedNames(node: PlainNode, found: Collector): [name: string, alias?: string][] {
  return node.fields("name").map((name) =>
    found.text(name).split(/\sas\s/).map((part) => part.trim()) as [string, string?]
  );
}

const VISITORS: Record<GrammarName, Visitors> = {
  Python: {
    comment,
    call,
    function_definition: define,
    class_definition: (node, found) => found.define(node, found.field(node, "name"), found.field(node, "superclasses")),
    assignment: assign("left", "right"),
    try_statement: (node, found) => found.guard(node),
    string(node, found, parent) {
      const isDocstring = parent.type === "expression_statement" && /^\w?(?:"""|''')/.test(found.text(node));
      if (isDocstring) found.comment(node);
      else found.string(node);
    },
    import_statement(node, found) {
      for (const [module, alias] of importedNames(node, found)) {
        found.import(node, module);
        if (alias) found.alias(alias, module);
      }
    },
    import_from_statement(node, found) {
      const module = found.field(node, "module_name");
      const names = importedNames(node, found);
      found.import(node, module, { names: names.map(([name]) => name) });
      for (const [name, alias] of names) found.alias(alias ?? name, `${module}.${name}`);
    },
  },
  R: {
    comment,
    string,
    call,
    namespace_operator: (node, found) => found.import(node, found.field(node, "lhs")),
    binary_operator(node, found) {
      if (!/^(?:<<?-|=)$/.test(found.field(node, "operator"))) return;
      const value = node.field("rhs");
      if (value?.type === "function_definition") {
        found.define(node, found.field(node, "lhs"), found.field(value, "parameters"));
      } else found.assign(node, found.field(node, "lhs"), found.text(value));
    },
  },
  Java: {
    line_comment: comment,
    block_comment: comment,
    string_literal: string,
    method_declaration: define,
    variable_declarator: assign("name", "value"),
    import_declaration: (node, found) =>
      found.import(node, found.text(node).replace(/^import\s+(?:static\s+)?|;$/g, "").trim()),
    object_creation_expression: (node, found) => found.call(node, found.field(node, "type")),
    method_invocation: (node, found) =>
      found.call(node, [found.field(node, "object"), found.field(node, "name")].filter(Boolean).join(".")),
  },
  JavaScript: {
    comment,
    string,
    template_string: string,
    function_declaration: define,
    variable_declarator: assign("name", "value"),
    try_statement: (node, found) => found.guard(node),
    import_statement: (node, found) => found.import(node, unquote(found.field(node, "source"))),
    call_expression(node, found) {
      const name = found.callee(node);
      const required = /^(?:require|import)$/.test(name) &&
        /^\(\s*["']([^"']+)["']\s*\)$/.exec(found.field(node, "arguments"));
      if (required) found.import(node, required[1]!);
      else found.call(node, name);
    },
  },
  "C/C++": {
    comment,
    string_literal: string,
    call_expression: call,
    preproc_if: (node, found) => found.guard(node),
    preproc_def: assign("name", "value"),
    function_definition: (node, found) => found.define(node, found.field(node, "declarator").split("(", 1)[0]!, ""),
    init_declarator: assign("declarator", "value"),
    preproc_include(node, found) {
      const path = found.field(node, "path");
      found.import(node, path.slice(1, -1), { local: path.startsWith('"') });
    },
  },
  Rust: {
    line_comment: comment,
    block_comment: comment,
    string_literal: string,
    call_expression: call,
    function_item: define,
    let_declaration: assign("pattern", "value"),
    const_item: assign("name", "value"),
    use_declaration: (node, found) =>
      found.import(node, found.field(node, "argument").replace(/^::/, "").split(/\W/, 1)[0]!),
    extern_crate_declaration: (node, found) => found.import(node, found.field(node, "name")),
    mod_item(node, found, parent) {
      // An attribute may move a module's file or compile it out.
      if (node.field("body") || parent.type !== "source_file") return;
      const before = parent.children[lastIndexWhile(parent.children, ({ start }) => start < node.start)];
      if (before?.type !== "attribute_item") found.import(node, found.field(node, "name"), { local: true });
    },
  },
  shell: {
    comment,
    variable_assignment: assign("name", "value"),
    function_definition: define,
    command(node, found) {
      const text = found.text(node);
      found.syntax.commands.push({ words: shellWords(text), text, line: node.line });
    },
    file_redirect(node, found) {
      const text = found.text(node);
      if (/^[\d&]?>/.test(text)) {
        found.syntax.commands.push({
          words: [">", ...shellWords(found.field(node, "destination"))],
          text,
          line: node.line,
        });
      }
    },
  },
};

/** Gives nothing for code that is past the budget. */
export async function parseWithGrammar(
  code: string,
  language: GrammarName,
  budget: Budget,
  onTree?: (root: PlainNode) => void,
): Promise<Syntax | undefined> {
  let root: PlainNode | undefined;
  parseWith(await loadParser(language), code, budget, (parsed) => root = plainTree(parsed, code));
  if (!root) return undefined;
  onTree?.(root);
  const [found, visitors] = [new Collector(code), new Map(Object.entries(VISITORS[language]))];
  const visit = (parent: PlainNode): void => {
    for (const node of parent.children) {
      // Keywords can share a node type's name, such as `string` in TypeScript.
      if (!node.isNamed) continue;
      visitors.get(node.type)?.(node, found, parent);
      visit(node);
    }
  };
  visit(root);
  return found.syntax;
}
