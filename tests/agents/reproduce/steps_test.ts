import assert from "node:assert/strict";
import { readSteps, stepsText } from "../../../agents/reproduce/steps/file.ts";
import { surveyForRun } from "../../../agents/reproduce/steps/survey.ts";
import { readme } from "../../support/environments.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { scratch } from "../../support/scratch.ts";

const survey = async (files, given?) => await surveyForRun(await memoryPackage(files), { given });
const commands = ({ steps }) => steps.map(({ command, folder }) => `${folder}: ${command}`);
const copies = (from: string, to: string) => `text = open("${from}").read()\nopen("${to}", "w").write(text)\n`;

Deno.test("installs, tests and containers give way to the built environment, and unpacking stays", async () => {
  const found = await survey({
    ...readme(
      "conda env create -f environment.yml",
      "docker build -t study .",
      "unzip data.zip",
      "pytest",
      "docker run study python fit.py",
      "plot.py --all [--dpi N]",
    ),
    "fit.py": "print(1)\n",
    "plot.py": "print(2)\n",
  });
  assert.deepEqual(commands(found), [".: unzip data.zip", ".: python fit.py", ".: python plot.py --all"]);
});

Deno.test("without steps in the docs, a script follows those that write what it reads, from the folder that fits", async () => {
  const found = await survey({
    "README.md": "# Study\n",
    "code/a_table.py": copies("data/fit.csv", "results/table.csv"),
    "code/fit.py": copies("data/clean.csv", "data/fit.csv"),
    "code/prepare.py": copies("data/raw.csv", "data/clean.csv"),
    "data/raw.csv": "x\n1\n",
    "results/table.csv": "x\n1\n",
  });
  assert.deepEqual(commands(found), [
    ".: python code/prepare.py",
    ".: python code/fit.py",
    ".: python code/a_table.py",
  ]);
  assert.deepEqual(found.steps.map(({ results }) => results), [[], [], ["results/table.csv"]]);
  assert.match(found.notes[0], /^The docs do not say what to run/);
});

Deno.test("a script that the docs leave out is added only if their own steps make no result", async () => {
  const files = {
    "gather.py": 'print("x")\nprint("y")\n',
    "table.py": copies("a.csv", "results/t.csv"),
    "other.py": copies("a.csv", "results/u.csv"),
    "a.csv": "x\n",
    "results/t.csv": "x\n1\n",
    "results/u.csv": "x\n1\n",
  };
  assert.deepEqual(commands(await survey({ ...readme("python gather.py"), ...files })), [
    ".: python gather.py",
    ".: python other.py",
    ".: python table.py",
  ]);
  assert.deepEqual(commands(await survey({ ...readme("python table.py"), ...files })), [".: python table.py"]);
});

Deno.test("the steps that are written are those that are read back", async () => {
  const files = {
    ...readme("export N=2", "python train.py # needs a GPU", "cd src", "python 'a b.py' --tag '#1: x'"),
    "train.py": "print(1)\n",
    "src/a b.py": "print(1)\n",
  };
  const first = await survey(files);
  using folder = scratch({ "steps.yml": stepsText(first.steps) });
  const again = await survey(files, readSteps(folder.path("steps.yml")));
  assert.deepEqual(commands(again), commands(first));
  assert.deepEqual(again.steps.map(({ settings, obstacle }) => [settings, obstacle?.kind]), [[
    ["export N=2"],
    "skipped",
  ], [["export N=2"], undefined]]);
});

Deno.test("a steps file may be a plain list, and a wrong one is refused with its cause", () => {
  using folder = scratch({
    "list.txt": "\uFEFF# Mine\r\ncd src\r\npython a.py \\\r\n --all\r\n",
    "list.yml": "- python a.py\n",
    "out.yml": "steps:\n  - command: ls\n    folder: ../other\n",
    "typo.yml": "steps:\n  - comand: ls\n",
    "empty.txt": "",
  });
  assert.deepEqual(readSteps(folder.path("list.txt")), [{
    command: "python a.py  --all",
    folder: "src",
    skip: undefined,
  }]);
  assert.equal(readSteps(folder.path("list.yml"))[0].folder, ".");
  for (
    const [name, cause] of [["out.yml", /must lie in the package/], ["typo.yml", /comm?and/], ["empty.txt", /empty/], [
      "absent",
      /No such file/,
    ]]
  ) {
    assert.throws(() => readSteps(folder.path(name)), { name: "InputError", message: cause });
  }
});

