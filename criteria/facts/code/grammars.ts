import type { Node, Parser, Tree } from "web-tree-sitter";
import type { Budget } from "./budget.ts";

/** Imported as bytes, so that parsing needs no read grant beyond the package. */
const GRAMMARS = {
  Python: () => import("@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm", { with: { type: "bytes" } }),
  R: () => import("@davisvaughan/tree-sitter-r/tree-sitter-r.wasm", { with: { type: "bytes" } }),
  Java: () => import("@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm", { with: { type: "bytes" } }),
  JavaScript: () => import("@vscode/tree-sitter-wasm/wasm/tree-sitter-tsx.wasm", { with: { type: "bytes" } }),
  "C/C++": () => import("@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm", { with: { type: "bytes" } }),
  Rust: () => import("@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm", { with: { type: "bytes" } }),
  shell: () => import("@vscode/tree-sitter-wasm/wasm/tree-sitter-bash.wasm", { with: { type: "bytes" } }),
};

export type GrammarName = keyof typeof GRAMMARS;

export function hasGrammar(language: string): language is GrammarName {
  return Object.hasOwn(GRAMMARS, language);
}

/** 512 MiB, in WebAssembly's pages: room for the densest file that is read whole. */
const MAX_PAGES = 8192;
/** The parser reports its progress once in a hundred moves. */
const STEPS_PER_REPORT = 1600;
/** Only the parser's log tells of errors. Logging is slow, so it is on for one report in so many. */
const SAMPLING = 32;
const STEPS_PER_ERROR = 500;
/** A long list that was cut short looks as tangled as code can be, and must not cost the other files their grammar. */
const MAX_FOR_TANGLES = 10_000_000;

let isLost = false;
let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const parsers = new Map<GrammarName, Promise<Parser>>();

/** Parses `code` and hands its root to `visit`. False if the budget or the memory did not suffice. */
export function parseWith(
  parser: Parser | undefined,
  code: string,
  budget: Budget,
  visit: (root: Node) => void,
): boolean {
  const read = budget.admit(code);
  if (!parser || budget.isSpent) return false;
  try {
    const tree = treeOf(parser, read, budget);
    if (tree) visit(tree.rootNode);
    tree?.delete();
    return tree !== undefined;
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    // A runtime that ran out of memory is lost to this process, but a reader has only one package.
    isLost = true;
    return false;
  }
}

function treeOf(parser: Parser, read: (offset: number) => string, budget: Budget): Tree | undefined {
  let [reports, errors] = [0, 0];
  const log = (message: string): void => {
    if (!/^(?:recover|skip_token)/.test(message)) return;
    // To recover from an error, the parser may copy all earlier ones.
    errors += SAMPLING;
    budget.spend(SAMPLING * (STEPS_PER_ERROR + 4 * errors));
  };
  const isLogged = (): boolean => reports % SAMPLING === SAMPLING - 1;
  let tree: Tree | null = null;
  // The log can be switched only while the parser is stopped. It goes on from where it was.
  while (!tree && !budget.isSpent) {
    const wasLogged = isLogged();
    tree = parser.setLogger(wasLogged ? log : null).parse((offset) => budget.isSpent ? "" : read(offset), null, {
      progressCallback() {
        reports++;
        budget.spend(STEPS_PER_REPORT);
        return budget.isSpent || isLogged() !== wasLogged;
      },
    });
  }
  if (!tree || budget.isSpent) {
    tree?.delete();
    parser.reset();
    return undefined;
  }
  // The log misses short files, and the one quadratic move that gathers what is still open at the end.
  const errorNodes = tree.rootNode.hasError ? tree.rootNode.descendantsOfType("ERROR") : [];
  const tangles = errorNodes.reduce((sum, { childCount }) => sum + childCount ** 2, 0);
  budget.spend(Math.min(tangles, MAX_FOR_TANGLES));
  return tree;
}

/** Nothing, once the runtime has run out of memory. */
export function loadParser(language: GrammarName): Promise<Parser | undefined> {
  if (isLost) return Promise.resolve(undefined);
  return parsers.getOrInsertComputed(language, async () => {
    const { Language, Parser } = await (runtime ??= loadRuntime());
    const grammar = await Language.load((await GRAMMARS[language]()).default);
    return new Parser().setLanguage(grammar);
  });
}

async function loadRuntime(): Promise<typeof import("web-tree-sitter")> {
  const treeSitter = await import("web-tree-sitter");
  const binary = await import("web-tree-sitter/web-tree-sitter.wasm", { with: { type: "bytes" } });
  const wasmMemory = new WebAssembly.Memory({ initial: 512, maximum: MAX_PAGES });
  await treeSitter.Parser.init({ wasmBinary: binary.default, wasmMemory, printErr() {} });
  return treeSitter;
}
