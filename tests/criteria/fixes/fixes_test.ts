import assert from "node:assert/strict";
import { applyPatch } from "diff";
import * as fc from "fast-check";
import { assess, Examination } from "../../../criteria/assess.ts";
import { DETECTORS } from "../../../criteria/detectors.ts";
import { gatherFacts } from "../../../criteria/facts/facts.ts";
import { Tree } from "../../../criteria/facts/tree.ts";
import { contentsFor, patchOf } from "../../../criteria/fixes/patch.ts";
import { holding } from "../../../criteria/fixes/recheck.ts";
import { scrambled } from "../../core/package/fixtures.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { soupOf, testProperty } from "../../support/property.ts";
import { notebook, table, withReadme } from "../cases.ts";

const COUNTS = { "data/counts.csv": table("pool,snails", (n) => `${n},3`) };
const READ = 'open("/home/ada/tide/data/counts.csv")\n';

async function fixes(failed, files) {
  return (await Examination.of({ pkg: await memoryPackage(files) })).fixes({ failed, waived: [] });
}

async function failing(files) {
  const { findings } = await assess(await memoryPackage(files));
  return findings.filter(({ lean }) => lean === "fail").map(({ criterion }) => criterion);
}

Deno.test("one known path mends the others under its root", async () => {
  const script = `import os\n${READ}os.chdir("/home/ada/tide/")\nopen("/mnt/lab/other.csv")\n`;
  const { patch } = await fixes(["portable-paths"], { ...COUNTS, "a.py": script });
  assert.equal(
    applyPatch(script, patch),
    'import os\nopen("data/counts.csv")\nos.chdir("./")\nopen("/mnt/lab/other.csv")\n',
  );
});

Deno.test("a script that moved is named where it is", async () => {
  const { changes } = await fixes(
    ["no-broken-references"],
    withReadme("```\npython fit.py\n```", { "src/fit.py": "f()" }),
  );
  assert.deepEqual(changes, ["README.md:4: fit.py becomes src/fit.py"]);
});

const PATHS = ["no-broken-references", "portable-paths", "data-available"];
const PLOT = new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 0]);
const run = (command) => `\`\`\`\n${command}\n\`\`\``;

/** What the patch and the report's edits write in. */
async function offered(files) {
  const { changes, byHand } = await fixes(PATHS, files);
  const { findings } = await assess(await memoryPackage(files), { only: PATHS });
  const edits = findings.flatMap((finding) => [finding, ...finding.problems ?? []]).flatMap(({ edit }) =>
    edit?.after ?? []
  );
  return { changes: [...changes, ...byHand].map((change) => change.split(" becomes ")[1]), edits };
}

for (
  const [why, readme, files] of [
    ["another experiment's plot", "![a](results/small/plot.png)", { "results/large/plot.png": PLOT }],
    ["a plot in one of several runs", "![a](plot.png)", { "adam/plot.png": PLOT, "sgd/loss.png": PLOT }],
    ["a plot in a numbered run", "![a](figs/plot.png)", { "figs/run2/plot.png": PLOT }],
    ["a plot of a like name", "![a](figs/accuracy_test.png)", { "figs/accuracy_train.png": PLOT }],
    ["the next figure", "![a](figs/figure_12.png)", { "figs/figure_13.png": PLOT }],
    ["one of two scripts", run("python fit.py"), { "a/fit.py": "print(1)", "b/fit.py": "print(2)" }],
    ["a variant of the script", run("python train_model_a.py"), { "train_model_b.py": "print(1)" }],
    ["a path whose working folder nothing tells", "The code is in src/.", { ...COUNTS, "src/fit.py": READ }],
    ["a folder that lacks the file", run("python a.py"), {
      ...COUNTS,
      "a.py": 'import pandas as pd\nDATA = "/home/ada/tide/data"\npd.read_csv(DATA + "/survey.csv")\n',
    }],
  ]
) {
  Deno.test(`no change points at ${why}`, async () => {
    const { changes, edits } = await offered(withReadme(readme, files));
    assert.deepEqual([...changes, ...edits], []);
  });
}

for (
  const [why, readme, files, to] of [
    ["its letter case", "![a](figs/Plot.png)", { "figs/plot.png": PLOT, "other/plot.png": PLOT }, "figs/plot.png"],
    ["a folder above it", "![a](figs/plot.png)", { "docs/figs/plot.png": PLOT }, "docs/figs/plot.png"],
    ["its separators", run("python fit-model.py"), { "fit_model.py": "print(1)" }, "fit_model.py"],
    ["one letter", run("python analyse_tides.py"), { "analyze_tides.py": "print(1)" }, "analyze_tides.py"],
    ["its start, after a cd", run("cd src\npython fit.py"), { ...COUNTS, "src/fit.py": READ }, "../data/counts.csv"],
    [
      "its start, in a notebook",
      "Open nb/a.ipynb.",
      { ...COUNTS, "nb/a.ipynb": notebook(READ.trim()) },
      "../data/counts.csv",
    ],
    ["its start, after a chdir", run("python a.py"), {
      ...COUNTS,
      "out/x.txt": "x",
      "a.py": `import os\nos.chdir("out")\n${READ}`,
    }, "../data/counts.csv"],
    ["a setting", run("python a.py"), {
      ...COUNTS,
      "a.py": 'DATA = "/home/ada/tide/data"\nopen(DATA + "/counts.csv")\n',
    }, "data"],
    ["its letter case, from whichever folder", "Run src/a.py.", {
      ...COUNTS,
      "src/a.py": 'open("../data/Counts.csv")\n',
    }, "../data/counts.csv"],
    ["the authors' folder", run("python src/fit.py"), { ...COUNTS, "src/fit.py": READ }, "data/counts.csv"],
  ]
) {
  Deno.test(`a path that is wrong only in ${why} is patched, and shown`, async () => {
    const { changes, edits } = await offered(withReadme(readme, files));
    assert.deepEqual([changes, edits[0]?.includes(to)], [[to], true]);
  });
}

