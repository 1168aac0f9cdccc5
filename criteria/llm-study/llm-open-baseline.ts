import type { Criterion } from "../../core/criterion.ts";

export const llmOpenBaseline: Criterion = {
  id: "llm-open-baseline",
  pack: "llm-study",
  topic: "Studies with Language Models",
  subtopic: "Studies with Language Models",
  scope: "paper",
  question: "Is at least one result obtainable with an open-weight model?",
  additional_information: "Results from a proprietary model cannot be had again once it is withdrawn.",
  input_needed: "The models that the experiments name.",
  detection_strategy: "List the models that are evaluated, and see whether one has open weights.",
  success_failure_conditions: {
    applies: "Not applicable when no language model is evaluated, or the study only observes people using a product.",
    pass:
      "The main experiment is reported for a named model with downloadable weights, or a specific reason rules this out.",
    fail: "Hosted proprietary models only; open models appear only in related or future work.",
  },
  sources: ["llm-se"],
};
