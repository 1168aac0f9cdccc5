import type { Criterion } from "../../core/criterion.ts";

export const codebook: Criterion = {
  id: "codebook",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "artifact",
  question: "Are the qualitative codes or themes defined?",
  additional_information: "A code's name does not say where it applies, so another reader could not code the same way.",
  input_needed: "Codebooks, coding schemes, and tables or exports of codes and themes.",
  detection_strategy: "Find the list of codes, and see whether they have definitions beside them.",
  success_failure_conditions: {
    applies: "Not applicable when the package shows no qualitative coding.",
    pass:
      "At least 80% of the final codes or themes have a definition or a rule for applying them, in any readable document or export.",
    fail:
      "Labels or frequencies only; a diagram without definitions; quotations alone. Column descriptions belong to data-dictionary.",
  },
  sources: ["sigsoft-es", "sigsoft-osp"],
};
