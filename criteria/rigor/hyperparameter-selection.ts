import { type Conclusion, fail, nothingTunable, type PaperCriterion, pass } from "../detector.ts";
import { mayNotCover, OTHER_WORDING } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";

export const hyperparameterSelection: PaperCriterion = {
  id: "hyperparameter-selection",
  topic: "Experimental Rigor",
  subtopic: "Hyperparameter Transparency",
  scope: "paper",
  question: "Does the paper explain how the final settings were chosen?",
  additional_information: "Settings chosen on the test data overstate results.",
  input_needed: "The description of tuning.",
  detection_strategy:
    "Look for the selection measure and the data that it was computed on, or for a statement that defaults were " +
    "used.",
  success_failure_conditions: {
    applies: "Not applicable when nothing is tunable.",
    pass:
      "It names the selection measure and the data it was computed on, or says the values are defaults or come from " +
      "cited work.",
    fail: '"Chosen empirically"; "worked best" with no measure; values listed with no origin.',
  },
  sources: ["aaai", "pineau", "neurips", "sigsoft-es"],
  detect,
  advise: () =>
    "Say which measure chose the final settings and on which data, or that they are defaults or come from a cited work.",
};

const CHOSEN = /\b(?:cho+s(?:e|en|ing)|select\w*|pick\w*|tun(?:e|ed|ing)|determin\w+|optimi[sz]ed|best)\b/i;
const ON_DATA =
  /\b(?:validation|dev(?:elopment)? (?:set|data|split)|held.out|hold.?out|cross.?validat\w+|out.of.bag|train(?:ing)? (?:set|data|error|loss))\b/i;
const BY_MEASURE =
  /\b(?:loss|errors?|accuracy|F-?1|AU(?:RO)?C|R?MSE|MAE|BLEU|perplexity|likelihood|precision|recall|reward|deviance|\w+ score)\b/i;
const CRITERION =
  /\b(?:by|via|using|through|with) (?:\S+ )?cross.?validation\b|\b(?:AIC|BIC|WAIC|information criterion|silhouette|marginal likelihood)\b/i;

function detect(paper: PaperFacts): Conclusion {
  const { text, tuning: { tunable, searched, inherited, settings } } = paper;
  if (tunable.length === 0) return nothingTunable(paper);
  const measured = text.ranked(
    [
      ...text.own(CHOSEN, ON_DATA, BY_MEASURE),
      ...settings.filter(({ text }) => CHOSEN.test(text) && CRITERION.test(text)),
    ],
    /param|cho+s|select/i,
  );
  if (measured.length + inherited.length > 0) {
    return pass({
      doubts: [mayNotCover("main setting")],
      headline: "says where settings come from; check that this covers the main ones",
      reason: measured.length > 0
        ? "The paper names the measure and the data by which settings were chosen."
        : "The paper says that settings are defaults, or come from other work.",
      places: [...measured.slice(0, 3), ...inherited.slice(0, 2), ...tunable],
    });
  }
  return fail({
    doubts: [OTHER_WORDING],
    byAbsence: true,
    headline: searched.length > 0
      ? "tunes settings without naming the measure and the data"
      : "gives settings without their origin",
    reason:
      `Searched ${text.name} for a selection measure with the data that it was computed on, and for defaults or cited values, and found none.`,
    places: [...searched.slice(0, 3), ...tunable],
  });
}
