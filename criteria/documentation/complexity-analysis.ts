import { type Conclusion, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { hintsAt } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { anyOf } from "../facts/words.ts";
import { readingsOf } from "../facts/paper/text.ts";
import { phrases } from "../facts/text/word-lists.ts";
import { unsaid } from "../unsaid.ts";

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

const COST = phrases(`
  computational complexit*, time complexit*, space complexit*, sample complexit*, query complexit*, message complexit*,
  communication complexit*, case complexit*, space requirements, runtime*, run time*, running time*, execution time*,
  comput* time*, verification time*, training time*, inference time*, solving time*, prediction time*, cpu time*,
  clock time*, memory, computational cost*, computational effort, computational burden, time cost*, operations, flops,
  queries, overhead, timing*`);
const BIG_O = /(?<![\p{L}\d])(?:[OΘΩÕ𝒪𝑂]|\\mathcal\{O\}) ?\((?![\d.]{1,9}\))[^()]{1,60}[()]/u;
const GROWTH = anyOf(
  /\b(?:grows?|scal(?:es?|ing)|increas(?:es?|ing)|is|are|requirements?|complexity|cost|time) (?:\w+ ){0,2}(?:(?:sub|super|log)-?)?(?:linear|quadratic|cubic|exponential|logarithmic|polynomial)(?:al)?(?:ly)? (?:in|with)\b/,
  /\b(?:linear|quadratic|cubic|logarithmic|polynomial)[- ](?:time|space|memory|complexity|cost)\b/,
);
const OVER_SIZES = anyOf(
  /\b(?:as a function of|when (?:varying|increasing)|versus|vs\.?|against|with (?:respect to|increasing|growing|varying)|for (?:different|increasing|varying|various)|as we (?:increase|vary|scale)|(?:grows?|scales?|increases?) with) (?:[\w-]+ ){0,3}(?:sizes?|number of|lengths?|dimension\w*)\b/,
  /\bas the (?:[\w-]+ ){0,2}(?:size|number|length|dimension)\b.{0,40}\b(?:grows|increases)/,
);

function detect({ text, method, sentences }: PaperFacts): Conclusion {
  const { algorithms, proposals, listings } = method;
  const bounds = [
    ...text.own(BIG_O).filter((sentence) =>
      COST.test(sentence.text) ||
      /\b(?:time|space|cost|steps|complexity|comput\w+|calculat\w+|takes|requires)\b/.test(sentence.text)
    ),
    ...text.asserting(GROWTH).filter(({ text }) =>
      COST.test(text) || /\b(?:complexity|costs?(?! function)|algorithm|(?:in|linear|polynomial)[- ]time)\b/.test(text)
    ),
  ];
  const measured = [...text.asserting(COST, OVER_SIZES), ...text.own(COST, /^Fig.{0,80}\bscal(?:ing|ability)\b/i)];
  const growth = sentences.ask("cost-growth", readingsOf([...text.ranked(bounds, BIG_O, COST), ...measured]));
  if (proposals.length > 0 && growth.yes.length > 0) {
    return pass({
      doubts: [(listings.length === 0 || bounds.length < 3) && "the cost may not be that of the new algorithm"],
      headline: "says how a cost grows; check that it is the new algorithm's",
      reason: bounds.length > 0
        ? "The paper bounds a cost by the size of the input."
        : "The paper says how a cost changes with the size of the input.",
      places: [...growth.places.slice(0, 4), proposals[0]!],
    });
  }
  if (algorithms.length === 0) {
    return notApplicable("The paper seems to propose no algorithm.", {
      doubts: [hintsAt("an algorithm", [...proposals, ...text.own(/\balgorithm|\bcomplexity/i)])],
      places: proposals,
    });
  }
  return unsaid(growth, {
    headline: "proposes an algorithm, but does not say how its cost grows",
    searched: `${text.name} for a bound on time, memory or samples, and for cost measured over several sizes`,
    lacks: "does not tie a cost to the size of the input",
    places: [...algorithms.slice(0, 2), ...text.own(COST).slice(0, 2)],
  });
}
