import { paper, testCriterion } from "../cases.ts";

testCriterion("assumptions-stated", {
  "conditions in the statement": [
    "pass",
    paper("Theorem 1. If the tide is periodic, then the count x = f(t) is bounded."),
  ],
  "mild conditions": ["fail?", paper("Theorem 1. Under mild conditions, the count x = f(t) is bounded."), {
    says: /mild conditions/,
  }],
  "mild conditions that are labelled": [
    "pass?",
    paper("Assumption 1. The tide is periodic.\n\nTheorem 1. Under mild conditions, the count x = f(t) is bounded."),
  ],
  "a proof of concept": ["not-applicable", paper("We built a proof of concept.")],
});
