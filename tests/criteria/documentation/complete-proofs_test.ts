import { paper, testCriterion } from "../cases.ts";

const THEOREM = "Theorem 1. If the tide is periodic, then the count x = f(t) is bounded.";

testCriterion("complete-proofs", {
  "a proof follows": ["pass", paper(`${THEOREM}\n\nProof. The count is a sum of bounded terms.`)],
  "a proof in the appendix": [
    "pass",
    paper(
      `${THEOREM}\n\n## Appendix\n\nProof of Theorem 1. The count is a sum of bounded terms. This completes the proof.`,
    ),
  ],
  "a pointer to a report": ["pass?", paper(`${THEOREM}\n\nThe proof is in our technical report [4].`)],
  "omitted for space": ["fail", paper(`${THEOREM}\n\nWe omit the proof for lack of space.`), { says: /Theorem 1/ }],
  "only a sketch": ["fail?", paper(`${THEOREM}\n\nProof sketch. Sum the terms.`)],
  "a promise is no pointer": ["fail?", paper(`${THEOREM}\n\nIn the future, a full version will have all proofs.`)],
  "a borrowed theorem": [
    "not-applicable?",
    paper("Theorem 1 (Marsh et al., 1999). If the tide is periodic, then the count x = f(t) is bounded."),
  ],
  "each unproved result is a problem": ["fail?", paper(`${THEOREM}\n\n${THEOREM.replace("1", "2")}`), {
    problems: ["missing-proof PAPER.md:5", "missing-proof PAPER.md:7"],
  }],
});
