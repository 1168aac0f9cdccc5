import { paper, testCriterion } from "../cases.ts";

const PROPOSAL = "We propose a new algorithm for counting shells.";

testCriterion("complexity-analysis", {
  "a bound": ["pass?", paper(`${PROPOSAL} It takes O(n log n) time.`)],
  "cost over sizes": ["pass?", paper(`${PROPOSAL} We plot its running time as a function of the number of shells.`)],
  "one timing": ["fail?", paper(`${PROPOSAL} It is efficient, with a running time of 3 seconds.`)],
  "no algorithm": ["not-applicable", paper("We counted snails in linear transects.")],
});
