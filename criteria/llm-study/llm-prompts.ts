import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { modelSigns } from "../facts/study/packs.ts";
import { promptsIn } from "../facts/study/prompts.ts";

export const llmPrompts: ArtifactCriterion = {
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
  detect,
  advise: ({ docs }) =>
    `Add the full text of each prompt, with its system message and examples, and name the files in ${docs.readmeName}.`,
};

function detect(facts: Facts): Conclusion {
  const signs = modelSigns(facts);
  if (signs.length === 0) {
    return notApplicable("The package shows no prompting of a language model.", { settled: false });
  }
  const places = Object.values(promptsIn(facts)).flat();
  if (places[0]) {
    return pass({
      settled: false,
      headline: "holds a prompt",
      reason: `${places[0].entry.path} holds a prompt.`,
      places,
    });
  }
  return fail({
    settled: false,
    byAbsence: true,
    headline: "shows that a model was prompted, but the prompts are not shipped",
    reason: "Searched files, code, docs and logs for the text of a prompt, and found none.",
    places: signs,
  });
}
