import { paper, testCriterion } from "../cases.ts";

const INTERVIEWS = "We ran semi-structured interviews, and applied thematic analysis to them.";

testCriterion("researcher-reflexivity", {
  "a background and its effect": [
    "pass?",
    paper(`${INTERVIEWS} Our background as wardens may have shaped how we read the answers.`),
  ],
  "bias in general": ["fail?", paper(`${INTERVIEWS} Researcher bias is possible.`)],
  "categories that come out of sorting by hand": [
    "fail?",
    paper("We manually analysed the logs. Two authors independently labelled them, and derived five categories."),
  ],
  "a look at some outputs": ["not-applicable?", paper("We give a qualitative analysis of the network's errors.")],
});
