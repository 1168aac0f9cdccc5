import assert from "node:assert/strict";
import * as fc from "fast-check";
import { chooseRevision, parseRefs } from "../../../../core/sources/git/revision.ts";
import { soupOf, testProperty } from "../../../support/property.ts";

const [A, B] = ["a", "b"].map((digit) => digit.repeat(40));
const LINES = [`${A}\tHEAD\n`, `${A}\trefs/heads/x/y\n`, `${A}\trefs/tags/x\n`, `${B}\trefs/tags/x^{}\n`];

Deno.test("the longest branch in a page's path wins, and an annotated tag gives its commit", () => {
  const refs = parseRefs(LINES.join(""));
  const chosen = (revisionAndPath) => chooseRevision({ revisionAndPath }, refs);
  assert.deepEqual(chosen("x/y/z"), { ref: "refs/heads/x/y", commit: A, path: "z" });
  assert.deepEqual(chosen("x/z"), { ref: "refs/tags/x", commit: B, path: "z" });
});

testProperty("any listing and any name give a commit in hex, or a fault", [
  soupOf(...LINES, A, "\t", "\n", "refs/heads/", "-", ":", "*", " "),
  fc.constantFrom("revision", "revisionAndPath"),
  soupOf("x", "/", "HEAD", "master", "abcdef0", "-"),
], (listing, field, name) => {
  try {
    const { ref = "HEAD", commit } = chooseRevision({ [field]: name }, parseRefs(listing));
    assert.match(`${commit} ${ref}`, /^[a-f\d]{7,64} (?:HEAD|refs\/[^\s:*]+)$/);
  } catch (error) {
    assert.deepEqual([error.name, error.kind], ["RetrievalFault", "not-found"], error);
  }
});
