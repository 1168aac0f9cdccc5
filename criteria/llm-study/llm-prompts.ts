import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { MAY_APPLY, mayNotCover } from "../doubts.ts";
import type { Facts } from "../facts/facts.ts";
import { unreadAnswers } from "../facts/gaps.ts";
import { modelSigns } from "../facts/study/packs.ts";
import { promptsIn } from "../facts/study/prompts.ts";
import { listOf } from "../facts/words.ts";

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
  rests_on: ["docs", "code", "settings", "data"],
  exhaustive: true,
  detect,
  advise: ({ docs }) =>
    `Add the full text of each prompt, with its system message and examples, and name the files in ${docs.readmeName}.`,
};

function detect(facts: Facts): Conclusion {
  const { docs, study, tree } = facts;
  const signs = modelSigns(facts);
  if (signs.length === 0) {
    return notApplicable("The package shows no prompting of a language model.", { doubts: [MAY_APPLY] });
  }
  const { inFiles, inCode, inDocs, inLogs, named, missing } = promptsIn(facts);
  const found = [...inFiles.slice(0, 2), ...inCode.slice(0, 3), ...inLogs.slice(0, 1), ...inDocs.slice(0, 2)];
  if (missing[0]) {
    return fail({
      doubts: ["the prompts may be shipped under another name"],
      problems: missing.map((place) => ({
        kind: "missing-prompts",
        subject: "",
        place,
        message: "takes its prompts from somewhere outside the package",
        fix: "Add the prompts that this line loads, word for word.",
        certain: false,
      })),
      headline: "takes its prompts from somewhere outside the package",
      reason: `${missing[0].entry.path} prompts a model with text from a module or service that is not shipped.`,
      suggestion: `Add the prompts that ${missing[0].entry.path} loads, word for word.`,
      places: [...missing.slice(0, 2), ...found],
    });
  }
  if (found[0]) {
    const worded = new Set(inCode.map(({ entry }) => entry));
    return pass({
      doubts: [
        (study.callsModel.length === 0 || !study.callsModel.every(({ entry }) => worded.has(entry))) &&
        mayNotCover("prompted task"),
      ],
      headline: "holds a prompt",
      reason: `Prompts are written out in ${listOf(found.map(({ entry }) => entry.path), 3)}.`,
      places: [...found, ...signs.slice(0, 1)],
    });
  }

  const spoken = docs.find(/prompt/i, { within: docs.all });
  return fail({
    doubts: [
      study.callsModel.length > 0 && "the code may build its prompts from parts",
      spoken.length > 0 && "the docs speak of prompts",
      tree.withRole("data").length > 0 && "the data may hold the prompts",
    ],
    byAbsence: true,
    unread: unreadAnswers(tree, named),
    headline: "shows that a model was prompted, but the prompts are not shipped",
    reason: "Searched files named for prompts, the strings of the code, configuration, docs and tables for the text " +
      "of a prompt, and found none.",
    places: [...signs.slice(0, 3), ...spoken.slice(0, 3)],
  });
}
