import type { Criterion } from "../../core/criterion.ts";

export const hyperparameterSearchSpace: Criterion = {
  id: "hyperparameter-search-space",
  topic: "Experimental Rigor",
  subtopic: "Hyperparameter Transparency",
  scope: "paper",
  question: "Does the paper report which settings were tried?",
  additional_information: "The effort spent on tuning is part of a fair comparison.",
  input_needed: "The experimental setup and its appendix.",
  detection_strategy: "Look for candidate values or bounds of each tuned parameter, and for the number of trials.",
  success_failure_conditions: {
    applies: "Not applicable when nothing is tunable, or the paper says settings were fixed without tuning.",
    pass:
      "Each tuned parameter has its candidate values or bounds, and the number of trials is given or follows from " +
      "the grid.",
    fail: 'Final values only; "tuned extensively"; a random search with no trial count.',
  },
  sources: ["aaai", "pineau", "naacl", "acl"],
};
