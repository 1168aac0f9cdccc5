import assert from "node:assert/strict";
import { parse as parseCsv } from "csv-parse/sync";
import * as fc from "fast-check";
import { compareRuns } from "../../../core/model/bench/comparison.ts";
import { benchCsv, tableCsv } from "../../../reports/bench/csv.ts";
import { benchPage } from "../../../reports/bench/page.tsx";
import { benchText } from "../../../reports/bench/text.ts";
import { sampleResult, sampleRun } from "../../support/bench.ts";

const SCREEN = { width: 100, colour: false };

Deno.test("text shows figures with intervals and targets, and tables in columns", () => {
  const text = benchText(sampleRun([sampleResult({ partial: true })]), SCREEN);
  assert.match(text, /^Micro +80\.0% +70\.0% to 90\.0%$/m);
  assert.match(text, /^Time +2\.00 s +misses ≤ 1\.00 s$/m);
  assert(text.includes("\nTopic  Accuracy\nCode      75.0%\nData        n/a\n"));
  assert.match(text, /Partial/);
});

Deno.test("a caution comes before any figure, and the words that are used are explained", () => {
  const run = sampleRun([sampleResult({ caution: "These packages are invented." })]);
  const text = benchText(run, SCREEN);
  assert.match(text.trim(), /^These packages are invented\.\n\n.*\nHow often is a verdict right\?/);
  assert.match(benchPage([run]), /invented.*80\.0%.*<dt>Micro accuracy/s);
  assert.deepEqual([/Micro accuracy: /.test(text), /kappa/.test(text)], [true, false]);
});

Deno.test("CSV has one number a row, unrounded", () => {
  const rows = parseCsv(benchCsv([sampleRun()]), { columns: true });
  const common = { run_id: "abc123", result: "accuracy", unit: "rate" };
  assert.deepEqual(rows[0], {
    ...common,
    table: "figures",
    row: "",
    measure: "micro",
    value: "0.8",
    low: "0.7",
    high: "0.9",
  });
  assert.deepEqual(rows[2], {
    ...common,
    table: "topic",
    row: "Code",
    measure: "accuracy",
    value: "0.75",
    low: "",
    high: "",
  });
  assert.equal(tableCsv(sampleResult().tables[0]), "topic,accuracy,low,high\r\nCode,0.75,0.5,0.9\r\nData,,,\r\n");
});

Deno.test("a bar is as long as its value, and its whisker spans the interval", () => {
  const page = benchPage([sampleRun()]);
  assert(page.includes('class="bar c0" style="left:0.00%;width:75.00%"'));
  assert(page.includes('class="whisker" style="left:50.00%;width:40.00%"'));
  assert.equal(page.match(/<circle/g).length, 1);
});

Deno.test("any numbers stay inside their chart", async () => {
  const value = fc.oneof(fc.constant(null), fc.integer({ min: -1e7, max: 1e7 }).map((number) => number / 1000));
  await fc.assert(
    fc.property(fc.array(value), fc.boolean(), (values, logarithmic) => {
      const result = sampleResult();
      result.tables[0].columns[1].unit = "score";
      result.tables[0].rows = values.map((accuracy) => ({ topic: "t", accuracy }));
      for (const chart of result.charts) chart.logarithmic = logarithmic;
      const page = benchPage([sampleRun([result])]);
      assert.doesNotMatch(page, /NaN|Infinity|undefined|left:-/);
      for (const [, left, width] of page.matchAll(/left:([\d.]+)%;width:([\d.]+)%/g)) assert(+left + +width < 100.02);
    }),
    { seed: 2, numRuns: 60 },
  );
});

Deno.test("a package's name stays text in every format", () => {
  const name = '=1+1<script>"\x1b[2J';
  const result = sampleResult({ title: name, notes: [`\`${name}\``] });
  result.figures[0].detail = result.tables[0].rows[0].topic = result.inputs.digests[name] = name;
  result.tables.push({ ...result.tables[0], key: "again", layout: "records" });
  const run = sampleRun([result]);
  const comparison = compareRuns(sampleRun(), run);
  assert(!benchPage([run], comparison).includes("<script"));
  assert(!benchText(run, SCREEN, comparison).includes("\x1b"));
  for (const csv of [benchCsv([run]), tableCsv(result.tables[0])]) {
    assert(parseCsv(csv).flat().some((cell) => cell.startsWith("'=1+1")));
  }
});
