import assert from "node:assert/strict";
import { applyPatch } from "diff";
import * as fc from "fast-check";
import { assess } from "../../../criteria/assess.ts";
import { gatherFacts } from "../../../criteria/facts/facts.ts";
import { Tree } from "../../../criteria/facts/tree.ts";
import { fixesFor } from "../../../criteria/fixes/fixes.ts";
import { patchOf } from "../../../criteria/fixes/patch.ts";
import { scrambled } from "../../core/package/fixtures.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { soupOf, testProperty } from "../../support/property.ts";
import { table, withReadme } from "../cases.ts";

const COUNTS = { "data/counts.csv": table("pool,snails", (n) => `${n},3`) };
const READ = 'open("/home/ada/tide/data/counts.csv")\n';

async function fixes(failed, files) {
  return fixesFor(failed, await gatherFacts(await memoryPackage(files)));
}

async function failing(files) {
  const { findings } = await assess(await memoryPackage(files));
  return findings.filter(({ lean }) => lean === "fail").map(({ criterion }) => criterion);
}

Deno.test("one known path mends the others under its root", async () => {
  const script = `${READ}os.chdir("/home/ada/tide/")\nopen("/mnt/lab/other.csv")\n`;
  const { patch } = await fixes(["portable-paths"], { ...COUNTS, "a.py": script });
  assert.equal(applyPatch(script, patch), 'open("data/counts.csv")\nos.chdir("./")\nopen("/mnt/lab/other.csv")\n');
});

Deno.test("a script that moved is named where it is", async () => {
  const { changes } = await fixes(
    ["no-broken-references"],
    withReadme("```\npython fit.py\n```", { "src/fit.py": "f()" }),
  );
  assert.deepEqual(changes, ["README.md:4: fit.py becomes src/fit.py"]);
});

Deno.test("what is undeclared joins the list, or starts one", async () => {
  const { patch, changes } = await fixes(["dependency-list"], {
    "a.py": "import requests, seaborn\n",
    "requirements.txt": "requests",
    "b.R": "library(lme4)\n",
    "c.do": "reghdfe y x\n",
    "d.jl": "using Plots\n",
  });
  assert.deepEqual(changes.toSorted(), [
    "install.R: declares lme4",
    "install.do: declares reghdfe",
    "requirements.txt: declares seaborn",
  ]);
  assert.match(patch, /^\+requests\n\+# .*\n\+seaborn$/m);
  assert.match(patch, /^--- \/dev\/null\n\+\+\+ b\/install\.R\n@@ -0,0 \+1,2 @@\n.*\n\+install\.packages\("lme4"\)$/m);
});

for (
  const [why, script] of [
    ["beside a secret", `${READ}token = "ghp_${scrambled(36)}"\n`],
    ["in a file too large to hold", READ + "# A line that fills the file up.\n".repeat(2500)],
  ]
) {
  Deno.test(`a change ${why} is left to the authors`, async () => {
    const { patch, byHand } = await fixes(["portable-paths"], { ...COUNTS, "a.py": script });
    assert.deepEqual([patch, byHand], ["", ["a.py:1: /home/ada/tide/data/counts.csv becomes data/counts.csv"]]);
  });
}

Deno.test("changes past the first 500 are left to the authors", async () => {
  const tree = new Tree(await memoryPackage({ "a.txt": "x" }));
  const repairs = Array.from({ length: 502 }, (_, n) => ({ file: `${n}.txt`, append: ["x"], says: "is new" }));
  assert.deepEqual(patchOf(repairs, tree).byHand, ["500.txt: is new", "501.txt: is new"]);
});

Deno.test("unfilled drafts hide no failure", async () => {
  const files = { ...COUNTS, "README.md": "# Generated data\n\nThe data were generated.\n", "fit.py": READ };
  const before = await failing(files);
  const { drafts: { "README-sections.md": sections, ...others } } = await fixes(before, files);
  assert.deepEqual(Object.keys(others), ["CITATION.cff", "CODEBOOK.md"]);
  assert.match(sections, /^- `data\/counts\.csv`: TODO: where it comes from/m);
  assert.deepEqual(await failing({ ...files, ...others, "README.md": `${files["README.md"]}\n${sections}` }), before);
});

Deno.test("drafts leave out what a package does not show", async () => {
  const { drafts } = await fixes(["citation", "data-dictionary", "data-provenance"], { "notes.bin": "\0" });
  assert.deepEqual(Object.keys(drafts), ["README-sections.md", "CITATION.cff"]);
  assert.match(drafts["CITATION.cff"], /^type: dataset\ntitle: "TODO"$/m);
  assert.match(drafts["README-sections.md"], /where each dataset comes from/);
});

const NOISE = soupOf("\n", "\r\n", "x", " ", "-- a", "+", "@@", "\\", "$&");

testProperty(
  "a patch applies, and changes only what it says",
  [NOISE, NOISE, fc.constantFrom("a.R", "my file.R", 'a"\n+++ b.R')],
  async (head, tail, name) => {
    const content = (path) => `${head}\nread("${path}")${tail}`;
    const tree = new Tree(await memoryPackage({ [name]: content("old/a") }));
    const repair = { entry: tree.entries[0], line: head.split("\n").length + 1, from: "old/a", to: "$&/a" };
    const { patch, changes } = patchOf([repair, repair], tree);
    assert.equal(changes.length, 1);
    assert.match(patch, /^--- .*\n\+\+\+ .*\n@@ /);
    assert.equal(applyPatch(content("old/a"), patch, { autoConvertLineEndings: false }), content("$&/a"));
  },
  100,
);
