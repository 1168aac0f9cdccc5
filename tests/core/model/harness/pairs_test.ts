import assert from "node:assert/strict";
import * as fc from "fast-check";
import { buildLeaderboard } from "../../../../core/model/harness/leaderboard.ts";
import { summarize } from "../../../../core/model/harness/summary.ts";
import { pairedInterval, studentT95 } from "../../../../core/statistics/intervals.ts";
import { records } from "../../../support/harness.ts";

const differences = (wins, losses, ties) => [...Array(wins).fill(1), ...Array(losses).fill(-1), ...Array(ties).fill(0)];
/** One task for each character, in which `e` is an error. */
const suite = (agent, outcomes) =>
  [...outcomes].flatMap((outcome, task) =>
    records(agent, `t${task}`, outcome, outcome === "e" ? { status: "infrastructure_error" } : {})
  );

Deno.test("with z for t, the paired interval is the published one, and it needs six wins in six as the sign test does", () => {
  // Bentur's 21 children, in Fagerland, Lydersen and Laake (2014).
  const { low, high } = pairedInterval(differences(1, 7, 13));
  const [centre, reach] = [(low + high) / 2, (high - low) / 2 * 1.96 / studentT95(20)];
  assert.deepEqual([centre - reach, centre + reach].map((end) => end.toFixed(3)), ["-0.508", "-0.013"]);
  assert.deepEqual([5, 6].map((wins) => pairedInterval(differences(wins, 0, 0)).low > 0), [false, true]);
  assert.equal(pairedInterval([1]), null);
});

Deno.test("the paired interval covers the true difference, by exact enumeration", () => {
  const factorial = (n) => n < 2 ? 1 : n * factorial(n - 1);
  for (const size of [5, 10, 20, 40]) {
    for (const [win, loss] of [[0.05, 0.05], [0.2, 0.2], [0.5, 0.5], [0.2, 0], [0.3, 0.1], [0.6, 0.1], [0.9, 0.02]]) {
      let covered = 0;
      for (let wins = 0; wins <= size; wins++) {
        for (let losses = 0, ties = size - wins; ties >= 0; losses++, ties--) {
          const { low, high } = pairedInterval(differences(wins, losses, ties));
          if (win - loss < low || win - loss > high) continue;
          covered += factorial(size) / factorial(wins) / factorial(losses) / factorial(ties) * win ** wins *
            loss ** losses * (1 - win - loss) ** ties;
        }
      }
      assert.ok(covered > 0.95, `${covered} at ${[size, win, loss]}`);
    }
  }
});

Deno.test("pairs are made on shared tasks only", () => {
  const [{ first, second: _, interval, ...pair }] =
    buildLeaderboard([...suite("a", "++++++++x+"), ...suite("b", "xxxxxxx+x")]).pairs;
  assert.deepEqual(pair, {
    tasks: 9,
    wins: 7,
    losses: 0,
    ties: 2,
    difference: 0.777778,
    errors: [0, 0],
    better: "first",
  });
  assert.ok(first.agent === "a" && interval.low > 0);
});

Deno.test("errors are in no rate, and always counted, also by domain and tag", () => {
  const fields = { domain: "d", tags: ["__proto__"], score: 0.5 };
  const scored = [...records("a", "t", "+x", fields), ...records("a", "u", "++")];
  const errors = ["t", "v"].flatMap((task) => records("a", task, "e", { ...fields, status: "launch_error" }));
  const [clean, mixed] = [summarize(scored), summarize([...scored, ...errors])];
  for (
    const name of "failed pass_rate pass_rate_interval pass_at_k pass_hat_k agreement flaky_tasks mean_score".split(" ")
  ) {
    assert.deepEqual(mixed[name], clean[name], name);
  }
  assert.deepEqual([mixed.errors, mixed.pass_rate_errors_failed, mixed.mean_score], [2, 0.5, 0.75]);
  assert.deepEqual(Object.entries(mixed.by_tag), [["__proto__", mixed.by_domain.d]]);
  assert.deepEqual([mixed.by_domain.d.pass_rate, mixed.by_domain.d.errors], [0.5, 2]);
});

Deno.test("calling failures errors never raises an agent's rank, nor makes it the better of a pair", () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom(..."+xe"), fc.constantFrom(..."+xxe")), {
        minLength: 1,
        maxLength: 30,
        size: "max",
      }),
      (tasks) => {
        const [own, rival] = [0, 1].map((side) => tasks.map((task) => task[side]).join(""));
        const standing = (outcomes) => {
          const { standings, pairs: [pair] } = buildLeaderboard([...suite("a", outcomes), ...suite("b", rival)]);
          return {
            rank: standings.findIndex(({ agent }) => agent === "a"),
            isBetter: pair[pair.better]?.agent === "a",
          };
        };
        const [honest, excusing] = [standing(own.replaceAll("e", "x")), standing(own)];
        assert.equal(excusing.rank, honest.rank);
        assert.ok(honest.isBetter || !excusing.isBetter);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});
