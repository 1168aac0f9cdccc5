import { type Conclusion, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { BY_WORDING, hintsAt } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { anyOf } from "../facts/words.ts";
import { phrases } from "../facts/text/word-lists.ts";
import { nearestOf, unsaid } from "../unsaid.ts";

export const researcherReflexivity: PaperCriterion = {
  id: "researcher-reflexivity",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "paper",
  question: "Do the researchers consider their own influence on the interpretation?",
  additional_information: "In qualitative work the researcher is the instrument, so readers need to know its leanings.",
  input_needed: "Statements of positionality, and threats to validity.",
  detection_strategy: "Look for a specific trait of the researchers, tied to its effect on the study.",
  success_failure_conditions: {
    applies: "Not applicable when there is no qualitative analysis.",
    pass:
      "The paper names something specific about the researchers' background, beliefs or relation to participants, and how it may have shaped collection or analysis.",
    fail: '"Researcher bias is possible"; biographies alone; an agreement statistic alone.',
  },
  sources: ["sigsoft-es"],
  detect,
  advise: () =>
    "Add a few sentences on the researchers' background or relation to the participants, and on how it may have shaped what was collected and how it was read.",
};

const POSITION = anyOf(
  /\bpositionality\b|\breflexivity\b|\b(?:our|the (?:\w+ )?(?:authors?|researchers?)[’']s?) (?:own |prior |personal |professional |shared )*(?:backgrounds?|experiences?|beliefs|identit(?:y|ies)|preconceptions|familiarity|relationships? with|roles? as|positions? as)\b/,
  /\b(?:authors?|researchers?|interviewers?|of us) (?:\w+ )?(?:is|are|was|were|has|have|had|worked) (?:\w+ ){0,4}(?:insiders?|employe[de]s?|colleagues?|members? of|contributors?|maintainers?|practitioners?|years of|background in|experience (?:in|as|with))\b/,
);
const INFLUENCE =
  /\b(?:shap(?:e|ed|es|ing)|influenc\w+|bias\w*|affect\w*|colou?r(?:ed)?|inform(?:ed|s)|lens|interpret\w+|sensiti[sz]\w+)\b/i;

function detect({ text, people }: PaperFacts): Conclusion {
  const { qualitative, participants } = people;
  if (qualitative.length === 0) {
    const hints = text.own(/\bqualitative|\binterview|\bopen-ended|\bthemes\b/i);
    return notApplicable("The study seems to have no qualitative analysis.", {
      doubts: [hintsAt("qualitative analysis", hints)],
      places: [...hints, ...participants],
    });
  }
  const positions = text.ranked([...text.own(POSITION), ...text.under(/positionality|reflexivity/i)], INFLUENCE)
    .filter(({ block }) => block.kind !== "heading");
  const weighed = positions.filter((sentence) => text.near(sentence, INFLUENCE, 2));
  if (weighed.length > 0) {
    return pass({
      doubts: [BY_WORDING],
      headline: "seems to weigh the researchers' own position",
      reason: "The paper names something about the researchers, and how it may have shaped the study.",
      places: [...weighed.slice(0, 4), qualitative[0]!],
    });
  }
  const bias = text.own(phrases("researcher bias, subjectiv*"));
  return unsaid(nearestOf([...positions, ...bias]), {
    doubts: [qualitative.length < 3 && "the analysis may not be qualitative"],
    headline: "analyses qualitatively, but does not weigh the researchers' own influence",
    searched:
      `${text.name} for the researchers' background, beliefs or relation to participants, tied to an effect on the study`,
    lacks: "does not tie a trait of the researchers to an effect",
    places: [...positions.slice(0, 2), ...qualitative.slice(0, 2), ...bias],
  });
}
