import { DATA_ONLY, fenced, testCriterion, withReadme } from "../cases.ts";

const running = (commands, files) => withReadme(fenced(...[commands].flat()), files);
const stages = {
  "data/raw.csv": "a\n1\n",
  "prep.py": 'open("data/clean.csv", "w").write(open("data/raw.csv").read())',
  "fit.py": 'open("data/clean.csv").read()',
};
const parser = 'import argparse\np = argparse.ArgumentParser()\np.add_argument("--epochs")\nargs = p.parse_args()\n';
const writes = 'open("results/fit.txt", "w").write("1")';

testCriterion("steps-run", {
  "no code": ["not-applicable", DATA_ONLY],
  "here() writes beside what it reads, and not beside the script": [
    "fail",
    withReadme("Run `s/a.R`.", {
      "s/a.R": 'library(here)\nread.csv(here("data", "a.csv"))\npdf(here("out", "a.pdf"))\n',
      "s/out/README.md": "Figures",
      "data/a.csv": "x\n1\n",
    }),
    { at: "s/a.R:3", says: /out\// },
  ],
  "stages in their order": ["pass", running(["python prep.py", "python fit.py"], stages)],
  "a step left out": ["fail", running("python fit.py", stages), {
    at: "fit.py:1",
    says: /add a step that runs prep\.py before `python fit\.py`/,
    blocks: true,
  }],
  "stages out of order": ["fail", running(["python fit.py", "python prep.py"], stages), {
    says: /put `python prep\.py` before `python fit\.py`/,
    blocks: true,
  }],
  "a stage that the docs describe in words": [
    "pass?",
    withReadme(`prep.py cleans the data.\n\n${fenced("python fit.py")}`, stages),
  ],
  "a script that is a template": [
    "fail",
    running("bash train.sh", { "train.sh": "for m in <best_model>; do\npython fit.py\ndone\n", "fit.py": "print(1)" }),
    { at: "train.sh:1", says: /<best_model> was never filled in/, blocks: true },
  ],
  "an option that the parser lacks": ["fail", running("python fit.py --rounds 3", { "fit.py": parser }), {
    at: "README.md:4",
    blocks: true,
  }],
  "the same, on a later line of the command": [
    "fail",
    running(["python fit.py \\", "  --epochs 2 \\", "  --rounds 3"], { "fit.py": parser }),
    { at: "README.md:6", blocks: true },
  ],
  "the same, in a driver": [
    "fail",
    running("bash all.sh", { "all.sh": "N=3\npython fit.py --rounds $N", "fit.py": parser }),
    { at: "all.sh:2", blocks: true },
  ],
  "a placeholder for the options": ["pass", running("python fit.py [OPTIONS]", { "fit.py": parser })],
  "a fault under an alternative": [
    "fail",
    withReadme(`${fenced("python main.py")}\n\nAlternatively:\n\n${fenced("python fit.py")}`, {
      "main.py": "print(1)",
      "fit.py": "print(heights)",
    }),
    { blocks: false },
  ],
  "a fault in a script that the docs never name": [
    "pass",
    running("python main.py", { "main.py": "print(1)", "fit.py": "print(heights)" }),
  ],
  "a fault in the only script, with no docs": ["fail", { "fit.py": "print(heights)" }, { blocks: true }],
  "an absent output folder": ["fail", running("python fit.py", { "fit.py": writes }), {
    says: /folder results\/ is not shipped/,
    blocks: true,
  }],
  "an output folder that the docs' image may have": [
    "fail",
    running(["docker run -it lab/tides bash", "python fit.py"], { "fit.py": writes }),
    { blocks: false },
  ],
  "a path with backslashes": ["fail?", running("python fit.py", { ...stages, "fit.py": 'open(r"data\\raw.csv")' }), {
    says: /only on Windows/,
    blocks: false,
  }],
  "an output folder that a script off the route makes": [
    "pass?",
    running("python fit.py", { "fit.py": writes, "prepare.sh": "mkdir -p results" }),
    { problems: ["output-folder-absent fit.py:1"] },
  ],
  "an output folder that a step makes": ["pass", running(["mkdir -p results", "python fit.py"], { "fit.py": writes })],
  "an output folder that the reader is told to make": [
    "pass",
    withReadme(`Create a folder \`results\`.\n\n${fenced("python fit.py")}`, { "fit.py": writes }),
  ],
  "a script started from the wrong folder": [
    "fail",
    running("python src/fit.py", { "src/fit.py": 'open("../data/a.csv").read()', "data/a.csv": "a\n1\n" }),
    { says: /not found from the root folder.*the file is data\/a\.csv/, blocks: true },
  ],
  "a goal that the Makefile lacks": [
    "fail",
    running("make figures", { Makefile: "all:\n\tpython a.py", "a.py": "1" }),
    {
      says: /no such target/,
    },
  ],
  "a script with Windows line ends": ["fail", running("./fit.sh", { "fit.sh": "#!/bin/bash\r\necho 1\r\n" }), {
    at: "fit.sh:1",
    says: /with LF line ends/,
    blocks: true,
  }],
  "the same, given to a shell that gets through it": [
    "pass",
    running("bash fit.sh", { "fit.sh": "#!/bin/bash\r\necho 1\r\n" }),
  ],
  "the same, with a loop that the shell cannot parse": [
    "fail",
    running("bash fit.sh", { "fit.sh": "for n in 1 2; do\r\necho $n\r\ndone\r\n" }),
    { blocks: true },
  ],
  "the same, in a copy that Git may have converted": [
    "pass?",
    { "README.md": "# Tides\r\n\r\n```\r\n./fit.sh\r\n```\r\n", "fit.sh": "#!/bin/bash\r\necho 1\r\n" },
    { blocks: false },
  ],
  "Windows line ends in a script that Python is given": [
    "pass",
    running("python fit.py", { "fit.py": "#!/usr/bin/env python\r\nprint(1)\r\n" }),
  ],
  ...Object.fromEntries(
    Object.entries({
      "pyproject.toml": '[project]\nname = "tides"\n[project.scripts]\nfit-tides = "tides.cli:main"\n',
      "setup.py":
        "from setuptools import setup\nsetup(entry_points={'console_scripts': ['fit-tides = tides.cli:main']})",
      "setup.cfg": "[options.entry_points]\nconsole_scripts =\n    fit-tides = tides.cli:main\n",
    }).flatMap(([name, text]) => {
      const cli = `def main():\n${parser.replace(/^(?=.)/gm, "    ")}`;
      const files = { [name]: text, "src/tides/__init__.py": "", "src/tides/cli.py": cli };
      return [
        [`a command from ${name}`, ["pass", running(["pip install .", "fit-tides --epochs 3"], files)]],
        [`a command from ${name} with an option that it lacks`, [
          "fail",
          running(["pip install .", "fit-tides --rounds 3"], files),
          { at: "README.md:5", blocks: false },
        ]],
      ];
    }),
  ),
  "an argument that xargs adds": [
    "pass",
    running("bash all.sh", {
      "all.sh": "ls data | xargs -n 1 python fit.py\n",
      "fit.py": parser.replace("--epochs", "table"),
    }),
  ],
  "a compiled program": ["pass?", running("./build/fit", { "fit.c": "int main() {}" })],
});
