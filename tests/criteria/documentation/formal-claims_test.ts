import { paper, testCriterion } from "../cases.ts";

testCriterion("formal-claims", {
  "a labelled theorem": ["pass", paper("Theorem 1. If the tide is periodic, then the count x = f(t) is bounded."), {
    says: /Theorem 1/,
  }],
  "a guarantee in prose": ["fail?", paper("Our algorithm is guaranteed to find every shell.")],
  "a numbered hypothesis is no theorem": ["not-applicable", paper("Proposition 1. Older snails stay in deeper pools.")],
  "a guarantee beside a formula": ["pass?", paper("We prove that the count converges.\n\nIts error is e ≤ 1/n (1)"), {
    says: /has formulas/,
  }],
});
