import type { Criterion } from "../../core/criterion.ts";

export const llmVersionAndDate: Criterion = {
  id: "llm-version-and-date",
  pack: "llm-study",
  topic: "Studies with Language Models",
  subtopic: "Studies with Language Models",
  scope: "artifact",
  question: "Is it recorded exactly which model answered, and when?",
  additional_information: "A hosted model changes behind its name, so the date is part of its identity.",
  input_needed: "Model identifiers and dates in docs, configuration, code and logs.",
  detection_strategy: "Tell hosted models from local ones, then look for an exact identifier and, if hosted, a date.",
  success_failure_conditions: {
    applies: "Not applicable when no language model is used.",
    pass:
      "Hosted models: the exact identifier plus the month of the runs, in docs, configuration or logs. Local models: the exact checkpoint name, with size and any quantisation.",
    fail:
      '"ChatGPT" or a family name; a hosted identifier with no run date; a model\'s release date offered as the run date.',
  },
  sources: ["llm-se", "guide-llm"],
};
