import { testCriterion, withReadme } from "../cases.ts";

testCriterion("persistent-identifier", {
  "a badge": [
    "pass",
    withReadme(
      "[![DOI](https://zenodo.org/badge/DOI/10.5281/zenodo.5550123.svg)](https://doi.org/10.5281/zenodo.5550123)",
    ),
  ],
  "a sentence": ["pass?", withReadme("This package is archived at https://osf.io/k3x9q.")],
  "a DOI split across lines": [
    "pass?",
    withReadme("This artifact is archived at https://doi.\norg/10.5281/zenodo.5550123."),
  ],
  "citation metadata": ["pass", { "CITATION.cff": "title: Tide\ndoi: 10.5281/zenodo.5550123\n", "a.py": "" }],
  "the paper's DOI": ["fail", withReadme("Paper: https://doi.org/10.1145/3377811.3380405")],
  "another's dataset": ["fail?", withReadme("The input dataset is from https://doi.org/10.5281/zenodo.5550123.")],
  "a placeholder": ["fail", withReadme("This package: https://doi.org/10.5281/zenodo.0000000")],
});
