import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { CRITERIA } from "../../criteria/catalogue.ts";
import { DETECTORS } from "../../criteria/detectors.ts";
import { GUIDELINES } from "../../criteria/guidelines.ts";
import { PROFILES } from "../../criteria/profiles.ts";
import { catalogueJson } from "../../criteria/write-catalogue.ts";

const ids = DETECTORS.filter(({ pack }) => !pack).map(({ id }) => id);

Deno.test("no two criteria share an id", () => {
  assert.equal(new Set(DETECTORS.map(({ id }) => id)).size, DETECTORS.length);
});

Deno.test("each criterion has a detector and a test table", () => {
  const tests = readdirSync(import.meta.dirname, { recursive: true }).map((path) => basename(path));
  const lacking = DETECTORS.filter(({ id, detect }) => !detect || !tests.includes(`${id}_test.ts`));
  assert.deepEqual(lacking.map(({ id }) => id), []);
});

Deno.test("each criterion's file is listed in criteria/detectors.ts", () => {
  const topics = ["availability", "code", "documentation", "ethics", "rigor"];
  const files = topics.flatMap((topic) => readdirSync(join(import.meta.dirname, "../../criteria", topic)));
  assert.deepEqual(files.toSorted(), ids.map((id) => `${id}.ts`).sort());
});

Deno.test("each criterion has all its text, and known sources", () => {
  for (const criterion of CRITERIA) {
    const { question, additional_information, input_needed, detection_strategy, success_failure_conditions } =
      criterion;
    const texts = [question, additional_information, input_needed, detection_strategy];
    assert.ok([...texts, ...Object.values(success_failure_conditions)].every((text) => text.length > 5), criterion.id);
    assert.ok(criterion.sources.length > 0 && criterion.sources.every((key) => GUIDELINES[key]), criterion.id);
  }
});

Deno.test("profiles require only criteria that exist", () => {
  assert.deepEqual(PROFILES.flatMap(({ required }) => required).filter((id) => !ids.includes(id)), []);
});

Deno.test("catalogue.json is current: if not, run `deno task catalogue`", () => {
  assert.equal(Deno.readTextFileSync(join(import.meta.dirname, "../../criteria/catalogue.json")), catalogueJson());
});
