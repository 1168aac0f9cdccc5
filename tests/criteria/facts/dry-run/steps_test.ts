import assert from "node:assert/strict";
import { fenced, withReadme } from "../../cases.ts";
import { dryRun, stepsOf } from "./support.ts";

const scripts = {
  "main.py": "print(1)",
  "src/fit.py": "print(2)",
  "src/plot.R": "plot(1)",
  "requirements.txt": "numpy",
};
const route = async (text, files = scripts) =>
  (await stepsOf(withReadme(text, files))).map(({ folder, command }) => `${folder}: ${command}`);

const CASES = {
  "cd, and a line of several commands": [fenced("$ cd src && python fit.py # an hour", "$ cd ..; python main.py"), [
    "src: python fit.py",
    ".: python main.py",
  ]],
  "the package's own clone": [
    fenced("git clone https://example.org/pools.git", "cd pools", "pip install -r requirements.txt", "python main.py"),
    [".: pip install -r requirements.txt", ".: python main.py"],
  ],
  "a path through the clone's name": [fenced("git clone https://example.org/pools.git", "python pools/main.py"), [
    ".: python main.py",
  ]],
  "another repository": [
    fenced("git clone https://example.org/tool.git", "cd tool", "./install.sh", "cd ..", "python main.py"),
    [".: git clone https://example.org/tool.git", "tool: ./install.sh", ".: python main.py"],
  ],
  "another repository, with no way back": [
    `${fenced("git clone https://example.org/tool.git", "cd tool", "./install.sh")}\n\n## Use\n\n${
      fenced("python main.py")
    }`,
    [".: git clone https://example.org/tool.git", "tool: ./install.sh", ".: python main.py"],
  ],
  "two ways to make one environment": [
    fenced("conda create -n tides python", "conda create --name tides --file a.txt"),
    [
      ".: conda create -n tides python",
      ".: python main.py",
    ],
  ],
  "a choice of environments": [
    `Run one of these:\n\n${fenced("conda env create -f cpu.yml", "conda env create -f gpu.yml")}`,
    [".: conda env create -f cpu.yml", ".: python main.py"],
  ],
  "two environments": [fenced("conda create -n fit python", "conda create -n plot r-base"), [
    ".: conda create -n fit python",
    ".: conda create -n plot r-base",
    ".: python main.py",
  ]],
  "a line of a call's arguments": [fenced("X=x, clusters=3, distance='cosine'", "python main.py"), [
    ".: python main.py",
  ]],
  "options on the lines below": [fenced("python main.py", "  --fast", "  --seed 1"), [
    ".: python main.py --fast --seed 1",
  ]],
  "a list of files": [
    fenced("./src/fit.py : fits the model", "./src/plot.R draws all of the figures", "python main.py"),
    [".: python main.py"],
  ],
  "a name that stands for any script": [`Run \`xxx.py\` or run_{a, b}.sh.\n\n${fenced("python main.py")}`, [
    ".: python main.py",
  ]],
  "a subshell, and the way back": [
    fenced("(cd src && python fit.py)", "mkdir out", "cd src", "cd -", "mkdir logs"),
    ["src: python fit.py", ".: mkdir out", ".: mkdir logs"],
  ],
  "a choice of settings": [fenced("export SET=a", "export SET=b", "python main.py"), [
    ".: export SET=a",
    ".: python main.py",
  ]],
  "a folder in prose": [`In the folder \`src\`, run:\n\n${fenced("python fit.py")}`, ["src: python fit.py"]],
  "a script named in prose": ["Then run `src/plot.R`.", ["src: Rscript plot.R"]],
  "a console command": [fenced('source("src/plot.R")'), [".: Rscript src/plot.R"]],
  "a loop": [fenced("for n in 1 2; do", "  python main.py $n", "done"), [
    ".: for n in 1 2; do\npython main.py $n\ndone",
  ]],
  "a command over several lines of HTML": ["<pre>\npython main.py \\\n  --fast\n</pre>", [".: python main.py --fast"]],
  "output, help and listings": [fenced("python main.py", "Loading data...", "ls results", "python main.py --help"), [
    ".: python main.py",
  ]],
  "alternatives, clean-up and old steps": [
    [
      fenced("python main.py"),
      "Alternatively:",
      fenced("python src/fit.py"),
      "## Clean up",
      fenced("sh a.sh"),
      "## Legacy",
      fenced("sh b.sh"),
    ].join("\n\n"),
    [".: python main.py"],
  ],
  "data cleaning": [`## Data cleaning\n\n${fenced("python main.py")}`, [".: python main.py"]],
};

