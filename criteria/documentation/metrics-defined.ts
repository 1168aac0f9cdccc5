import type { Criterion } from "../../core/criterion.ts";

export const metricsDefined: Criterion = {
  id: "metrics-defined",
  topic: "Documentation",
  subtopic: "Experimental & Methodological",
  scope: "paper",
  question: "Is every measure behind the main results defined?",
  additional_information: "Measures with one name often have several variants.",
  input_needed: "Result tables, and the definitions of their measures.",
  detection_strategy:
    "List the measures behind the main results, and look for a formula, a citation, or a standard name with its " +
    "variant.",
  success_failure_conditions: {
    applies: "Not applicable when there are no quantitative results.",
    pass: "Each has a formula, operational definition or citation. A standard name suffices (accuracy, RMSE) if any " +
      "variant, such as macro averaging or the cut-off k, is stated.",
    fail: 'An undefined custom score; multi-class F1 without its averaging; "performance" with no unit.',
  },
  sources: ["aaai", "naacl", "sigsoft-es"],
};
