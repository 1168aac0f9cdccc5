import assert from "node:assert/strict";
import { assess } from "../../../../criteria/assess.ts";
import { memoryPackage } from "../../../support/memory-package.ts";
import { fenced, withReadme } from "../../cases.ts";

const only = ["steps-run", "no-broken-references", "data-available", "portable-paths"];
const main = { "main.py": "print(1)" };

async function problemsIn(text, files = main) {
  const { findings } = await assess(await memoryPackage(withReadme(text, files)), { only });
  return findings.flatMap(({ problems = [] }) => problems);
}

const HARMLESS = {
  "a choice of scripts": [fenced("python {a.py|b.py} --all"), { "a.py": "print(1)", "b.py": "print(1)" }],
  "an installer from the web": [fenced("bash Miniconda3-latest-Linux-x86_64.sh", "python main.py")],
  "a path with backslashes": [fenced("python src\\fit.py"), { "src/fit.py": "print(1)" }],
  "an example of an input": [fenced("python fit.py input.csv"), { "fit.py": "import sys\nopen(sys.argv[1])" }],
  "a script that a step generates": [
    fenced("python jobs.py", "bash jobs/run_1.sh"),
    { "jobs.py": 'import plan_maker\nfor name in plan_maker.names():\n  open(name, "w")' },
  ],
  "a file with a template": [fenced("python fit.py"), { "fit.py": 'open("keys.json")', "keys.json.example": "{}" }],
  "expected output": [`${fenced("python main.py")}\n\nYou should see:\n\n${fenced("python worker.py --id 1")}`],
  "a transcript": [fenced("$ python main.py", "python worker.py --id 1")],
  "a script in a separate download, which a sentence names too": [
    `Download the data, and go there:\n\n${fenced("cd /path/to/survey-data")}\n\nRun \`figures.py\`:\n\n${
      fenced("python analysis/figures.py")
    }`,
  ],
  "another branch": [fenced("git checkout artifact", "python fit.py")],
  "another tool's folder": [`In the AFL directory:\n\n${fenced("./qemu_mode/build.sh")}`],
  "a folder that the script mounts": [fenced("bash all.sh"), {
    "all.sh": "sudo mkdir -p /mnt/huge/a\necho 1 > /mnt/huge/a/b",
  }],
  "a script in the docs' container": [fenced("docker run -it lab/tides bash", "python fit.py")],
};

for (const [name, [text, files]] of Object.entries(HARMLESS)) {
  Deno.test(`no blocker: ${name}`, async () => {
    assert.deepEqual((await problemsIn(text, files)).filter(({ blocks }) => blocks), []);
  });
}

const STOPPING = {
  "a name with spaces and no quotes": [fenced("cp first run.csv a.csv"), { "first run.csv": "x", ...main }, [
    "unquoted-name",
  ]],
  "a misspelt module": [fenced("python -m pools.fti"), { "pools/fit.py": "print(1)" }, ["missing-script"]],
  "a command in a table": ["| Figure | Command |\n|--|--|\n| 2 | `python fig2.py` |", { "fig1.py": "print(1)" }, [
    "missing-script",
  ]],
  "a notebook in prose": ["Open `notebooks/fit.ipynb` and run all cells.", main, ["missing-script"]],
  "settings beside shipped ones": [
    fenced("python fit.py conf/b.yaml"),
    { "fit.py": "import sys\nopen(sys.argv[1])", "conf/a.yaml": "a: 1" },
    ["missing-file"],
  ],
  "a job on the authors' cluster": [
    fenced("sbatch job.slurm"),
    { "job.slurm": "#!/bin/bash\ncd /scratch/ann/tides\nsrun python gone.py" },
    ["missing-script", "machine-path"],
  ],
};

for (const [name, [text, files, kinds]] of Object.entries(STOPPING)) {
  Deno.test(`a blocker: ${name}`, async () => {
    assert.deepEqual((await problemsIn(text, files)).filter(({ blocks }) => blocks).map(({ kind }) => kind), kinds);
  });
}

Deno.test("a misspelt folder shows in the script that is not found there", async () => {
  const problems = await problemsIn(fenced("cd experiment", "python fit.py"), { "experiments/fit.py": "print(1)" });
  assert.deepEqual(problems.map(({ message }) => message), ["runs fit.py, which is in experiments/"]);
});

Deno.test("a folder in another letter case is found in a path that is known in part, and does not block", async () => {
  const found = async (code, files = { "data/raw/a.csv": "x\n1" }) =>
    (await problemsIn(fenced("python fit.py"), { "fit.py": `import glob, lab\n${code}`, ...files }))
      .filter(({ kind }) => kind === "wrong-case").map(({ blocks, fix }) => [blocks, fix]);
  assert.deepEqual(await found('glob.glob("data/Raw/*.csv")'), [[
    false,
    "In fit.py, change data/Raw/*.csv to data/raw/*.csv.",
  ]]);
  assert.match((await found('glob.glob("data/Raw/*.xlsx")'))[0][1], /No such file is there either/);
  assert.match((await found('open(lab.root() + "/Data/raw/a.csv")'))[0][1], /to \S*data\/raw\/a\.csv\.$/);
  assert.deepEqual(await found('glob.glob("data/raw/*.CSV")'), []);
  assert.deepEqual(await found('open(f"Data/{lab.name()}.csv", "w")\nglob.glob("Data/*.csv")'), []);
});

Deno.test("a folder of the authors' on the search path is a machine path, whatever its top folder", async () => {
  const found = async (path) =>
    (await problemsIn(fenced("python fit.py"), { "fit.py": `import sys\nsys.path.insert(0, "${path}")` }))
      .map(({ kind, line, blocks }) => [kind, line, blocks]);
  assert.deepEqual(await found("/x/lab/ann/tides"), [["machine-path", 2, false]]);
  assert.deepEqual(await found("/usr/lib/python3/dist-packages"), []);
});

Deno.test("a repository that is only an empty folder is found, unless a step clones it", async () => {
  const files = { "mine.py": 'from git import *\nRepo("repos/a")', "repos/a/": "" };
  const kinds = async (...commands) => (await problemsIn(fenced(...commands), files)).map(({ kind }) => kind);
  assert.deepEqual(await kinds("python mine.py"), ["empty-input"]);
  assert.deepEqual(await kinds("git clone https://example.org/a.git repos/a", "python mine.py"), []);
});

Deno.test("a notebook does not find a file that lies in a folder beside its own", async () => {
  const notebook = (source) => JSON.stringify({ nbformat: 4, cells: [{ cell_type: "code", source }] });
  const found = async (code) =>
    (await problemsIn("Run `plots/a.ipynb`.", { "plots/a.ipynb": notebook(code), "data/times.csv": "x\n1" }))
      .map(({ message }) => message);
  assert.match((await found('open("times.csv")')).join(), /times\.csv.*data\/times\.csv/);
  assert.deepEqual([await found('open("data/times.csv")'), await found('open("../data/times.csv")')], [[], []]);
});

Deno.test("what pandas loads for a format is suggested for the list, and fails nothing", async () => {
  const files = { "fit.py": 'import pandas as pd\npd.read_excel("a.xlsx")', "requirements.txt": "pandas==2.0.0" };
  const { findings: [{ lean, problems }] } = await assess(
    await memoryPackage(withReadme(fenced("python fit.py"), files)),
    { only: ["dependency-list"] },
  );
  assert.deepEqual([lean, problems.map(({ message }) => message)], ["pass", [
    "needs openpyxl for read_excel, which requirements.txt lacks",
  ]]);
});
