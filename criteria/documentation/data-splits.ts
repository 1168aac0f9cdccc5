import type { Criterion } from "../../core/criterion.ts";

export const dataSplits: Criterion = {
  id: "data-splits",
  topic: "Documentation",
  subtopic: "Data",
  scope: "paper",
  question: "Does the paper say how data were divided for fitting and evaluation?",
  additional_information: "Results on held-out data depend on how the data were divided.",
  input_needed: "The experimental setup.",
  detection_strategy:
    "Look for sizes, proportions or folds together with the rule of assignment, or for a named published split.",
  success_failure_conditions: {
    applies: "Not applicable when no model is evaluated on held-out data.",
    pass: "Sizes, proportions or fold count together with the assignment rule (random, stratified, temporal, by " +
      "project), or a named published split.",
    fail: '"We split the data"; percentages without a rule; a validation set is used but never defined.',
  },
  sources: ["pineau", "neurips", "acl"],
};
