import { paper, testCriterion } from "../cases.ts";

const REUSE = "We evaluate on the Shoreline dataset [3].";

testCriterion("third-party-terms", {
  "a licence": ["pass?", paper(`${REUSE} It is distributed under the CC BY 4.0 licence.`)],
  "publicly available": ["fail?", paper(`${REUSE} It is publicly available.`)],
  "the licence of the authors' own code": ["fail?", paper(`${REUSE} We release our code under the MIT licence.`)],
  "a general library": ["not-applicable?", paper("We used the NumPy toolkit [2].")],
});
