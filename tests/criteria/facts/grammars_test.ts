import assert from "node:assert/strict";
import { Budget } from "../../../criteria/facts/code/budget.ts";
import { parseSyntax } from "../../../criteria/facts/code/syntax.ts";

// It stands alone in its file, since it leaves the runtime of the grammars unusable.
Deno.test("after a file that exhausts the grammars' memory, the scanner outlines it and the rest", async () => {
  const budget = new Budget();
  const tangled = await parseSyntax(`f(1);\n${"a<".repeat(20_000)}`, "Java", budget);
  // No allowance, however large, brings the grammars back.
  budget.spend(-1e15);
  const next = await parseSyntax("import a\ng(2)", "Python", budget);
  assert.deepEqual([tangled.calls[0].name, next.calls[0].name, next.outlined], ["f", "g", true]);
});
