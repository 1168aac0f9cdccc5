import { type Conclusion, type PaperCriterion, pass } from "../detector.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { isDenied, readingsOf, type Sentence } from "../facts/paper/text.ts";
import { shorten } from "../facts/words.ts";
import { phrases } from "../facts/text/word-lists.ts";
import { unsaid } from "../unsaid.ts";

export const limitationsDiscussed: PaperCriterion = {
  id: "limitations-discussed",
  topic: "Ethical and Governance",
  subtopic: "Responsible Use of Models & Code",
  scope: "paper",
  question: "Does the paper say where its findings or methods may not hold?",
  additional_information: "Limitations, or threats to validity, tell readers where not to rely on the findings.",
  input_needed: "The discussion, limitations or threats section.",
  detection_strategy: "Look for a limitation of this study together with its effect on the conclusions.",
  success_failure_conditions: {
    applies: "Always.",
    pass:
      "At least one limitation or validity threat specific to this study is named together with its effect on the " +
      "conclusions, under any heading.",
    fail: 'Future work only; "as with any study, threats exist"; limitations of earlier work only.',
  },
  sources: ["neurips", "acl", "sigsoft-es"],
  detect,
  advise: () => "Name at least one limitation of this study, and say how it could change the conclusions.",
};

const HEADING = phrases(`
  limitation*, threat* to validity, threats to the validity, validity threats, internal validity, external validity,
  construct validity, caveat*, weaknesses, shortcomings, failure cases, failure modes`);
const NAMED = phrases(`
  limitation*, caveat*, drawback*, shortcoming*, weakness*, downside*, disadvantage*, threat* to, validity threat*`);
/** What findings or a method may fail to do. */
const CARRIES_OVER = phrases(`
  generali*, hold, apply, applicable, transfer*, extend, carry over, capture, account for, cover, handle, reflect,
  representative, valid, suitable, rule out, ruled out, exclude, distinguish, guarantee*, conclude, scale,
  work, consider, control for`);
const ADMITTED = phrases(`
  limited to, limited by, limited in, restricted to, confined to, limits the, limits our, with caution, cautious*,
  break* down, we acknowledge, we caution, we only, we have only, we have yet to, we restrict*, we confine*,
  we focus* only, small sample*, limited sample*, beyond the scope, outside the scope, outside of the scope, underestimat*,
  overestimat*, overstat*, understat*, only appl*, only valid, only hold*, hold* only, valid only, appl* only`);
const MAY = phrases("may, might, could, likely, probably, possibly, potential*, cannot, risk");
const DISTORTS = phrases("bias*, confound*, inflat*, skew*, distort*, mislead*, differ, artefact*, overfit*, leak*");
/** Papers without a section for it concede a weakness in passing. */
const CONCESSION = phrases(`
  however, although, though, but, note, nevertheless, nonetheless, admittedly, despite, while, still, unfortunately`);
const SHORTFALL = phrases(`
  bias*, unfair, inaccura*, imperfect, unreliable, limited, poor*, fail*, struggl*, suffer*, cannot, unable, only,
  too few, too small, insufficient*, unclear, uncertain, difficult, artefact*, not accurate, not precise, not perfect,
  not able, not possible, not supported, not covered`);
const CLOSING = /result|evaluation|experiment|discussion|conclu|outlook|ethic|impact|future/i;
const OF_OTHERS =
  /\b(?:overcom|address|alleviat|mitigat|avoid|remov)\w* (?:\w+ ){0,3}(?:limitation|drawback|shortcoming|weakness)|\b(?:existing|previous|prior|earlier|traditional|conventional|their)\b/i;
const BOILERPLATE = phrases("as with any, as with all, as with every, like any, like all, like every");

function detect({ text, sentences }: PaperFacts): Conclusion {
  const isOwn = ({ text, block, voice }: Sentence): boolean =>
    voice === "own" && !BOILERPLATE.test(text) && !OF_OTHERS.test(text) && block.kind !== "heading";
  const headed = text.under(HEADING).filter((sentence) => isOwn(sentence) && !OF_OTHERS.test(sentence.block.section));
  const isLate = (sentence: Sentence): boolean =>
    isOwn(sentence) && (sentence.firstPerson ||
      (sentence.block.part !== "abstract" && !/^(?:intro|motivation|prelim|$)/i.test(sentence.block.section)));
  const isClosing = (sentence: Sentence): boolean => isOwn(sentence) && CLOSING.test(sentence.block.section);
  const named = text.asserting(NAMED).filter(isLate);
  const admitted = [
    ...text.asserting(ADMITTED).filter(isLate),
    ...text.own(CARRIES_OVER).filter((sentence) => isLate(sentence) && isDenied(CARRIES_OVER, sentence)),
    ...text.asserting(DISTORTS, MAY).filter(isClosing),
  ];
  const conceded = text.own(CONCESSION, SHORTFALL).filter(isClosing);
  const limitations = sentences.ask("limitation", [
    ...readingsOf([...text.ranked(headed, NAMED, ADMITTED), ...text.ranked([...named, ...admitted], NAMED, ADMITTED)]),
    ...readingsOf(text.ranked(conceded)),
    ...readingsOf(text.find(NAMED).filter(({ kind }) => kind === "prose"), "names no limit of this study's own"),
  ]);
  if (limitations.yes.length > 0) {
    return pass({
      doubts: [
        headed.length < 4 && !(named.length >= 2 && named.some(({ firstPerson }) => firstPerson) &&
          admitted.length > 0) &&
        "the limitation may be another work's, or lack its effect on the conclusions",
      ],
      headline: "seems to name a limitation; check that it is this study's, with its effect",
      reason: headed.length > 0
        ? `The paper discusses its limits under "${shorten(headed[0]!.heading)}".`
        : "The paper says where its findings or methods may not hold.",
      places: limitations.places,
    });
  }
  return unsaid(limitations, {
    headline: "names no limitation of the study",
    searched: `${text.name} for a limitation, a threat to validity or a case where the findings may not hold`,
    lacks: "names no limit of the study with its effect",
    places: text.searched(/discussion|conclu/i),
  });
}
