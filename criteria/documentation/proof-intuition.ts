import type { Criterion } from "../../core/criterion.ts";

export const proofIntuition: Criterion = {
  id: "proof-intuition",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Does the main text explain informally why each main theorem holds?",
  additional_information:
    "When proofs are moved to an appendix, the main text should still say why the result is true.",
  input_needed: "The text around each main theorem.",
  detection_strategy:
    "For each theorem whose proof is deferred, look nearby for a sketch or a sentence that gives the key idea.",
  success_failure_conditions: {
    applies: "Not applicable when there is no new theorem, or every proof appears whole in the main text.",
    pass: "Each theorem with a deferred proof has a sketch or at least one sentence naming the key idea of the " +
      "argument.",
    fail: 'Only "see appendix"; the text restates the result or its importance without saying why it is true.',
  },
  sources: ["aaai", "neurips"],
};
