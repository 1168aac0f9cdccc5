import type { Criterion } from "../../core/criterion.ts";

export const hyperparameterSelection: Criterion = {
  id: "hyperparameter-selection",
  topic: "Experimental Rigor",
  subtopic: "Hyperparameter Transparency",
  scope: "paper",
  question: "Does the paper explain how the final settings were chosen?",
  additional_information: "Settings chosen on the test data overstate results.",
  input_needed: "The description of tuning.",
  detection_strategy:
    "Look for the selection measure and the data that it was computed on, or for a statement that defaults were " +
    "used.",
  success_failure_conditions: {
    applies: "Not applicable when nothing is tunable.",
    pass:
      "It names the selection measure and the data it was computed on, or says the values are defaults or come from " +
      "cited work.",
    fail: '"Chosen empirically"; "worked best" with no measure; values listed with no origin.',
  },
  sources: ["aaai", "pineau", "neurips", "sigsoft-es"],
};
