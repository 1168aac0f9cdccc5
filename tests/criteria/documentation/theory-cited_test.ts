import { paper, testCriterion } from "../cases.ts";

const THEOREM = "Theorem 1. If the tide is periodic, then the count x = f(t) is bounded.";

testCriterion("theory-cited", {
  "a textbook name": ["pass?", paper(`${THEOREM}\n\nProof. The bound follows by Jensen's inequality.`), {
    says: /Jensen/,
  }],
  "well known, with a citation": ["pass?", paper(`${THEOREM}\n\nProof. It is well known that such sums converge [7].`)],
  "well known, and no more": ["fail?", paper(`${THEOREM}\n\nProof. It is well known that such sums converge.`)],
  "well known, outside any proof": ["not-applicable", paper("It is well known that snails are slow.")],
});
