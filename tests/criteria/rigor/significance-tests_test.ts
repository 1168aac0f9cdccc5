import { paper, testCriterion } from "../cases.ts";

const RESULT =
  "We sampled shells at random for a dataset. We trained a classifier on the samples. Its accuracy is 91.2%, which outperforms the baseline.";

testCriterion("significance-tests", {
  "a test and its p-value": ["pass?", paper(`${RESULT} A Wilcoxon test confirms the gain (p = 0.003).`)],
  "a p-value without a test": ["fail?", paper(`${RESULT} The gain is significant (p < 0.05).`), {
    says: /which names no test or model/,
  }],
  "a classifier is no test": [
    "fail?",
    paper(`${RESULT} We train a logistic regression as a baseline, and beat it (p < 0.05).`),
  ],
  "no comparison": ["not-applicable?", paper("We describe the shells of one pool.")],
  "a model and an interval": ["pass?", paper(`${RESULT} In a GLM, depth has an effect (95% CI 1.2 to 1.9).`), {
    says: /\(GLM\) and reports intervals/,
  }],
  "a word that starts like an interval": ["fail?", paper(`${RESULT} A mixed model covers 95% cities.`), {
    says: /without a test/,
  }],
  "a test and its outcome": ["pass?", paper(`${RESULT} By a t-test, the gain is significant in 9 pools.`), {
    says: /its outcome/,
  }],
  "a test that was not run": ["fail?", paper(`${RESULT} We ran no t-test. We give no p-values.`)],
  "many claims, and no test": ["fail?", paper(`${RESULT} `.repeat(6))],
});
