/** Statements that were false in a trial of the report on real packages. */
import assert from "node:assert/strict";
import { Examination } from "../../criteria/assess.ts";
import { memoryPackage } from "../support/memory-package.ts";
import { fenced, findingFor, table, withReadme } from "./cases.ts";

const examine = async (files) => await Examination.of({ pkg: await memoryPackage(files), only: ["steps-run"] });
const subjects = async (criterion, files) =>
  ((await findingFor(criterion, files)).problems ?? []).map(({ subject }) => subject);

Deno.test("logs, build settings, software and pictures are not data", async () => {
  const { inventory } = await examine(withReadme(
    "Download and install the Climate Data Operators (https://example.org/cdo).\n\n" +
      "Model output can be downloaded from https://example.org/runs.",
    {
      "main.py": "print(1)\n",
      "logs/linux.txt": "1,2,3\n".repeat(5000),
      "CMakePresets.json": JSON.stringify(Array(30).fill({ name: "a", inherits: "b" })),
    },
  ));
  assert.deepEqual(inventory.datasets.map(({ name }) => name), ["https://example.org/runs"]);
});

Deno.test("a supplement's table is its own, and a script that names a figure's file is its script", async () => {
  const { inventory } = await examine(withReadme("`a.R` makes supplement-Table 2.", {
    "a.R": "print(1)\n",
    "b.R": 'draw <- function() pdf("Figure4.pdf")\n',
    "Graphs/Figure4.pdf": "%PDF",
  }));
  assert.deepEqual(inventory.results.map(({ label, script }) => `${label} ${script}`), [
    "Table S2 a.R",
    "Figure 4 b.R",
  ]);
});

Deno.test("a figure that is drawn by hand is owed no code", async () => {
  const rows =
    "| Figure | Made by |\n|---|---|\n| Figure 1 | TikZ |\n| Figure 2 | main.py |\n| Figure 3 | main.py |\n| Figure 4 | |";
  assert.deepEqual(await subjects("results-mapping", withReadme(rows)), ["fi 4"]);
});

Deno.test("the end of a name and another project's file are not missed", async () => {
  const files = withReadme(
    'First "2\\_PLOTS\\_\\&\\_TABLES.R". We follow `fit.py` in [theirs](https://example.org/x).\n\nSee `gone.py`.',
    { "2_PLOTS_&_TABLES.R": "print(1)\n" },
  );
  assert.deepEqual(await subjects("no-broken-references", files), ["gone.py"]);
});

Deno.test("the docs' version counts for a build file's library, and a system's tools need none", async () => {
  const files = withReadme("Needs Boost 1.83.", {
    "main.cpp": "int main() {}\n",
    "CMakeLists.txt": "find_package(Boost)\nfind_package(Eigen3)\nfind_package(GSL)\n",
  });
  assert.deepEqual(await subjects("pinned-versions", files), ["Eigen3", "GSL"]);
  const tools = withReadme(fenced("apt install flex bison", "pip install numpy scipy"));
  assert.deepEqual(await subjects("pinned-versions", tools), ["numpy", "scipy"]);
});

Deno.test("a run on toy data is a quick test, and no first script is guessed", async () => {
  assert.equal((await findingFor("smoke-test", withReadme(fenced("python main.py toydata/a.csv")))).lean, "pass");
  const two = withReadme("Snails.", { "CS_1.py": "print(1)\n", "daily.py": "print(2)\n" });
  assert.doesNotMatch((await findingFor("run-instructions", two)).suggestion, /starting with/);
});

Deno.test("a version is no step, a program with a source is built, and a move to the GPU is a need", async () => {
  const files = withReadme("Tool chain: `clang 12.0.1`.\n\nRun `bash go.sh`.", {
    "go.sh": "./probe.out\n",
    "probe.c": "int main() {}\n",
  });
  assert.deepEqual((await examine(files)).steps.map(({ command }) => command), ["bash go.sh"]);
  assert.deepEqual(await subjects("no-broken-references", files), []);
  const code = "import torch\nhas = torch.cuda.is_available()\nnet = net.cuda()\n";
  assert.deepEqual((await examine({ "main.py": code })).needs.hardware.map(({ text }) => text), [
    "GPU (from the code)",
  ]);
});

Deno.test("fixes in an author's own words are recognised", async () => {
  const derived = { "main.R": "print(1)\n", "data/buoy_interpolated.csv": table("day,temp", (n) => `${n},${n % 7}`) };
  for (
    const [criterion, text, files] of [
      ["run-instructions", "Open R in the top folder and source `main.R`.", derived],
      ["licence", "Everything here may be reused under CC BY 4.0."],
      ["release-version", "This is v1.0 of the package."],
      ["release-version", "Archived at https://doi.org/10.5281/zenodo.1 (release 1.1, January 2022)."],
      [
        "citation",
        "Snails.\n\n".repeat(9) +
        "## Reference\n\nAda Parry, Grace Hilton. Counting the Snails of Tide Pools. ICSE 2022.",
      ],
      ["data-preprocessing", "Gaps were filled by linear interpolation to give `buoy_interpolated.csv`.", derived],
    ]
  ) assert.equal((await findingFor(criterion, withReadme(text, files))).lean, "pass", text);
});
