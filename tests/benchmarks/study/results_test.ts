import assert from "node:assert/strict";
import { consistencyResult } from "../../../benchmarks/study/consistency.ts";
import { judgeResult } from "../../../benchmarks/study/judging.ts";
import { juryResult } from "../../../benchmarks/study/jury.ts";
import { KNOWN_PAIRS } from "../../../benchmarks/study/known-pairs.ts";
import { stratified } from "../../../benchmarks/study/sample.ts";
import { assertNear } from "../../support/near.ts";
import { castStudy, figuresOf, item, rowsOf } from "../../support/study.ts";

const SAMPLE = [item("a", "run-time", { label: "pass" }), item("b", "container", { label: "fail" })];

Deno.test("runs share no ballot, and a hung run is an outcome of its own that is wrong", () => {
  const study = castStudy(SAMPLE, { m: ["ppf fpp pfu ppp", "fff pff fff fff"] });
  const result = consistencyResult(study, { runs: 4, votes: 3 });
  const figures = figuresOf(result);
  assertNear(figures.majority_consistency, (3 / 4 + 1) / 2);
  assertNear(figures.majority_accuracy, 7 / 8);
  assertNear(figures.ballot_consistency, 3 / 4);
  assertNear(figures.lean_accuracy, 1 / 2);
  // Of 8 ratings, 2 disagree within their unit; by chance 56 - 6 - 12 ordered pairs would.
  assertNear(figures.alpha, 1 - 7 * 2 / 38);
  assert.deepEqual(rowsOf(result, "flips").map(({ criterion, outcomes }) => [criterion, outcomes]), [
    ["run-time", "3 pass, 1 undecided"],
  ]);
  const { run, seat, temperature, cited } = rowsOf(result, "ballots").find(({ vote }) => vote === "unreadable");
  assert.deepEqual([run, seat, temperature, cited], [3, 3, 0.4, "README.md:3"]);
});

Deno.test("cited evidence is compared between runs, for the ballots that carried each", () => {
  const ballot = (letter, seed) => ({ citations: letter === "f" ? [2] : seed < 3 ? [1] : [1, 2] });
  const study = castStudy([SAMPLE[0]], { m: ["ppf ppf"] }, { ballot });
  assertNear(figuresOf(consistencyResult(study, { runs: 2, votes: 3 })).evidence, 1 / 2);
});

Deno.test("the whole system counts settled findings, and lets the sample stand in for open ones", () => {
  const others = [
    item("c", "run-time", { settled: true, label: "fail" }),
    item("d", "run-time", { settled: true, label: "fail" }),
    item("e", "run-time", { label: "fail" }),
  ];
  const rows = (qualified) =>
    rowsOf(
      consistencyResult(castStudy([SAMPLE[0]], { m: ["pf"] }, { others, qualified }), { runs: 2, votes: 1 }),
      "system",
    )
      .map(({ consistency, accuracy, by_jury }) => [consistency, accuracy, by_jury]);
  assert.deepEqual(rows([]), [[1, 0.75, 0], [0.75, 0.75, 2], [1, 0.75, 0]]);
  assert.deepEqual(rows(["m"])[2], [0.75, 0.75, 2]);
  assert.equal(rows(undefined).length, 2);
});

Deno.test("juries are dealt in turn, and qualification is set beside the outcome", () => {
  const votes = { wise: ["ppppp ppppp", "fffff fffff"], dull: ["fffff fffff", "ppppp ppppp"] };
  const result = juryResult(castStudy(SAMPLE, votes, { qualified: ["dull"] }), { runs: 2, votes: 5 });
  const juries = Object.fromEntries(rowsOf(result, "juries").map((row) => [row.jury, [row.accuracy, row.seconds]]));
  assert.deepEqual(juries["rules alone"], [0.5, 0]);
  assert.deepEqual(juries["3 × all models"], [1, 8 + 8 + 1]);
  assert.deepEqual(juries["1 × dull"], [0, 8]);
  assert.deepEqual(juries["as a check decides"], [0, 10]);
  assert.deepEqual(rowsOf(result, "models").map((row) => [row.gain, row.predicted, row.cost_of_five_stopped]), [
    [0.5, false, 10 / 8],
    [-0.5, false, 10 / 8],
  ]);
  assert.deepEqual([figuresOf(result).gain, figuresOf(result).cost_of_five], [0.5, 12 / 8]);
});

Deno.test("by probability, one sure ballot outweighs two unsure ones", () => {
  const ballot = (letter) => ({ probabilities: letter === "p" ? { pass: 1, fail: 0 } : { pass: 0.4, fail: 0.6 } });
  const figures = figuresOf(juryResult(castStudy([SAMPLE[0]], { m: ["pff pff"] }, { ballot }), { runs: 2, votes: 3 }));
  assert.deepEqual([figures.jury_accuracy, figures.weighed_accuracy], [0, 1]);
});

Deno.test("a judge that always says the same fails its check, and one that knows the pairs passes", async () => {
  const sample = [{ ...SAMPLE[1], labelReason: "No Dockerfile." }];
  const study = castStudy(sample, { m: ["ff"] }, { ballot: (_, seed) => ({ reason: `Reason ${seed}.` }) });
  const judged = (grade) => {
    const judging = { judge: { juror: { name: "j" }, grade }, pairs: 5, deadline: Infinity };
    return judgeResult(study, { runs: 2, votes: 1 }, judging, { progress() {} });
  };
  const lazy = await judged(() => 4);
  assert.deepEqual([figuresOf(lazy).known_exact, figuresOf(lazy).known_side], [0.25, 0.5]);
  assert.match(lazy.notes[0], /failed its check/);
  const able = await judged((_, second) => KNOWN_PAIRS.find((pair) => pair[2] === second)?.[0] ?? 2);
  assert.deepEqual([figuresOf(able).known_exact, figuresOf(able).suggestion_against_labels], [1, 2]);
  assert.doesNotMatch(able.notes.join(), /failed/);
  const jurors = rowsOf(able, "pairs").filter(({ comparison }) => comparison.startsWith("juror"));
  assert.deepEqual(jurors.map(({ second }) => second), ["Reason 1.", "No Dockerfile."]);
});

Deno.test("a stratified sample keeps the labels' shares, in any order of the input", () => {
  const all = Array.from({ length: 40 }, (_, n) => item(`p${n}`, "run-time", { label: n % 4 ? "pass" : "fail" }));
  const sample = stratified(all, 8);
  assert.deepEqual([new Set(sample).size, sample.filter(({ label }) => label === "fail").length], [8, 2]);
  assert.deepEqual(stratified(all.toReversed(), 8), sample);
});
