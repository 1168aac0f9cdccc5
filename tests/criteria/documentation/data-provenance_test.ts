import { table, testCriterion, withReadme } from "../cases.ts";

const counts = { "data/counts.csv": table("pool,snails", (n) => `${n},3`) };

testCriterion("data-provenance", {
  "a provider with a link": [
    "pass?",
    withReadme("The data were downloaded from NOAA (https://noaa.gov/tides) in 2021.", counts),
    { at: "README.md:3" },
  ],
  "own collection": [
    "pass?",
    withReadme("## Data\n\nWe collected the samples by hand at Roscoff in May 2020.", counts),
  ],
  "only where they lie": ["fail?", withReadme("The data are in the data folder.", counts), {
    says: /data\/counts\.csv/,
  }],
  "a link for software": [
    "fail?",
    withReadme("## Installation\n\nR is available from https://r-project.org to load data.", counts),
  ],
  "no data": ["not-applicable?", withReadme("A tool.")],
  "a title that the citation repeats": ["fail?", {
    ...counts,
    "README.md": "# Generated data\n\nThe data were generated.\n",
    "CITATION.cff": "title: Generated data\n",
  }],
  "three hints": [
    "pass?",
    withReadme("The data were generated.\n\nWe select the samples.\n\nThe survey had two waves.", counts),
  ],
  "data that are only read": ["fail?", withReadme("It needs data.", { "a.R": 'read.csv("a.csv")' }), {
    says: /package reads/,
  }],
  "no documentation": ["fail", { ...counts, "a.R": "f()" }],
});
