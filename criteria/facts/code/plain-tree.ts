import type { Node } from "web-tree-sitter";
import { lineFinder } from "./source.ts";

/** Deeper code is generated or hostile, and would overflow the stack of whatever walks it. */
const MAX_DEPTH = 250;
/** Three megabytes of code have about this many. */
const MAX_NODES = 1_000_000;
const NO_CHILDREN: PlainNode[] = [];

/** A node of a parse tree, copied out of WebAssembly, where each look at a node costs a call. */
export class PlainNode {
  /** With keywords and punctuation, whose `type` is their text. Those without a role share one node and one line. */
  children: PlainNode[] = NO_CHILDREN;
  /** Set on the root, if the grammar had to skip or make up anything. */
  hasError = false;

  constructor(
    /** `CUT` for a node that is nested too deeply to be copied. */
    readonly type: string,
    readonly isNamed: boolean,
    /** Its role in its parent. */
    readonly role: string | null,
    readonly start: number,
    readonly end: number,
    private readonly file: { code: string; lineAt(offset: number): number },
  ) {}

  get text(): string {
    return this.file.code.slice(this.start, this.end);
  }

  get line(): number {
    return this.file.lineAt(this.start);
  }

  /** Its children, without keywords, punctuation and comments. */
  get parts(): PlainNode[] {
    return this.children.filter(({ isNamed, type }) => isNamed && type !== "comment" && type !== "line_continuation");
  }

  field(role: string): PlainNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: string): PlainNode[] {
    // In a long list, the commas are given the role of the items.
    return this.children.filter((child) => child.role === role && child.type !== ",");
  }

  child(type: string): PlainNode | undefined {
    return this.children.find((child) => child.type === type);
  }
}

/** Nothing, for a file with too many nodes, which is data. */
export function plainTree(root: Node, code: string): PlainNode | undefined {
  if (root.descendantCount > MAX_NODES) return undefined;
  const file = { code, lineAt: lineFinder(code) };
  const cursor = root.walk();
  const { fields } = root.tree.language;
  const kinds: { type: string; isNamed: boolean; shared?: PlainNode }[] = [];
  const copy = (depth: number): PlainNode => {
    const kind = kinds[cursor.nodeTypeId] ??= { type: cursor.nodeType, isNamed: cursor.nodeIsNamed };
    const role = fields[cursor.currentFieldId] ?? null;
    const isPunctuation = !kind.isNamed && role === null;
    if (isPunctuation && kind.shared) return kind.shared;
    const type = depth < MAX_DEPTH || !kind.isNamed ? kind.type : "CUT";
    const node = new PlainNode(type, kind.isNamed, role, cursor.startIndex, cursor.endIndex, file);
    if (isPunctuation) kind.shared = node;
    if (kind.isNamed && type !== "identifier" && type !== "CUT" && cursor.gotoFirstChild()) {
      node.children = [];
      do node.children.push(copy(depth + 1)); while (cursor.gotoNextSibling());
      cursor.gotoParent();
    }
    return node;
  };
  try {
    return Object.assign(copy(0), { hasError: root.hasError });
  } finally {
    cursor.delete();
  }
}
