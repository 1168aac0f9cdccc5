import { type Conclusion, fail, notApplicable, nothingTunable, type PaperCriterion, pass } from "../detector.ts";
import { mayNotCover, OTHER_WORDING } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { anyOf } from "../facts/words.ts";
import { readingsOf } from "../facts/paper/text.ts";
import { unsaid } from "../unsaid.ts";

export const hyperparameterSearchSpace: PaperCriterion = {
  id: "hyperparameter-search-space",
  topic: "Experimental Rigor",
  subtopic: "Hyperparameter Transparency",
  scope: "paper",
  question: "Does the paper report which settings were tried?",
  additional_information: "The effort spent on tuning is part of a fair comparison.",
  input_needed: "The experimental setup and its appendix.",
  detection_strategy: "Look for candidate values or bounds of each tuned parameter, and for the number of trials.",
  success_failure_conditions: {
    applies: "Not applicable when nothing is tunable, or the paper says settings were fixed without tuning.",
    pass:
      "Each tuned parameter has its candidate values or bounds, and the number of trials is given or follows from " +
      "the grid.",
    fail: 'Final values only; "tuned extensively"; a random search with no trial count.',
  },
  sources: ["aaai", "pineau", "naacl", "acl"],
  detect,
  advise: () =>
    "List the values or bounds that were tried for each tuned setting, with the number of trials, or say that the settings were fixed without tuning.",
};

const CANDIDATES = anyOf(
  /[{[(] ?[-−]?[\d.]{1,12}(?:e[-−]?\d+|\^\S{1,6}|%|k)?(?: ?[,;] ?(?:[-−]?[\d.]{1,12}(?:e[-−]?\d+|\^\S{1,6}|%|k)?|…)){2,30} ?[})]|∈ ?[{[] ?[-−]?[\d.]/,
  /\b(?:from|between|range of|ranging) \d[\d.e−-]{0,10}%? (?:to|and) \d|\b\d[\d.e−-]{0,10}%?, \d[\d.e−-]{0,10}%?,? (?:and |or )?\d/,
);
const SAMPLED = /\b(?:random(?:i[sz]ed)? search|bayesian optimi[sz]ation|optuna|hyperopt)\b/i;
const BUDGET =
  /\b\d[\d,]{0,8} (?:\w+ )?(?:trials|configurations|iterations|evaluations|samples|runs|combinations|seconds|minutes|hours)\b/i;
const SPACE_TABLE = /\b(?:search|hyper-?parameter|configuration) (?:spaces?|ranges?|grids?)\b/i;

function detect(paper: PaperFacts): Conclusion {
  const { text, sentences, tuning: { tunable, searched, untuned, inherited, settings } } = paper;
  if (tunable.length === 0) return nothingTunable(paper);
  if (searched.length === 0 && untuned.length + inherited.length > 0) {
    return notApplicable("The settings seem to be defaults, or fixed without tuning.", {
      doubts: ["some other settings may have been tuned"],
      places: [...untuned, ...inherited.slice(0, 3), ...tunable],
    });
  }
  const byWords = [
    ...searched.flatMap((sentence) => text.around(sentence, 0, 1)).filter(({ text }) => CANDIDATES.test(text)),
    ...settings.filter(({ text }) => /∈ ?\{ ?[-−]?[\d.]{1,12}[^{}]{0,12},/.test(text)),
    ...text.own(SPACE_TABLE, /\bTable\b/),
  ];
  const tried = sentences.ask("settings-tried", [
    ...readingsOf(byWords),
    ...readingsOf(searched, "lists no values that were tried"),
  ]);
  const listed = tried.places;
  const unbudgeted = searched.filter((sentence) => SAMPLED.test(sentence.text) && !text.near(sentence, BUDGET, 4));
  const lacksBudget = unbudgeted.length > 0 &&
    unbudgeted.length === searched.filter(({ text }) => SAMPLED.test(text)).length;
  if (listed.length > 0 && !lacksBudget) {
    return pass({
      doubts: [mayNotCover("tuned setting")],
      headline: "lists values that were tried; check that each tuned setting has them",
      reason: "The paper gives candidate values or bounds for its settings.",
      places: [...listed.slice(0, 4), ...searched],
    });
  }
  if (listed.length > 0) {
    return fail({
      doubts: [OTHER_WORDING],
      byAbsence: true,
      headline: "samples settings without giving the number of trials",
      reason: `Searched ${text.name} for the number of trials, and found none.`,
      places: [...unbudgeted, ...listed],
    });
  }
  return unsaid(tried, {
    headline: "gives only the final settings",
    searched: `${text.name} for candidate values or bounds of the settings, and for a statement that none was tuned`,
    lacks: "lists no values that were tried",
    places: tunable,
  });
}
