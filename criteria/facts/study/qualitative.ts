import { openingOf } from "../data/data.ts";
import type { Table } from "../data/tables.ts";
import type { Hit } from "../docs/docs.ts";
import type { Place } from "../tree.ts";
import { anyOf, spacedWords, uniqueBy } from "../words.ts";
import { filesNamed } from "./named.ts";
import type { StudyInputs } from "./study.ts";

export const OWN_INTERVIEWS = anyOf(
  /\b(?:(?:semi|un)[ -]?structured|in-depth|qualitative|expert|follow-up|our|exit|stakeholder|contextual) interviews?\b|\bfocus[ -]groups?\b/,
  /\binterview (?:guides?|guidelines?|protocols?|scripts?|transcripts?|study|questions|participants|quotes|notes)\b|\binterviewees\b/,
  /\bwe (?:\w+ )?interviewed\b|\b(?:conducted|held|transcribed) (?:[\w-]+ ){0,3}interviews\b|\binterviews with\b/,
);
/** Interviews that a statistics office held, or that are the study's subject. */
const OTHERS_INTERVIEWS =
  /\b(?:census|household|panel|bureau|ministry|enumerators?|public.use|(?:job|coding|technical|health|media) interviews?|interview survey)\b/i;
const INTERVIEW_FILE =
  /\binterviews? ?(?:\d|p\d|guides?|guidelines?|protocols?|scripts?|transcripts?|questions|notes|study|quotes)|\bfocus groups?\b|^interviews? |\binterviewees?\b/;

export const CODING_METHOD = anyOf(
  /\bthematic(?:ally)? (?:analy[sz]\w+|synthesis|cod(?:ing|ed))\b|\bgrounded theory\b|\bcard[ -]sort\w*|\baffinity (?:diagram|map)\w*/,
  /\b(?:open|axial|inductive|deductive|qualitative|in[ -]vivo|focused|closed)(?:ly)?[ -]cod(?:ing|ed|es|ebooks?)\b|\bqualitative (?:content|data) analysis\b/,
  /\b(?:nvivo|maxqda|atlas\.ti|dedoose|taguette|qualcoder)\b|\binter-?coder\b|\bcodes and (?:themes|categories)\b|\bthemes and codes\b/,
  /\bcoded (?:\w+ )?(?:responses|answers|segments|transcripts|quotes|excerpts|interviews)\b/,
);
/** Each has other senses: a figure of examples, a compression scheme, a list of variables. */
const CODING_HINT = anyOf(
  /\b(?:qualitative(?:ly)? analy[sz]\w+|content analysis|coding (?:schemes?|frames?|process|results?|guide\w*)|manual(?:ly)? cod(?:ing|ed))\b/,
  /\b(?:code ?books?|coders|open[ -]ended|themes)\b/,
);
const CODING_FILE =
  /\b(?:(?:open|axial|selective|thematic|qualitative|inductive|response|interview|survey) cod(?:ing|es)|thematic (?:analysis|synthesis|map)|card sort\w*|affinity diagram|coded (?:segments|responses|answers|transcripts|quotes))\b/;
const PROJECT_ENDINGS = "qdpx qdc nvp nvpx mx12 mx18 mx20 mx22 mx24 mqda atlproj atlproj9 atlproj22 atlproj23 hpr7";

/** Signs that the authors interviewed people or held focus groups. */
export function signsOfInterviews({ tree, docs }: StudyInputs): Place[] {
  const said = sentencesOf(docs.find(/interview|focus.group/i))
    .filter(({ sentence }) => OWN_INTERVIEWS.test(sentence) && !OTHERS_INTERVIEWS.test(sentence));
  const named = filesNamed(tree, /interview|focus.?group/i, INTERVIEW_FILE).filter(({ role, ending }) =>
    role !== "code" && ending !== "dta"
  );
  return [...said.slice(0, 3), ...named.slice(0, 2).map((entry) => ({ entry }))];
}

/** Signs that people sorted material into codes or themes. */
export function signsOfCoding({ tree, docs, data }: StudyInputs, hasInterviews: boolean): Place[] {
  const sentences = sentencesOf(
    docs.find(
      /cod(?:ing|ed|ers?|es|e ?book)\b|them(?:atic|es)|qualitative|grounded|card.sort|affinity|nvivo|maxqda|atlas\.ti|dedoose|taguette|content analysis|open.ended/i,
    ),
  );
  const said = sentences.filter(({ sentence }) => CODING_METHOD.test(sentence));
  const named = [
    ...tree.withEnding(...PROJECT_ENDINGS.split(" ")),
    ...filesNamed(tree, /cod(?:ing|e[ds])|thematic|card.?sort|affinity/i, CODING_FILE),
  ].map((entry) => ({ entry }));
  const coded = [...data.tables, ...data.codebooks].filter(hasCodingFields).map(openingOf);
  const strong = [...said.slice(0, 3), ...coded.slice(0, 2), ...named.slice(0, 2)];
  if (strong.length > 0) return strong;
  const hints = uniqueBy(
    sentences.filter(({ sentence }) => CODING_HINT.test(sentence)),
    ({ sentence }) => CODING_HINT.exec(sentence)![0].toLowerCase().slice(0, 6),
  );
  const books = filesNamed(tree, /cod(?:e|ing)|theme/i, /\b(?:code ?books?|coding|themes)\b/)
    .filter(({ role }) => role === "doc" || role === "data").slice(0, 1).map((entry) => ({ entry }));
  const signs = [...hints, ...books];
  return signs.length >= (hasInterviews ? 1 : 3) ? signs.slice(0, 4) : [];
}

function sentencesOf(hits: readonly Hit[]): Hit[] {
  return uniqueBy(hits.slice(0, 300), ({ sentence }) => sentence);
}

function hasCodingFields({ fields }: Table): boolean {
  if (!/theme|quot|excerpt|cod(?:er|ing)|(?:open|axial).?code/i.test(fields.join(" "))) return false;
  const names = fields.slice(0, 100).map(spacedWords);
  const has = (field: RegExp): boolean => names.some((name) => field.test(name));
  return has(/^(?:open|axial|initial|first order) cod(?:es?|ing)$/) ||
    (has(/^(?:sub ?)?themes?$/) && has(/^(?:codes?|sub ?themes?)$/)) ||
    (has(/^(?:codes?|themes?)$/) && has(/^(?:example )?(?:quot(?:e|ation)s?|excerpts?)$/));
}
