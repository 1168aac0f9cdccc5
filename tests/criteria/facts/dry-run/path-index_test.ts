import assert from "node:assert/strict";
import { mayBeSame, PathIndex } from "../../../../criteria/facts/dry-run/path-index.ts";
import { soupOf, testProperty } from "../../../support/property.ts";

const paths = soupOf("a", "b", "/", "*", " ", " ");

testProperty("the index finds each path that trying them all would find", [paths, paths], (all, wanted) => {
  const known = [...new Set(all.split(" "))];
  for (const path of wanted.split(" ")) {
    const fitting = (candidates) => [...candidates].filter((other) => mayBeSame(path, other)).sort();
    assert.deepEqual(fitting(new PathIndex(known).candidatesFor(path)), fitting(known));
  }
});

Deno.test("two paths with unknown parts may be the same if their known starts and ends agree", () => {
  const others = ["out/a_1.csv", "out/*", "*_1.csv", "in/*", "out/*.txt", "out/b_1.csv"];
  assert.deepEqual(others.filter((other) => mayBeSame("out/a_*.csv", other)), others.slice(0, 3));
});
