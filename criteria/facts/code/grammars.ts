import type { Parser } from "web-tree-sitter";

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

let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const parsers = new Map<GrammarName, Promise<Parser>>();

export function parserFor(language: GrammarName): Promise<Parser> {
  if (!parsers.has(language)) parsers.set(language, loadParser(language));
  return parsers.get(language)!;
}

async function loadParser(language: GrammarName): Promise<Parser> {
  const { Language, Parser } = await (runtime ??= loadRuntime());
  const grammar = await Language.load((await GRAMMARS[language]()).default);
  return new Parser().setLanguage(grammar);
}

async function loadRuntime(): Promise<typeof import("web-tree-sitter")> {
  const treeSitter = await import("web-tree-sitter");
  const binary = await import("web-tree-sitter/web-tree-sitter.wasm", { with: { type: "bytes" } });
  await treeSitter.Parser.init({ wasmBinary: binary.default });
  return treeSitter;
}
