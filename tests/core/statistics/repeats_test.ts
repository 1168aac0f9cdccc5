import assert from "node:assert/strict";
import * as fc from "fast-check";
import { passAtK, passHatK } from "../../../core/statistics/repeats.ts";
import { assertNear } from "../../support/near.ts";

Deno.test("7 passes in 10 runs, k = 3", () => {
  assertNear(passAtK({ runs: 10, passes: 7 }, 3), 119 / 120);
  assertNear(passHatK({ runs: 10, passes: 7 }, 3), 7 / 24);
});

Deno.test("fewer runs than k is undefined, and many runs do not overflow", () => {
  assert.equal(passAtK({ runs: 2, passes: 2 }, 3), null);
  assert.equal(passHatK({ runs: 0, passes: 0 }, 1), null);
  assertNear(passHatK({ runs: 5000, passes: 4999 }, 2500), 0.5);
});

Deno.test("pass@k and pass^k equal a count over every subset of k runs", async () => {
  await fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 8 }), fc.nat(), (outcomes, pick) => {
      const k = 1 + pick % outcomes.length;
      const subsets = Array.from(
        { length: 2 ** outcomes.length },
        (_, bits) => outcomes.filter((_, at) => bits >> at & 1),
      )
        .filter((subset) => subset.length === k);
      const trials = { runs: outcomes.length, passes: outcomes.filter(Boolean).length };
      assertNear(passAtK(trials, k), subsets.filter((subset) => subset.includes(true)).length / subsets.length);
      assertNear(passHatK(trials, k), subsets.filter((subset) => !subset.includes(false)).length / subsets.length);
    }),
    { seed: 1 },
  );
});
