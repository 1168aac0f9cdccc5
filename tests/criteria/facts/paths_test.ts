import assert from "node:assert/strict";
import { posix } from "node:path";
import * as fc from "fast-check";
import { fitsPattern, joinPath, relativePath } from "../../../criteria/facts/paths.ts";
import { soupOf, testProperty } from "../../support/property.ts";

const steps = (...names) => fc.array(fc.constantFrom(...names), { maxLength: 6 }).map((all) => all.join("/"));

testProperty("joining agrees with POSIX", [steps("a", "b", ".", ".."), steps("a", "c", ".", "..")], (a, b) => {
  assert.equal(joinPath(a, b) || ".", posix.join(".", a, b));
});

testProperty("a relative path leads back to its file", [steps("a", "ab", "b"), steps("a", "ab", "b")], (from, to) => {
  const file = joinPath(to, "x.py");
  assert.equal(joinPath(from, relativePath(from, file)), file);
});

testProperty(
  "patterns fit as a regular expression would",
  [fc.stringMatching(/^[ab]{0,7}$/), soupOf("a", "b", "*").map((pattern) => pattern.slice(0, 6))],
  (name, pattern) =>
    assert.equal(fitsPattern(name, pattern), new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(name)),
  1000,
);
