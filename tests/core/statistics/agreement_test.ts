import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fleissKappa, gwetAc1, krippendorffAlpha, rawAgreement } from "../../../core/statistics/agreement.ts";
import { assertNear } from "../../support/near.ts";

/** Each string is a rater, each character a unit, and a dot a missing rating. */
const byRater = (...raters) => [...raters[0]].map((_, unit) => raters.map((r) => r[unit]).filter((c) => c !== "."));
const COEFFICIENTS = [rawAgreement, krippendorffAlpha, fleissKappa, gwetAc1];

Deno.test("Krippendorff's 2011 example with missing data", () => {
  const units = byRater("123321412...", "1233224125.3", ".3332342251.", "12332441251.");
  assertNear(krippendorffAlpha(units), 0.74342, 5);
  assertNear(gwetAc1(units), 0.77544, 5);
  assertNear(fleissKappa(units), 0.76117, 5);
});

Deno.test("Krippendorff's 2011 binary and nominal examples", () => {
  assertNear(krippendorffAlpha(byRater("0100000010", "1110010000")), 0.095, 3);
  assertNear(krippendorffAlpha(byRater("aabbdcccedda", "babbbccceddd")), 0.692, 3);
});

Deno.test("Fleiss' 1971 diagnoses", () => {
  const counts = "00060 03003 01401 00006 03030 20400 00402 20310 20040 00006 10050 11040 03300 10050 02031 " +
    "00501 30012 51000 02040 10203 00006 01050 02013 20040 10041 05010 40002 02040 10500 00006";
  const units = counts.split(" ").map((row) => [...row].flatMap((count, at) => Array(Number(count)).fill(`${at}`)));
  assertNear(fleissKappa(units), 0.4302445, 7);
});

Deno.test("Gwet's 2008 table, where kappa collapses", () => {
  const units = [...Array(118).fill(["+", "+"]), ...Array(5).fill(["+", "-"]), ...Array(2).fill(["-", "+"])];
  assertNear(rawAgreement(units), 0.944, 3);
  assertNear(fleissKappa(units), -0.0288, 4);
  assertNear(gwetAc1(units), 0.9408, 4);
});

Deno.test("what is undefined is null", () => {
  for (const coefficient of COEFFICIENTS) {
    assert.equal(coefficient([]), null);
    assert.equal(coefficient([["a"], ["b"], []]), null);
  }
  const unanimous = [["a", "a"], ["a", "a", "a"]];
  assert.deepEqual(COEFFICIENTS.map((coefficient) => coefficient(unanimous)), [1, null, null, null]);
  assertNear(gwetAc1(unanimous, 2), 1);
});

Deno.test("coefficients are at most 1, and ignore order and the categories' names", async () => {
  const ratings = fc.array(fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 5 }), { maxLength: 8 });
  await fc.assert(
    fc.property(ratings, (units) => {
      const renamed = units.map((unit) => unit.map((c) => ({ a: "b", b: "c", c: "a" })[c]).reverse()).reverse();
      for (const coefficient of COEFFICIENTS) {
        const value = coefficient(units);
        if (value === null) assert.equal(coefficient(renamed), null);
        else {
          assert.ok(Number.isFinite(value) && value <= 1 + 1e-9);
          assertNear(coefficient(renamed), value);
        }
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
