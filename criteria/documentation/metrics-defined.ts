import { type Conclusion, fail, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { MAY_APPLY, mayNotCover, OTHER_WORDING } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";

export const metricsDefined: PaperCriterion = {
  id: "metrics-defined",
  topic: "Documentation",
  subtopic: "Experimental & Methodological",
  scope: "paper",
  question: "Is every measure behind the main results defined?",
  additional_information: "Measures with one name often have several variants.",
  input_needed: "Result tables, and the definitions of their measures.",
  detection_strategy:
    "List the measures behind the main results, and look for a formula, a citation, or a standard name with its " +
    "variant.",
  success_failure_conditions: {
    applies: "Not applicable when there are no quantitative results.",
    pass: "Each has a formula, operational definition or citation. A standard name suffices (accuracy, RMSE) if any " +
      "variant, such as macro averaging or the cut-off k, is stated.",
    fail: 'An undefined custom score; multi-class F1 without its averaging; "performance" with no unit.',
  },
  sources: ["aaai", "naacl", "sigsoft-es"],
  exhaustive: true,
  detect,
  advise: () =>
    "Define each measure behind the main results by a formula or a citation, and state its variant, such as macro averaging or the cut-off k.",
};

const STANDARD =
  /\b(?:accuracy|precision|recall|F-?1|F-(?:score|measure)|AU(?:RO)?C|R?MSE|MAE|BLEU|ROUGE|perplexity|IoU|mean (?:squared|absolute) error|odds ratios?|correlations?|throughput|latency|run-?time|percent(?:age)?s?|proportions?)\b/i;
const MEASURE = /\b(?:metrics?|measure[sd]?|scores?|index|rates?|errors?|ratios?|outcomes?|variables?)\b/i;
const DEFINED =
  /\b(?:defined?|calculated?|computed?|measured?|quantif(?:y|ied)|operationali[sz]ed?)\b.{0,60}\b(?:as|by|using|with)\b|\bis the (?:\w+ )?(?:number|ratio|fraction|proportion|percentage|share|average|mean|sum)\b|\bmeasures (?:the|how)\b/i;
const F1 = /\bF-?1\b/;
const MANY_CLASSES = /\bmulti-?(?:class|label)\b|\b(?:[3-9]|\d\d+|three|four|five|six|ten) classes\b/i;
const AVERAGING = /\b(?:macro|micro|weighted|per.class|each class|class-?wise)/i;
const OWN_SCORE = /\b(?:our|an? (?:new|novel|custom)) (?:[\w-]+ ){0,2}(?:score|index|metric)\b/i;

function detect({ text, results, method }: PaperFacts): Conclusion {
  const { quantitative } = results;
  const standard = text.own(STANDARD);
  const defined = text.ranked(text.own(MEASURE, DEFINED), STANDARD, /metric/i);
  if (
    quantitative.length + defined.length + standard.length === 0 &&
    text.own(/\b(?:simulat|numerical|experiment)/i).length === 0
  ) {
    return notApplicable("The paper seems to have no quantitative results.", { doubts: [MAY_APPLY] });
  }
  const [f1, classes] = [text.own(F1), text.own(MANY_CLASSES)];
  if (f1.length > 0 && classes.length > 0 && text.find(AVERAGING).length === 0) {
    return fail({
      doubts: ["the F1 score may be of a task with two classes"],
      byAbsence: true,
      headline: "reports F1 over several classes without its averaging",
      reason: `Searched ${text.name} for macro, micro or weighted averaging of F1, and found none.`,
      suggestion: "Say whether F1 is macro-averaged, micro-averaged or weighted.",
      places: [...f1.slice(0, 3), ...classes],
    });
  }
  const custom = text.own(OWN_SCORE).filter(({ cites }) => !cites);
  if (custom.length > 0 && defined.length + method.equations.length === 0) {
    return fail({
      doubts: [OTHER_WORDING],
      byAbsence: true,
      headline: "reports a measure of its own without defining it",
      reason: `Searched ${text.name} for a formula or a definition of "${
        OWN_SCORE.exec(custom[0]!.text)![0]
      }", and found none.`,
      places: custom,
    });
  }
  return pass({
    doubts: [
      (defined.length < 3 || quantitative.length < 5) && mayNotCover("measure"),
      f1.length > 0 && text.find(AVERAGING).length === 0 && "F1 is reported without its averaging",
    ],
    headline: "reports measures; check that each is standard or defined",
    reason: defined.length > 0
      ? "The paper defines its measures."
      : "The measures seem to be standard ones, or plain counts.",
    places: [...defined.slice(0, 3), ...text.ranked(standard, MEASURE).slice(0, 2), ...quantitative],
  });
}
