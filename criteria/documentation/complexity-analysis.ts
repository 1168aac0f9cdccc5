import { type Conclusion, fail, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { hintsAt, OTHER_WORDING } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { anyOf } from "../facts/words.ts";

export const complexityAnalysis: PaperCriterion = {
  id: "complexity-analysis",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Does the paper say how the cost of its algorithm grows?",
  additional_information: "Cost at one input size does not tell a reader whether the method suits theirs.",
  input_needed: "Complexity statements, and tables or plots of cost against size.",
  detection_strategy: "Look for a bound in terms of input size, or for measurements at three or more sizes.",
  success_failure_conditions: {
    applies: "Not applicable when the paper proposes no algorithm.",
    pass: "A time, memory or sample bound in terms of input size, or cost measured at three or more input sizes.",
    fail: '"Efficient" or "scalable" without support; timing at a single size.',
  },
  sources: ["pineau", "neurips"],
  detect,
  advise: () =>
    "Give the algorithm's time or memory as a bound in the size of its input, or measure it at three or more sizes.",
};

const COST =
  /\b(?:(?:computational|time|space|sample|query|message|communication|worst.case) complexit(?:y|ies)|space requirements|(?:run|running|execution|computation(?:al)?|verification|training|inference|solving|prediction|CPU|wall.clock)[- ]?times?|memory|(?:computational|time) (?:cost|effort|burden)|operations|flops|queries|overhead|timings?)\b/i;
const BIG_O = /(?<![\p{L}\d])(?:[OΘΩÕ𝒪𝑂]|\\mathcal\{O\}) ?\((?![\d.]{1,9}\))[^()]{1,60}[()]/u;
const GROWTH = anyOf(
  /\b(?:grows?|scal(?:es?|ing)|increas(?:es?|ing)|is|are|requirements?|complexity|cost|time) (?:\w+ ){0,2}(?:(?:sub|super|log)-?)?(?:linear|quadratic|cubic|exponential|logarithmic|polynomial)(?:al)?(?:ly)? (?:in|with)\b/,
  /\b(?:linear|quadratic|cubic|logarithmic|polynomial)[- ](?:time|space|memory|complexity|cost)\b/,
);
const OVER_SIZES = anyOf(
  /\b(?:as a function of|when (?:varying|increasing)|versus|vs\.?|against|with (?:respect to|increasing|growing|varying)|for (?:different|increasing|varying|various)|as we (?:increase|vary|scale)|(?:grows?|scales?|increases?) with) (?:[\w-]+ ){0,3}(?:sizes?|number of|lengths?|dimension\w*)\b/,
  /\bas the (?:[\w-]+ ){0,2}(?:size|number|length|dimension)\b.{0,40}\b(?:grows|increases)/,
);
const EFFICIENT = /\b(?:efficient(?:ly)?|scalab(?:le|ility)|fast(?:er)?|lightweight)\b/i;

function detect({ text, method }: PaperFacts): Conclusion {
  const { algorithms, proposals, listings } = method;
  const bounds = [
    ...text.own(BIG_O).filter((sentence) =>
      COST.test(sentence.text) ||
      /\b(?:time|space|cost|steps|complexity|comput\w+|calculat\w+|takes|requires)\b/.test(sentence.text)
    ),
    ...text.own(GROWTH).filter(({ text }) =>
      COST.test(text) || /\b(?:complexity|costs?|algorithm|(?:in|linear|polynomial)[- ]time)\b/.test(text)
    ),
  ];
  const measured = [...text.own(COST, OVER_SIZES), ...text.own(COST, /^Fig.{0,80}\bscal(?:ing|ability)\b/i)];
  if (proposals.length > 0 && bounds.length + measured.length > 0) {
    return pass({
      doubts: [(listings.length === 0 || bounds.length < 3) && "the cost may not be that of the new algorithm"],
      headline: "says how a cost grows; check that it is the new algorithm's",
      reason: bounds.length > 0
        ? "The paper bounds a cost by the size of the input."
        : "The paper measures cost over several sizes.",
      places: [...text.ranked(bounds, BIG_O, COST).slice(0, 3), ...measured.slice(0, 2), proposals[0]!],
    });
  }
  if (algorithms.length === 0) {
    return notApplicable("The paper seems to propose no algorithm.", {
      doubts: [hintsAt("an algorithm", [...proposals, ...text.own(/\balgorithm|\bcomplexity/i)])],
      places: proposals,
    });
  }
  return fail({
    doubts: [OTHER_WORDING],
    byAbsence: true,
    headline: "proposes an algorithm, but does not say how its cost grows",
    reason:
      `Searched ${text.name} for a bound on time, memory or samples, and for cost measured over several sizes, and found neither.`,
    places: [...algorithms.slice(0, 2), ...text.own(COST).slice(0, 2), ...text.own(EFFICIENT)],
  });
}
