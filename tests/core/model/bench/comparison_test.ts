import assert from "node:assert/strict";
import { compareRuns } from "../../../../core/model/bench/comparison.ts";
import { sampleResult, sampleRun } from "../../../support/bench.ts";

Deno.test("a comparison gives each figure's direction, the rows that changed, and the inputs that differ", () => {
  const later = sampleResult();
  later.figures[0].value = 0.9;
  later.figures[1].value = 3;
  later.tables[0].rows = [{ topic: "Data", accuracy: null }, { topic: "Ethics", accuracy: 1 }];
  later.inputs.digests["labels.tsv"] = "sha256:11";
  const comparison = compareRuns(sampleRun(), sampleRun([later, sampleResult({ key: "new" })], { code_digest: "x" }));
  assert.deepEqual([comparison.same_code, comparison.same_machine, comparison.results.length], [false, true, 1]);
  const [{ figures, cells, changed_inputs }] = comparison.results;
  assert.deepEqual(figures.map(({ before, direction }) => [before, direction]), [[0.8, "better"], [2, "worse"]]);
  assert.deepEqual(cells.map(({ row, before, after }) => [row, before, after]), [["Ethics", null, 1], [
    "Code",
    0.75,
    null,
  ]]);
  assert.deepEqual(changed_inputs, ["labels.tsv"]);
});

Deno.test("a busier machine is the same machine, and a run equals itself", () => {
  const run = sampleRun();
  const { same_machine, results: [result] } = compareRuns(run, { ...run, machine: { ...run.machine, load: 4 } });
  assert(same_machine);
  assert.deepEqual([result.cells, result.changed_inputs, result.figures[0].direction], [[], [], undefined]);
});
