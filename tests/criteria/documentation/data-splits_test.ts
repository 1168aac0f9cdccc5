import { paper, testCriterion } from "../cases.ts";

const TRAINING = "We trained a network with a learning rate of 0.01.";

testCriterion("data-splits", {
  "sizes and a rule": [
    "pass",
    paper(`${TRAINING} We randomly split the photos into a training set (80%) and a test set (20%).`),
  ],
  "a published split": ["pass?", paper(`${TRAINING} We report on the test set of the official split.`)],
  "a random forest is no rule": [
    "fail?",
    paper("We trained a random forest on 80% of the photos, and kept 20% as the test set."),
    { says: /which gives no rule of assignment/ },
  ],
  "findings are cross-validated, not models": [
    "not-applicable?",
    paper("This phase cross-validates our findings with the wardens' logs."),
  ],
});
