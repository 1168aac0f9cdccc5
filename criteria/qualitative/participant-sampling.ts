import { type Conclusion, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { BY_WORDING, hintsAt } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { anyOf } from "../facts/words.ts";
import { readingsOf } from "../facts/paper/text.ts";
import { phrases } from "../facts/text/word-lists.ts";
import { nearestOf, unsaid } from "../unsaid.ts";

export const participantSampling: PaperCriterion = {
  id: "participant-sampling",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "paper",
  question: "Does the paper explain how participants or cases were selected?",
  additional_information: "Who could take part, and how they were reached, bounds what the findings can stand for.",
  input_needed: "The method section's account of recruitment and selection.",
  detection_strategy: "Look for a criterion or strategy of selection, and for a channel of recruitment.",
  success_failure_conditions: {
    applies: "Not applicable when the study has neither participants nor cases.",
    pass:
      "It gives the selection criteria or sampling strategy, and the recruitment channel or route of access. Convenience sampling counts when declared.",
    fail: 'Only a head count or demographics; "we recruited practitioners" with no account of how.',
  },
  sources: ["sigsoft-es", "dcas", "acl"],
  detect,
  advise: () =>
    "Say by which criteria or strategy participants or cases were selected, and through which channel they were reached.",
};

const STRATEGY = anyOf(
  /\b(?:convenience|purposive|purposeful|snowball|theoretical|stratified|random|quota|maximum.variation) sampl|\brandomly (?:sampled|selected|chose|invited)/,
  /\b(?:inclusion|exclusion|selection|eligibility|following) criteri|\beligib|\bscreen(?:ed|ing)\b|\b(?:had|required|needed) to (?:be|have)\b|\bpower analysis\b/,
  /\b(?:selected|chose|recruited|invited|contacted|targeted|included|excluded)\b.{0,80}\b(?:who|based on|because|with at least|that (?:had|have|were))\b|\b(?:invited|contacted|e-?mailed) all\b/,
);
const CHANNEL = phrases(`
  email*, e mail*, mailing list*, social media, social network*, twitter, linkedin, facebook, reddit, slack, forum*,
  flyer*, poster*, advertis*, word of mouth, personal contacts, personal network*, professional contacts,
  professional network*, our contacts, our network*, snowball*, prolific, mechanical turk, mturk, participant pool,
  subject pool, panel, course, campus, clinic, clinics, hospital*, university, company, contacted all`);
const REACHED = phrases(`
  recruit*, invit*, contact*, advertis*, distribut*, sent, reached, enrol*, participat*, took part, sampl*, approached`);
const CASES =
  /\b(?:selected|chose|picked) (?:[\w-]+ ){0,4}(?:cases?|case stud(?:y|ies)|compan(?:y|ies)|organi[sz]ations?|sites?|teams?|projects|systems)\b/i;

function detect({ text, people, sentences }: PaperFacts): Conclusion {
  const { participants, hints, qualitative } = people;
  const cases = qualitative.length > 0 || text.own(/\bcase stud/i).length > 0 ? text.own(CASES) : [];
  if (participants.length + cases.length === 0) {
    return notApplicable("The study seems to have neither participants nor cases.", {
      doubts: [
        hintsAt("participants or cases", [
          ...hints,
          ...qualitative,
          ...text.own(/\bcase stud|\bwe (?:\w+ )?(?:selected|chose)\b|\bcriteria\b/i),
        ]),
      ],
      places: hints,
    });
  }
  const strategies = text.ranked(
    text.own(STRATEGY).filter(({ text }) => !/\btrain(?:ing)?\b|\btest sets?\b/i.test(text)),
    REACHED,
    /participant|respondent|interview/i,
  );
  const reached = sentences.ask("recruitment", [
    ...readingsOf(text.ranked(text.own(REACHED, CHANNEL), /recruit|invit/i)),
    ...readingsOf(text.own(/\brecruit/i), "names no channel of recruitment"),
  ]);
  const channels = reached.places;
  // Cases that are public need no route of access.
  if (strategies.length > 0 && (channels.length > 0 || participants.length === 0)) {
    return pass({
      doubts: [BY_WORDING],
      headline: "seems to say how participants or cases were selected",
      reason: `The paper gives criteria or a strategy of selection${
        channels.length > 0 ? ", and a channel of recruitment" : ""
      }.`,
      places: [...strategies.slice(0, 3), ...channels.slice(0, 3), ...cases],
    });
  }
  const lacking = [
    ...strategies.length > 0 ? [] : ["criteria or strategy of selection"],
    ...channels.length > 0 ? [] : ["channel of recruitment"],
  ];
  return unsaid(channels.length > 0 ? nearestOf(participants) : reached, {
    headline: `gives no ${lacking.join(", and no ")}`,
    searched: `${text.name} for the ${lacking.join(" and the ")}`,
    lacks: `gives no ${lacking.at(-1)}`,
    places: [...participants.slice(0, 2), ...strategies.slice(0, 2), ...channels.slice(0, 2), ...cases],
  });
}
