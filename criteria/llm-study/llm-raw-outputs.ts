import type { Criterion } from "../../core/criterion.ts";

export const llmRawOutputs: Criterion = {
  id: "llm-raw-outputs",
  pack: "llm-study",
  topic: "Studies with Language Models",
  subtopic: "Studies with Language Models",
  scope: "artifact",
  question: "Are the model's unedited responses preserved?",
  additional_information: "A hosted model may be gone or changed, so its answers are the only evidence that lasts.",
  input_needed: "Files of responses or traces, and links to them.",
  detection_strategy: "Look for records that hold a model's full text beside the identifier of its input.",
  success_failure_conditions: {
    applies: "Not applicable when no language model generates text, or docs explain why responses are withheld.",
    pass:
      "Full responses, or agent traces, are shipped or directly linked for each model and can be matched to their inputs. With this pack on, raw-data ignores model responses.",
    fail: "Parsed labels or scores only; hand-picked examples; responses with no input identifier.",
  },
  sources: ["llm-se", "guide-llm"],
};
