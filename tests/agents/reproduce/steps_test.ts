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
