import assert from "node:assert/strict";
import * as fc from "fast-check";
import { cached, lastUpTo } from "../../../criteria/facts/lookups.ts";
import { testProperty } from "../../support/property.ts";

testProperty("halving finds what walking back finds", [fc.array(fc.nat(9)), fc.nat(9)], (lines, line) => {
  const items = lines.sort().map((line) => ({ line }));
  assert.equal(lastUpTo(items, line), items.findLast((item) => item.line <= line));
});

Deno.test("a key's value is computed once, even if there is none", () => {
  const asked = [];
  ["a", "b", "a"].forEach(cached((key) => void asked.push(key)));
  assert.deepEqual(asked, ["a", "b"]);
});
