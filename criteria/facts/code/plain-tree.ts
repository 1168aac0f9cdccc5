import type { Node } from "web-tree-sitter";
import { lineFinder } from "./source.ts";

/** Deeper code is generated or hostile, and would overflow the stack of whatever walks it. */
const MAX_DEPTH = 150;
const NO_CHILDREN: PlainNode[] = [];

/** A node of a parse tree, copied out of WebAssembly, where each look at a node costs a call. */
export class PlainNode {
  /** With keywords and punctuation, whose `type` is their text. */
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
    return this.children.filter((child) => child.role === role);
  }

  child(type: string): PlainNode | undefined {
    return this.children.find((child) => child.type === type);
  }
}

export function plainTree(root: Node, code: string): PlainNode {
  const file = { code, lineAt: lineFinder(code) };
  const cursor = root.walk();
  const { language } = root.tree;
  const kinds: [type: string, isNamed: boolean][] = [];
  const copy = (depth: number): PlainNode => {
    const id = cursor.nodeTypeId;
    const [type, isNamed] = kinds[id] ??= [cursor.nodeType, cursor.nodeIsNamed];
    const role = language.fields[cursor.currentFieldId] ?? null;
    const node = new PlainNode(
      depth < MAX_DEPTH ? type : "CUT",
      isNamed,
      role,
      cursor.startIndex,
      cursor.endIndex,
      file,
    );
    if (depth < MAX_DEPTH && cursor.gotoFirstChild()) {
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
