import { table, testCriterion, withReadme } from "../cases.ts";

testCriterion("raw-data", {
  "one row per response": [
    "pass",
    withReadme("We surveyed 30 developers.", { "data/answers.csv": table("respondent,q1", (n) => `${n},4`) }),
  ],
  "only means": [
    "fail",
    withReadme("We measured each build.", { "data/summary.csv": "tool,mean,sd\na,1.5,0.2\nb,2.5,0.1\n" }),
  ],
  "withheld with a reason": [
    "not-applicable",
    withReadme("Individual responses are not included, to protect participants' privacy."),
  ],
  "others' data": [
    "not-applicable",
    withReadme("The data were downloaded from the OECD.", { "data/gdp.csv": table("year,gdp", (n) => `${n},4`) }),
  ],
});
