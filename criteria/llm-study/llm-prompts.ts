import type { Criterion } from "../../core/criterion.ts";

export const llmPrompts: Criterion = {
  id: "llm-prompts",
  pack: "llm-study",
  topic: "Studies with Language Models",
  subtopic: "Studies with Language Models",
  scope: "artifact",
  question: "Are the prompts included word for word?",
  additional_information: "A small change of wording can change a model's answers.",
  input_needed: "Prompt files, templates in code, and logs that hold the requests.",
  detection_strategy: "Find where a model is prompted, and then the full text that it is sent.",
  success_failure_conditions: {
    applies: "Not applicable when no language model is prompted.",
    pass:
      "Every prompted task has its full text or template, including any system message and examples, in files or code; template variables are filled by code or explained.",
    fail: "Paraphrases; truncated samples; prompts loaded from a private service; only some tasks covered.",
  },
  sources: ["llm-se", "guide-llm"],
};
