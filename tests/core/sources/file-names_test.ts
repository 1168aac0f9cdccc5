import assert from "node:assert/strict";
import * as fc from "fast-check";
import { safePaths, shortName, unwritablePaths } from "../../../core/sources/file-names.ts";
import { soupOf, testProperty } from "../../support/property.ts";

Deno.test("ordinary names stay, and unsafe or taken ones change as little as they can", () => {
  const ordinary = ["data/raw (1).csv", ".gitignore", "é.R"];
  assert.deepEqual(safePaths(ordinary), ordinary);
  assert.deepEqual(
    safePaths(["../../up.txt", "/etc/x", "a\\b", "..", ".git/config", "n.md", "N.md", "d", "d/e"]),
    ["up.txt", "etc/x", "a/b", "file", "_.git/config", "n.md", "N (2).md", "d (2)", "d/e"],
  );
  assert.deepEqual(safePaths(["a", "a (3)", "A", "a"]), ["a", "a (3)", "A (2)", "a (4)"]);
  assert.deepEqual(["..", "-rf $x", "tide pool"].map(shortName), ["package", "rf-x", "tide-pool"]);
});

testProperty(
  "every listed file gets a path of its own inside the folder",
  [fc.array(soupOf("/", "\\", "..", ".", "a", "A", "\0", "\n", "\ud800", "字".repeat(50)), { maxLength: 8 })],
  (listed: string[]) => {
    const paths = safePaths(listed);
    assert.equal(new Set(paths.map((path) => path.toLowerCase())).size, listed.length);
    for (const path of paths) {
      assert(!paths.some((other) => other.startsWith(`${path}/`)));
      for (const part of path.split("/")) {
        assert(!/^\.{0,2}$|[\\\0]/.test(part) && new TextEncoder().encode(part).length <= 255, part);
      }
    }
  },
);

testProperty("on a disk that ignores case, the paths that are written have one spelling for each name", [
  fc.uniqueArray(
    fc.array(fc.constantFrom("a", "A", "b", "\u00e9", "e\u0301"), { minLength: 1, maxLength: 3 }).map((parts) =>
      parts.join("/")
    ),
  ),
], (paths) => {
  const unwritable = unwritablePaths(paths, { ignoresCase: true, windows: false });
  const written = paths.filter((path) => !unwritable.has(path));
  const names = new Set(
    written.flatMap((path) => path.split("/").map((_, last, parts) => parts.slice(0, last + 1).join("/"))),
  );
  assert.equal(new Set([...names].map((name) => name.normalize().toLowerCase())).size, names.size);
  assert(!unwritable.has(paths[0]));
});
