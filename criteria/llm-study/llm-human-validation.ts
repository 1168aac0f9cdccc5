import type { Criterion } from "../../core/criterion.ts";

export const llmHumanValidation: Criterion = {
  id: "llm-human-validation",
  pack: "llm-study",
  topic: "Studies with Language Models",
  subtopic: "Studies with Language Models",
  scope: "paper",
  question: "Were model-made labels or judgements checked by people?",
  additional_information: "A model's labels are measurements, whose error must be known.",
  input_needed: "The account of labelling or judging by a model, and of any check by people.",
  detection_strategy:
    "Decide whether a model made the study's labels, then look for a sample size and an agreement figure.",
  success_failure_conditions: {
    applies: "Not applicable when no language model serves as annotator, judge or synthesiser of study data.",
    pass:
      "Its outputs are compared with human judgements on a sample of stated size, with an agreement or error figure.",
    fail:
      '"We spot-checked" without numbers; validation only by another model; accuracy borrowed from a different task.',
  },
  sources: ["llm-se", "guide-llm"],
};
