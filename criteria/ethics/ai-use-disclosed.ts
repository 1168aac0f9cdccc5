import type { Criterion } from "../../core/criterion.ts";

export const aiUseDisclosed: Criterion = {
  id: "ai-use-disclosed",
  topic: "Ethical and Governance",
  subtopic: "Responsible Use of Models & Code",
  scope: "paper",
  question: "Does the paper say what role generative AI played in the research?",
  additional_information: "Readers need to know which parts of the research a generative model produced.",
  input_needed: "Method sections, acknowledgements and disclosure statements.",
  detection_strategy: "For each stated use of generative AI, look for the model's name and its task.",
  success_failure_conditions: {
    applies: "Not applicable when the paper shows no use of generative AI; never infer use from writing style.",
    pass: "Each use names the model or assistant and the task it performed. Versions and dates belong to " +
      "llm-version-and-date.",
    fail: '"AI tools were used"; generated data or labels with no model named; a model named with no role.',
  },
  sources: ["neurips", "acl", "llm-se"],
};
