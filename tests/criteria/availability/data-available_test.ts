import { table, testCriterion, withReadme } from "../cases.ts";

const reads = { "fit.py": 'import os, pandas as pd\nD = "data"\nx = pd.read_csv(os.path.join(D, "tides.csv"))\n' };

testCriterion("data-available", {
  "shipped": ["pass", { ...reads, "data/tides.csv": table("a,b", (n) => `${n},1`) }],
  "produced by a step": ["pass?", { ...reads, "make.py": 'df.to_csv(f"{out}/tides.csv")\n' }],
  "linked": ["pass?", withReadme("Download the data from https://zenodo.org/records/555.", reads)],
  "restricted, with a route": [
    "pass?",
    withReadme("The data are confidential. Researchers can apply to Statistics Norway.", reads),
  ],
  "absent in Python": ["fail", withReadme("A study.", reads), { at: "fit.py:3", says: /tides\.csv/, blocks: true }],
  "absent in R": ["fail", { "a.R": 'x <- readRDS(here::here("data", "waves.rds"))' }, { says: /waves\.rds/ }],
  "absent in Stata": ["fail", { "a.do": 'local f "panel"\nuse "data/`f\'", clear' }, {
    at: "a.do:2",
    says: /panel\.dta/,
  }],
  "absent in MATLAB": ["fail", { "a.m": "x = y';\nload(fullfile('data', 'grid.mat'));" }, { says: /grid\.mat/ }],
  "absent in Julia": ["fail", { "a.jl": 'x = CSV.read(joinpath(@__DIR__, "obs.csv"), DataFrame)' }, {
    says: /obs\.csv/,
  }],
  "on request": ["fail?", withReadme("The data are available on request.", reads)],
  "a large-file pointer": ["fail", {
    ...reads,
    "data/tides.csv": `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 99\n`,
  }, { says: /LFS/ }],
  "no data": ["not-applicable?", withReadme("A tool.")],
  "written under a computed name": ["pass?", { ...reads, "make.py": 'df.to_csv(f"data/tide{n}.csv")\n' }],
  "named by a script that writes through a helper": ["pass?", {
    ...reads,
    "make.py": 'def save(df, name):\n    df.to_csv(name)\nsave(x, "data/tides.csv")\n',
  }],
  "an empty file": ["fail?", { ...reads, "data/tides.csv": "" }, { at: "data/tides.csv", says: /is empty/ }],
  "a link in a comment": ["pass?", { "fit.py": `${reads["fit.py"]}# The data are at https://tides.example.org\n` }],
  "withheld, with no code": ["fail?", withReadme("The data are confidential.", {}), { says: /withholds data/ }],
  "a library's loader, in a function that nothing is seen to call": [
    "pass?",
    withReadme("We train on the CIFAR dataset.", {
      "load.py": "import torchvision\ndef load(root):\n    return torchvision.datasets.CIFAR10(root, download=True)\n",
    }),
  ],
});
