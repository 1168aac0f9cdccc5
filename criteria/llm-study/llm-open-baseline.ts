import { type Conclusion, fail, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { hintsAt, UNWEIGHED_REASON } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { listOf } from "../facts/words.ts";

export const llmOpenBaseline: PaperCriterion = {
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
  detect,
  advise: () =>
    "Report the main experiment for at least one named model with downloadable weights, or say what rules that out.",
};

const RULED_OUT =
  /\bopen(?:[- ](?:weights?|source))? (?:\w+ )?(?:models?|LLMs?)\b.{0,120}\b(?:because|since|lack|could not|cannot|do not support|failed)\b|\b(?:because|since) .{0,40}\bno open(?:[- ](?:weights?|source))? (?:\w+ )?(?:models?|LLMs?)\b/i;
const RUN =
  /\b(?:us(?:e|es|ed|ing)|evaluat\w+|fine-?tun\w+|train\w*|prompt\w*|r[au]n|compar\w+|experiments?|baselines?|results?|achiev\w+|employ\w*)\b|\d\.\d/i;

function detect({ text, languageModels, people }: PaperFacts): Conclusion {
  const { uses, open, hosted, mentions } = languageModels;
  const run = open.filter(({ sentence }) => RUN.test(sentence.text));
  if (uses.length === 0 && run.length < 2) {
    return notApplicable("No language model seems to be evaluated.", {
      doubts: [hintsAt("a language model", [...mentions, ...open])],
      places: [...open.map(({ sentence }) => sentence), ...mentions],
    });
  }
  if (run.length > 0) {
    return pass({
      doubts: [run.length < 4 && "the main experiment may not use the open model"],
      headline: "names a model with open weights; check that the main experiment uses it",
      reason: `The study runs a model with downloadable weights: ${listOf(run.flatMap(({ names }) => names), 3)}.`,
      places: text.ranked(run.map(({ sentence }) => sentence)),
    });
  }
  const excused = text.own(RULED_OUT);
  if (excused.length > 0) {
    return pass({
      doubts: [UNWEIGHED_REASON],
      headline: "seems to say why no open model was used",
      reason: "The paper gives a reason that rules out models with open weights.",
      places: excused,
    });
  }
  if (people.certain && !uses.some(({ text }) => /\bwe (?:\w+ )?(?:prompt|evaluat|quer|benchmark)/i.test(text))) {
    return notApplicable("The study seems only to observe people who use a product.", {
      doubts: ["it may evaluate the model too"],
      places: [...uses.slice(0, 3), ...people.participants],
    });
  }
  return fail({
    doubts: ["it may use an open model that the rules do not know"],
    byAbsence: true,
    headline: "evaluates no model with open weights",
    reason: `The study uses ${
      listOf(hosted.flatMap(({ names }) => names), 3) || "a language model"
    }. Searched ${text.name} for results of a model with downloadable weights, or a reason against one, and found none.`,
    places: [...uses.slice(0, 3), ...hosted.map(({ sentence }) => sentence)],
  });
}
