import assert from "node:assert/strict";
import * as fc from "fast-check";
import { effectiveVoters, meanJaccard, modalShare, nestedMean } from "../../../core/statistics/overlap.ts";
import { assertNear } from "../../support/near.ts";
import { testProperty } from "../../support/property.ts";

Deno.test("the overlap of runs is the share of their commonest answer", () => {
  assert.deepEqual([["a", "b", "a", "c"], ["a"], []].map(modalShare), [0.5, 1, null]);
});

Deno.test("groups weigh alike at every level, whatever their size", () => {
  const scores = [["a", "x", 1], ["a", "x", 1], ["a", "x", 1], ["a", "y", 0], ["b", "x", 0.2]];
  assertNear(nestedMean(scores.map(([top, sub, value]) => ({ path: [top, sub], value }))), 0.35);
  assert.equal(nestedMean([]), null);
});

const SCORE = fc.record({
  path: fc.array(fc.constantFrom("a", "b"), { minLength: 2, maxLength: 2 }),
  value: fc.integer({ min: 0, max: 10 }),
});

testProperty("repeating a whole group leaves the nested mean as it was", [fc.array(SCORE, { minLength: 1 })], (all) => {
  const again = all.filter(({ path }) => path.join() === all[0].path.join());
  assertNear(nestedMean([...again, ...all]), nestedMean(all));
});

Deno.test("sets are compared in pairs, and two empty ones are not counted as agreeing", () => {
  const overlap = (...sets) => meanJaccard(sets.map((letters) => new Set(letters)));
  assertNear(overlap("ab", "bc", "ab"), (1 / 3 + 1 + 1 / 3) / 3);
  assert.deepEqual([overlap("", ""), overlap("a", "", ""), overlap("a")], [null, 0, null]);
});

Deno.test("copies are worth one voter, independent voters their number, and others as Kish's formula says", () => {
  assertNear(effectiveVoters([[1, 1, 1], [0, 0, 0], [0, 0, 0]]), 1);
  assertNear(effectiveVoters([[0, 0], [0, 1], [1, 0], [1, 1]]), 2);
  const correlatedByHalf = [[0, 1], [1, 0], ...Array(3).fill([0, 0]), ...Array(3).fill([1, 1])];
  assertNear(effectiveVoters(correlatedByHalf), 2 / 1.5);
  assert.deepEqual([effectiveVoters([[0, 0], [0, 0]]), effectiveVoters([])], [null, null]);
});
