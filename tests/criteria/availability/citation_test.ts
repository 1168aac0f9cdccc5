import { fenced, testCriterion, withReadme } from "../cases.ts";

testCriterion("citation", {
  "BibTeX": ["pass", withReadme(fenced("@article{t,", "title={Snails},", "author={Ada Byron},", "year={2024}}")), {
    at: "README.md:4",
    settled: true,
  }],
  "CITATION.cff": ["pass", {
    "CITATION.cff": "title: Tide\nauthors:\n  - family-names: Byron\ndate-released: 2024-01-01\n",
    "a.py": "",
  }],
  "prose": ["pass", withReadme('Code for "Snails prefer the shade at noon" by Ada Byron and Carl Gauss (2024).')],
  "anonymous authors": [
    "fail",
    withReadme(fenced("@article{t,", "title={Snails},", "author={Anonymous},", "year={2024}}")),
  ],
  "a title alone": [
    "fail",
    withReadme('Code for "Snails prefer the shade at noon", ICSE 2024. Please cite our paper.'),
  ],
  "no title": ["fail", withReadme("Code for Byron et al., 2024.")],
});
