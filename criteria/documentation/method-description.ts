import { type Conclusion, fail, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { MAY_APPLY, OTHER_WORDING } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { anyOf, counted, listOf, shorten } from "../facts/words.ts";

export const methodDescription: PaperCriterion = {
  id: "method-description",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Is each new algorithm or model laid out step by step?",
  additional_information: "A reader should be able to implement the method from the paper without opening the code.",
  input_needed: "The method sections, algorithm listings, equations and architecture diagrams.",
  detection_strategy: "List each method that the paper calls new, then look for its inputs, outputs and ordered steps.",
  success_failure_conditions: {
    applies: "Not applicable when the paper proposes no algorithm, model or technique.",
    pass: "Inputs, outputs and ordered steps are given as pseudocode, equations, an explained diagram or prose.",
    fail: "Only goals or benefits are described; a named core step is never explained; readers are sent to the code " +
      "instead.",
  },
  sources: ["aaai", "pineau", "sigsoft-es"],
  detect,
  advise: () =>
    "Lay the method out in the paper: its inputs, its outputs and each step in order, as pseudocode, equations or an explained diagram.",
};

const STEP = anyOf(
  /^(?:first(?:ly)?|second(?:ly)?|third|next|then|finally|afterwards?|subsequently|step \d|given (?:an?|the))\b/,
  /\b(?:is|are|we|it) then\b|\b(?:two|three|four|five|six|following|first|second|next|final) (?:main )?(?:steps?|stages?|phases?)\b|\btakes? .{0,60}as (?:its )?input/,
);
const DIAGRAM = /\b(?:overview|architecture|workflow|pipeline|flow ?chart|schematic|framework|diagram)\b/i;
const SENT_TO_CODE =
  /\b(?:see|refer\w*(?: \w+){0,3} to|consult) (?:our|the) (?:source )?(?:code|implementation|repository)\b|\bdetails (?:\w+ ){0,6}in (?:our|the) (?:source )?(?:code|repository)\b/i;

const NOT_OF_METHOD = /abstract|intro|related|background|result|evaluation|experiment|discussion|conclu|acknowledg/i;
/** In sentences. Anything shorter has no room for steps. */
const SECTION_LENGTH = 10;

function detect({ text, method, theory }: PaperFacts): Conclusion {
  const { listings, equations } = method;
  // A paper that is mostly derivation offers a model or a technique, whatever it calls it.
  const isDerived = method.isMathematical &&
    text.own(/\bwe (?:\w+ )?(?:derive|model|define|introduce|formulate|obtain)\b/i).length + theory.results.length > 0;
  const proposals = method.proposals.length === 0 && isDerived ? equations : method.proposals;
  if (proposals.length === 0) {
    return notApplicable("The paper seems to propose no algorithm, model or technique.", {
      doubts: [MAY_APPLY],
      places: text.own(/\b(?:we|this (?:paper|study))\b/i).slice(0, 3),
    });
  }
  const steps = text.own(STEP).filter(({ block }) => !/intro|result|discussion|conclu/i.test(block.section));
  const diagrams = text.own(DIAGRAM).filter(({ block }) => block.kind === "caption");
  const shown = [
    ...listings.length > 0 ? ["pseudocode"] : [],
    ...equations.length > 0 ? [counted(equations.length, "formula")] : [],
    ...diagrams.length > 0 ? ["a diagram"] : [],
    ...steps.length > 1 ? ["ordered steps in prose"] : [],
  ];
  if (shown.length > 0) {
    return pass({
      doubts: [
        listings.length === 0 && (shown.length < 2 || method.algorithms.length === 0) &&
        "without pseudocode, a core step may be missing",
      ],
      headline: "lays the method out; check that no core step is missing",
      reason: `The paper proposes a method, and gives ${listOf(shown)}.`,
      places: [...listings.slice(0, 2), ...diagrams.slice(0, 1), ...equations.slice(0, 2), proposals[0]!, ...steps],
    });
  }
  const sent = text.own(SENT_TO_CODE);
  const headed = text.under(/method|approach|design|implementation|architecture|model/i);
  // A method's section is as often named after the method itself.
  const prose = headed.length >= SECTION_LENGTH
    ? headed
    : text.under(/./).filter(({ block }) => !NOT_OF_METHOD.test(block.section));
  if (sent.length === 0 && prose.length >= SECTION_LENGTH) {
    return pass({
      doubts: ["the rules cannot tell whether the prose can be followed"],
      headline: "describes the method in prose; check that its steps can be followed",
      reason: `The paper proposes a method, and describes it under "${shorten(prose[0]!.block.section)}".`,
      places: [...steps, ...prose.slice(0, 3), proposals[0]!],
    });
  }
  return fail({
    doubts: [OTHER_WORDING],
    byAbsence: true,
    headline: sent.length > 0 ? "sends readers to the code for the method" : "proposes a method, but gives no steps",
    reason: `Searched ${text.name} for pseudocode, formulas, a diagram or ordered steps of the method, and found none.`,
    places: [...sent, ...proposals.slice(0, 3), ...text.searched(/method|approach|design/i)],
  });
}
