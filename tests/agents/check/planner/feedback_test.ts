import assert from "node:assert/strict";
import * as fc from "fast-check";
import { clausesOf, granted, readClause } from "../../../../agents/check/planner/feedback.ts";
import { mayAskForWaiver } from "../../../../agents/check/planner/withholding.ts";
import { noChoices } from "../../../../core/model/plan.ts";
import { ALL_CRITERIA } from "../../../../criteria/catalogue.ts";

const wishesOf = (text) => clausesOf(text).flatMap((clause) => readClause(clause, ALL_CRITERIA).wishes);
const after = (text) => wishesOf(text).reduce((choices, wish) => granted(choices, wish, ALL_CRITERIA), noChoices());
const idsWhere = (field, name) => ALL_CRITERIA.filter((criterion) => criterion[field] === name).map(({ id }) => id);
const ETHICS = idsWhere("topic", "Ethical and Governance");

for (
  const [said, expected] of Object.entries({
    "the data are under NDA; skip ethics": { waive: ["data-available", "raw-data"], skip: ETHICS },
    "The data are under NDA, skip ethics.": { waive: ["data-available", "raw-data"], skip: ETHICS },
    "We can’t share the code": { waive: ["source-code"] },
    "the code is public, the data are confidential": { waive: ["data-available", "raw-data"] },
    "the weights and the code are proprietary": { waive: ["source-code", "trained-models"] },
    "we cannot share the weights and the code": { waive: ["source-code", "trained-models"] },
    "this is an interview study with no code": { packs: ["qualitative"] },
    "we train a model with no participants": { skip: ["ethics-and-consent", "participant-materials"] },
    "the weights are too large to share": { waive: ["trained-models"] },
    "Our raw survey data cannot be shared for privacy reasons": { waive: ["data-available", "raw-data"] },
    "we are not allowed to publish the source code, because our employer owns it": { waive: ["source-code"] },
    "skip the licence, the data are under NDA": { skip: ["licence"], waive: ["data-available", "raw-data"] },
    "the review is double-blind; we want the reusable badge; skip ethics; reset": {
      profile: "acm-reusable",
      anonymous: true,
    },
    "the data are not confidential": {},
    "Please don't check Docker, the DOI and the license": { skip: ["container", "persistent-identifier", "licence"] },
    "skip Code and Environment except the dependencies": {
      skip: idsWhere("topic", "Code and Environment").filter((id) => !/^(?:dependency-list|pinned-versions)$/.test(id)),
    },
    "hyperparameters are not relevant": { skip: idsWhere("subtopic", "Hyperparameter Transparency") },
    "we have no human participants": { skip: ["ethics-and-consent", "participant-materials"] },
    "it's deterministic": { skip: ["random-seeds"] },
    "skip ethics but keep the limitations": { skip: ETHICS.filter((id) => id !== "limitations-discussed") },
    "skip ethics; don't skip ethics": {},
    "skip the licence, then start over; reset": {},
    "waive run-time because it depends on the cluster": { waive: ["run-time"] },
    "This is an interview study": { packs: ["qualitative"] },
    "add the LLM pack": { packs: ["llm-study"] },
    "we don't use an LLM": { skip: idsWhere("pack", "llm-study") },
    "we are going for the reusable badge": { profile: "acm-reusable" },
    "the review is double-blind": { anonymous: true },
    "the review is not double blind": {},
  })
) {
  Deno.test(`feedback: ${said}`, () => {
    const { skip, waive, packs, profile, anonymous } = after(said);
    assert.ok(wishesOf(said).length > 0);
    assert.deepEqual(
      { skip: Object.keys(skip), waive: Object.keys(waive), packs, profile, anonymous },
      { skip: [], waive: [], packs: [], profile: undefined, anonymous: false, ...expected },
    );
  });
}

Deno.test("a reason is kept in the user's own words, and a waiver needs one", () => {
  assert.deepEqual(after("Waive the licence because Legal is slow").waive, { licence: "Legal is slow" });
  assert.deepEqual(wishesOf("waive the licence"), []);
});

Deno.test('"only" skips all else', () => {
  const { skip } = after("only check licensing and seeds");
  assert.deepEqual(ALL_CRITERIA.map(({ id }) => id).filter((id) => !(id in skip)), ["licence", "random-seeds"]);
});

Deno.test("a clause that is only partly understood changes nothing", () => {
  for (const said of ["skip the licence and the unicorns", "skip", "skip constructor", "looks good to me"]) {
    assert.deepEqual(wishesOf(said), [], said);
  }
});

Deno.test("only a sentence that says a thing is withheld waives it", () => {
  const innocent = [
    "the data are too large for GitHub so they are on Zenodo",
    "the data are too large to ship, so they are on Zenodo",
    "we use a private cluster to train the models",
    "the cluster that trains the models is private",
    "the data are restricted to 2010 to 2020",
    "the responses are classified into five themes",
    "the model is sensitive to the learning rate",
    "we removed sensitive data",
    "our code needs proprietary software",
    "the data server is private",
    "are the data confidential?",
    "if the data are confidential",
    "we cannot share the data on GitHub",
    "the code has private methods",
  ];
  for (const said of innocent) assert.deepEqual(after(said).waive, {}, said);
  assert.deepEqual(innocent.slice(0, 3).filter(mayAskForWaiver), [], "whatever a model makes of them");
  assert.ok(mayAskForWaiver("the hospital won't let the scans out"));
});

Deno.test("the part of a clause that changed nothing is given back", () => {
  const unread = (clause) => readClause(clause, ALL_CRITERIA).unread;
  assert.deepEqual(unread("the data are under NDA and the figures are drawn by hand"), [
    "the figures are drawn by hand",
  ]);
  assert.deepEqual(unread("the data are confidential and cannot be shared"), []);
  assert.deepEqual(unread("Mind the unicorns"), ["Mind the unicorns"]);
});

Deno.test("every criterion can be skipped by its id, and no words name an unknown one", async () => {
  for (const { id } of ALL_CRITERIA) assert.deepEqual(Object.keys(after(`skip ${id}`).skip), [id]);
  const words = "skip only keep waive except because and but not the data ethics NDA , ; ( __proto__ all paper".split(
    " ",
  );
  const known = new Set(ALL_CRITERIA.map(({ id }) => id));
  await fc.assert(
    fc.property(fc.array(fc.oneof(fc.constantFrom(...words), fc.string())), (said) => {
      const { skip, waive } = after(said.join(" "));
      assert.ok(
        [...Object.entries(skip), ...Object.entries(waive)].every(([id, reason]) => known.has(id) && reason.trim()),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});
