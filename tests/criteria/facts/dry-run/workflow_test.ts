import assert from "node:assert/strict";
import { commandsOnLine } from "../../../../criteria/facts/code/shell-words.ts";
import { gatherFacts } from "../../../../criteria/facts/facts.ts";
import { brokenReferences } from "../../../../criteria/facts/docs/broken-references.ts";
import { interpret } from "../../../../criteria/facts/code/invocation.ts";
import { memoryPackage } from "../../../support/memory-package.ts";
import { soupOf, testProperty } from "../../../support/property.ts";
import { fenced, findingFor, withReadme } from "../../cases.ts";

const factsOf = async (files) => await gatherFacts(await memoryPackage(files));
const paths = (entries) => [...entries].map(({ path }) => path).sort();
const notesOn = async (files) =>
  ((await findingFor("no-broken-references", files)).problems ?? []).map(({ message }) => message);

Deno.test("a command line is told by what it does and what it runs", () => {
  const lines = {
    "sudo X=1 uv run python -u fit.py --all": "run fit.py",
    "python -m pools.fit a.py": "run pools.fit",
    "python -m pip install a": "install",
    "python -m pytest": "test",
    "Rscript -e 'testthat::test_dir(\"t\")'": "test",
    "matlab -batch fit": "run",
    "python": "other",
    "docker run image python fit.py": "run fit.py",
    "docker build .": "build",
    "cargo test": "test",
    "cargo run": "run",
    "make check": "test",
    "make clean install": "build",
    "cmake ..": "build",
    "java -jar a.jar": "run",
    'source("R/fit.R")': "run R/fit.R",
    "targets::tar_make()": "run _targets.R",
    "./setup.sh": "install ./setup.sh",
  };
  const shown = ({ kind, script, module }) => `${kind} ${script ?? module ?? ""}`.trim();
  assert.deepEqual(Object.keys(lines).map((line) => shown(interpret(commandsOnLine(line)[0]))), Object.values(lines));
});

Deno.test("a goal of make runs its own rules and their prerequisites", async () => {
  const Makefile = "all: fit\n\tpython plot.py\nfit:\n\tpython \\\n  fit.py\nother:\n\tpython other.py";
  const scripts = { "plot.py": "f()", "fit.py": "f()", "other.py": "f()" };
  const { workflow } = await factsOf(withReadme(fenced("make"), { Makefile, ...scripts }));
  assert.deepEqual(paths(workflow.sources.map(({ entry }) => entry)), ["fit.py", "plot.py"]);
});

Deno.test("a module, a container and a renamed script start the files that they mean", async () => {
  const files = { "pools/fit.py": "f()", "Dockerfile": "FROM a", "plot_tides.py": "f()", "count_snails.R": "f()" };
  const text = `${fenced("python -m pools.fit", "docker run a", "python plot_tide.py")}\n\nThen run count_snail.R.`;
  assert.deepEqual(paths((await factsOf(withReadme(text, files))).workflow.starts), Object.keys(files).sort());
});

Deno.test("imports lead to the package's own files in each language", async () => {
  const { graph, tree } = await factsOf({
    "main.js": 'import "./lib/a.js"; import "./lib";',
    "lib/a.ts": "",
    "lib/index.js": "",
    "main.c": '#include "tide.h"\n#include <stdio.h>',
    "tide.h": "",
    "tide.c": "",
    "p/main.py": "from . import b\nimport shared.c",
    "p/b.py": "",
    "elsewhere/shared/c.py": "",
  });
  const called = (path) => paths(new Set(graph.from(tree.at(path)).flatMap(({ files }) => files)));
  assert.deepEqual(["main.js", "main.c", "p/main.py"].map(called), [
    ["lib/a.ts", "lib/index.js"],
    ["tide.c", "tide.h"],
    ["elsewhere/shared/c.py", "p/b.py"],
  ]);
});

Deno.test("reads, writes and fetches are told apart in R, Stata and the shell", async () => {
  const { accesses } = await factsOf({
    "a.R": 'stargazer(m, out = "t.tex")\nx <- "a.csv"\nread.csv(x)\nx <- "b.csv"',
    "b.do": 'webuse auto\ngraph twoway a b\ngraph export "f.png"\nimport excel using pools',
    "c.sh": "git clone https://example.org/a\nsort a > sorted.txt",
  });
  assert.deepEqual(accesses.map(({ kind, path }) => `${kind} ${path}`), [
    "write t.tex",
    "read a.csv",
    "fetch auto",
    "write f.png",
    "read pools.xls",
    "fetch https://example.org/a",
    "write sorted.txt",
  ]);
});

Deno.test("a missing folder of code and an empty submodule are broken references", async () => {
  const files = { ".gitmodules": "[submodule]\n  path = solver \n", "solver/": "", "a.py": "f()" };
  assert.deepEqual(await notesOn(withReadme("The scripts are in the folder `models/`.", files)), [
    "names the submodule solver, which is empty here",
    "names the folder models/, which does not exist",
  ]);
});

Deno.test("a file is not missed if it is cloned, fetched, linked or said to be left out", async () => {
  const script = { "run.sh": "python gone.py" };
  assert.deepEqual(await notesOn(withReadme("Run run.sh.", script)), ["runs gone.py, which does not exist"]);
  for (
    const files of [
      withReadme("Run run.sh. The file gone.py is not included.", script),
      withReadme("Run run.sh.", { "run.sh": "wget https://example.org/a.zip\npython gone.py" }),
      withReadme(`Run tool/gone.py.\n\n${fenced("git clone https://example.org/tool.git")}`),
      withReadme("Run gone.py.\n\nSee https://example.org/gone.py#L1."),
    ]
  ) assert.deepEqual(await notesOn(files), []);
});

testProperty(
  "whatever a recipe or a README says, its commands have words and lie on its lines",
  [soupOf(
    ..."RUN cd make python -m a.py a: X= $(X) ${ && ; | \\ [ ] \" ' # ../ * <a>".split(" "),
    " ",
    " ",
    "\t",
    "\n",
  )],
  async (text) => {
    const facts = await factsOf({ "Makefile": text, "Dockerfile": text, "README.md": `\`\`\`${"\n" + text}` });
    const found = [...facts.recipes.flatMap(({ commands }) => commands), ...facts.commands];
    for (const { words } of found) assert.ok(words.length > 0);
    for (const { line } of [...found, ...brokenReferences(facts).map(({ place }) => place)]) {
      assert.ok(line <= text.split("\n").length + 1);
    }
  },
);