for (
  const [why, files] of [
    ["the authors build it", withReadme(run("git clone https://example.org/ada/timm\ncd timm\nmake"))],
    ["a fork may bring it", { "setup.sh": "pip install git+https://example.org/ada/vision-models.git\n" }],
    ["a submodule holds it", { ".gitmodules": '[submodule "x"]\npath = third_party/timm\n' }],
    ["the list is conda's", { "environment.yml": "name: a\ndependencies:\n  - python=3.11\n  - numpy\n" }],
    ["its name may be anyone's", { "a.py": "import tide_tools\n" }],
  ]
) {
  Deno.test(`no stock library is listed where ${why}`, async () => {
    assert.equal((await fixes(["dependency-list"], { "a.py": "import timm\n", ...files })).patch, "");
  });
}

Deno.test("a change of folder is dropped if the patched package then misses a file", async () => {
  const script = (name) => `import os\nos.chdir("/home/ada/tide/data")\nopen("${name}")\n`;
  const patchFor = async (name) => (await offered(withReadme(run("python a.py"), { ...COUNTS, "a.py": script(name) })));
  assert.deepEqual(await patchFor("counts.csv"), { changes: ["data"], edits: [] });
  assert.deepEqual(await patchFor("survey.csv"), { changes: [], edits: [] });
});

/** Those of the replacements, each `[file, line, from, to]`, that the second dry run keeps. */
async function kept(files, replacements, { criteria = PATHS, leaves = (_) => false } = {}) {
  const pkg = await memoryPackage(files);
  const facts = await gatherFacts(pkg);
  const changes = replacements.map(([path, line, from, to]) => (
    { repairs: [{ entry: facts.tree.at(path), line, from, to }], leaves }
  ));
  const detectors = DETECTORS.filter(({ id }) => criteria.includes(id));
  const held = await holding(changes, detectors, facts, (patch) => gatherFacts(patch(pkg)));
  return held.map((change) => changes.indexOf(change));
}

Deno.test("the second dry run drops a change that brings a problem, leaves its own, or harms a step", async () => {
  const files = withReadme(run("python a.py"), { ...COUNTS, "a.py": READ + READ + READ });
  const paths = ["data/counts.csv", "data/other.csv", "data/counts.csv"]
    .map((to, index) => ["a.py", index + 1, "/home/ada/tide/data/counts.csv", to]);
  assert.deepEqual(await kept(files, paths), [0, 2]);
  assert.deepEqual(await kept(files, [paths[0]], { leaves: ({ kind }) => kind === "machine-path" }), []);
  const sound = withReadme(run("python a.py"), { "a.py": "print(1)\n", "b.py": "print(2)\n", "c.py": "print(x)\n" });
  const commands = ["python b.py", "python c.py", "sh -c $X", "# nothing"];
  const held = await Promise.all(
    commands.map((to) => kept(sound, [["README.md", 4, "python a.py", to]], { criteria: [] })),
  );
  assert.deepEqual(held, [[0], [], [], []]);
});

const RELATIVE_READ = 'open("data/counts.csv")\n';
const stata = (...lines) => ({ ...COUNTS, "out/x.txt": "x", "code/main.do": lines.join("\n") + "\n" });
const ROOT = 'global root "C:\\ada\\tide"';
const TOLD = "README.md: says to start main.do in code/";

