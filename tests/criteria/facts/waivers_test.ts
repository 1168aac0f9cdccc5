import assert from "node:assert/strict";
import { Tree } from "../../../criteria/facts/tree.ts";
import { waiversIn } from "../../../criteria/facts/waivers.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { findingFor, withReadme } from "../cases.ts";
import { soupOf, testProperty } from "../../support/property.ts";

const FILES = { "study/fit.py": "print(1)\n", "study/old/a.py": "print(2)\n", "study/older/b.py": "print(3)\n" };
const read = async (yaml) =>
  await waiversIn(new Tree(await memoryPackage({ ...FILES, "study/reprojury-waivers.yaml": yaml })));

Deno.test("a name with a slash is a path from the root, however it is written", async () => {
  const { criteria, paths, warnings } = await read(
    "Licence:\u00A0a  b\r\nold\\: c\r\n./fit.py: d\r\n/older/b.py: e\r\n",
  );
  assert.deepEqual([criteria, warnings], [[{ criterion: "licence", reason: "a b" }], []]);
  assert.deepEqual(paths.map(({ path }) => path), ["old", "fit.py", "older/b.py"]);
});

for (
  const [yaml, warning] of [
    ["./: all of it", /no folder or file inside/],
    ["../study/: above", /no folder or file inside/],
    ["gone/: it was here", /waives gone\/, which is no folder/],
    ["old/:", /gives no reason for old\//],
    ["- licence", /has no names with reasons/],
    ["licence: see: the agreement", /not valid YAML \(.*1:\d+/],
  ]
) {
  Deno.test(`"${yaml}" waives nothing, and says why`, async () => {
    const { criteria, paths, warnings } = await read(yaml);
    assert.deepEqual([criteria, paths, warnings.length], [[], [], 1]);
    assert.match(warnings[0].message, warning);
  });
}

Deno.test("a file of comments alone is no fault, and one of too many waivers says so", async () => {
  assert.deepEqual(await read("# none yet\n"), { criteria: [], paths: [], warnings: [] });
  const { criteria, warnings } = await read(Array.from({ length: 101 }, (_, at) => `c${at}: why`).join("\n"));
  assert.equal(criteria.length, 100);
  assert.match(warnings[0].message, /more than 100/);
});

Deno.test("a waived folder leaves the entries, but can still be referred to", async () => {
  const tree = new Tree(await memoryPackage(FILES), { waived: ["old"] });
  assert.deepEqual(tree.entries.map(({ path }) => path), ["fit.py", "older/b.py"]);
  assert.deepEqual([tree.has("old/a.py"), tree.has("old"), tree.named("a.py")], [true, true, []]);
});

Deno.test("code may read waived files by a computed name, and their citation file is not the package's", async () => {
  const files = withReadme("Run `python fit.py`.", {
    "fit.py": 'import pandas as pd\nfor i in [1]:\n    pd.read_csv(f"subjects/cases_{i}.csv")\n',
    "subjects/cases_1.csv": "a,b\n1,2\n",
    "subjects/CITATION.cff": "title: Their tool\nversion: 2.1.0\n",
    "reprojury-waivers.yaml": "subjects/: By other people\n",
  });
  const leans = ["data-available", "release-version"].map(async (id) => (await findingFor(id, files)).lean);
  assert.deepEqual(await Promise.all(leans), ["pass", "fail"]);
});

testProperty(
  "any file gives only waivers that have a reason, and only paths that exist",
  [soupOf("old", "/", "..", ": ", "\n", "  ", "why", "- ", "&a ", "*a", "[", "]", '"', "#", "licence", "\t", "<<")],
  async (yaml) => {
    const { criteria, paths } = await read(yaml);
    assert([...criteria, ...paths].every(({ reason }) => reason.trim() !== ""));
    assert(paths.every(({ path }) => path === "old"));
  },
);
