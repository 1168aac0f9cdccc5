import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Docs } from "../../../criteria/facts/docs/docs.ts";
import { durationsIn } from "../../../criteria/facts/docs/durations.ts";
import { linksIn } from "../../../criteria/facts/docs/links.ts";
import { mentionsIn } from "../../../criteria/facts/docs/mentions.ts";
import { Tree } from "../../../criteria/facts/tree.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { soupOf, testProperty } from "../../support/property.ts";

const docsOf = async (files) => new Docs(new Tree(await memoryPackage(files)));

async function mentionsOf(files) {
  const tree = new Tree(await memoryPackage(files));
  return mentionsIn(new Docs(tree), tree).map(({ written, files, folder }) => [
    written,
    folder ?? files.map(({ path }) => path).join(" "),
  ]);
}

Deno.test("a duration's number is read in digits and in words", async () => {
  const minutes = {
    "six hours": 360,
    "thirty minutes": 30,
    "1,5 hours": 90,
    "1,200 minutes": 1200,
    "0,500 hours": 30,
    "a few days": 4320,
    "many minutes": 15,
  };
  const text = Object.keys(minutes).map((duration) => `The analysis needs ${duration}.`).join("\n\n");
  assert.deepEqual(durationsIn(await docsOf({ "README.md": text })).map((hit) => hit.minutes), Object.values(minutes));
});

Deno.test("a hit has its line and its sentence, and a promise is none", async () => {
  const docs = await docsOf({ "README.md": "Data, e.g. Tides, are here. More\ndata are in Fig. 2! Data coming soon." });
  assert.deepEqual(docs.find(/data/i).map(({ line, sentence }) => [line, sentence]), [
    [1, "Data, e.g. Tides, are here."],
    [2, "More data are in Fig. 2!"],
  ]);
  assert.equal(docs.find(/data/i, { most: 1 }).length, 1);
});

Deno.test("a link's definition is read once, and indented sentences are prose", async () => {
  const text =
    "[a]: https://example.org/a.\n\n```\n[b]: https://example.org/b\n```\n\n    This is only some indented prose";
  const docs = await docsOf({ "README.md": text });
  assert.deepEqual(docs.all[0].passages.map(({ kind, line }) => [kind, line]), [["row", 1], ["code", 4], ["prose", 7]]);
  assert.deepEqual(linksIn(docs).map(({ label }) => label), ["a", "b"]);
});

Deno.test("a README that is rendered from another is read once", async () => {
  const docs = await docsOf({ "README.md": "A", "README.Rmd": "A", "README.html": "A", "b/README.html": "B" });
  assert.deepEqual(docs.all.map(({ entry }) => entry.path), ["README.md", "b/README.html"]);
});

Deno.test("a mention means the namesakes that its path fits best", async () => {
  const scripts = Object.fromEntries(["a/x", "ab/x", "b/y"].map((folder) => [`${folder}/fit.py`, "x = 1"]));
  assert.deepEqual(await mentionsOf({ ...scripts, "a/README.md": "See x/fit.py, b/y/fit.py, y/fit.py and fit.py." }), [
    ["x/fit.py", "a/x/fit.py"],
    ["b/y/fit.py", "b/y/fit.py"],
    ["y/fit.py", "b/y/fit.py"],
    ["fit.py", "a/x/fit.py"],
  ]);
});

Deno.test("a mention may hold spaces, emphasis and placeholders", async () => {
  const files = { "Main analysis.R": "x", "out/pool_1.csv": "a", "b.py": "x" };
  assert.deepEqual(
    await mentionsOf({ ...files, "README.md": "Run Main analysis.R or __b.py__ for out/pool_{n}.csv." }),
    [
      ["analysis.R", "Main analysis.R"],
      ["b.py", "b.py"],
      ["out/pool_*.csv", "out/pool_1.csv"],
    ],
  );
});

testProperty(
  "whatever the markup, passages follow each other within their document, and each hit lies in its sentence",
  [
    soupOf(..."# ``` === --- :: .. | - 1. > <!-- --> [a]: \\ TODO Word . `".split(" "), "\n", "\n\n", " ", "    "),
    fc.constantFrom("README.md", "README.rst", "a.Rmd"),
  ],
  async (text, name) => {
    const docs = await docsOf({ [name]: text });
    let last = 0;
    for (const { line, endLine } of docs.all[0]?.passages ?? []) {
      assert.ok(last < line && line <= endLine && endLine <= text.split("\n").length);
      last = endLine;
    }
    for (const { sentence, line } of docs.find(/Word/, { code: true })) {
      assert.ok(sentence.includes("Word") && text.split("\n")[line - 1].includes("Word"));
    }
  },
  400,
);
