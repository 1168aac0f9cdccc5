import { type Conclusion, fail, noTheory, type PaperCriterion, pass } from "../detector.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { listOf } from "../facts/words.ts";

export const formalClaims: PaperCriterion = {
  id: "formal-claims",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Is the conclusion of each new theoretical claim stated precisely?",
  additional_information: "A claim made only in passing cannot be proved, refuted or cited exactly.",
  input_needed: "Theorems, lemmas, propositions, numbered formulas and the notation that they use.",
  detection_strategy:
    "Match each theoretical claim of the abstract and introduction to a labelled statement whose symbols are " +
    "defined.",
  success_failure_conditions: {
    applies: "Not applicable when the paper claims no theorem, bound or formal guarantee.",
    pass: "Each claim has a labelled theorem, lemma, proposition or numbered formula whose symbols are defined.",
    fail: "Soundness, convergence or optimality is asserted only in running prose; the conclusion uses undefined " +
      "symbols.",
  },
  sources: ["aaai", "neurips", "pineau"],
  detect,
  advise: () => "State each guarantee as a labelled theorem or a numbered formula, and define its symbols.",
};

function detect(paper: PaperFacts): Conclusion {
  const { text, method, theory: { claims, results, unread, guarantees } } = paper;
  if (claims.length === 0) return noTheory(paper);
  if (results.length + unread.length > 0) {
    return pass({
      doubts: [results.length === 0 && "the statements that the numbers refer to were not found"],
      headline: "refers to a labelled result",
      reason: results.length > 0
        ? `The claims are labelled: ${listOf(results.map(({ name }) => name))}.`
        : "The text refers to its results by their numbers.",
      places: claims,
    });
  }
  const sections = new Set(guarantees.map(({ block }) => block.section));
  const formulas = method.equations.filter(({ block }) => sections.has(block.section));
  if (formulas.length > 0) {
    return pass({
      doubts: ["the formulas may not state the guarantee"],
      headline: "claims a guarantee; check that a formula states it",
      reason: "No result is labelled, but the section that claims a guarantee has formulas.",
      places: [...guarantees.slice(0, 3), ...formulas],
    });
  }
  return fail({
    doubts: ["the guarantee may not be a formal claim"],
    byAbsence: true,
    headline: "asserts a guarantee only in prose",
    reason:
      `Searched ${text.name} for a theorem, lemma, proposition or formula that states the guarantee, and found none.`,
    places: guarantees,
  });
}
