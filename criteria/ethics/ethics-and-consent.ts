import { type Conclusion, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { hintsAt } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { isDenied, readingsOf, type Sentence } from "../facts/paper/text.ts";
import type { Reading } from "../facts/text/sentences.ts";
import { phrases } from "../facts/text/word-lists.ts";
import { unsaid } from "../unsaid.ts";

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

const PROTOCOL = /\bIRB\d/;
const REVIEW = phrases(`
  irb, irbs, reb, erb, hrec, institutional review, review board*, ethic* committee*, ethic* board*, ethic* panel,
  ethic* commission, ethic* office, ethic* council, ethic* advisory, ethic* approval*, ethic* review*, ethic* clearance,
  ethic* and research, ethic* research committee, human subjects committee, human subjects office`);
const APPROVED = phrases("approv*, exempt*, cleared");
const BODY = phrases("committee, board, panel");
const CONSENT = phrases("consent*, assent*");
/** Beside consent, these tell of getting it, and not of consent as a topic. */
const GIVEN = phrases(`
  informed, written, verbal*, oral*, parental, explicit*, their, sign*, consented, consenting, form, forms, gave, give*,
  giving, provid*, obtain*, waive*, asked, was`);
const EXCUSED = phrases("requir*, need*, necessary, exempt*, waive*, because, since");

const MAYBE_NO_PARTICIPANTS = "the people that it speaks of may not be its own participants";

function detect({ text, people, sentences }: PaperFacts): Conclusion {
  const { participants, hints, certain } = people;
  if (participants.length === 0) {
    return notApplicable("Nobody but the authors seems to have taken part.", {
      doubts: [hintsAt("participants", hints)],
      places: hints,
    });
  }
  const stated = (phrase: RegExp, ...others: RegExp[]): Reading<Sentence>[] =>
    text.own(phrase, ...others).flatMap((sentence) =>
      readingsOf(
        [sentence],
        isDenied(phrase, sentence) && !EXCUSED.test(sentence.text) ? "denies it, and gives no reason" : undefined,
      )
    );
  const review = sentences.ask("ethics-review", [...stated(REVIEW), ...stated(PROTOCOL), ...stated(APPROVED, BODY)]);
  const consent = sentences.ask("consent", stated(CONSENT, GIVEN));
  const cited = [...review.places.slice(0, 2), ...consent.places.slice(0, 2)];
  const [isReviewed, isConsented] = [review.yes.length > 0, consent.yes.length > 0];
  if (isReviewed && isConsented) {
    return pass({
      doubts: [!certain && MAYBE_NO_PARTICIPANTS],
      headline: "reports ethical review and consent",
      reason: "The paper reports both ethical review and the participants' consent.",
      places: [...cited, participants[0]!],
    });
  }
  const lacking = [...isReviewed ? [] : ["ethical review"], ...isConsented ? [] : ["consent"]];
  return unsaid(isReviewed ? consent : review, {
    doubts: [!certain && MAYBE_NO_PARTICIPANTS],
    headline: `has participants, but reports no ${lacking.join(" or ")}`,
    searched: `${text.name}, in whose study people took part, for a statement on ${lacking.join(" and on ")}`,
    lacks: `reports no ${lacking[0]}`,
    suggestion: isReviewed
      ? "Say how participants gave consent, or that the review waived it."
      : isConsented
      ? "Name the body that approved or exempted the study, or say why none had to."
      : undefined,
    places: [...cited, ...participants],
  });
}
