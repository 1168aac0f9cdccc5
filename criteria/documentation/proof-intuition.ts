import { type Conclusion, fail, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { BY_WORDING, hintsAt, OTHER_WORDING } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import type { Sentence } from "../facts/paper/text.ts";
import type { Result } from "../facts/paper/theory.ts";
import { anyOf, listOf } from "../facts/words.ts";

export const proofIntuition: PaperCriterion = {
  id: "proof-intuition",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Does the main text explain informally why each main theorem holds?",
  additional_information:
    "When proofs are moved to an appendix, the main text should still say why the result is true.",
  input_needed: "The text around each main theorem.",
  detection_strategy:
    "For each theorem whose proof is deferred, look nearby for a sketch or a sentence that gives the key idea.",
  success_failure_conditions: {
    applies: "Not applicable when there is no new theorem, or every proof appears whole in the main text.",
    pass: "Each theorem with a deferred proof has a sketch or at least one sentence naming the key idea of the " +
      "argument.",
    fail: 'Only "see appendix"; the text restates the result or its importance without saying why it is true.',
  },
  sources: ["aaai", "neurips"],
  exhaustive: true,
  detect,
  advise: () =>
    "After each theorem whose proof is elsewhere, add a sentence or a sketch that gives the key idea of the argument.",
};

const IDEA = anyOf(
  /\b(?:proof|argument)s? (?:\w+ ){0,5}(?:sketch|idea|outline|relies|rely|uses?|follows?|proceeds?|builds?|adapts?|hinges|rests|combines|is (?:based|by|similar))\b/,
  /\b(?:key|main|basic|central) (?:idea|insight|step|observation|ingredient)|\bintuiti(?:on|vely)\b|\bsketch\b|\bby (?:\w+ )?(?:induction|contradiction)\b/,
  /\b(?:follows?|holds?) (?:\w+ )?(?:from|by|because|since)\b|\bto (?:see|prove|show) (?:this|why|it)\b|\bprove\w* (?:\w+ ){0,3}by\b/,
);

function detect({ text, theory }: PaperFacts): Conclusion {
  const { results, unread, pointers, hints } = theory;
  if (unread.length > 0 && pointers.length > 0) {
    return fail({
      doubts: ["the theorems that it refers to were not found"],
      byAbsence: true,
      headline: "defers proofs; check whether the text says why each theorem holds",
      reason: `Searched ${text.name} for the theorems that it refers to, and could tie no sketch or key idea to them.`,
      places: [...pointers.slice(0, 2), ...unread],
    });
  }
  const inMain = results.filter(({ head }) => head.block.part !== "appendix");
  const named = (kind: string): Result[] => inMain.filter(({ name }) => name.startsWith(kind));
  const theorems = named("Theorem").length > 0 ? named("Theorem") : named("Proposition");
  const deferred = theorems.filter(({ proved }) => proved !== "main");
  if (deferred.length === 0) {
    return theorems.length > 0
      ? notApplicable("Every theorem is proved in the main text.", {
        doubts: ["a proof in the main text may be only a part"],
        places: theorems.flatMap(({ by }) => by ?? []),
      })
      : notApplicable("The main text states no theorem of its own.", {
        doubts: [hintsAt("a theorem", hints)],
        places: hints,
      });
  }
  const unexplained = deferred.filter((result) => ideasOf(result).length === 0);
  if (unexplained.length === 0) {
    return pass({
      doubts: [BY_WORDING],
      headline: "seems to say why the theorem holds",
      reason: `The main text gives the idea behind ${listOf(deferred.map(({ name }) => name))}.`,
      places: deferred.flatMap((result) => [ideasOf(result)[0]!, result.head]),
    });
  }
  const names = listOf(unexplained.map(({ name }) => name));
  return fail({
    doubts: [OTHER_WORDING],
    byAbsence: true,
    problems: unexplained.map(({ name, head }) => ({
      kind: "unexplained-theorem",
      subject: name,
      place: head,
      message: `states ${name} without saying why it holds`,
      fix: "After it, add a sentence or a sketch that gives the key idea of the argument.",
      certain: false,
    })),
    headline: "states a theorem without saying why it holds",
    reason:
      `Searched the main text of ${text.name} around ${names} for a sketch or the key idea of the proof, and found none.`,
    suggestion: `After ${names}, add a sentence or a sketch that gives the key idea of the argument.`,
    places: unexplained.flatMap(({ head, by }) => by ? [head, by] : [head]),
  });
}

function ideasOf({ proofs, discussion }: Result): Sentence[] {
  const begun = proofs.filter(({ kind, head }) => head.block.part !== "appendix" && /sketch|whole/.test(kind));
  return [...begun.map(({ head }) => head), ...discussion.filter(({ text }) => IDEA.test(text))];
}
