import { type Conclusion, nothingTunable, type PaperCriterion, pass } from "../detector.ts";
import { mayNotCover } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { readingsOf } from "../facts/paper/text.ts";
import { phrases } from "../facts/text/word-lists.ts";
import { unsaid } from "../unsaid.ts";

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

const CHOSEN = phrases("choos*, chose*, select*, pick*, tune, tuned, tuning, determin*, optimised, optimized, best");
const ON_DATA = phrases(`
  validation, dev set, dev data, dev split, development set, development data, development split, held out, hold out,
  holdout, cross validat*, out of bag, train* set, train* data, train* error, train* loss`);
const BY_MEASURE = phrases(`
  loss, error*, accuracy, f1, f 1, auc, auroc, rmse, mse, mae, bleu, perplexity, likelihood, precision, recall, reward,
  deviance, score`);
const CRITERION = phrases("cross validation, aic, bic, waic, information criterion, silhouette, marginal likelihood");

function detect(paper: PaperFacts): Conclusion {
  const { text, sentences, tuning: { tunable, searched, inherited, settings } } = paper;
  if (tunable.length === 0) return nothingTunable(paper);
  const measured = text.ranked(
    [
      ...text.own(CHOSEN, ON_DATA, BY_MEASURE),
      ...settings.filter(({ text }) => CHOSEN.test(text) && CRITERION.test(text)),
    ],
    /param|cho+s|select/i,
  );
  const origins = sentences.ask("settings-origin", [
    ...readingsOf([...measured, ...inherited]),
    ...readingsOf(searched, "does not name both the measure and the data"),
  ]);
  if (origins.yes.length > 0) {
    return pass({
      doubts: [mayNotCover("main setting")],
      headline: "says where settings come from; check that this covers the main ones",
      reason: measured.length > 0
        ? "The paper names the measure and the data by which settings were chosen."
        : "The paper says where its settings come from.",
      places: [...origins.places.slice(0, 5), ...tunable],
    });
  }
  return unsaid(origins, {
    headline: "gives settings without their origin",
    searched:
      `${text.name} for a selection measure with the data that it was computed on, and for defaults or cited values`,
    lacks: "does not say how the values were chosen",
    places: tunable,
  });
}
