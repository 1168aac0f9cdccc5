import { anyOf } from "../words.ts";
import type { PaperText, Sentence } from "./text.ts";

/** Whether anyone but the authors took part, and how. */
export interface People {
  /** Most telling first. Empty when the signs are too weak. */
  participants: readonly Sentence[];
  /** The signs leave no doubt. */
  certain: boolean;
  /** Words that may mean participants, where the rules found none. */
  hints: readonly Sentence[];
  /** Those of a survey, a task or a rating, which come with written materials. Interviews are not among them. */
  givenMaterials: readonly Sentence[];
  /** Interviews, or the coding of material into themes. */
  qualitative: readonly Sentence[];
}

const PERSONS =
  "(?:participants?|respondents?|interviewees?|informants?|volunteers?|subjects|patients|people|persons|individuals|adults|children|infants|women|men|(?:under)?graduates|students|teachers|educators|developers|programmers|engineers|practitioners|professionals|experts?|maintainers|contributors|employees|clinicians|physicians|nurses|(?:crowd.?)?workers|annotators|raters|judges|evaluators|listeners|speakers|observers|users|households|farmers)";
const TAKERS = "(?:participants?|respondents?|interviewees?|informants?|volunteers?|subjects|observers|listeners)";
const TOOK_PART = anyOf(
  new RegExp(
    `\\bwe (?:\\w+ ){0,2}(?:recruit(?:ed)?|enroll?(?:ed)?|invited?|hired?|surveyed|ask(?:ed)?|paid|polled|contacted) (?:[\\w,()-]+ ){0,6}${PERSONS}\\b`,
  ),
  /\bwe (?:\w+ ){0,2}interview(?:ed)?\b/,
  /\b(?:we|this (?:paper|study|work)) (?:\w+ ){0,2}(?:conduct|r[au]n|perform|carr(?:y|ied) out|design|administer|distribut|sen[dt]|deploy|report)\w* (?:[\w,-]+ ){0,5}(?:(?:user|human|lab|usability|think.aloud|diary|listening) (?:stud(?:y|ies)|evaluations?|experiments?|tests?)|questionnaires?|interviews|focus groups?|(?:online|web|anonymous|follow-up) survey)\b/,
  new RegExp(
    `\\b(?:survey|questionnaire|interviews?|(?:user )?study|experiment)s? (?:\\w+ ){0,2}(?:with|of|among|involving|to) (?:n ?= ?)?\\d[\\d,]{0,8} (?:[\\w-]+ ){0,3}${PERSONS}\\b`,
  ),
  new RegExp(
    `\\b${PERSONS} (?:\\([^()]{0,100}\\) )?(?:were|was|are) (?:\\w+ )?(?:recruited|enrolled|interviewed|surveyed|compensated|reimbursed|debriefed|paid|invited)\\b`,
  ),
  new RegExp(
    `\\b(?:${TAKERS}|annotators|raters|students|patients) (?:were|was|are) (?:\\w+ )?(?:asked|instructed|assigned|randomi[sz]ed|shown|presented|told|seated|tested)\\b`,
  ),
  new RegExp(
    `\\b${PERSONS} (?:\\([^()]{0,100}\\) )?(?:took part|participated|volunteered|(?:completed|filled (?:in|out)|answered|responded to) (?:the|an?|our) (?:\\w+ )?(?:survey|questionnaire|study|experiment))\\b`,
  ),
  /\b(?:gave|provided|signed|obtained) (?:\w+ ){0,3}consent\b|\bconsent was (?:\w+ )?(?:obtained|given|waived)/,
  /\b(?:through|via|on|from|using) (?:Amazon(?:[’']s)? )?(?:Mechanical Turk|MTurk|Prolific|CrowdFlower)\b|\b(?:Mechanical Turk|MTurk|crowd) ?(?:workers|annotators|raters)\b/,
);
const NOT_PARTICIPATION = anyOf(
  /\b(?:no|not|without|neither) (?:\w+ ){0,3}(?:human (?:subjects?|participants?)|participants|user study|interviews)\b/,
  /\b(?:simulated|synthetic|virtual|artificial) (?:\w+ )?(?:participants|users|subjects|respondents|students)\b/,
  /\bwe (?:\w+ )?(?:invite|ask|encourage) (?:the |other |interested )?(?:readers?|researchers|community)|\bwe (?:\w+ ){0,3}thank/,
);
/** People whom somebody else surveyed. */
const SECOND_HAND =
  /\b(?:secondary (?:data|analysis)|re-?analy[sz]\w+|(?:national|household|panel|census|longitudinal) (?:\w+ ){0,2}survey|shared task|challenge (?:data|organi[sz]ers|participants)|competition)\b/i;
const MATERIALS =
  /\b(?:surveys?|surveyed|questionnaires?|respondents?|user study|human evaluation|experiment|tasks?|stimul(?:i|us)|trials|annotators|raters|rated?|likert|instructed|mechanical turk|mturk|prolific)\b/i;
const INTERVIEW = /\binterview|\bfocus groups?\b/i;
const QUALITATIVE = anyOf(
  /\b(?:thematic(?:ally)? (?:analy[sz]|cod|synthesis)|grounded.theory|card.sort|affinity diagram|qualitative content analysis|(?:auto|n)?ethnograph|participant.observation|interpretative phenomenolog)/,
  /\b(?:open|axial|selective|inductive|deductive|qualitative|descriptive|in.vivo)(?:ly)? cod(?:ing|ed)\b/,
  /\b(?:semi-?|un)structured interviews?\b|\bin-depth interviews?\b|\bfocus groups?\b|\bwe (?:\w+ )?interviewed\b/,
  /\b(?:authors|researchers|coders) (?:\w+ ){0,2}coded\b|\b(?:responses|answers|transcripts|comments) were (?:\w+ )?coded\b/,
  /\bcodebook\b.{0,100}\b(?:themes?|coders?|responses|transcripts)\b|\b(?:themes?|coders?|responses|transcripts)\b.{0,100}\bcodebook\b/,
);

/** Sorting by hand is qualitative coding where the categories come out of it. */
const SORTED_BY_HAND =
  /\b(?:manual(?:ly)?|independently) (?:\w+ )?(?:analy[sz]|categori[sz]|classif|label|cod(?:ed|ing)|inspect|examin|review)/i;
const CATEGORIES_EMERGE =
  /\b(?:categories|themes|codes|taxonomy) (?:that )?emerg|\b(?:identif|deriv|develop|buil[dt]|creat|construct|refin|merg|group)\w* (?:[\w-]+ ){0,4}(?:taxonomy|themes|categories)\b|\bqualitative(?:ly)? (?:analy[sz]|study)/i;
/** Without participants, these words mean a look at some examples. */
const LOOSELY_QUALITATIVE =
  /\bqualitative(?:ly)? (?:analy[sz]|study|data|approach)\w*\b.{0,120}\b(?:feedback|responses|answers|comments|interview|participants)|\bstructured interviews\b/i;

export function peopleIn(text: PaperText): People {
  const isAboutStudy = (sentence: Sentence): boolean => !NOT_PARTICIPATION.test(sentence.text);
  const told = text.own(TOOK_PART).filter(isAboutStudy);
  const named = text.own(/\b(?:participants?|respondents?|interviewees?)\b/i).filter(isAboutStudy);
  const isSecondHand = text.own(SECOND_HAND).length > 0 && !told.some(({ firstPerson }) => firstPerson);
  const tookPart = isSecondHand ? told.length >= 3 : told.length > 0 || named.length >= 10;
  const participants = tookPart ? [...new Set([...text.ranked(told, /\d/, /recruit/i), ...named])] : [];
  const sorted = text.own(SORTED_BY_HAND);
  const coded = sorted.length >= 2 && text.own(CATEGORIES_EMERGE).length > 0 ? sorted : [];
  return {
    participants,
    certain: tookPart && told.length >= 2 && named.length >= 4,
    hints: [
      ...told,
      ...named,
      ...text.own(/\b(?:annotators|raters|volunteers?|donors?|patients|questionnaires?|user study|interviews)\b/i),
    ],
    givenMaterials: text.own(INTERVIEW).length === 0
      ? participants
      : participants.filter(({ text }) => MATERIALS.test(text) && !INTERVIEW.test(text)),
    qualitative: text.ranked(
      [...text.own(QUALITATIVE), ...coded, ...tookPart ? text.own(LOOSELY_QUALITATIVE) : []].filter(isAboutStudy),
    ),
  };
}
