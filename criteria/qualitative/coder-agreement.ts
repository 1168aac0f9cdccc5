import type { Criterion } from "../../core/criterion.ts";

export const coderAgreement: Criterion = {
  id: "coder-agreement",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "artifact",
  question: "Is it recorded how coders' judgements were compared and reconciled?",
  additional_information:
    "Both parts are needed: a trace of the separate judgements, and how differences were settled.",
  input_needed: "Labels of each coder, agreement statistics, logs of disagreements, and the docs.",
  detection_strategy: "Look for a record of the comparison, and then for the procedure in the docs.",
  success_failure_conditions: {
    applies:
      "Not applicable when there is no human coding, or docs declare a single coder or an interpretivist or reflexive approach.",
    pass:
      "Per-coder labels, an agreement statistic or a disagreement log is present, and docs state how differences were settled.",
    fail:
      'Merged labels only; "the authors discussed the codes" with no record; a statistic with no resolution procedure.',
  },
  sources: ["sigsoft-es"],
};
