import { DATA_ONLY, fenced, testCriterion, withReadme } from "../cases.ts";

testCriterion("run-instructions", {
  "a command": ["pass", withReadme(fenced("pip install numpy", "python main.py")), {
    at: "README.md:5",
  }],
  "a command in reStructuredText": ["pass", {
    "README.rst": "Tide\n====\n\nRun::\n\n    python main.py\n",
    "main.py": "print(1)",
  }, { at: "README.rst:6" }],
  "a command in plain text": ["pass", { "README.txt": "Tide\n\nType Rscript fit.R\n", "fit.R": "print(1)" }],
  "open and knit": [
    "pass?",
    withReadme("Open analysis.Rmd and knit it.", { "analysis.Rmd": "```{r}\nplot(1)\n```\n" }),
  ],
  "a list of do-files": [
    "pass?",
    withReadme("Run these in order:\n\n1. `a.do`\n2. `b.do`", { "a.do": "di 1", "b.do": "di 2" }),
  ],
  "calls at the Julia prompt": [
    "pass?",
    withReadme(fenced("julia> solve_all()"), { "code.jl": "function solve_all()\nend\n" }),
  ],
  "cargo": ["pass?", withReadme(fenced("cargo run --release"), { "src/main.rs": "fn main() {}" })],
  "installation only": ["fail", withReadme(fenced("pip install -r requirements.txt")), {
    says: /python main\.py/,
    blocks: false,
  }],
  "file descriptions": ["fail?", withReadme("- `main.py`: the model")],
  "run the scripts": ["fail?", withReadme("Run the scripts in order to see.")],
  "an unexplained placeholder": ["fail?", withReadme(fenced("python main.py <cfg>")), { says: /<cfg>/ }],
  "no code": ["not-applicable", DATA_ONLY],
  "an explained placeholder": [
    "pass?",
    withReadme(`${fenced("python main.py <cfg>")}\n\nHere cfg is small or large.`),
    {
      says: /placeholders/,
    },
  ],
});
