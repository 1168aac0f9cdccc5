import { type Conclusion, fail, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { hintsAt } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { counted, listOf } from "../facts/words.ts";

export const completeProofs: PaperCriterion = {
  id: "complete-proofs",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Does every new formal result come with a full proof?",
  additional_information: "Only the presence of a proof is judged, never whether it is right.",
  input_needed: "Proof environments, appendices, and pointers to supplements or mechanised proofs.",
  detection_strategy: "Pair each new statement with a proof or with a pointer that names where the proof is.",
  success_failure_conditions: {
    applies: "Not applicable when the paper states no new theorem, lemma or proposition.",
    pass:
      "Each has a proof in the text or appendix, or a pointer to a specific supplement, report or mechanised proof. " +
      "Correctness is not judged.",
    fail: 'Only a sketch; "omitted for space" with no pointer; experiments offered in place of proof.',
  },
  sources: ["aaai", "neurips", "pineau"],
  exhaustive: true,
  detect,
  advise: () =>
    "Prove each result in full, in an appendix if space is short, or name the report or the mechanised proof that does.",
};

function detect({ text, theory }: PaperFacts): Conclusion {
  const { results, unread, proofs, pointers, hints } = theory;
  if (results.length + unread.length === 0) {
    return notApplicable("The paper states no theorem, lemma or proposition of its own.", {
      doubts: [hintsAt("a formal result", hints)],
      places: hints,
    });
  }
  const hasProofs = proofs.some(({ kind }) => kind === "whole") || pointers.length > 0;
  const unproved = results.filter(({ proved }) => proved === "unproved");
  // Among many proofs, a few that were not paired are likelier to be misread than missing.
  const lacking = [
    ...results.filter(({ proved }) => proved === "omitted" || proved === "sketched"),
    ...hasProofs && unproved.length * 2 < results.length ? [] : unproved,
  ];
  if (lacking.length > 0 || (results.length === 0 && !hasProofs)) {
    const names = listOf(lacking.map(({ name }) => name)) || "the numbered results";
    return fail({
      doubts: [
        !lacking.some(({ proved }) => proved === "omitted") && "the proof may be there under another heading",
        pointers.length > 0 && "the paper points to proofs elsewhere",
      ],
      byAbsence: true,
      problems: lacking.map(({ name, head, proved }) => ({
        kind: "missing-proof",
        subject: name,
        place: head,
        message: `states ${name} without a full proof`,
        fix: "Prove it in full, in an appendix if space is short, or name the report that does.",
        certain: proved === "omitted" && pointers.length === 0,
      })),
      headline: "states a result without a full proof",
      reason: `Searched ${text.name} for a full proof of ${names}, or a pointer to one, and found none.`,
      suggestion: `Prove ${names} in full, in an appendix if space is short, or name the report that does.`,
      places: [...lacking.flatMap(({ head, by }) => by ? [head, by] : [head]), ...unread],
    });
  }
  return pass({
    doubts: [
      (results.length === 0 || unproved.length > 0 || results.length > 2 * proofs.length) &&
      "not every result could be paired with a proof of its own",
      !proofs.some(({ kind }) => kind === "whole") && "the proofs are only pointed to",
    ],
    headline: "gives or points to proofs; check that each result has one",
    reason: results.length > 0
      ? `A proof, or a pointer to one, was found for ${results.length - unproved.length} of ${
        counted(results.length, "result")
      }.`
      : "The paper gives proofs, or points to them.",
    places: [...unproved.map(({ head }) => head), ...results.flatMap(({ by }) => by ?? []), ...pointers, ...unread],
  });
}
