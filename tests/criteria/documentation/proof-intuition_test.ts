import { paper, testCriterion } from "../cases.ts";

const THEOREM = "Theorem 1. If the tide is periodic, then the count x = f(t) is bounded.";
const APPENDIX =
  "\n\n## Appendix\n\nProof of Theorem 1. The count is a sum of bounded terms. This completes the proof.";

testCriterion("proof-intuition", {
  "the key idea": ["pass?", paper(`${THEOREM}\n\nThe key idea is that each tide undoes the last.${APPENDIX}`)],
  "importance is no reason": ["fail?", paper(`${THEOREM}\n\nThis result matters for every survey.${APPENDIX}`), {
    says: /Theorem 1/,
  }],
  "proved in the main text": ["not-applicable?", paper(`${THEOREM}\n\nProof. The count is a sum of bounded terms.`)],
  "a proposition with a sketch": [
    "pass?",
    paper(`Proposition 1. If x = f(t), then x is bounded.\n\nProof sketch. Each tide undoes the last.`),
    { says: /Proposition 1/ },
  ],
  "a theorem with no proof at all": ["fail?", paper(THEOREM), { at: "PAPER.md:5" }],
  "theorems whose labels were not read": [
    "fail?",
    paper("We use Theorem 1. It extends Theorem 2 here. So does Theorem 3 there. All proofs are in the appendix."),
    { says: /defers proofs/ },
  ],
  "no theorem": ["not-applicable", paper("We count shells.")],
});
