import type { Criterion } from "../../core/criterion.ts";

export const hyperparameterValues: Criterion = {
  id: "hyperparameter-values",
  topic: "Experimental Rigor",
  subtopic: "Hyperparameter Transparency",
  scope: "artifact",
  question: "Does the package record the settings used for the reported runs?",
  additional_information:
    "Tunable settings, such as a learning rate, a population size or a solver tolerance, change results.",
  input_needed: "Configuration files, argument defaults, assignments in code and documented commands.",
  detection_strategy:
    "Decide whether a tunable algorithm runs, then check that its settings have values and that none is required " +
    "but never given.",
  success_failure_conditions: {
    applies:
      "Not applicable when no learning, search, simulation or other tunable algorithm is run; ordinary regressions " +
      "and tests are not tunable.",
    pass: "Each setting has a value in configuration, code, documented commands or defaults those commands use; or a " +
      "scripted search sets it.",
    fail:
      'Required settings with no values; "see paper"; alternative configurations with none marked as used; docs and ' +
      "configuration disagree. Seeds belong to random-seeds.",
  },
  sources: ["pwc", "neurips", "aaai", "pineau"],
};
