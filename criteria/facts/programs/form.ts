/**
 * The tree form that every language's programs are turned into. Everything is an expression, as in R. What only one
 * language has, such as `import` or `do`, becomes a call of a `library` node, which that language's table implements.
 */

export type Constant = string | number | boolean | null;

export interface Argument {
  name?: string;
  value: Node;
  /** The value is a list or a table whose items are the arguments: `*items`, `**options`, `...`. */
  spread?: "list" | "table";
}

export interface Parameter {
  name: string;
  fallback?: Node;
  /** It gathers the arguments that no other parameter takes. */
  rest?: "list" | "table";
  only?: "position" | "name";
}

export interface NameNode {
  kind: "name";
  name: string;
  line: number;
  /** Where it lives, if not in the nearest scope: `global`, or `nonlocal` and `<<-`. */
  reach?: "global" | "outer";
}

export interface CallNode {
  kind: "call";
  callee: Node;
  arguments: readonly Argument[];
  line: number;
}

export interface FunctionNode {
  kind: "function";
  name: string;
  parameters: readonly Parameter[];
  body: Node;
  line: number;
  /** The names that it binds anywhere, in a language where these hide outer ones from its first line on. */
  locals?: ReadonlySet<string>;
  /** A call gives the list of what it yields. */
  yields?: boolean;
}

export interface ClassNode {
  kind: "class";
  name: string;
  bases: readonly Node[];
  body: Node;
  line: number;
  locals: ReadonlySet<string>;
  /** The fields that it declares, in order. */
  fields: readonly string[];
}

export interface IfNode {
  kind: "if";
  test: Node;
  then: Node;
  otherwise?: Node;
}

export interface Handler {
  /** The errors that it catches. None means all. */
  errors: readonly string[];
  body: Node;
  /** It always ends the run or raises again, and so does not make the failure harmless. */
  fatal?: boolean;
  /** It stands around much code, so catching all errors is no test of whether one name exists. */
  isBroad?: boolean;
}

export interface TryNode {
  kind: "try";
  body: Node;
  handlers: readonly Handler[];
  otherwise?: Node;
  always?: Node;
}

export type Jump = "return" | "break" | "continue" | "raise" | "exit";

export type Node =
  /** Give a string its line, so that a path can be traced to where it is written out. */
  | { kind: "constant"; value: Constant; line?: number }
  /** Its parts are evaluated for what they do, and its value is unknown. */
  | { kind: "opaque"; parts: readonly Node[] }
  | NameNode
  /** A function of the language's table, whatever the program has bound to that name. */
  | { kind: "library"; name: string }
  /** The parts as text, joined: interpolation, macros. */
  | { kind: "text"; parts: readonly Node[] }
  /** As the target of an assignment, it unpacks. */
  | { kind: "list"; items: readonly Argument[] }
  /** An entry without a key spreads another table. */
  | { kind: "table"; entries: readonly { key?: Node; value: Node }[] }
  | { kind: "member"; of: Node; name: string; line: number }
  | { kind: "index"; of: Node; key: Node; line: number }
  | CallNode
  /** The language gives each operator its meaning. */
  | { kind: "operation"; operator: string; operands: readonly Node[]; line: number }
  | { kind: "and" | "or"; left: Node; right: Node }
  | { kind: "not"; value: Node }
  | IfNode
  /** Its value is that of the last node. */
  | { kind: "block"; body: readonly Node[] }
  | { kind: "assign"; targets: readonly Node[]; value: Node }
  | { kind: "for"; target: Node; items: Node; body: Node }
  | { kind: "while"; test: Node; body: Node }
  /** A list of what the body yields, in a scope of its own: a comprehension. */
  | { kind: "collect"; body: Node; locals: ReadonlySet<string> }
  | { kind: "yield"; value: Node }
  | { kind: "jump"; how: Jump; value?: Node; line: number }
  | TryNode
  | FunctionNode
  | ClassNode
  /** Code as a value, for a library function that decides whether and when it runs. */
  | { kind: "quote"; body: Node };

/** Why a file would be refused before any of it runs. */
export interface SyntaxFault {
  line: number;
  message: string;
  /** Default: to correct the line. */
  fix?: string;
  /** False where only a lenient grammar objects. */
  certain: boolean;
  /** An older version of the language accepts it. */
  outdated?: boolean;
  /** Only its tabs are at fault. Python 2 took them, but any editor may have left them. */
  isOfTabs?: boolean;
}

/** One file in the tree form. */
export interface Program {
  body: Node;
  /**
   * Each name that it may bind at its top level, with the first line that does.
   * Line 0 stands for a function, and the name `*` for names that it makes up as it runs.
   */
  globals: ReadonlyMap<string, number>;
  /** The names of the members that it assigns, on whatever object but a method's own. */
  assignedMembers: ReadonlySet<string>;
  fault?: SyntaxFault;
}

export const NOTHING: Node = { kind: "constant", value: null };
export const OPAQUE: Node = { kind: "opaque", parts: [] };

export function constant(value: Constant, line?: number): Node {
  return { kind: "constant", value, line };
}

export function block(body: readonly Node[]): Node {
  return body.length === 1 ? body[0]! : { kind: "block", body };
}

export function assign(target: Node, value: Node): Node {
  return { kind: "assign", targets: [target], value };
}

export function listNode(items: readonly Node[]): Node {
  return { kind: "list", items: items.map((value) => ({ value })) };
}

export function libraryCall(name: string, line: number, ...values: Node[]): CallNode {
  return { kind: "call", callee: { kind: "library", name }, arguments: values.map((value) => ({ value })), line };
}
