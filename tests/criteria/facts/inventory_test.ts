import assert from "node:assert/strict";
import { openPaper } from "../../../core/paper/open.ts";
import { Examination } from "../../../criteria/assess.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { scratch } from "../../support/scratch.ts";

const inventoryOf = async (files, paper = undefined) =>
  (await Examination.of({ pkg: await memoryPackage(files), paper, only: ["steps-run"] })).inventory;
const saves = (...paths) =>
  "import matplotlib.pyplot as plt\n" + paths.map((path) => `plt.savefig("${path}")\n`).join("");
const rows = ({ results }) => results.map(({ label, step, script, files }) => `${label}|${step}|${script}|${files}`);

Deno.test("a result is tied to its script and output by a name, the docs, a command or a comment", async () => {
  const inventory = await inventoryOf({
    "README.md": [
      "# Tides\n\n```sh\npython main.py\npython fig3.py\n```\n",
      "| Result | Script | Output |\n|---|---|---|\n| Figure 2 | `main.py` | `depth.pdf` |\n",
      "## Table 4\n\n```sh\npython counts.py\n```\n",
    ].join("\n"),
    "main.py": saves("out/figure_1.png", "out/depth.pdf", "out/extra.png", "out/extra.svg") +
      '# Figure 5: heights\nplt.savefig("out/heights.pdf")\n',
    "fig3.py": saves("out/tides.pdf"),
    "counts.py": "print(1)\n",
    "out/tides.pdf": "%PDF",
    "out/figure6.png": "drawn by hand",
  });
  assert.deepEqual(rows(inventory), [
    "Table 4|3|counts.py|",
    "Figure 1|1|main.py|out/figure_1.png",
    "Figure 2|1|main.py|out/depth.pdf",
    "Figure 3|2|fig3.py|out/tides.pdf",
    "Figure 5|1|main.py|out/heights.pdf",
    "Figure 6|null|null|out/figure6.png",
    "extra.png|1|main.py|out/extra.png,out/extra.svg",
  ]);
  assert.deepEqual(inventory.results.filter(({ shipped }) => shipped).map(({ label }) => label), [
    "Figure 3",
    "Figure 6",
  ]);
});

Deno.test("a master script's comments label the scripts that it starts", async () => {
  const inventory = await inventoryOf({
    "README.md": "# Wages\n\nRun `master.do`.\n",
    "master.do": "* Table 1\ndo balance.do\n\ndo trends.do // Figure 2\n",
    "balance.do": 'esttab using "balance.tex", replace\n',
    "trends.do": 'graph export "trends.pdf", replace\n',
  });
  assert.deepEqual(rows(inventory), ["Table 1|1|balance.do|balance.tex", "Figure 2|1|trends.do|trends.pdf"]);
});

Deno.test("a LaTeX float's file ties its number to the code", async () => {
  const float = (file, caption) =>
    `\\begin{figure}\n\\includegraphics[width=3in]{${file}}\n\\caption{${caption}}\n\\end{figure}\n`;
  const body = `${"We count the snails in each of the pools. ".repeat(30)}\n${float("sketch", "A pool.")}${
    float("figs/depth", "Depth.")
  }`;
  using folder = scratch({ "p.tex": `\\documentclass{article}\n\\begin{document}\n${body}\\end{document}\n` });
  const files = { "README.md": "# Tides\n\nRun `python a.py`.\n", "a.py": saves("depth.pdf") };
  const inventory = await inventoryOf(files, await openPaper(`${folder.root}/p.tex`));
  assert.deepEqual(rows(inventory), ["Figure 1|null|null|", "Figure 2|1|a.py|depth.pdf"]);
});

Deno.test("each dataset has its status, and the source that the docs or the code give", async () => {
  const reads = (...paths) => paths.map((path) => `pd.read_csv("${path}")\n`).join("");
  const { datasets } = await inventoryOf({
    "README.md": "# Tides\n\nRun `python fit.py`.\n\n`data/sites.csv` comes from https://example.org/sites.\n\n" +
      "Download `data/moon.csv` from https://ada:" +
      "hunter22@example.org/moon.\n\n`data/wages.csv` is confidential.\n\n" +
      "Download the [Tide Atlas](https://example.org/atlas) dataset too.\n",
    "fit.py": "import pandas as pd\n" + reads("data/sites.csv", "data/moon.csv", "data/wages.csv", "data/gone.csv") +
      'pd.DataFrame().to_csv("data/clean.csv")\n' + reads("data/clean.csv", "https://example.org/live.csv"),
    "data/sites.csv": "a,b\n1,2\n",
    "data/spare.csv": "a,b\n1,2\n",
  });
  assert.deepEqual(datasets.map(({ name, status, source, step }) => `${name} ${status} ${source} ${step}`), [
    "data/sites.csv shipped https://example.org/sites 1",
    "data/moon.csv linked https://example.org/moon 1",
    "data/wages.csv restricted null 1",
    "data/gone.csv missing null 1",
    "data/clean.csv produced null 1",
    "https://example.org/live.csv linked https://example.org/live.csv 1",
    "data/spare.csv shipped null null",
    "Tide Atlas linked https://example.org/atlas null",
  ]);
});

Deno.test("a package's own paper is found, and slides or a folder of cited papers are not", async () => {
  const latex = `\\documentclass{article}\n\\begin{abstract}Tides.\\end{abstract}\n${"Words. ".repeat(800)}`;
  const heldIn = async (files) => (await inventoryOf({ "README.md": "# Tides\n", ...files })).held_paper;
  assert.equal(await heldIn({ "docs/preprint.pdf": "%PDF" }), "docs/preprint.pdf");
  assert.equal(await heldIn({ "tex/main.tex": latex }), "tex/main.tex");
  assert.equal(await heldIn({ "slides.pdf": "%PDF", "literature/paper1.pdf": "%PDF", "table.tex": "1 & 2" }), null);
});
