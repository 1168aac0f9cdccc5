import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { openingOf } from "../facts/data/data.ts";
import { modelSigns } from "../facts/study/packs.ts";
import { responsesIn } from "../facts/study/responses.ts";

export const llmRawOutputs: ArtifactCriterion = {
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
  detect,
  advise: ({ docs }) =>
    `Ship or link each model's unedited responses with the identifier of each input, or say in ${docs.readmeName} why they are withheld.`,
};

function detect(facts: Facts): Conclusion {
  const signs = modelSigns(facts);
  if (signs.length === 0) return notApplicable("The package shows no text from a language model.", { settled: false });
  const { tables, folders, named } = responsesIn(facts);
  const places = [
    ...tables.filter(({ matched }) => matched).map(({ table }) => openingOf(table)),
    ...[...folders.map(([first]) => first!), ...named].map((entry) => ({ entry })),
    ...facts.links.filter(({ sentence, target }) =>
      /zenodo|figshare|osf\.io|drive\.google|huggingface.co\/datasets/.test(target) &&
      /\b(?:responses|outputs|generations|predictions|completions|logs|traces)\b/i.test(sentence)
    ),
  ];
  if (places[0]) {
    const reason = `${places[0].entry.path} holds or links responses.`;
    return pass({ settled: false, headline: "seems to hold the model's responses", reason, places });
  }
  return fail({
    settled: false,
    byAbsence: true,
    headline: "shows that a model was prompted, but its responses are not shipped",
    reason: "Searched tables, folders and links for a model's full text, and found none.",
    places: signs,
  });
}
