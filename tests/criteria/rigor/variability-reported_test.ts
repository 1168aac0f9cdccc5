import { paper, testCriterion } from "../cases.ts";

const RESULT =
  "We sampled shells at random for a dataset. We trained a classifier on the samples. Its accuracy is 91.2%, which outperforms the baseline.";

testCriterion("variability-reported", {
  "runs and a spread": ["pass?", paper(`${RESULT} We report the standard deviation over 10 runs.`)],
  "a plus-minus that is not defined": ["fail?", paper(`${RESULT} Recall is 80.1 ± 0.4 over 10 runs.`), {
    says: /without saying what it is/,
  }],
  "the spread of some noise": [
    "fail?",
    paper(`${RESULT} We add Gaussian noise with a standard deviation of 2 in 10 runs.`),
  ],
  "a distribution plot": ["pass?", paper(`${RESULT}\n\nFigure 2: Histogram of the errors over 30 runs.`)],
  "a theory": ["not-applicable?", paper("Theorem 1. If the tide is periodic, then the count x = f(t) is bounded.")],
  "a word that starts like an interval": ["fail?", paper(`${RESULT} It covers 95% cities in 10 runs.`)],
  "a spread, and no number of runs": ["fail?", paper(`${RESULT} We report the standard deviation.`), {
    says: /not the number of runs/,
  }],
  "a spread that is denied": ["fail?", paper(`${RESULT} We made 5 runs. We do not report standard deviations.`), {
    says: /which denies what is asked for/,
  }],
  "a spread that is promised": ["fail?", paper(`${RESULT} We made 5 runs. Confidence intervals will be added.`)],
  "many results, and no spread": ["fail?", paper(`${RESULT} `.repeat(8))],
});
