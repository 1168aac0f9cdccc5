import { notebook, testCriterion, withReadme } from "../cases.ts";

const body = "x = f(1)\n".repeat(40);

testCriterion("code-documentation", {
  "a docstring": ["pass?", { "a.py": `"""Fits the model to the tide counts."""\n${body}` }],
  "a Stata header": ["pass?", { "a.do": `* Builds the panel from the raw survey files\n${"gen x = 1\n".repeat(40)}` }],
  "a description in the README": ["pass?", withReadme("- `a.py` fits the model to the counts", { "a.py": body })],
  "notebook text": ["pass?", {
    "a.ipynb": notebook({
      text: "This notebook fits the model to the counts of snails and then draws both of the figures in the paper.",
    }, body),
  }],
  "half of the files": ["pass?", { "a.py": `# Fits the model to the tide counts\n${body}`, "b.py": body }],
  "a licence header": ["fail", {
    "a.py": `# Copyright 2024 the authors of this work\n# Licensed under the terms of the MIT licence\n${body}`,
  }, { says: /a\.py/ }],
  "commented-out code": ["fail", { "a.R": `# y <- lm(a ~ b, data = the_data)\n# print(summary(y))\n${body}` }],
  "each bare file is a problem": ["fail", Object.fromEntries([..."abcde"].map((name) => [`${name}.py`, "x = 1\n"])), {
    problems: [..."abcde"].map((name) => `unexplained-code ${name}.py`),
  }],
});
