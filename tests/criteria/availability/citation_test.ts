import { fenced, testCriterion, withReadme } from "../cases.ts";

testCriterion("citation", {
  "BibTeX": ["pass", withReadme(fenced("@article{t,", "title={Snails},", "author={Ada Byron},", "year={2024}}")), {
    at: "README.md:4",
  }],
  "CITATION.cff": ["pass", {
    "CITATION.cff": "title: Tide\nauthors:\n  - family-names: Byron\ndate-released: 2024-01-01\n",
    "a.py": "",
  }],
  "prose": ["pass?", withReadme('Code for "Snails prefer the shade at noon" by Ada Byron and Carl Gauss (2024).')],
  "a title, a venue, a year and surnames": [
    "pass?",
    withReadme(
      'This repository contains the replication package for:\n\n"How Would Tides Affect Harbour Capacity? Evidence from Some Harbours" Tax Policy & the Economy (2021) Adams, Baker, and Clark',
    ),
  ],
  "anonymous authors": [
    "fail?",
    withReadme(fenced("@article{t,", "title={Snails},", "author={Anonymous},", "year={2024}}")),
  ],
  "a title alone": [
    "fail?",
    withReadme('Code for "Snails prefer the shade at noon", ICSE 2024. Please cite our paper.'),
  ],
  "no title": ["fail?", withReadme("Code for Byron et al., 2024.")],
  "R's citation file": ["pass", {
    "inst/CITATION": 'bibentry(title = "Tide", author = "Ada Byron", year = 2024)',
    "R/a.R": "",
  }, { at: "inst/CITATION:1" }],
  "a byline under its own heading": ["pass?", {
    "README.md": "# Snails prefer the shade\n\nICSE 2024\n\n## Authors\n\nÉmile Durand\n",
    "a.py": "",
  }, { at: "README.md:7" }],
  "BibTeX of other work": [
    "fail?",
    withReadme(
      `## Acknowledgements\n\n${fenced("@book{t,", "title={Snails},", "author={Ada Byron},", "year={2024}}")}`,
    ),
  ],
});
