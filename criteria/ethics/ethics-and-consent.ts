import { type Conclusion, fail, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { hintsAt } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import type { Sentence } from "../facts/paper/text.ts";
import { anyOf } from "../facts/words.ts";

export const ethicsAndConsent: PaperCriterion = {
  id: "ethics-and-consent",
  topic: "Ethical and Governance",
  subtopic: "Human-Subject Research",
  scope: "paper",
  question: "Does the paper report ethical oversight and participants' consent?",
  additional_information: "Oversight, such as an IRB or ethics board, and consent are separate duties.",
  input_needed: "The ethics statement and the method section.",
  detection_strategy: "Look for both a statement on review and a statement on consent.",
  success_failure_conditions: {
    applies: "Not applicable when nobody but the authors took part; mining public records is not participation.",
    pass:
      "It reports approval, exemption or why no review was required, and also that consent was obtained or formally " +
      "waived.",
    fail: 'Only one of the two; "we followed ethical guidelines"; anonymity offered in place of consent.',
  },
  sources: ["neurips", "acl", "sigsoft-es", "dcas"],
  detect,
  advise: () =>
    "Name the body that approved or exempted the study, or say why none had to, and say how participants gave consent.",
};

const REVIEW = anyOf(
  /\b(?:(?:IRB|REB|ERB|HREC)s?(?![a-z])|institutional review|review board|ethics? (?:\w+ ){0,2}(?:committee|board|panel|commission|office|council)|ethic(?:s|al) (?:approval|review|clearance|committee|board))/,
  /\bapprov\w+ (?:by|from) .{0,120}\b(?:committee|board|panel)\b|\b(?:committee|board|panel)\b.{0,60}\b(?:approved|exempt)/,
);
const CONSENT =
  /\b(?:informed|written|verbal|oral|parental|explicit|their|signed) (?:\w+ )?(?:consent|assent)\b|\bconsent(?:ed|ing)\b|\bconsent (?:forms?|was|to|from)\b|\b(?:gave|giv(?:e|en|ing)|provid(?:ed?|ing)|obtain(?:ed|ing)?|waive[dr]|asked for) (?:\w+ ){0,3}consent\b/i;
const DENIED = /\b(?:not|never|no|without) (?:\w+ ){0,2}(?:obtain|s(?:eek|ought)|ask|consent|approval)/i;
const EXCUSED = /\b(?:requir|need|necessary|exempt|waive|because|since)/i;

const MAYBE_NO_PARTICIPANTS = "the people that it speaks of may not be its own participants";

function detect({ text, people }: PaperFacts): Conclusion {
  const { participants, hints, certain } = people;
  if (participants.length === 0) {
    return notApplicable("Nobody but the authors seems to have taken part.", {
      doubts: [hintsAt("participants", hints)],
      places: hints,
    });
  }
  const stated = (pattern: RegExp): Sentence[] =>
    text.own(pattern).filter(({ text }) => !DENIED.test(text) || EXCUSED.test(text));
  const [review, consent] = [stated(REVIEW), stated(CONSENT)];
  if (review.length > 0 && consent.length > 0) {
    return pass({
      doubts: [!certain && MAYBE_NO_PARTICIPANTS],
      headline: "reports ethical review and consent",
      reason: "The paper reports both ethical review and the participants' consent.",
      places: [...review.slice(0, 2), ...consent.slice(0, 2), participants[0]!],
    });
  }
  const lacking = [...review.length > 0 ? [] : ["ethical review"], ...consent.length > 0 ? [] : ["consent"]];
  return fail({
    doubts: [
      !certain && MAYBE_NO_PARTICIPANTS,
      (review.length > 0 || text.find(/\bapprov|\bexempt/i).length > 0) && text.find(/consent/i).length > 0 &&
      "the paper speaks of both approval and consent, in other words",
    ],
    byAbsence: true,
    headline: `has participants, but reports no ${lacking.join(" or ")}`,
    reason: `People took part. Searched ${text.name} for a statement on ${lacking.join(" and on ")}, and found none.`,
    suggestion: review.length > 0
      ? "Say how participants gave consent, or that the review waived it."
      : consent.length > 0
      ? "Name the body that approved or exempted the study, or say why none had to."
      : undefined,
    places: [...review.slice(0, 2), ...consent.slice(0, 2), ...participants],
  });
}
