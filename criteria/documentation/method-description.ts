import type { Criterion } from "../../core/criterion.ts";

export const methodDescription: Criterion = {
  id: "method-description",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Is each new algorithm or model laid out step by step?",
  additional_information: "A reader should be able to implement the method from the paper without opening the code.",
  input_needed: "The method sections, algorithm listings, equations and architecture diagrams.",
  detection_strategy: "List each method that the paper calls new, then look for its inputs, outputs and ordered steps.",
  success_failure_conditions: {
    applies: "Not applicable when the paper proposes no algorithm, model or technique.",
    pass: "Inputs, outputs and ordered steps are given as pseudocode, equations, an explained diagram or prose.",
    fail: "Only goals or benefits are described; a named core step is never explained; readers are sent to the code " +
      "instead.",
  },
  sources: ["aaai", "pineau", "sigsoft-es"],
};
