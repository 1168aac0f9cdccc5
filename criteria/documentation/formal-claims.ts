import type { Criterion } from "../../core/criterion.ts";

export const formalClaims: Criterion = {
  id: "formal-claims",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Is the conclusion of each new theoretical claim stated precisely?",
  additional_information: "A claim made only in passing cannot be proved, refuted or cited exactly.",
  input_needed: "Theorems, lemmas, propositions, numbered formulas and the notation that they use.",
  detection_strategy:
    "Match each theoretical claim of the abstract and introduction to a labelled statement whose symbols are " +
    "defined.",
  success_failure_conditions: {
    applies: "Not applicable when the paper claims no theorem, bound or formal guarantee.",
    pass: "Each claim has a labelled theorem, lemma, proposition or numbered formula whose symbols are defined.",
    fail: "Soundness, convergence or optimality is asserted only in running prose; the conclusion uses undefined " +
      "symbols.",
  },
  sources: ["aaai", "neurips", "pineau"],
};
