import assert from "node:assert/strict";
import * as fc from "fast-check";
import { buildLeaderboard } from "../../../../core/model/harness/leaderboard.ts";
import { summarize } from "../../../../core/model/harness/summary.ts";
import { voteOn } from "../../../../core/model/harness/vote.ts";
import { records } from "../../../support/harness.ts";

Deno.test("a summary has the rate, its clustered error, pass@k, pass^k, flaky tasks, time and cost", () => {
  const summary = summarize(records("a", "t", "+++++++xxx"), { k: 3 });
  assert.deepEqual([summary.pass_rate, summary.pass_at_k[3], summary.pass_hat_k[3]], [0.7, 0.991667, 0.291667]);
  assert.deepEqual([summary.flaky_tasks, summary.pass_rate_interval], [["t"], null]);
  assert.deepEqual([summary.total_duration_seconds, summary.total_tokens, summary.cost_per_pass_usd], [
    20,
    100,
    0.71428571,
  ]);
  const steady = summarize([...records("a", "t", "++"), ...records("a", "u", "xx")]);
  assert.deepEqual([steady.pass_rate_standard_error, steady.flaky_tasks, steady.agreement.krippendorff_alpha], [
    0.5,
    [],
    1,
  ]);
});

Deno.test("k is the fewest runs of any task, and a larger one is undefined", () => {
  const uneven = [...records("a", "t", "+x+"), ...records("a", "u", "+x")];
  assert.equal(summarize(uneven).k, 2);
  assert.deepEqual(summarize(uneven, { k: 3 }).pass_at_k, { 1: 0.583333, 2: 1, 3: null });
  assert.deepEqual([summarize([]).pass_rate, summarize([]).pass_at_k], [null, { 1: null }]);
});

Deno.test("two agents that differ, or two versions of a task, make nothing flaky", () => {
  assert.deepEqual(summarize([...records("a", "t", "++"), ...records("b", "t", "xx")]).flaky_tasks, []);
  const edited = summarize([
    ...records("a", "t", "+", { task_sha256: "aa" }),
    ...records("a", "t", "x", { task_sha256: "bb" }),
  ]);
  assert.deepEqual([edited.flaky_tasks, edited.tasks.map(({ task_id }) => task_id)], [[], ["t@aa", "t@bb"]]);
  assert.match(edited.warnings[0], /t was edited/);
});

Deno.test("a crash that left no telemetry counts against its agent, and nameless agents stay apart", () => {
  const nameless = (command) => records(undefined, "u", "x", { command: [command] });
  const board = buildLeaderboard([
    ...records("a", "t", "+!!!"),
    ...records("b", "t", "+x"),
    ...nameless("p"),
    ...nameless("q"),
  ]);
  assert.deepEqual(board.standings.map(({ agent, command, summary }) => [agent, command, summary.pass_rate]), [
    ["b", null, 0.5],
    ["a", null, 0.25],
    ["unknown", "p", 0],
    ["unknown", "q", 0],
  ]);
  assert.match(board.warnings[0], /not all run the same tasks/);
});

Deno.test("runs of different models are never one row, however the model was chosen", () => {
  const rows = (first, second) =>
    buildLeaderboard([...records("a", "t", "+++", first), ...records("a", "t", "+x", second)]).standings
      .map(({ model, command, summary }) => [model ?? command, summary.total]);
  const told = (model, provider) => ({ telemetry: { agent_name: "a", model, provider } });
  assert.deepEqual(rows(told("big"), told("small")), [["big", 3], ["small", 2]]);
  assert.deepEqual(rows(told("m", "p"), told("m", "q")), [["m (p)", 3], ["m (q)", 2]]);
  assert.deepEqual(rows({ command: ["a", "big"] }, { command: ["a", "small"] }), [["a big", 3], ["a small", 2]]);
  assert.equal(rows({ model_variables_sha256: "1" }, { model_variables_sha256: "2" }).length, 2);
  assert.deepEqual(rows(told("m"), { ...told("m"), command: ["./a.py"] }), [["m", 5]]);
  // A run that ended before it named its model.
  assert.deepEqual(rows(told("m"), told(undefined)), [["m", 5]]);
});

Deno.test("a vote scores the commonest answer, with crashes in the count and ties undecided", () => {
  for (
    const [outcomes, majority, plurality] of [
      ["++x", "pass", "pass"],
      ["+xx", "fail", "fail"],
      ["++xyz", "undecided", "pass"],
      ["+!!", "undecided", "pass"],
      ["+xy", "undecided", "undecided"],
      ["++xx", "undecided", "undecided"],
      ["!!", "undecided", "undecided"],
    ]
  ) {
    const [{ vote }] = summarize(records("a", "t", outcomes), { vote: true }).tasks;
    assert.deepEqual([vote.majority, vote.plurality], [majority, plurality], outcomes);
  }
});

Deno.test("across agents each has one vote, and numbers agree within the check's tolerance", () => {
  const panel = [...records("a", "t", "xxxxx"), ...records("b", "t", "+"), ...records("c", "t", "+")];
  assert.deepEqual(summarize(panel, { vote: true }).tasks[0].vote, {
    majority: "pass",
    plurality: "pass",
    support: 0.666667,
  });
  const measured = (...values) =>
    voteOn(
      values.map((value) => ({
        agent: "a",
        passed: Math.abs(value - 1) < 0.1,
        answers: [{ value, abs_tol: 0.1, rel_tol: 0 }],
      })),
    );
  assert.equal(measured(0.98, 1.03, 5).majority, "pass");
  assert.equal(measured(1, 4.98, 5).majority, "fail");
  assert.equal(measured(1.09, 1.11).majority, "undecided");
});

Deno.test("the order of runs changes nothing, and no figure is NaN", async () => {
  const run = fc.tuple(
    fc.constantFrom("a", "b", undefined),
    fc.constantFrom("t", "u", "v"),
    fc.constantFrom(..."+xy!"),
  );
  await fc.assert(
    fc.property(fc.array(run, { maxLength: 20 }), (runs) => {
      const all = runs.flatMap((fields) => records(...fields));
      const board = buildLeaderboard(all, { vote: true });
      const text = (value) => JSON.stringify(value, (_, item) => (assert.ok(!Number.isNaN(item)), item));
      assert.equal(text(buildLeaderboard(all.toReversed(), { vote: true })), text(board));
    }),
    { seed: 1, numRuns: 200 },
  );
});
