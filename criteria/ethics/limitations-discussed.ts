import type { Criterion } from "../../core/criterion.ts";

export const limitationsDiscussed: Criterion = {
  id: "limitations-discussed",
  topic: "Ethical and Governance",
  subtopic: "Responsible Use of Models & Code",
  scope: "paper",
  question: "Does the paper say where its findings or methods may not hold?",
  additional_information: "Limitations, or threats to validity, tell readers where not to rely on the findings.",
  input_needed: "The discussion, limitations or threats section.",
  detection_strategy: "Look for a limitation of this study together with its effect on the conclusions.",
  success_failure_conditions: {
    applies: "Always.",
    pass:
      "At least one limitation or validity threat specific to this study is named together with its effect on the " +
      "conclusions, under any heading.",
    fail: 'Future work only; "as with any study, threats exist"; limitations of earlier work only.',
  },
  sources: ["neurips", "acl", "sigsoft-es"],
};
