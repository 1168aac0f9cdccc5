import assert from "node:assert/strict";
import * as fc from "fast-check";
import * as scores from "../../../benchmarks/accuracy/scores.ts";
import { clusteredStandardError, studentT95 } from "../../../core/statistics/intervals.ts";
import { assertNear } from "../../support/near.ts";

const ROWS = [
  ["p1", "Code", "a", "x", "pass", "pass"],
  ["p2", "Code", "a", "x", "pass", "fail"],
  ["p3", "Code", "a", "x", "fail", "fail"],
  ["p1", "Code", "a", "y", "fail", "fail"],
  ["p1", "Code", "b", "z", "fail", "undecided"],
  ["p1", "Data", "c", "w", "not-applicable", "not-applicable"],
].map(([pkg, topic, subtopic, criterion, label, outcome]) => ({
  package: pkg,
  topic,
  subtopic,
  criterion,
  label,
  outcome,
}));

Deno.test("micro weighs labels alike, macro weighs each level alike, and undecided is wrong", () => {
  assertNear(scores.rateOf(ROWS, scores.isRight).value, 4 / 6);
  const subtopicA = (2 / 3 + 1) / 2;
  assertNear(scores.macroAccuracy(ROWS), ((subtopicA + 0) / 2 + 1) / 2);
});

Deno.test("precision, recall and F1, which are null where undefined", () => {
  assertNear(scores.precisionOf(ROWS, "pass").value, 1);
  assertNear(scores.recallOf(ROWS, "pass").value, 1 / 2);
  assertNear(scores.f1Of(ROWS, "pass"), 2 / 3);
  assertNear(scores.recallOf(ROWS, "fail").value, 2 / 3);
  assert.equal(scores.precisionOf(ROWS.slice(0, 1), "fail").value, null);
  assert.equal(scores.f1Of(ROWS.slice(0, 1), "fail"), null);
});

Deno.test("the baseline guesses each criterion's own commonest label", () => {
  assert.deepEqual(scores.commonestGuesses(ROWS).map(({ outcome }) => outcome[0]).join(""), "pppffn");
});

Deno.test("on equal clusters, the jackknife of a mean is the clustered standard error", async () => {
  const cluster = fc.array(fc.integer({ min: 0, max: 1 }), { minLength: 4, maxLength: 4 });
  await fc.assert(
    fc.property(fc.array(cluster, { minLength: 2, maxLength: 12 }), (clusters) => {
      const rows = clusters.flatMap((hits, index) => hits.map((hit) => ({ package: `p${index}`, hit })));
      const rate = (some) => some.filter(({ hit }) => hit).length / some.length;
      const interval = scores.jackknifeInterval(rows, rate, { lowest: -Infinity });
      const error = clusteredStandardError(clusters);
      if (error < 1e-12) assert.equal(interval, null);
      else assertNear(rate(rows) - interval.low, studentT95(clusters.length - 1) * error);
    }),
    { seed: 7, numRuns: 100 },
  );
});

Deno.test("a citation counts for the labelled file, folder or archive, and not for a lookalike", () => {
  assert(scores.citesLabelled(["x", "README.md"], ["./README.md:12"]));
  assert(scores.citesLabelled(["data/a.csv"], ["data/"]));
  assert(scores.citesLabelled(["code.zip!/main.R"], ["code.zip"]));
  assert(!scores.citesLabelled(["data2/a.csv", "docs/README.md"], ["data", "README.md"]));
});
