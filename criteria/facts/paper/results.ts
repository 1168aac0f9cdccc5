import { anyOf } from "../words.ts";
import type { PaperText, Sentence } from "./text.ts";
import type { Theory } from "./theory.ts";

/** What kind of results a paper reports. */
export interface Results {
  /** Numbers that were measured, counted or estimated. */
  quantitative: readonly Sentence[];
  /** Claims of a difference or an association. */
  comparisons: readonly Sentence[];
  /** Signs that results vary from run to run or from sample to sample. */
  noise: readonly Sentence[];
  /** The results are proved, or the authors say that they do not vary. */
  exact: readonly Sentence[];
}

const QUANTITY = anyOf(
  /\d ?(?:%|percent\b|×|x faster|times (?:faster|slower|more|less|higher|lower)|(?:ms|seconds|minutes|[kmg]i?b|db)\b)|\bp ?[<=>] ?0?\.\d|\d ?± ?\d/,
  /\b(?:accuracy|precision|recall|f1|errors?|scores?|means?|medians?|averages?|rates?|coefficients?|speed-?ups?|performance|throughput|latency|correlation|estimates?)\b.{0,60}\d\.?\d/,
);
const COMPARISON = anyOf(
  /\b(?:outperform|surpass|beats?\b|superior to|speed-?ups?\b|significant(?:ly)? (?:\w+ )?(?:differ|higher|lower|better|worse|more|less|effect|increas|decreas|improv))/,
  /\b(?:better|worse|higher|lower|faster|slower|larger|smaller|greater|stronger|fewer|more|less)\b.{0,60}\bthan\b(?! \d)/,
  /\b(?:improv|increas|reduc|decreas)\w+\b.{0,60}\b(?:by \d|over\b|compared|relative to)|\b(?:positively|negatively|strongly|was|were) (?:correlated|associated)\b|\b(?:correlation|association|difference)s? between\b/,
);
const NOISE =
  /\b(?:random(?:ly|i[sz]ed)?|stochastic|seeds?|sampled?|samples|monte carlo|trials|runs|repetitions|replicates|participants|respondents|subjects|patients|noise|noisy|trained|training|test set|regression|measured|measurements|run-?time|(?:running|execution|wall.clock) time|throughput|latency|accuracy|surveys?)\b/i;
const EXACT =
  /\b(?:results?|outputs?|computations?|counts|figures|algorithms?|analysis|methods?|simulations?) (?:\w+ ){0,2}(?:is|are) (?:\w+ )?(?:deterministic|exact)\b|\b(?:entire|whole|complete|full) population\b/i;

const EMPIRICAL_SECTION = /experiment|evaluation|simulation|numerical|empirical|benchmark|case stud|application|data/i;

export function resultsIn(text: PaperText, { claims }: Theory): Results {
  // The numbers and inequalities of a theory are not measurements.
  if (claims.length > 0 && text.under(EMPIRICAL_SECTION).length === 0 && text.own(/\bexperiments\b/i).length < 3) {
    return { quantitative: [], comparisons: [], noise: [], exact: claims };
  }
  const inResults = (sentences: Sentence[]): Sentence[] => {
    const weigh = ({ block }: Sentence): number =>
      Number(block.part === "abstract" || /result|evaluation|experiment|finding/i.test(block.section)) -
      Number(block.kind === "display");
    return sentences.sort((a, b) => weigh(b) - weigh(a));
  };
  const rows = text.own(/\d\.\d+ +\S*\d\.\d/).filter(({ block }) => block.kind === "display");
  return {
    quantitative: [...new Set([...inResults(text.own(QUANTITY)), ...rows])],
    comparisons: inResults(text.ranked(text.own(COMPARISON), QUANTITY, /significant|outperform/i)),
    noise: text.own(NOISE),
    exact: text.own(EXACT),
  };
}
