import assert from "node:assert/strict";
import * as fc from "fast-check";
import { decide, majorityOf } from "../../../core/model/voting.ts";
import { dossier, excerpt } from "../../support/jury.ts";

const VOTES = ["pass", "fail", "not-applicable", "unreadable"];
const edit = { before: "overnight", after: "for 9 hours" };
const { finding } = dossier("run-time", { edit });

function ballots(votes, more = {}) {
  const base = { model: "m", counted: true, citations: [1], searches: [], found: [] };
  return votes.map((vote, seed) => ({ ...base, seed, vote, reason: `Reason ${seed}.`, ...more }));
}

function verdictOn(cast, seats = cast.filter(({ counted }) => counted).length, about = finding) {
  return decide(about, { criterion: about.criterion, seats, ballots: cast }, "required");
}

Deno.test("without a poll the lean is the verdict, and the evidence has no context", () => {
  const verdict = decide(finding, undefined, "blocker");
  assert.deepEqual([verdict.outcome, verdict.decided_by, verdict.needs_review], ["fail", "rule", false]);
  assert.deepEqual([verdict.suggestion, verdict.edit, verdict.severity], [finding.suggestion, edit, "blocker"]);
  assert.deepEqual(Object.keys(verdict.evidence[0]), ["path", "start_line", "end_line", "quote", "sha256", "note"]);
  assert.equal(decide({ ...finding, lean: "pass" }, undefined, "required").suggestion, null);
});

for (
  const [votes, seats, outcome, decidedBy, needsReview] of [
    [["pass", "pass"], 3, "pass", "jury", false],
    [["pass", "fail", "pass"], 3, "pass", "jury", true],
    [["pass", "unreadable", "pass"], 3, "pass", "jury", false],
    [["pass", "fail"], 2, "undecided", "jury", true],
    [["pass", "unreadable", "fail"], 3, "undecided", "jury", true],
    [["pass", "unreadable", "unreadable"], 3, "undecided", "jury", true],
    [["unreadable", "unreadable"], 3, "undecided", "jury", true],
    [["pass", "pass", "fail", "not-applicable"], 4, "undecided", "jury", true],
    [["pass", "pass"], 5, "fail", "rule", true],
    [["fail"], 3, "fail", "rule", false],
    [[], 3, "fail", "rule", false],
  ]
) {
  Deno.test(`[${votes}] in ${seats} seats is ${outcome}, by ${decidedBy}`, () => {
    const verdict = verdictOn(ballots(votes), seats);
    assert.deepEqual([verdict.outcome, verdict.decided_by, verdict.needs_review], [outcome, decidedBy, needsReview]);
  });
}

Deno.test("advisory ballots never decide, and their disagreement asks for review", () => {
  const against = verdictOn(ballots(["pass", "pass"], { counted: false }));
  assert.deepEqual([against.outcome, against.decided_by, against.needs_review], ["fail", "rule", true]);
  assert.equal(verdictOn(ballots(["fail", "pass", "fail"], { counted: false })).needs_review, false);
  assert.equal(verdictOn(ballots(["unreadable"], { counted: false })).needs_review, false);
  const mixed = verdictOn([...ballots(["fail"]), ...ballots(["pass", "pass"], { counted: false })]);
  assert.deepEqual([mixed.outcome, mixed.decided_by, mixed.needs_review], ["fail", "jury", true]);
});

Deno.test("a jury that overturns a fail tells its own story, from what its majority cited", () => {
  const found = [excerpt("It takes 9 hours.", { path: "docs/run.md", note: "matches" })];
  const verdict = verdictOn([...ballots(["pass", "pass"], { found, citations: [2, 7] }), ...ballots(["fail"])]);
  assert.equal(verdict.headline, "the jury finds this met: Reason 0.");
  assert.match(verdict.reason, /^By 2 of 3 votes.*leaned to fail/);
  assert.deepEqual([verdict.suggestion, verdict.edit], [null, undefined]);
  const { context: _context, note: _note, ...place } = found[0];
  assert.deepEqual(verdict.evidence, [place]);
});

Deno.test("a jury that fails a pass always says what to do", () => {
  const passing = { ...finding, lean: "pass", headline: "gives a duration" };
  assert.equal(verdictOn(ballots(["fail"]), 1, passing).suggestion, finding.suggestion);
  const verdict = verdictOn(ballots(["fail"]), 1, { ...passing, suggestion: null });
  assert.match(verdict.suggestion, /README\.md.*Reason 0/);
  assert.deepEqual([verdict.headline, verdict.edit], ["the jury finds this not met: Reason 0.", undefined]);
});

Deno.test("the order of the ballots changes nothing", async () => {
  const ballot = fc.record({
    model: fc.constantFrom("a", "b"),
    seed: fc.nat(2),
    vote: fc.constantFrom(...VOTES),
    counted: fc.boolean(),
    citations: fc.array(fc.integer({ min: 1, max: 3 }), { maxLength: 2 }),
    reason: fc.constantFrom("", "one", "two"),
    searches: fc.constant([]),
    found: fc.subarray([excerpt("x", { path: "x" }), excerpt("y", { path: "y" })]),
  }, { noNullPrototype: true });
  const twoOrders = fc.array(ballot, { maxLength: 7 })
    .chain((cast) => fc.tuple(fc.constant(cast), fc.shuffledSubarray(cast, { minLength: cast.length })));
  await fc.assert(fc.property(twoOrders, ([a, b]) => assert.deepEqual(verdictOn(a), verdictOn(b))), { seed: 1 });
});

Deno.test("an early result is what all the seats would have given", async () => {
  const property = fc.property(fc.array(fc.constantFrom(...VOTES), { minLength: 1, maxLength: 9 }), (votes) => {
    const final = majorityOf(votes, votes.length);
    assert.notEqual(final, undefined);
    for (let cast = 0; cast < votes.length; cast++) {
      assert.equal(majorityOf(votes.slice(0, cast), votes.length) ?? final, final);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
