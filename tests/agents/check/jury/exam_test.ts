import assert from "node:assert/strict";
import * as fc from "fast-check";
import { chanceOfLuck, score } from "../../../../agents/check/jury/exam.ts";
import { CHOICES } from "../../../../core/model/verdict.ts";
import { QUALIFICATION_CASES } from "../../../../criteria/qualification/cases.ts";

const keysOf = (cases) => cases.map(({ dossier, answer }) => ({ lean: dossier.finding.lean, answer }));
const KEYS = keysOf(QUALIFICATION_CASES.artifact);

Deno.test("the sign test gives the binomial tail", () => {
  const tails = [[0, 0], [4, 0], [9, 1], [8, 2], [0, 5]].map(([mended, spoiled]) => chanceOfLuck(mended, spoiled));
  assert.deepEqual(tails, [1, 1 / 16, 11 / 1024, 56 / 1024, 1]);
});

for (const [scope, count, rightLeans] of [["artifact", 48, 35], ["paper", 32, 22]]) {
  const cases = QUALIFICATION_CASES[scope];
  const keys = keysOf(cases);
  const qualifies = (vote) => score(keys, keys.map(vote)).qualified;

  Deno.test(`the ${scope} cases are distinct and varied, and their leans are right about three times in four`, () => {
    assert.equal(new Set(cases.map(({ id }) => id)).size, count);
    assert.ok(cases.every(({ dossier }) => dossier.criterion.scope === scope));
    assert.ok(new Set(cases.map(({ dossier }) => dossier.criterion.id)).size >= 20);
    assert.equal(keys.filter(({ lean, answer }) => lean === answer).length, rightLeans);
  });

  Deno.test(`knowing the ${scope} answers qualifies, and no function of the lean alone does`, () => {
    assert.equal(qualifies(({ answer }) => answer), true);
    const votes = [...CHOICES, "unreadable"];
    for (let code = 0; code < 64; code++) {
      assert.equal(qualifies(({ lean }) => votes[(code >> 2 * CHOICES.indexOf(lean)) & 3]), false);
    }
  });
}

Deno.test("a model that echoes the lean is turned away after 10 cases", () => {
  const after = (count) => score(KEYS, KEYS.slice(0, count).map(({ lean }) => lean)).qualified;
  assert.deepEqual([after(9), after(10)], [undefined, false]);
});

Deno.test("an early result is what the whole examination would have given", async () => {
  const mistakes = fc.uniqueArray(fc.nat(KEYS.length - 1), { maxLength: 16, size: "max" });
  const property = fc.property(mistakes, (wrong) => {
    const votes = KEYS.map(({ answer }, index) => wrong.includes(index) ? "unreadable" : answer);
    const final = score(KEYS, votes).qualified;
    assert.notEqual(final, undefined);
    votes.forEach((_, asked) => assert.equal(score(KEYS, votes.slice(0, asked)).qualified ?? final, final));
  });
  await fc.assert(property, { seed: 1 });
});
