import { type Conclusion, fail, noTheory, type PaperCriterion, pass } from "../detector.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { counted } from "../facts/words.ts";

export const assumptionsStated: PaperCriterion = {
  id: "assumptions-stated",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Are the conditions behind each theoretical result spelled out?",
  additional_information:
    "A guarantee can only be checked or reused when the conditions under which it holds are known.",
  input_needed: "Theorem statements, labelled assumptions and the definition of the setting.",
  detection_strategy:
    "For each formal result, look for conditions in its statement or a reference to them, and compare with what " +
    "its proof uses.",
  success_failure_conditions: {
    applies: "Not applicable when the paper claims no theorem, bound or formal guarantee.",
    pass:
      "Each result lists its conditions, refers to labelled assumptions, or is declared to hold for all inputs of a " +
      "defined setting.",
    fail: '"Under mild conditions" with none listed; a condition first appears inside a proof.',
  },
  sources: ["aaai", "neurips", "pineau"],
  exhaustive: true,
  detect,
  advise: () =>
    "List the conditions of each result in its statement, or number them as assumptions and refer to those.",
};

const VAGUE =
  /\bunder (?:some |very |rather |fairly )?(?:mild|suitable|certain|appropriate|standard|usual|reasonable|weak|some)(?: \w+)? (?:conditions|assumptions)\b/i;
const LABELLED = /^(?:Assumption|Condition|Hypothesis|ASSUMPTION) \(?[A-Z]?\.?\d|^\(?[ACH]\d\)/;
const CONDITION = /\b(?:let|suppose|assum\w+|if|given|whenever|provided|consider|for (?:all|any|every|each))\b|∀/i;

function detect(paper: PaperFacts): Conclusion {
  const { text, theory: { claims, results } } = paper;
  if (claims.length === 0) return noTheory(paper);
  const labelled = text.find(LABELLED);
  const wording = results.length > 0 ? results.flatMap(({ sentences }) => sentences) : claims;
  const vague = wording.filter((sentence) =>
    VAGUE.test(sentence.text) &&
    !/(?:conditions|assumptions)(?::| \(?[A-Z]?\d| (?:of|in|below|above|listed))/.test(sentence.text)
  );
  if (vague.length > 0 && labelled.length === 0) {
    return fail({
      doubts: ["the conditions may be listed without a label"],
      byAbsence: true,
      problems: vague.map((place) => ({
        kind: "unlisted-conditions",
        subject: "",
        place,
        message: "claims a result under conditions that it does not list",
        fix: "List the conditions in the statement, or number them as assumptions and refer to those.",
        certain: false,
      })),
      headline: "claims a result under conditions that it does not list",
      reason: `A result holds "${
        VAGUE.exec(vague[0]!.text)![0]
      }". Searched ${text.name} for labelled assumptions, and found none.`,
      places: vague,
    });
  }
  const conditioned = results.filter(({ sentences }) => sentences.some(({ text }) => CONDITION.test(text)));
  return pass({
    doubts: [
      (conditioned.length === 0 || conditioned.length * 2 < results.length) &&
      "most results have no condition in their own statement",
      vague.length > 0 && "a result appeals to conditions that it does not name",
    ],
    headline: "claims a result; check that its conditions are given",
    reason: results.length > 0
      ? `Conditions are written into ${conditioned.length} of ${counted(results.length, "result")}${
        labelled.length > 0 ? ", and assumptions are labelled" : ""
      }.`
      : "The paper claims a guarantee, and leaves no condition unnamed.",
    places: [...labelled.slice(0, 2), ...claims.slice(0, 4), ...text.own(/\b(?:assume|suppose)\b/i)],
  });
}
