import { type Conclusion, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { nearestOf, unsaid } from "../unsaid.ts";

export const llmHumanValidation: PaperCriterion = {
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
  detect,
  advise: () =>
    "Have people label a sample of what the model labelled, and report the sample's size and the agreement or error rate.",
};

const BY_PEOPLE = /\b(?:humans?|manual(?:ly)?|by hand|annotators?|experts?|raters?|authors)\b/i;
const AGREEMENT =
  /\b(?:agree\w*|kappa|alpha|accura(?:cy|te)|correct|precision|F-?1|correlat\w+|error rate|matched)\b|κ/i;
const FIGURE = /\d ?%|\b0?\.\d\d/;
const SAMPLE = /\b\d[\d,]{1,8} (?:[a-z-]+ ){0,3}[a-z]{3,30}s\b|\bsample of \d|\bn ?= ?\d/i;

function detect({ text, languageModels }: PaperFacts): Conclusion {
  const { labelling, uses } = languageModels;
  if (labelling.length === 0) {
    return notApplicable("No language model seems to label, judge or make up the study's data.", {
      doubts: [uses.length > 0 && "the study uses a language model, which may make its labels"],
      places: uses,
    });
  }
  const checks = text.ranked(
    text.own(BY_PEOPLE, /\b(?:check|validat|verif|compar|agree|inspect|review|label|annotat)/i),
    AGREEMENT,
    SAMPLE,
  );
  const measured = checks.filter((sentence) =>
    text.near(sentence, SAMPLE, 2) &&
    text.around(sentence, 2).some(({ text }) => AGREEMENT.test(text) && FIGURE.test(text))
  );
  if (measured.length > 0) {
    return pass({
      doubts: ["the figures may not be of a check on the model's labels"],
      headline: "seems to compare the model's labels with people's",
      reason: "People checked a sample of stated size, and the paper reports the agreement.",
      places: [...text.around(measured[0]!, 0, 2), labelling[0]!, ...measured],
    });
  }
  return unsaid(nearestOf(checks), {
    headline: "takes labels from a model without a measured check by people",
    searched:
      `${text.name} for a comparison with people's judgements that gives the sample's size and an agreement or error figure`,
    lacks: "does not give both",
    places: [...labelling.slice(0, 3), ...checks],
  });
}
