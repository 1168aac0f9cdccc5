import type { Criterion } from "../../core/criterion.ts";

export const completeProofs: Criterion = {
  id: "complete-proofs",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Does every new formal result come with a full proof?",
  additional_information: "Only the presence of a proof is judged, never whether it is right.",
  input_needed: "Proof environments, appendices, and pointers to supplements or mechanised proofs.",
  detection_strategy: "Pair each new statement with a proof or with a pointer that names where the proof is.",
  success_failure_conditions: {
    applies: "Not applicable when the paper states no new theorem, lemma or proposition.",
    pass:
      "Each has a proof in the text or appendix, or a pointer to a specific supplement, report or mechanised proof. " +
      "Correctness is not judged.",
    fail: 'Only a sketch; "omitted for space" with no pointer; experiments offered in place of proof.',
  },
  sources: ["aaai", "neurips", "pineau"],
};
