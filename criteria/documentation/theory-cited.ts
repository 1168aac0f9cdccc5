import { type Conclusion, fail, noTheory, type PaperCriterion, pass } from "../detector.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { listOf } from "../facts/words.ts";

export const theoryCited: PaperCriterion = {
  id: "theory-cited",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Are borrowed theoretical results attributed?",
  additional_information: "Borrowed results need a name or a reference so that their conditions can be looked up.",
  input_needed: "Proofs and derivations, with their citations.",
  detection_strategy:
    "Find steps that appeal to an outside result, and check that each has a citation or a textbook name.",
  success_failure_conditions: {
    applies: "Not applicable when no derivation or proof relies on an outside result.",
    pass: "Each borrowed theorem or technique has a citation or a standard textbook name, such as Jensen's inequality.",
    fail: '"It is well known" or "by a standard result" with neither name nor reference.',
  },
  sources: ["aaai", "neurips"],
  exhaustive: true,
  detect,
  advise: () => "Give each borrowed result its textbook name or a citation, at the step that uses it.",
};

const NAMED_RESULT =
  /\b(?!Th(?:e|is|at)\b|Our\b|An?\b|By\b|Main\b|In\b)[A-Z][\p{L}–-]{2,40}(?:[’']s?)? (?:[a-z]+ )?(?:[Tt]heorem|[Ii]nequality|lemma|identity)\b(?! [A-Z]?\.?\d| (?:coefficient|index|measure))|\b(?:triangle inequality|union bound|central limit theorem|law of (?:large numbers|sines|cosines|total \w+)|(?:mean value|implicit function|dominated convergence|fixed.point) theorem|Bayes[’']s? rule)/u;
const APPEAL =
  /\bit is (?:a )?well.known\b|\b(?:an?|by|from) (?:standard|classical|well.known|known|folklore) (?:results?|theorems?|facts?|bounds?)\b/i;

function detect(paper: PaperFacts): Conclusion {
  const { text, theory: { claims, proofs, pointers, guarantees } } = paper;
  const named = text.own(NAMED_RESULT);
  if (named.length === 0 && (claims.length === 0 || proofs.length + pointers.length + guarantees.length === 0)) {
    return noTheory(paper, "The paper has no derivation or proof that relies on an outside result.");
  }
  const argument = proofs.flatMap(({ sentences }) => sentences);
  const bare = argument.filter((sentence) =>
    APPEAL.test(sentence.text) &&
    !text.around(sentence, 0, 1).some((near) => near.cites || NAMED_RESULT.test(near.text))
  );
  if (bare.length > 0) {
    return fail({
      doubts: ["the result may be too elementary to cite"],
      problems: bare.map((place) => ({
        kind: "uncited-result",
        subject: "",
        place,
        message: "appeals to a known result without naming it",
        fix: "Give the result its textbook name or a citation.",
        certain: false,
      })),
      headline: "appeals to a known result without naming it",
      reason: `A proof says "${APPEAL.exec(bare[0]!.text)![0]}", with neither a name nor a citation.`,
      places: bare,
    });
  }
  const cited = [...argument, ...text.own(/\b(?:theorem|lemma|proposition|proof)s?\b/i)].filter(({ cites }) => cites);
  return pass({
    doubts: [
      proofs.length === 0 && "no proof was found to look into",
      named.length + cited.length < 2 && "a step may borrow a result without saying so",
    ],
    headline: "seems to attribute the results that it borrows",
    reason: named.length > 0
      ? `Borrowed results are named: ${listOf(named.map(({ text }) => NAMED_RESULT.exec(text)![0]), 3)}.`
      : "No proof appeals to a known result without a citation.",
    places: [...named.slice(0, 3), ...cited.slice(0, 3), ...claims],
  });
}
