import assert from "node:assert/strict";
import { Search } from "../../agents/check/reader/search.ts";
import { fuse, nearest } from "../../core/search/fusion.ts";
import { unknownFiles } from "../../core/search/unknown-files.ts";
import { memoryPackage } from "../support/memory-package.ts";
import { scrambled } from "./package/fixtures.ts";
import { prose, textPaper, TITLE } from "./paper/fixtures.ts";

const TOKEN = "ghp_" + scrambled(36);
const pkg = await memoryPackage({
  "README.md": "# Tides\n\nThe seed is fixed.\n",
  "fit.R": `set.seed(1) # random\n${"\n".repeat(9)}login("${TOKEN}")\n`,
  "node_modules/x/seed.js": "random seed\n",
  "data/people.csv": "surname,seed\nQuill,4\n",
  "data/no-header.csv": "Quill,4\nOther,5\n",
  "data/people.json": '{"surname": "Quill"}\n',
  "data/people.jsonl": '{"surname": "Quill"}\n',
  "data/people.txt": "Ada Quill\nBo Other\n",
  "look.ipynb": JSON.stringify({
    cells: [{ cell_type: "code", source: "people.head()", outputs: [{ text: "Quill 4" }] }],
  }),
  "many.py": "repeat\n".repeat(500),
});
const search = (pkg, query) => new Search({ pkg }).find("artifact", query);
const places = (query) => search(pkg, query).map(({ path, start_line }) => `${path}:${start_line}`);

Deno.test("more words rank first, then docs, code and headers", () => {
  assert.deepEqual(places("SEED"), ["README.md:3", "fit.R:1", "data/people.csv:1"]);
  assert.equal(places("where is the random seed?")[0], "fit.R:1");
});

Deno.test("words are literal", () => {
  assert.deepEqual(places("set.seed("), ["fit.R:1"]);
  for (const query of ["s..d", "(a+)+$", "", "the"]) assert.deepEqual(places(query), []);
});

Deno.test("rows of data are neither found nor shown", () => {
  assert.deepEqual(places("Quill"), []);
  for (const query of ["surname", "people.head"]) {
    assert.equal(places(query).length, 1);
    assert.doesNotMatch(JSON.stringify(search(pkg, query)), /Quill/);
  }
});

Deno.test("a secret is masked, and cannot be probed for", () => {
  assert.equal(search(pkg, "login")[0].context, 'login("[masked]")');
  assert.deepEqual(places(TOKEN.slice(0, 10)), []);
});

Deno.test("a file is found by its name, and results are few", () => {
  assert.deepEqual(places("no-header.csv"), ["data/no-header.csv:undefined"]);
  assert.equal(places("repeat").length, 2);
});

Deno.test("a paper is searched by the passage, without its references", async () => {
  const text = `# ${TITLE}\n\n## Method\n\n${
    prose(6)
  }\nThe gauge, which is of brass, was read on the hour.\n\n## References\n\nBrass.`;
  const found = new Search({ paper: await textPaper("paper.md", text) }).find("paper", "brass");
  assert.deepEqual(found.map(({ start_line, quote }) => [start_line, quote]), [
    [6, "The gauge, which is of brass, was read on the hour."],
  ]);
});

Deno.test("vectors rank by their cosine, and a passage that two rankings hold comes first", () => {
  const vectors = new Map([[1, [0, 1]], [2, [1, 0]], [3, [0.6, 0.8]]].map(([at, one]) => [at, Float32Array.from(one)]));
  assert.deepEqual(nearest(Float32Array.of(1, 0), vectors), [2, 3, 1]);
  assert.deepEqual(fuse([5, 3], [4, 3]), [3, 4, 5]);
});

Deno.test("a file of no known kind is offered by its masked opening, unless there are many like it", async () => {
  const many = (name) => Object.fromEntries([1, 2, 3, 4].map((number) => [name(number), "1"]));
  const unknown = await memoryPackage({
    ...many((number) => `runs${number}/${"x".repeat(number)}.trace`),
    ...many((number) => `part${number}`),
    "a/steps.plan": `login ${TOKEN}`,
    "NOTES": "First fit.",
    "Makefile": "all:",
    "launch": "#!/bin/sh",
    "fit.R": "1",
  });
  assert.deepEqual(unknownFiles(unknown), [
    { path: "NOTES", opening: "First fit." },
    { path: "a/steps.plan", opening: "login [masked]" },
  ]);
});
