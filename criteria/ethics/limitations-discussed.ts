import { type Conclusion, fail, type PaperCriterion, pass } from "../detector.ts";
import { OTHER_WORDING } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import type { Sentence } from "../facts/paper/text.ts";
import { anyOf, shorten } from "../facts/words.ts";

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

const HEADING =
  /\blimitations?\b|\bthreats?\b.{0,20}\bvalidity|\b(?:internal|external|construct) validity|\bcaveats?\b|\bweaknesses\b|\bshortcomings\b/i;
const NAMED =
  /\b(?:limitations?|caveats?|drawbacks?|shortcomings?|(?<!strengths and )weakness(?:es)?|downsides?|disadvantages?|threats? to (?:\w+ ){0,2}validity)\b/i;
const ADMITTED = anyOf(
  /\b(?:may|might|does|do|did|need|will|would|could) not (?:\w+ )?(?:generali[sz]e|hold|apply|transfer|extend|carry over|capture|account for|cover|handle|reflect|represent|be (?:\w+ )?(?:representative|generali[sz]|applicable|valid|suitable|accurate))/,
  /\b(?:is|are|was|were) (?:\w+ )?(?:limited|restricted|confined) (?:to|by|in)\b|\blimits? (?:the|our|its) (?:\w+ )?(?:generali[sz]|applicab|conclusions|ability|scope)|\bwith (?:\w+ )?caution\b/,
  /\b(?:cannot|can not|unable to|fails? to) (?:\w+ )?(?:handle|capture|rule out|exclude|distinguish|guarantee|express|generali[sz]e|conclude|detect|be (?:applied|generali[sz]ed|ruled))|\b(?:breaks|to break|may break) down\b/,
  /\b(?:may|might|could|likely|probably) (?:\w+ ){0,2}(?:bias(?:ed)?|(?:under|over)-?(?:estimat|stat)\w+|confound\w*|inflate\w*|skew\w*)\b|\b(?:only|not) (?:\w+ )?(?:applies|applicable|valid|holds?) (?:to|for|when|if|in)\b/,
  /\bwe (?:\w+ )?(?:acknowledge|caution)\b|\bwe (?:have )?only (?:consider|test|evaluat|stud|examin|cover)|\bwe (?:have yet to|do not (?:yet|currently))\b|\bwe (?:\w+ )?(?:restrict|limit|confine)(?:ed)? (?:our|the|this)\w* |\b(?:small|limited) sample|\b(?:beyond|outside) (?:of )?the scope\b|\b(?:our|the proposed) \w+ (?:\w+ )?(?:fails|struggles|suffers|performs (?:worse|poorly))/,
);
/** Papers without a section for it concede a weakness in passing. */
const CONCESSION = /\b(?:however|although|though|but|note|nevertheless|nonetheless|admittedly|despite|while|still)\b/i;
const SHORTFALL =
  /\b(?:bias(?:ed)?|unfair|inaccura\w+|imperfect|unreliable|limited|poor(?:ly)?|fail(?:s|ed|ures?)?|struggl\w+|cannot|unable|only|too (?:few|small)|small sample|insufficient|unclear|uncertain|difficult|artefacts?|not (?:\w+ )?(?:accurate|precise|perfect|able|possible|supported|covered))\b/i;
const CLOSING = /result|evaluation|experiment|discussion|conclu|outlook|ethic|impact|future/i;
const OF_OTHERS =
  /\b(?:overcom|address|alleviat|mitigat|avoid|remov)\w* (?:\w+ ){0,3}(?:limitation|drawback|shortcoming|weakness)|\b(?:existing|previous|prior|earlier|traditional|conventional|their)\b/i;
const BOILERPLATE = /\b(?:as with|like) (?:any|all|every)\b/i;

function detect({ text }: PaperFacts): Conclusion {
  const isOwn = ({ text, block, voice }: Sentence): boolean =>
    voice !== "others" && !BOILERPLATE.test(text) && !OF_OTHERS.test(text) && block.kind !== "heading";
  const headed = text.under(HEADING).filter((sentence) =>
    isOwn(sentence) && !OF_OTHERS.test(sentence.block.section) && sentence.voice === "own"
  );
  const isLate = ({ block, firstPerson }: Sentence): boolean =>
    firstPerson || (block.part !== "abstract" && !/^(?:intro|motivation|prelim|$)/i.test(block.section));
  const named = text.own(NAMED).filter(isOwn).filter(isLate);
  const admitted = text.own(ADMITTED).filter(isOwn).filter(isLate);
  const conceded = text.own(CONCESSION, SHORTFALL).filter((sentence) =>
    isOwn(sentence) && CLOSING.test(sentence.block.section)
  );
  const found = [...text.ranked([...headed, ...named, ...admitted], NAMED, ADMITTED), ...text.ranked(conceded)];
  if (found.length > 0) {
    return pass({
      doubts: [
        headed.length < 4 && !(named.length >= 2 && named.some(({ firstPerson }) => firstPerson) &&
          admitted.length > 0) &&
        "the limitation may be another work's, or lack its effect on the conclusions",
      ],
      headline: "seems to name a limitation; check that it is this study's, with its effect",
      reason: headed.length > 0
        ? `The paper discusses its limits under "${shorten(headed[0]!.block.section.split(" / ").at(-1)!)}".`
        : "The paper says where its findings or methods may not hold.",
      places: [...text.ranked(headed, NAMED, ADMITTED).slice(0, 3), ...found],
    });
  }
  const closing = text.under(/discussion|conclu/i);
  return fail({
    doubts: [OTHER_WORDING],
    byAbsence: true,
    headline: "names no limitation of the study",
    reason:
      `Searched ${text.name} for a limitation, a threat to validity or a case where the findings may not hold, and found none.`,
    places: [
      ...text.ranked(closing, /\b(?:however|although|only|not|but)\b/i).slice(0, 4),
      ...text.find(NAMED).slice(0, 2),
      ...text.searched(/discussion|conclu/i),
    ],
  });
}