Deno.test("only what the attempted steps import is installed, and a cluster's steps are not attempted", async () => {
  const found = await survey({
    "README.md": "# Study\n\nThe models are in `models.R`.\n\n```\npip install -r requirements.txt\nbash cluster.sh\n" +
      "python train.py <dataset>\npython plot.py\n```\n",
    "requirements.txt": "torch==2.1.2\nnumpy==1.26.2\n",
    "cluster.sh": "set -e\nssh node1 ./measure\n",
    "train.py": "import torch\n",
    "plot.py": 'import numpy\nnumpy.savetxt("results/a.csv", [1])\n',
    "models.R": "library(lme4)\nprint(1)\n",
  });
  const { languages, pythonLists: [list] } = found.software;
  assert.deepEqual([languages, list.pip.map(({ name, spec }) => name + spec)], [["Python"], ["numpy==1.26.2"]]);
  const { kind, path, line } = found.steps[0].obstacle;
  assert.deepEqual([kind, path, line], ["needs-other-machines", "cluster.sh", 2]);
});

Deno.test("a described notebook with outputs is run too, and so is the plot of a compiled program's data", async () => {
  const notebook = (outputs) =>
    JSON.stringify({ nbformat: 4, metadata: {}, cells: [{ cell_type: "code", source: ["print(1)"], outputs }] });
  const shown = notebook([{ output_type: "stream", name: "stdout", text: ["1"] }]);
  const described = await survey({
    "README.md": "# Study\n\n```\npython table.py\n```\n\nThe notebooks are in `figures/`.\n",
    "table.py": copies("a.csv", "results/t.csv"),
    "figures/a.ipynb": shown,
    "figures/blank.ipynb": notebook([]),
    "scratch.ipynb": shown,
  });
  assert.deepEqual(commands(described), [".: python table.py", "figures: jupyter execute a.ipynb"]);
  const compiled = await survey({
    ...readme("cargo run --release"),
    "plot.py": 'import matplotlib.pyplot as plt\nplt.plot([1])\nplt.savefig("a.png")\n',
  });
  assert.equal(commands(compiled).at(-1), ".: python plot.py");
});

Deno.test("a command ends with its sentence, and neither a file that the reader writes nor a plain word is a step", async () => {
  const found = await survey({
    "README.txt": "Start with python fit.py --all. Build the rest later.\n\n" +
      "Before running it, put your keys in a file named keys.py in the root.\n\nIt prints a table (run time in seconds).\n",
    "run.sh": "sleep 1\n",
    "fit.py": "print(1)\n",
  });
  assert.deepEqual(commands(found), [".: python fit.py --all"]);
});

Deno.test("where the documented steps draw nothing, the script that the docs describe for the figures is added", async () => {
  const found = await survey({
    "README.md": readme("python mine.py")["README.md"] + "\n## Files\n\n- `plots.R`: the plots of the article\n",
    "mine.py": copies("data/raw.csv", "results/mined.csv"),
    "plots.R": 'pdf("a.pdf")\nplot(read.csv("data/raw.csv"))\n',
    "data/raw.csv": "x\n1\n",
  });
  assert.deepEqual(commands(found), [".: python mine.py", ".: Rscript plots.R"]);
});

Deno.test("a placeholder that gives an example is left to the reader, and redirections are none", async () => {
  const { steps } = await survey({
    ...readme("python a.py --in <path, e.g., data/a.csv>", "python a.py <in.txt >out.txt"),
    "a.py": "print(1)\n",
    "in.txt": "1\n",
  });
  assert.deepEqual(steps.map(({ obstacle }) => Boolean(obstacle)), [true, false]);
});

Deno.test("a notebook that the docs open is run once, and no server is started", async () => {
  const files = { "a.ipynb": JSON.stringify({ nbformat: 4, cells: [{ cell_type: "code", source: "print(1)" }] }) };
  for (const lines of [["pipenv run jupyter notebook a.ipynb", "pipenv run jupyter-lab a.ipynb"], ["jupyter lab"]]) {
    const found = await survey({ ...readme(...lines), ...files });
    assert.deepEqual([commands(found), found.steps[0].notebook.path], [[".: jupyter execute a.ipynb"], "a.ipynb"]);
  }
});
