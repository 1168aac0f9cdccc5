import { table, testCriterion, withReadme } from "../cases.ts";
import { hosted } from "../llm-study/packages.ts";

testCriterion("raw-data", {
  "one row per response": [
    "pass",
    withReadme("We surveyed 30 developers.", { "data/answers.csv": table("respondent,q1", (n) => `${n},4`) }),
  ],
  "only means": [
    "fail?",
    withReadme("We measured each build.", { "data/summary.csv": "tool,mean,sd\na,1.5,0.2\nb,2.5,0.1\n" }),
  ],
  "withheld with a reason": [
    "not-applicable?",
    withReadme("Individual responses are not included, to protect participants' privacy."),
  ],
  "others' data": [
    "not-applicable?",
    withReadme("The data were downloaded from the OECD.", { "data/gdp.csv": table("year,gdp", (n) => `${n},4`) }),
  ],
  "only summaries of a model's responses": [
    "not-applicable?",
    hosted("Plants.", { "data/summary.csv": "model,mean,sd\na,1.5,0.2\nb,2.5,0.1\n" }),
    { says: /llm-raw-outputs/ },
  ],
  "only summaries of measurements, beside a model": [
    "fail?",
    hosted("We measured each leaf.", { "data/summary.csv": "tree,mean,sd\na,1.5,0.2\nb,2.5,0.1\n" }),
  ],
  "linked records": ["pass?", withReadme("The raw data are at https://zenodo.org/records/555."), { at: "README.md:3" }],
  "people, and no records": ["fail?", withReadme("We surveyed 30 developers."), { says: /no records are shipped/ }],
});
