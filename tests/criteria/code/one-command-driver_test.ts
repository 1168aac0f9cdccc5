import { DATA_ONLY, fenced, notebook, testCriterion, withReadme } from "../cases.ts";

const stages = { "1_clean.py": "print(1)", "2_fit.py": "print(2)", "3_plot.py": "print(3)" };

testCriterion("one-command-driver", {
  "a shell script": ["pass", { ...stages, "run_all.sh": "python 1_clean.py\npython 2_fit.py\npython 3_plot.py\n" }, {
    at: "run_all.sh:1",
  }],
  "a Makefile goal": ["pass?", {
    ...stages,
    Makefile: "all: fit\n\tpython 3_plot.py\nfit:\n\tpython 1_clean.py && python 2_fit.py\n",
  }],
  "a master do-file": ["pass?", { "master.do": "do clean\ndo fit.do", "clean.do": "di 1", "fit.do": "di 2" }],
  "R sourcing a folder": ["pass?", {
    "main.R": 'for (f in list.files("steps", full.names = TRUE)) source(f)',
    "steps/a.R": "plot(1)",
    "steps/b.R": "plot(2)",
  }],
  "MATLAB scripts by name": ["pass?", {
    "main.m": "prepare;\nestimate;",
    "prepare.m": "disp(1)",
    "estimate.m": "disp(2)",
  }],
  "one notebook": ["pass?", { "a.ipynb": notebook("print(1)") }],
  "numbered scripts by hand": ["fail", stages, { says: /1_clean\.py, 2_fit\.py and 3_plot\.py/ }],
  "goals that nothing joins": ["fail?", {
    ...stages,
    Makefile: "a:\n\tpython 1_clean.py\nb:\n\tpython 2_fit.py\nc:\n\tpython 3_plot.py\n",
  }],
  "one command per experiment": [
    "fail?",
    withReadme(fenced("python main.py --rq 1", "python main.py --rq 2") + "\n\nThese are the experiments."),
  ],
  "no code": ["not-applicable", DATA_ONLY],
  "a driver that only sources": ["pass?", {
    "all.R": 'source("clean.R")\nsource("fit.R")\n',
    "clean.R": 'd <- read.csv("a.csv")\nsaveRDS(d, "d.rds")',
    "fit.R": 'summary(lm(y ~ x, readRDS("d.rds")))',
  }, { at: "all.R:1" }],
  "a Makefile that checks the proofs": ["pass?", {
    "theories/Sound.v": "Theorem t : True.\nProof. exact I. Qed.\n",
    "Makefile": "all:\n\tcoqc theories/Sound.v\n",
  }, { says: /proofs/ }],
});
