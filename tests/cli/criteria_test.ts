import assert from "node:assert/strict";
import { ARTIFACT_COUNT, CORE_COUNT } from "../support/catalogue.ts";
import { workplace } from "../support/command-line.ts";

Deno.test("criteria list, show and search read the knowledge base", async () => {
  using user = workplace();
  assert.equal((await user.json("criteria", "list")).length, CORE_COUNT);
  assert.equal((await user.json("criteria", "list", "--scope", "artifact")).length, ARTIFACT_COUNT);
  const narrowed = await user.json("criteria", "list", "--profile", "joss", "--topic", "licensing");
  assert.deepEqual(narrowed.map(({ id }) => id), ["licence"]);

  const licence = await user.json("criteria", "show", "licence");
  for (const field of ["additional_information", "input_needed", "detection_strategy", "success_failure_conditions"]) {
    assert(licence[field], field);
  }
  assert((await user.run("criteria", "show", "licence")).stdout.includes(licence.guidelines[0].url));

  assert.match((await user.run("criteria", "search", "set.seed")).stdout, /^random-seeds /);
  assert.deepEqual(await user.json("criteria", "search", '"'), []);
});

Deno.test("an unknown criterion exits 2 with near ones", async () => {
  using user = workplace();
  const { code, stderr } = await user.run("criteria", "show", "license");
  assert.equal(code, 2);
  assert.match(stderr, /Did you mean licence\?/);
});

Deno.test("the criteria can be read where no store can be made", async () => {
  using user = workplace({ "a-file": "not a folder" });
  assert.equal((await user.json("criteria", "list", "--store", "a-file/store.db")).length, CORE_COUNT);
});
