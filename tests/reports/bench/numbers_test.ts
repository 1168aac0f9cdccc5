import assert from "node:assert/strict";
import { cellText, changeText, quantity, targetText } from "../../../reports/bench/numbers.ts";
import { comparisonSentence, inputsSentence } from "../../../reports/bench/wording.ts";

Deno.test("a quantity has the digits that its size calls for", () => {
  const cases = [[0.0123, "seconds"], [1234.5, "seconds"], [9.54, "megabytes"], [12.34, "ratio"], [-0.05, "points"]];
  assert.deepEqual(cases.map((pair) => quantity(...pair)), ["0.012 s", "1,235 s", "9.5 MB", "12.3×", "-5.0 points"]);
  assert.deepEqual([true, false, 1200, null].map((cell) => cellText(cell, {})), ["yes", "no", "1,200", ""]);
});

Deno.test("a figure is set against its target and its earlier value", () => {
  const figure = { unit: "seconds", value: 2, target: 1 };
  assert.deepEqual(["lower", "higher"].map((better) => targetText({ ...figure, better })), [
    "misses ≤ 1.00 s",
    "meets ≥ 1.00 s",
  ]);
  assert.deepEqual([null, 2, 1.5, 3].map((before) => changeText(before, figure)), ["", "same", "+0.50 s", "-1.00 s"]);
});

Deno.test("a comparison says what else differed", () => {
  const earlier = { run_id: "ab", created_at: "2026-01-02T03:04:05Z" };
  const sentence = (results) => comparisonSentence({ earlier, same_code: false, same_machine: false, results });
  assert.equal(sentence([{}]), "Against run ab of 2026-01-02 03:04 UTC: other code, another machine.");
  assert.match(sentence([]), /no result in common/);
  assert.equal(
    inputsSentence({ changed_inputs: [..."abcdefgh"] }),
    "These inputs differ: a, b, c, d, e, f and 2 more.",
  );
});
