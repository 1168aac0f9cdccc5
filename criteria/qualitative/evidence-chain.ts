import type { Criterion } from "../../core/criterion.ts";

export const evidenceChain: Criterion = {
  id: "evidence-chain",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "artifact",
  question: "Can each theme be traced to the material it came from?",
  additional_information: "A reader should be able to go from a theme back to what was said or observed.",
  input_needed: "Coded excerpts, and tables that join codes to participants or documents.",
  detection_strategy: "Look for records that hold both a code and the identifier of its source.",
  success_failure_conditions: {
    applies:
      "Not applicable when the package shows no qualitative coding, or docs explain why even excerpts are withheld.",
    pass:
      "Every top-level theme is linked to at least one excerpt or coded item carrying a source identifier. Full transcripts are not required.",
    fail: "Uncoded transcripts; counts per theme only; quotations with no source identifier.",
  },
  sources: ["sigsoft-es"],
};
