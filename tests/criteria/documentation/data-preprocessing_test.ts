import { DATA_ONLY, table, testCriterion, withReadme } from "../cases.ts";

const clean = {
  "data/survey_clean.csv": table("id,score", (n) => `${n},3`),
  "fit.R": 'd <- read.csv("data/survey_clean.csv")\n',
};

testCriterion("data-preprocessing", {
  "a script writes the cleaned file": ["pass?", {
    ...clean,
    "clean.R": 'd <- subset(read.csv("raw.csv"), ok)\nwrite.csv(d, file.path("data", "survey_clean.csv"))\n',
  }],
  "a do-file saves it": ["pass?", {
    "data/final.dta": "x".repeat(40),
    "build.do": 'global d "data"\nuse "$d/raw"\nkeep if ok\nsave "$d/final", replace\n',
  }],
  "nothing writes it": ["fail?", clean, { at: "data/survey_clean.csv", says: /Ship the script that writes/ }],
  "no sign of derived data": ["not-applicable?", DATA_ONLY],
  "written through a helper": ["pass?", {
    "data/tides_clean.csv": table("a,b", () => "1,2"),
    "clean.py": 'def save(df, name):\n    df.to_csv(name)\nsave(x, "tides_clean")\n',
    "fit.py": 'pd.read_csv("data/tides_clean.csv")',
  }],
  "said to be derived, with no steps": [
    "fail?",
    withReadme("The counts were aggregated.", { "data/a.csv": table("a,b", () => "1,2") }),
    { at: "README.md:3" },
  ],
  "each dataset is a problem": ["fail?", {
    "data/a_clean.csv": "a,b\n1,2\n",
    "data/b_final_1.csv": "a,b\n1,2\n",
    "data/b_final_2.csv": "a,b\n1,2\n",
    "README.md": "# Snails\n",
  }, { problems: ["untraced-data data/a_clean.csv", "untraced-data data/b_final_1.csv"] }],
});
