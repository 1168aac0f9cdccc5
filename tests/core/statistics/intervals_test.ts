import assert from "node:assert/strict";
import * as fc from "fast-check";
import { mean, median } from "../../../core/statistics/descriptive.ts";
import * as intervals from "../../../core/statistics/intervals.ts";
import { assertNear } from "../../support/near.ts";

const { clusteredRateInterval, clusteredStandardError, studentT95, wilsonInterval } = intervals;

Deno.test("clusters [1, 1] and [0, 0]", () => {
  assertNear(clusteredStandardError([[1, 1], [0, 0]]), 0.5);
  assertNear(clusteredStandardError([[1], [1], [0], [0]]), 0.2887, 4);
});

Deno.test("Wilson's interval for 81 of 263, and Student's t", () => {
  assertNear(wilsonInterval(81 / 263, 263).low, 0.2553, 4);
  assertNear(wilsonInterval(81 / 263, 263).high, 0.3662, 4);
  for (const [degrees, t] of [[1, 12.706], [5, 2.5706], [10, 2.228], [30, 2.042]]) {
    assertNear(studentT95(degrees), t, 3);
  }
});

Deno.test("what is undefined is null", () => {
  assert.deepEqual([mean([]), median([]), clusteredStandardError([[1]]), wilsonInterval(0, 0)], [
    null,
    null,
    null,
    null,
  ]);
  assert.equal(clusteredRateInterval([[1, 0, 1], []]), null);
  assert.deepEqual([median([3, 1, 2]), median([4, 1, 2, 10])], [2, 3]);
});

Deno.test("repeating a run that always ends alike does not narrow the interval", () => {
  for (const tasks of [[1, 1, 1], [1, 0, 1, 1, 0]]) {
    const once = clusteredRateInterval(tasks.map((score) => [score]));
    const often = clusteredRateInterval(tasks.map((score) => Array(50).fill(score)));
    assertNear(often.low, once.low);
    assertNear(often.high, once.high);
  }
});

Deno.test("the interval holds the rate, lies within 0 to 1, and is no narrower than for independent runs", async () => {
  const clusters = fc.array(fc.array(fc.constantFrom(0, 1), { minLength: 1, maxLength: 6 }), { minLength: 2 });
  await fc.assert(
    fc.property(clusters, (scores) => {
      const rate = mean(scores.flat());
      const { low, high } = clusteredRateInterval(scores);
      const naive = wilsonInterval(rate, scores.flat().length);
      assert.ok(0 <= low && low <= rate && rate <= high && high <= 1);
      assert.ok(high - low >= naive.high - naive.low - 1e-12);
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("on simulated suites of easy and hard tasks, it covers the true rate where the naive one does not", () => {
  let state = 1;
  const random = () => (state = state * 48271 % 2147483647) / 2147483647;
  const covers = ({ low, high }) => Number(low <= 0.68 && 0.68 <= high);
  const suites = Array.from({ length: 2000 }, () =>
    Array.from({ length: 15 }, () => {
      const chance = random() < 0.7 ? 0.95 : 0.05;
      return Array.from({ length: 10 }, () => Number(random() < chance));
    }));
  const clustered = mean(suites.map((suite) => covers(clusteredRateInterval(suite))));
  assert.ok(clustered > 0.93 && clustered < 0.99, `${clustered}`);
  assert.ok(mean(suites.map((suite) => covers(wilsonInterval(mean(suite.flat()), 150)))) < 0.6);
});