for (const [name, [text, expected]] of Object.entries(CASES)) {
  Deno.test(`steps: ${name}`, async () => assert.deepEqual(await route(text), expected));
}

Deno.test("steps: a README that the main one links to is followed from its own folder, and a library's is not", async () => {
  const files = { ...scripts, "src/README.md": fenced("python fit.py"), "lib/README.md": fenced("python demo.py") };
  assert.deepEqual(await route("See [the analysis](src/README.md).", files), ["src: python fit.py"]);
});

Deno.test("steps: without commands, a master script or numbered scripts are the route", async () => {
  const numbered = { "10_plot.py": "print(1)", "2_fit.py": "print(1)" };
  assert.deepEqual(await route("Our code.", numbered), [".: python 2_fit.py", ".: python 10_plot.py"]);
  assert.deepEqual(await route("Our code.", { ...numbered, "run_all.py": "print(1)" }), [".: python run_all.py"]);
});

Deno.test("steps: each has its files and its status, with paths from the source", async () => {
  const files = withReadme(fenced("python prep.py", "python fit.py", "./sim"), {
    "data/raw.csv": "a\n1\n",
    "prep.py": 'open("data/clean.csv", "w").write(open("data/raw.csv").read())',
    "fit.py": 'open("data/clean.csv")\nopen("data/gone.csv")',
  });
  const steps = await stepsOf(Object.fromEntries(Object.entries(files).map(([path, text]) => [`pools/${path}`, text])));
  assert.partialDeepStrictEqual(steps[0], {
    command: "python prep.py",
    folder: "pools",
    path: "pools/README.md",
    line: 4,
    source: "command",
    kind: "run",
    status: "ready",
    reads: ["pools/data/raw.csv"],
    writes: ["pools/data/clean.csv"],
  });
  assert.deepEqual(steps.map(({ status }) => status), ["ready", "stops", "unknown"]);
});

Deno.test("an input is shipped, produced, linked, restricted, missing or unknown", async () => {
  const names = ["a", "b", "c", "d", "e", "solver/f"];
  const { inputs } = await dryRun(
    withReadme(`${fenced("wget https://example.org/c.csv", "python fit.py")}\n\nd.csv is confidential.`, {
      "a.csv": "a\n1\n",
      ".gitmodules": "[submodule]\n  path = solver\n",
      "solver/": "",
      "fit.py": ['open("b.csv", "w")', ...names.map((name) => `open("${name}.csv")`)].join("\n"),
    }),
  );
  assert.deepEqual(inputs.filter(({ read }) => read.kind === "data").map(({ status }) => status), [
    "shipped",
    "produced",
    "linked",
    "restricted",
    "missing",
    "unknown",
  ]);
});

Deno.test("a script that a driver starts is not judged without it", async () => {
  const { runs } = await dryRun({ "a.py": "print(1)", "z.sh": "N=a\npython $N.py", "b.sh": "echo 1" });
  assert.deepEqual(runs.map(({ start }) => start.path).sort(), ["b.sh", "z.sh"]);
});

Deno.test("steps: a guide that only installs comes first, and a file that cannot be started is no step", async () => {
  const files = { ...scripts, "INSTALL.md": fenced("pip install -r requirements.txt"), "time.ado": "program time" };
  assert.deepEqual(await route("Run main.py, which will call time.ado.", files), [
    ".: pip install -r requirements.txt",
    ".: python main.py",
  ]);
});