for (
  const [why, readme, files, expected] of [
    ["an output folder is shipped", run("python a.py"), {
      "a.py": 'open("out/a/t.csv", "w")\nopen("out/a/u.csv", "w")\n',
    }, [
      "out/a/.gitkeep: ships the folder that the code writes to",
    ]],
    [
      "no twin of a folder is shipped",
      run("python a.py"),
      { "a.py": 'open("out/t.csv", "w")\n', "Out/x.txt": "x" },
      [],
    ],
    ["no folder is shipped for a script that may start anywhere", "Run src/a.py.", {
      "src/a.py": 'open("out/t.csv", "w")\n',
    }, []],
    ["a script starts in the folder that it is written for", run("python src/a.py --seed 1"), {
      "src/data/counts.csv": COUNTS["data/counts.csv"],
      "src/a.py": RELATIVE_READ,
    }, ["README.md:4: python src/a.py --seed 1 becomes cd src && python a.py --seed 1 && cd .."]],
    ["a script that needs both folders stays", run("python src/a.py"), {
      "src/data/counts.csv": COUNTS["data/counts.csv"],
      "top.csv": COUNTS["data/counts.csv"],
      "src/a.py": `${RELATIVE_READ}open("top.csv")\n`,
    }, []],
    ["a folder's letter case is corrected", run("python a.py"), { ...COUNTS, "a.py": 'open("Data/counts.csv")\n' }, [
      "a.py:1: Data/counts.csv becomes data/counts.csv",
    ]],
    ["a name before a full stop is corrected", "Then run the script fit-model.py.", { "fit_model.py": "print(1)" }, [
      "README.md:3: fit-model.py becomes fit_model.py",
    ]],
    ["a root setting is corrected for the files that it serves", "Run code/main.do.", {
      ...stata(ROOT, 'do "$root/code/load.do"'),
      "code/load.do": 'import delimited "$root/data/counts.csv"\nuse "$root/data/withheld.dta"\n',
    }, ["code/main.do:1: C:\\ada\\tide becomes ..", TOLD]],
    [
      "a root setting outlasts a change of folder",
      "Run code/main.do.",
      stata(ROOT, 'cd "$root"', 'import delimited "$root/data/counts.csv"'),
      ["code/main.do:1: C:\\ada\\tide becomes `c(pwd)'/..", TOLD],
    ],
    [
      "a script whose other paths need the root is not told to start elsewhere",
      "Run src/a.py.",
      { ...COUNTS, "src/a.py": READ + RELATIVE_READ },
      [],
    ],
    ["the authors' own folder becomes the root", run("Rscript code/a.R"), {
      ...COUNTS,
      "code/a.R": 'setwd("/Users/ada/tide")\nread.csv("data/counts.csv")\n',
    }, ["code/a.R:1: /Users/ada/tide becomes ."]],
    ["no root is relative in a script that enters it", "Run code/a.R.", {
      ...COUNTS,
      "code/a.R": 'root <- "/Users/ada/tide"\nsetwd(root)\nread.csv(file.path(root, "data/counts.csv"))\n',
    }, []],
    ["a large notebook is patched", "Open a.ipynb.", {
      ...COUNTS,
      "a.ipynb": notebook(READ.trim(), "#".repeat(90_000)),
    }, [
      "a.ipynb:1: /home/ada/tide/data/counts.csv becomes data/counts.csv",
    ]],
  ]
) {
  Deno.test(why, async () => {
    const { changes, byHand } = await fixes([...PATHS, "steps-run"], withReadme(readme, files));
    assert.deepEqual([changes, byHand], [expected, []]);
  });
}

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
    ["in a file too large to hold", READ + "# A line that fills the file up.\n".repeat(140_000)],
  ]
) {
  Deno.test(`a change ${why} is left to the authors`, async () => {
    const { patch, byHand } = await fixes(["portable-paths"], { ...COUNTS, "a.py": script });
    assert.deepEqual([patch, byHand], ["", ["a.py:1: /home/ada/tide/data/counts.csv becomes data/counts.csv"]]);
  });
}

Deno.test("a secret that only the search of all files knows is still kept out of the patch", async () => {
  const password = `${scrambled(12)}7!9x`;
  const { patch, byHand } = await fixes(["portable-paths"], {
    ...COUNTS,
    "settings.py": `password = "${password}"\n`,
    "a.py": `${READ}connect("ada", "${password}")\n`,
  });
  assert.deepEqual([patch, byHand.length], ["", 1]);
});

Deno.test("changes past the first 500 are left to the authors", async () => {
  const tree = new Tree(await memoryPackage({ "a.txt": "x" }));
  const repairs = Array.from({ length: 502 }, (_, n) => ({ file: `${n}.txt`, append: ["x"], says: "is new" }));
  assert.deepEqual(patchOf(repairs, tree, new Map()).byHand, ["500.txt: is new", "501.txt: is new"]);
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
    const pkg = await memoryPackage({ [name]: content("old/a") });
    const tree = new Tree(pkg);
    const repair = { entry: tree.entries[0], line: head.split("\n").length + 1, from: "old/a", to: "$&/a" };
    const { patch, changes } = patchOf([repair, repair], tree, await contentsFor([repair], tree, pkg));
    assert.equal(changes.length, 1);
    assert.match(patch, /^--- .*\n\+\+\+ .*\n@@ /);
    assert.equal(applyPatch(content("old/a"), patch, { autoConvertLineEndings: false }), content("$&/a"));
  },
  100,
);

Deno.test("no path is made relative after a change into a folder that is not known", async () => {
  const script = `import os\nos.chdir(os.environ["SCRATCH"])\n${READ}`;
  const { changes } = await fixes(
    ["portable-paths"],
    withReadme("```\npython a.py\n```", { ...COUNTS, "a.py": script }),
  );
  assert.deepEqual(changes, []);
});
