import type { Criterion } from "../../core/criterion.ts";

export const llmSamplingSettings: Criterion = {
  id: "llm-sampling-settings",
  pack: "llm-study",
  topic: "Studies with Language Models",
  subtopic: "Studies with Language Models",
  scope: "artifact",
  question: "Are the generation settings recorded?",
  additional_information: "Defaults differ between services, and change over time.",
  input_needed: "Arguments of calls to models, configuration, and the docs.",
  detection_strategy: "Look for a temperature and an output limit with values, or a statement that defaults were used.",
  success_failure_conditions: {
    applies: "Not applicable when no language model generates text.",
    pass:
      "For each model, temperature (or greedy decoding) and output limit are set in code, configuration or docs, or docs say defaults were used or could not be changed. With this pack on, hyperparameter-values ignores generation settings.",
    fail: "Calls that silently rely on defaults; settings exposed as arguments with no recorded values.",
  },
  sources: ["llm-se", "guide-llm"],
};
