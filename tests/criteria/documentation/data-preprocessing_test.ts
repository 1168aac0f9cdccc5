import { DATA_ONLY, table, testCriterion } from "../cases.ts";

const clean = {
  "data/survey_clean.csv": table("id,score", (n) => `${n},3`),
  "fit.R": 'd <- read.csv("data/survey_clean.csv")\n',
};

testCriterion("data-preprocessing", {
  "a script writes the cleaned file": ["pass", {
    ...clean,
    "clean.R": 'd <- subset(read.csv("raw.csv"), ok)\nwrite.csv(d, file.path("data", "survey_clean.csv"))\n',
  }],
  "a do-file saves it": ["pass", {
    "data/final.dta": "x".repeat(40),
    "build.do": 'global d "data"\nuse "$d/raw"\nkeep if ok\nsave "$d/final", replace\n',
  }],
  "nothing writes it": ["fail", clean, { at: "data/survey_clean.csv", says: /Ship the script that writes/ }],
  "no sign of derived data": ["not-applicable", DATA_ONLY],
});
