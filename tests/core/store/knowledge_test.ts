import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { openStore } from "../../../core/store/store.ts";
import { CRITERIA } from "../../../criteria/catalogue.ts";
import { GUIDELINES } from "../../../criteria/guidelines.ts";
import { scratch } from "../../support/scratch.ts";

Deno.test("the tables give back every criterion, in order, with its guidelines", () => {
  using store = openStore(":memory:");
  const knowledge = store.knowledge(CRITERIA, GUIDELINES);
  // The tables hold a criterion's text, and none of the traits that only rules read.
  const fields = ("id topic subtopic scope question additional_information input_needed detection_strategy " +
    "success_failure_conditions sources at_deposit").split(" ");
  const texts = CRITERIA.map((all) => Object.fromEntries(Object.entries(all).filter(([key]) => fields.includes(key))));
  assert.deepEqual(knowledge.criteria(), texts);
  for (const { id, sources } of CRITERIA) {
    assert.deepEqual(knowledge.guidelinesOf(id), sources.map((key) => GUIDELINES[key]));
  }
});

Deno.test("a search puts the criterion that people mean first", () => {
  using store = openStore(":memory:");
  const knowledge = store.knowledge(CRITERIA, GUIDELINES);
  const best = {
    "set.seed": "random-seeds",
    "Dockerfile": "container",
    "license": "licence",
    "portable-paths": "portable-paths",
    "how long does it take": "run-time",
    "api key": "no-secrets",
    "codeboo": "data-dictionary",
  };
  for (const [query, id] of Object.entries(best)) assert.equal(knowledge.search(query, 3)[0]?.criterion.id, id, query);
  assert.deepEqual(knowledge.search("zzzyzx", 3), []);
});

Deno.test("no query is a syntax error", async () => {
  using store = openStore(":memory:");
  const knowledge = store.knowledge(CRITERIA, GUIDELINES);
  const pieces = fc.constantFrom('"', "'", "*", "(", ")", "NEAR", "AND", "id:", "-", "^", " ", "seed", "\0", "é", "種");
  const query = fc.oneof(fc.array(pieces).map((parts) => parts.join("")), fc.string({ unit: "binary" }));
  await fc.assert(fc.property(query, (text) => knowledge.search(text, 5).length <= 5), { seed: 1, numRuns: 300 });
});

Deno.test("a new edition replaces the old one, whose words leave the index", () => {
  using folder = scratch();
  {
    using store = openStore(folder.path("store.db"));
    assert.equal(store.knowledge([{ ...CRITERIA[0], question: "Quokka?" }], GUIDELINES).search("quokka", 1).length, 1);
    assert.equal(store.knowledge(CRITERIA, GUIDELINES).search("quokka", 1).length, 0);
  }
  assert(!folder.holds("quokka"));
  const database = new DatabaseSync(folder.path("store.db"));
  assert.equal(database.prepare("SELECT v FROM criteria_search_config WHERE k = 'secure-delete'").get()?.v, 1);
  database.close();
});
