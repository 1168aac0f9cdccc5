import { type Conclusion, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { MAY_APPLY, mayNotCover } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { anyOf } from "../facts/words.ts";
import { readingsOf } from "../facts/paper/text.ts";
import { phrases } from "../facts/text/word-lists.ts";
import { unsaid } from "../unsaid.ts";

export const significanceTests: PaperCriterion = {
  id: "significance-tests",
  topic: "Experimental Rigor",
  subtopic: "Reliability & Statistical Reporting",
  scope: "paper",
  question: "Are claimed differences or associations backed by statistical inference?",
  additional_information: "Inference separates an effect from noise.",
  input_needed: "The main comparisons, and the statistical methods.",
  detection_strategy: "For each claimed difference or association, look for a named test or model with its result.",
  success_failure_conditions: {
    applies: "Not applicable when no comparison or association is claimed from noisy or sampled data.",
    pass: "The main claims name a test or model and report its p-value, an interval for the effect, or a posterior " +
      "summary.",
    fail: '"Significantly better" with no test; p-values from an unnamed test; bold type as the only support.',
  },
  sources: ["aaai", "neurips", "sigsoft-es"],
  detect,
  advise: () =>
    "Back each main comparison with a named test or model, and report its p-value or an interval for the effect.",
};

const TEST = anyOf(
  /\b(?:t|z|F|U|G|χ ?\^?2|χ²|chi.squared?|(?:one|two|[12]).?(?:sample|sided|tailed)|sign|rank.sum|signed.rank|permutation|randomi[sz]ation|binomial|likelihood.ratio|log.rank|exact|bootstrap|Wald|Welch[’']?s?)[- ]tests?\b|\b[tF] ?\(\d[\d., ]{0,12}\) ?=/,
  /\b(?:Wilcoxon|Mann.{1,3}Whitney|Kruskal.{1,3}Wallis|Friedman(?:[’']s)? test|Nemenyi|McNemar|Kolmogorov.{1,3}Smirnov|Tukey|Scott.Knott|M?ANC?OVAs?|analysis of variance|chi.squared?|Spearman|Pearson|Kendall)/,
);
const MODEL = anyOf(
  /\b(?:logistic|linear|poisson|cox|OLS|binomial|multiple|ordinal|probit|quantile) regressions?\b|\b(?:mixed|fixed|random)[- ]effects?\b|\b(?:mixed|multilevel|hierarchical|regression|logistic|generali[sz]ed (?:linear|additive)) models?\b|\bGL?[AM]Ms?\b|\bGLMs?\b(?!-\d)|\bBayes factors?\b/,
  /\bbayesian (?:[\w-]+ ){0,2}(?:model|regression|analysis)|\bregression (?:analys[ie]s|coefficients?|results)\b|\bdifference.in.differences?\b|\bARIMA\b|\bcorrelation (?:coefficients?|tests?)\b/,
);
const P_VALUE =
  /(?<![\p{L}\d])[pP𝑝](?:[- ]?values?)? ?(?:[<=>≤]|of|below|less than) ?(?:0?\.\d|\d(?:\.\d+)? ?(?:[eE×x]|\^|· ?10)|10\^?[-−])|\b[pP]-?values?\b|\bPr\(>|\bsignificant at the (?:\d|0?\.\d)/u;
const EFFECT_INTERVAL =
  /\b9[059] ?% ?(?:(?:CI|CrI|HDI|HPDI?)s?(?![a-z])|confidence|credible)|\b(?:confidence|credible) intervals?\b|\bBF ?(?:10|01)? ?[=<>]|\bposterior (?:mean|median|probabilit)|\bstandard errors (?:\w+ ){0,3}in parenthes/i;

const SIGNIFICANTLY = phrases(`
  statistically significant, significant improvement*, significant difference*, significantly outperform*,
  significantly better, significantly higher, significantly lower, significantly faster, significantly more`);

function detect({ text, results, learning, sentences }: PaperFacts): Conclusion {
  const { comparisons, noise, quantitative } = results;
  const proper = text.asserting(TEST).filter(({ firstPerson, cites, text }) =>
    firstPerson || !cites || P_VALUE.test(text)
  );
  // A regression that is trained as a classifier draws no inference.
  const models = text.asserting(MODEL).filter(({ text }) => !/\b(?:train|classifier|baseline)/i.test(text));
  const tests = text.ranked([...proper, ...models], P_VALUE, TEST);
  const values = text.asserting(P_VALUE);
  const intervals = text.asserting(EFFECT_INTERVAL);
  const decided = proper.filter((sentence) =>
    text.near(sentence, /\bsignifican(?:t|tly|ce)\b.{0,120}\d|\d.{0,120}\bsignificant/i)
  );
  const outcomes = [...values, ...intervals, ...decided];
  const inferences = sentences.ask("inference", [
    ...readingsOf(outcomes, tests.length > 0 ? undefined : "names no test or model"),
    ...readingsOf(text.own(SIGNIFICANTLY).filter(({ firstPerson }) => firstPerson), "gives no test with its result"),
  ]);
  // A jury can tell a result that the rules missed, but not that a test has a name.
  if (inferences.yes.length > 0 && tests.length > 0) {
    return pass({
      doubts: [(tests.length < 3 || values.length < 8) && mayNotCover("main claim")],
      headline: "names a test with its result; check that it backs the main claims",
      reason: `The paper names a test or model (${
        (TEST.exec(tests[0]!.text) ?? MODEL.exec(tests[0]!.text))![0]
      }) and reports ${values.length > 0 ? "p-values" : intervals.length > 0 ? "intervals" : "its outcome"}.`,
      places: [...tests.slice(0, 2), ...inferences.places.slice(0, 2), ...comparisons],
    });
  }
  if (
    values.length === 0 &&
    (noise.length < 3 || (learning.trains.length === 0 && (comparisons.length === 0 || quantitative.length === 0)))
  ) {
    return notApplicable("The paper seems to claim no difference or association from noisy or sampled data.", {
      doubts: [MAY_APPLY],
      places: comparisons,
    });
  }
  return unsaid(inferences, {
    doubts: [
      (comparisons.length < 6 || !comparisons.some(({ text }) => /outperform|state.of.the.art|baseline/i.test(text))) &&
      "it may claim no difference",
      (noise.length < 15 || quantitative.length < 5) && "its results may not come from noisy data",
    ],
    headline: values.length > 0 ? "reports p-values without naming the test" : "claims a difference without a test",
    searched: `${text.name} for ${
      values.length > 0
        ? "the name of a test or model"
        : "a named test or model with a p-value, an interval or a posterior summary"
    }`,
    lacks: "gives no test with its result",
    places: [...comparisons.slice(0, 4), ...tests, ...quantitative],
  });
}
