import { type Conclusion, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { MAY_APPLY } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { anyOf, counted } from "../facts/words.ts";
import { isDenied, readingsOf } from "../facts/paper/text.ts";
import { phrases } from "../facts/text/word-lists.ts";
import { unsaid } from "../unsaid.ts";

export const variabilityReported: PaperCriterion = {
  id: "variability-reported",
  topic: "Experimental Rigor",
  subtopic: "Reliability & Statistical Reporting",
  scope: "paper",
  question: "Do the main quantitative results show their uncertainty?",
  additional_information: "A difference between means cannot be judged without their spread.",
  input_needed: "Result tables and figures, with their captions.",
  detection_strategy: "Look for the number of runs or observations, and for a spread that is named.",
  success_failure_conditions: {
    applies: "Not applicable when results are qualitative, or deterministic and not drawn from a sample.",
    pass: "Main results state the number of runs or observations and a named spread: standard deviation, standard " +
      "error, interval, quartiles or a distribution plot.",
    fail: "A single run; means only; best of several runs; error bars or plus-minus values that are never defined.",
  },
  sources: ["neurips", "aaai", "acl", "sigsoft-es"],
  detect,
  advise: () =>
    "Give the number of runs or observations behind the main results, and a named spread: a standard deviation, an interval or a box plot. Say what error bars and ± stand for.",
};

const SPREAD = anyOf(
  phrases(`
    standard deviation*, standard error*, confidence interval*, confidence band*, confidence bound*, confidence limit*,
    credib* interval*, credib* band*, bootstrap* interval*, prediction interval*, posterior interval*, density interval*,
    uncertainty interval*, uncertainty band*, uncertainty bound*, inter quartile*, interquartile*, quartiles, iqr,
    box plot*, boxplot*, violin plot*, whisker*, error* in parenthes*, error* in bracket*, stdev, s.d., s.e.`),
  /\b9[059] ?% ?(?:(?:CI|CrI|HDI|HPDI?)s?(?![a-z])|interval)|\bstd\b|\b(?:SD|SEM?) ?[=:)\d]|\b(?:and|to) 9\d(?:\.5)?th percentiles?\b|± ?(?:1 ?)?(?:SD|SEM?)\b/,
);
/** A spread of the sample's ages, or a parameter of some noise, is no uncertainty of a result. */
const NOT_OF_RESULTS =
  /\b(?:aged?|years (?:old|of)|experience|gaussian|normal(?:ly)? distribut\w+|noise|normali[sz]\w+|standardi[sz]\w+|initiali[sz]\w+|priors?|kernel|zero.mean|outliers?|descriptive statistics|features?|excluded|threshold)\b/i;
const REPEATS =
  /\b(?:\d[\d,]{0,8}|three|four|five|six|eight|ten|twenty|thirty|fifty|hundred|thousand)[- ](?:[a-z-]{1,40} ){0,2}(?:runs|seeds|trials|repetitions|replicat\w+|folds?|times|simulations|splits|samples|iterations|reali[sz]ations)\b/i;
const DISTRIBUTION_PLOT =
  /^Fig[a-z]*\.? ?\d+[:.].{0,100}\b(?:histograms?|E?CDFs?|(?:cumulative|posterior|empirical) distributions?|distributions? of (?:the )?(?:\w+ ){0,2}(?:scores|errors|results|estimates|times|ratings))\b/i;
const UNNAMED = /\d ?± ?\d|\berror bars?\b|\bshaded (?:areas?|regions?|bands?)\b/i;

function detect({ text, results, data, sentences }: PaperFacts): Conclusion {
  const { quantitative, noise, exact } = results;
  const named = text.ranked(
    [...text.asserting(SPREAD), ...text.own(DISTRIBUTION_PLOT)].filter(({ text }) => !NOT_OF_RESULTS.test(text)),
    REPEATS,
    /^(?:Fig|Table)|error bars|report/i,
  );
  const said = sentences.ask("spread", [
    ...readingsOf(named),
    ...readingsOf(text.own(SPREAD).filter((sentence) => isDenied(SPREAD, sentence)), "denies what is asked for"),
    ...readingsOf(text.own(UNNAMED), "shows a spread without saying what it is"),
  ]);
  const spreads = said.places;
  if (
    spreads.length === 0 &&
    (quantitative.length + noise.length < 3 || noise.length < 3 && data.used.length === 0 ||
      exact.some(({ firstPerson }) => firstPerson))
  ) {
    return notApplicable("The results seem to be qualitative, or exact and not drawn from a sample.", {
      doubts: [MAY_APPLY],
      places: [...exact, ...quantitative],
    });
  }
  const sizes = [...text.own(REPEATS), ...data.counts];
  if (spreads.length > 0 && sizes.length > 0) {
    return pass({
      doubts: [
        (spreads.length < 8 || !spreads.some(({ block }) => block.kind === "caption")) &&
        "the spread may not go with the main results",
      ],
      headline: "names a spread; check that it goes with the main results",
      reason: `The paper names a spread in ${
        counted(spreads.length, "place")
      }, and gives the number of runs or observations.`,
      places: [...spreads.slice(0, 4), sizes[0]!, ...quantitative],
    });
  }
  return unsaid(said, {
    doubts: [(quantitative.length < 8 || noise.length < 8) && "the results may not vary from run to run"],
    headline: spreads.length > 0
      ? "names a spread, but not the number of runs"
      : "reports results without their uncertainty",
    searched: `${text.name} for ${
      spreads.length > 0
        ? "the number of runs or observations"
        : "a standard deviation, a standard error, an interval, quartiles or a box plot of the results"
    }`,
    lacks: spreads.length > 0 ? "gives no such number" : "names no spread of a result",
    places: [...spreads.slice(0, 2), ...quantitative.slice(0, 4), ...sizes],
  });
}
