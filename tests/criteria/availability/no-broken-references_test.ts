import { fenced, testCriterion, withReadme } from "../cases.ts";

const nested = { "src/fit.py": "print(1)" };

testCriterion("no-broken-references", {
  "a command after cd": [
    "pass?",
    withReadme(fenced("git clone https://example.org/tide.git", "cd tide/src", "python fit.py"), nested),
  ],
  "a folder named in prose": ["pass?", withReadme("From the `src` folder, run:\n\n" + fenced("python fit.py"), nested)],
  "an output": [
    "pass?",
    withReadme("Run `python main.py`. It writes `report.md`.", { "main.py": 'open("report.md", "w")' }),
  ],
  "libraries named like files": ["pass?", withReadme("`main.py` uses Node.js, `llama.cpp` and Trixi.jl.")],
  "a comment": ["pass?", { "a.R": '# source("old.R")\nsource("b.R")', "b.R": "" }],
  "a name with spaces": ["pass?", withReadme("Run Main analysis.R first.", { "Main analysis.R": "1", "b.R": "" })],
  "a script in another folder": ["fail", withReadme(fenced("python fit.py"), nested), {
    at: "README.md:4",
    after: "python src/fit.py",
    blocks: true,
  }],
  "a renamed script": ["fail", withReadme(fenced("bash run_experiments.sh"), { "run_experiment.sh": "ls" }), {
    after: "bash run_experiment.sh",
  }],
  "a missing requirements file": ["fail", withReadme(fenced("pip install -r requirements.txt"))],
  "a dead link": ["fail", withReadme("See [the guide](docs/guide.md)."), { blocks: false }],
  "letter case in R": ["fail", { "a.R": 'source("lib/utils.R")', "lib/Utils.R": "" }, {
    after: 'source("lib/Utils.R")',
    says: /letter case/,
  }],
  "a do-file through a macro": ["fail", { "main.do": 'global code "code"\ndo "$code/clean"', "code/other.do": "" }, {
    at: "main.do:2",
  }],
  "a Julia include": ["fail", { "a.jl": 'include("model.jl")' }],
  "a script that a shell script runs": ["fail?", { "run.sh": "set -e\npython3 train.py --n 1\n" }, { at: "run.sh:2" }],
  "a Python submodule": ["fail", { "a.py": "from lib.model import fit", "lib/__init__.py": "" }],
  "a JavaScript module": ["fail?", { "a.js": 'import { x } from "./util.js";' }],
  "a Rust module": ["fail?", { "src/main.rs": "mod solver;\nfn main() {}" }],
  "a dangling symlink": ["fail", withReadme("Hi.", { "latest": { symlink: "runs/7" } }), { at: "latest" }],
  "an empty submodule": [
    "fail",
    withReadme("Hi.", { ".gitmodules": '[submodule "t"]\n\tpath = tool\n', "tool/": "" }),
    { at: ".gitmodules:2" },
  ],
  "a folder in another letter case": [
    "fail",
    withReadme(fenced("bash all.sh"), { "all.sh": "cd Src\nls", "src/a.py": "1" }),
    { at: "all.sh:1", blocks: true },
  ],
  "a file in a folder of another letter case": [
    "fail",
    withReadme(fenced("python a.py"), { "a.py": 'open("Data/b.csv")', "data/b.csv": "a\n1\n" }),
    { after: 'open("data/b.csv")' },
  ],
  "no references": ["not-applicable?", withReadme("Nothing is named here.")],
  "a name one letter from a shipped file": [
    "fail?",
    withReadme("The counts are in `snail_count.csv`.", { "snail_counts.csv": "a,b\n1,2\n" }),
    { says: /snail_counts\.csv/ },
  ],
  "a name that differs in a number": [
    "pass?",
    withReadme("See `wave_2020.csv`.\n\nThe next wave will go in `wave_2021.csv`.", { "wave_2020.csv": "a,b\n1,2\n" }),
  ],
  "a listed workbook that is absent": [
    "fail?",
    withReadme("- main.py: fits the model\n- answers.xlsx: what people said"),
    { says: /lists answers\.xlsx/ },
  ],
  "the pages that Sphinx built": [
    "pass?",
    withReadme("Run `main.py`.", {
      "main.py": "print(1)\n",
      "docs/html/searchindex.js": "Search.setIndex({})",
      "docs/html/install.html": '<a href="genindex.html">Index</a> <a href="_sources/install.txt">Source</a>',
      "docs/html/_sources/usage.rst.txt": "See `the guide <guide.md>`_.",
    }),
    { problems: [] },
  ],
});
