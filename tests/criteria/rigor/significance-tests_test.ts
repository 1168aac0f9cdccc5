import { paper, testCriterion } from "../cases.ts";

const RESULT =
  "We sampled shells at random for a dataset. We trained a classifier on the samples. Its accuracy is 91.2%, which outperforms the baseline.";

testCriterion("significance-tests", {
  "a test and its p-value": ["pass", paper(`${RESULT} A Wilcoxon test confirms the gain (p = 0.003).`)],
  "a p-value without a test": ["fail", paper(`${RESULT} The gain is significant (p < 0.05).`), {
    says: /without naming the test/,
  }],
  "a classifier is no test": [
    "fail",
    paper(`${RESULT} We train a logistic regression as a baseline, and beat it (p < 0.05).`),
  ],
  "no comparison": ["not-applicable", paper("We describe the shells of one pool.")],
});
