import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Budget } from "../../../criteria/facts/code/budget.ts";
import * as syntaxes from "../../../criteria/facts/code/syntax.ts";
import { JULIA } from "../../../criteria/facts/programs/julia/front-end.ts";
import { soupOf, testProperty } from "../../support/property.ts";

const parseSyntax = (code, language, budget) =>
  syntaxes.parseSyntax(code, language, budget, language === "Julia" ? JULIA.read({ lines: [code] }) : {});
const parsed = (language, ...lines) => parseSyntax(lines.join("\n"), language, new Budget());
const names = (items) => items.map(({ name }) => name);
const texts = (items) => items.map(({ text }) => text);
const modules = ({ imports }) => imports.map(({ module, optional }) => module + (optional ? "?" : ""));

Deno.test("Python's aliases are undone, and a guarded import is optional", async () => {
  const syntax = await parsed(
    "Python",
    '"""Counts snails."""',
    "import numpy   as  np",
    "from os import path as p",
    "try:\n  import cupy\nexcept ImportError:\n  pass",
    "def draw(n):\n  return np.random.rand(n)",
    'p.join("a")',
  );
  assert.deepEqual(modules(syntax), ["numpy", "os", "cupy?"]);
  assert.deepEqual(syntax.calls.map(({ name, scope }) => [name, scope]), [
    ["numpy.random.rand", "draw"],
    ["os.path.join", undefined],
  ]);
  assert.deepEqual([texts(syntax.comments), texts(syntax.strings)], [['"""Counts snails."""'], ["a"]]);
});

Deno.test("Java, JavaScript, C and Rust give their imports, definitions and calls", async () => {
  const java = await parsed("Java", "import static a.B.c ;", "class A { void f() { int n = x.g(new Random(1)); } }");
  const script = await parsed(
    "JavaScript",
    'import a from "./a.js"; try { require("b"); } catch {}',
    "function f() { const n = g(`x`); }",
  );
  const c = await parsed("C/C++", '#include "a.h"', "#if X\n#include <b>\n#endif", "int f() { int n = g(1); }");
  const rust = await parsed(
    "Rust",
    "use ::a::b; extern crate c; mod d; #[cfg(test)] mod e; mod inner { mod deep; }",
    "fn f() { let n = g(1); }",
  );
  const all = [java, script, c, rust];
  assert.deepEqual(all.map(modules), [["a.B.c"], ["./a.js", "b?"], ["a.h", "b?"], ["a", "c", "d"]]);
  assert.deepEqual(all.map(({ calls }) => names(calls)), [["x.g", "Random"], ["g"], ["g"], ["g"]]);
  for (const { definitions, assignments } of all) assert.deepEqual(names([...definitions, ...assignments]), ["f", "n"]);
});

Deno.test("Julia's signatures are no calls, and its docstrings are comments", async () => {
  const syntax = await parsed(
    "Julia",
    "using CSV, DataFrames\nimport Random: seed!",
    '"""Fits."""\nfunction fit(x; k)\n  y = rand(k) # why\nend',
    'fit("a")',
  );
  assert.deepEqual(modules(syntax), ["CSV", "DataFrames", "Random"]);
  assert.deepEqual(syntax.definitions, [{ name: "fit", text: "x, k", line: 4 }]);
  assert.deepEqual(syntax.calls.map(({ name, scope }) => [name, scope]), [["rand", "fit"], ["fit", undefined]]);
  assert.deepEqual(texts(syntax.comments), ['"""Fits."""', "# why"]);
});

Deno.test("MATLAB's definitions and command form are read by the scanner", async () => {
  const syntax = await parsed("MATLAB", "function [a, b] = fit(x)", "load counts.mat n m;", "a = x'; % it's turned");
  assert.deepEqual(syntax.definitions, [{ name: "fit", text: "x", line: 1 }]);
  assert.deepEqual([syntax.calls.at(-1).name, syntax.calls.at(-1).text], ["load", "'counts.mat'"]);
  assert.deepEqual([texts(syntax.assignments), texts(syntax.comments)], [["x'"], ["% it's turned"]]);
});

Deno.test("a long file is parsed whole on its own allowance, though the parser is stopped for its log", async () => {
  const { calls } = await parseSyntax("def f():\n  g(1)\n".repeat(1000), "Python", new Budget(0));
  assert.deepEqual([calls.length, calls.at(-1).scope, calls.at(-1).line], [1000, "f", 2000]);
});

/** Each opens with what only its grammar understands, and goes on with what keeps that grammar busy. */
const COSTLY = {
  "reads the text again and again": ["shell", "# why\nls", "<<a\n"],
  "recovers from error after error": ["JavaScript", '// why\nimport "a";', "-> "],
  "keeps ever more open": ["Julia", "# why\nusing A", "@a "],
};
for (const [name, [language, opening, costly]] of Object.entries(COSTLY)) {
  Deno.test(`where a grammar ${name}, the scanner outlines the file and the next one is parsed`, async () => {
    const budget = new Budget(0);
    const outline = await parseSyntax(`${opening}\n${costly.repeat(1500)}`, language, budget);
    assert.deepEqual([...outline.imports, ...outline.commands], []);
    assert.match(outline.comments[0].text, /why/);
    const next = await parseSyntax(opening, language, new Budget());
    assert.equal([...next.imports, ...next.commands].length, 1);
  });
}

Deno.test("the cost of a file's errors is charged to the files after it", async () => {
  const budget = new Budget(0);
  assert.deepEqual(modules(await parseSyntax("import a", "Python", budget)), ["a"]);
  await parseSyntax("(".repeat(500), "Python", budget);
  const outline = await parseSyntax("import a.b as c\nfrom d import e\nimport this and that", "Python", budget);
  assert.deepEqual([outline.outlined, modules(outline)], [true, ["a.b", "d"]]);
});

Deno.test("a long list that was cut short costs the next file nothing", async () => {
  const budget = new Budget();
  await parseSyntax(`x = [\n${"1, 2, 3, 4\n,".repeat(3000)}`, "Python", budget);
  assert.deepEqual(modules(await parseSyntax("import a", "Python", budget)), ["a"]);
});

testProperty(
  "whatever the text and the language, the syntax lies on its lines",
  [
    soupOf(..."f ( ) [ { } \" ' ` = <- , ; . :: # // /* $ | < \\ é 😀".split(" "), " ", "\n", "import ", "function "),
    fc.constantFrom("Python", "R", "Java", "JavaScript", "C/C++", "Rust", "shell", "Julia", "SAS"),
  ],
  async (code, language) => {
    for (const { line } of Object.values(await parsed(language, code)).flat()) {
      assert.ok(line >= 1 && line <= code.split("\n").length);
    }
  },
);
