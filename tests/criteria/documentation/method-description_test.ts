import { paper, testCriterion } from "../cases.ts";

const PROPOSAL = "We propose a new algorithm for counting shells.";

testCriterion("method-description", {
  "pseudocode": ["pass", paper(`${PROPOSAL}\n\nAlgorithm 1: Counting shells`)],
  "ordered prose": [
    "pass?",
    paper(`${PROPOSAL} First, it finds the edges. Then, it joins them. Finally, it counts the rings.`),
  ],
  "benefits only": ["fail?", paper(`${PROPOSAL} It is fast and simple.`)],
  "readers are sent to the code": ["fail?", paper(`${PROPOSAL} For the details, see our code.`), {
    says: /sends readers/,
  }],
  "a study is presented, not a method": [
    "not-applicable?",
    paper("We present a survey of methods for counting shells."),
  ],
  "formulas and a diagram": [
    "pass",
    paper(`${PROPOSAL}\n\nThe count is n = a + b (1)\n\nFigure 1: Overview of the counter.`),
    { says: /1 formula and a diagram/ },
  ],
  "a derivation": ["pass?", paper(`We derive the growth.${"\n\nIt is g = a + b (1)".repeat(8)}`), {
    says: /8 formulas/,
  }],
  "a long section of prose": ["pass?", paper(`${PROPOSAL}${" It looks at a ring.".repeat(10)}`), {
    says: /under "Method"/,
  }],
});
