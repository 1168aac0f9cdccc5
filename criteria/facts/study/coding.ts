import type { Table } from "../data/tables.ts";
import type { Hit } from "../docs/docs.ts";
import type { Place } from "../tree.ts";
import { spacedWords } from "../../../core/package/names.ts";
import { anyOf, countWords, uniqueBy } from "../words.ts";
import { statementsOn } from "./accounts.ts";
import { headerOf, titleOf } from "./codes.ts";
import { filesNamed } from "./named.ts";
import type { StudyInputs } from "./study.ts";

export interface CodingSign extends Place {
  /** It names a method of qualitative research, which leaves no doubt. */
  certain?: boolean;
}

export const CODING_METHOD = anyOf(
  /\bthematic(?:ally)?[ _-](?:analy[sz]\w+|synthesis|cod(?:ing|ed))\b|\bgrounded theory\b|\bcard[ _-]sort\w*|\baffinity (?:diagram|map)\w*/,
  /\b(?:open|axial|inductive|deductive|qualitative|in[ -]vivo|focused|closed)(?:ly)?[ _-]cod(?:ing|ed|es|ebooks?)\b|\bqualitative (?:content|data) analysis\b/,
  /\b(?:nvivo|maxqda|atlas\.ti|dedoose|taguette|qualcoder)\b|\binter-?coder\b|\bcodes and (?:themes|categories)\b|\bthemes and codes\b/,
  /\bcoded (?:\w+ )?(?:segments|transcripts|quotes|excerpts|interviews)\b/,
);
const MENTION = anyOf(
  /cod(?:ing|ed|ers?|es|e ?books?)\b|them(?:atic|es)|qualitative|grounded|card.sort|affinity|nvivo|maxqda|atlas\.ti|dedoose|taguette/,
  /content analysis|open.ended|free.text|manual|krippendorff|annotat(?:ion|or)|systematic|mapping study|multivocal|scoping|tertiary|\bSLR\b|primary studies|literature/,
  /classified|categori[sz]ed|characteri[sz]ed|labell?ed|tagged/,
);
/** People sort items into kinds. Checking a tool's output by hand is not that. */
const SORTED_BY_HAND = anyOf(
  /\bmanual(?:ly)? (?:\w+ and )?(?:cod(?:ing|ed)|categori[sz]\w+)\b(?<!hard.coded)/,
  /\b(?:manual(?:ly)? (?:classif|label|annotat|analy[sz]|tagg)\w+)\b.{0,120}\b(?:categories|taxonomy|themes|codes)\b/,
  /\b(?:two|three|four|both|[2-4]) (?:[\w-]+ ){0,3}(?:authors|researchers|reviewers|coders|annotators)\b.{0,60}\b(?:coded|classified|categori[sz]ed|characteri[sz]ed|labell?ed|tagged)\b/,
  /\b(?:open[ -]ended|free[ -]text)\b.{0,80}\b(?:cod(?:ed|es|ing)|labell?ed|categori[sz]ed|themes)\b|\b(?:cod(?:ed|es|ing)|themes)\b.{0,60}\b(?:open[ -]ended|free[ -]text)\b/,
);
/** Each has other senses: a figure of examples, a compression scheme, a list of variables. */
const HINT = anyOf(
  /\b(?:qualitative(?:ly)? analy[sz]\w+|content analysis|coding (?:schemes?|frames?|process|results?|guide\w*))\b/,
  /\b(?:code ?books?|coders|open[ -]ended|themes|krippendorff|annotation (?:guidelines?|schemes?)|inter-?annotator)\b/,
);
const CODED_ANSWERS = /\b(?:responses|answers|results|comments)\b/i;
/** To a statistician, coding turns closed answers into numbers. */
const NUMERIC_CODING = /\b(?:variables?|numeric\w*|dumm(?:y|ies)|binary|likert|indicators?|hard|reverse|colou?r)\b/i;
const REVIEW =
  /\b(?:systematic (?:literature |grey literature )?(?:review|mapping)|mapping study|(?:multivocal|scoping|tertiary) (?:literature )?(?:review|study)|SLR|primary studies)\b/i;
const EXTRACTION = /\b(?:extract\w+|classification|coded|coding)\b/;
const CODING_FILE =
  /\b(?:(?:open|axial|selective|thematic|qualitative|inductive|response|interview|survey|manual) cod(?:ing|es)|thematic (?:analysis|synthesis|map)|card sort\w*|affinity diagram|coded (?:segments|transcripts|quotes))\b/;
const CODES_FILE = /\b(?:coding|themes|qualitative|labell?ed|categori[sz]ed|(?:responses|answers) coded)\b/;
const PROJECT_ENDINGS = "qdpx qdc nvp nvpx mx12 mx18 mx20 mx22 mx24 mqda atlproj atlproj9 atlproj22 atlproj23 hpr7";

/** Signs that people sorted material into codes, themes or categories. */
export function signsOfCoding(inputs: StudyInputs, people: { interviewed: boolean; tookPart: boolean }): CodingSign[] {
  const { tree, docs, data } = inputs;
  const sentences = statementsOn(docs, MENTION);
  const fitting = (pattern: RegExp): Hit[] => sentences.filter(({ sentence }) => pattern.test(sentence));
  const certain = [
    ...fitting(CODING_METHOD).slice(0, 3),
    ...tree.withEnding(...PROJECT_ENDINGS.split(" ")).slice(0, 1).map((entry) => ({ entry })),
  ].map((place) => ({ ...place, certain: true }));
  const named = filesNamed(tree, /cod(?:ing|e[ds])|thematic|card.?sort|affinity/i, CODING_FILE);
  const strong = [
    ...certain,
    ...[...data.tables, ...data.codebooks].filter((table) =>
      hasCodingFields(table) || (table.entry.file.form === "workbook" && CODING_FILE.test(titleOf(tree, table)))
    ).slice(0, 2).map(headerOf),
    ...named.slice(0, 2).map((entry) => ({ entry })),
    ...fitting(SORTED_BY_HAND).filter(({ sentence }) => !NUMERIC_CODING.test(sentence)).slice(0, 2),
    ...classifiesLiterature(sentences, inputs),
  ];
  if (strong.length > 0) return strong;
  const hints = uniqueBy(fitting(HINT), ({ sentence }) => HINT.exec(sentence)![0].toLowerCase().slice(0, 6));
  const material = (hint: RegExp, words: RegExp): Place[] =>
    filesNamed(tree, hint, words).filter(({ role }) => role === "doc" || role === "data").slice(0, 1)
      .map((entry) => ({ entry }));
  const signs = [
    ...hints,
    ...material(/cod(?:e|ing)|theme|annotat/i, /\b(?:code ?books?|coding|themes|annotation guide\w*)\b/),
  ];
  if (signs.length >= (people.interviewed ? 1 : 3)) return signs.slice(0, 4);
  const hasAnswers = data.tables.some(({ entry }) =>
    /survey|questionnaire/i.test(entry.path) && entry.ending !== "dta"
  );
  if (!people.tookPart && !people.interviewed && !hasAnswers) return [];
  const coded = fitting(/\bcoded\b/i);
  return [
    ...fitting(/\bqualitative(?:ly)? analy[sz]|\bcontent analysis/i),
    ...coded.some(({ sentence }) => NUMERIC_CODING.test(sentence))
      ? []
      : coded.filter(({ sentence }) => CODED_ANSWERS.test(sentence)),
    ...material(/cod(?:ing|ed)|themes|qualitative|label|categori/i, CODES_FILE),
    ...data.tables.filter((table) => holdsCodedAnswers(table, titleOf(tree, table))).map(headerOf),
  ].slice(0, 4);
}

/** A review that ships its extraction sheets has classified papers. A meta-analysis only extracts numbers. */
function classifiesLiterature(sentences: readonly Hit[], { tree, docs, data }: StudyInputs): Hit[] {
  const reviews = sentences.filter(({ entry, sentence }) => entry === docs.readme && !/meta-?analy/i.test(sentence));

  const opening = reviews.find(({ line = 0, sentence }) => line <= 20 && REVIEW.test(sentence));
  if (opening) return data.tables.length > 0 ? [opening] : [];
  const later = reviews.find(({ sentence }) => REVIEW.test(sentence) || /literature (?:review|survey)/i.test(sentence));
  return later && data.tables.some((table) => EXTRACTION.test(titleOf(tree, table))) ? [later] : [];
}

/** Closed answers that were turned into numbers have no sentences beside them. */
function holdsCodedAnswers({ fields, rows }: Table, title: string): boolean {
  const isCoded = /\b(?:codes|coding|themes|categories)\b/.test(title) ||
    fields.some((field) =>
      field.length < 40 && /^(?:code \d|codes|themes?)$|\bcod(?:ed|ings?)$/.test(spacedWords(field))
    );
  return isCoded && rows.slice(0, 30).some(({ cells }) => cells.some((cell) => countWords(cell.slice(0, 200)) >= 10));
}

function hasCodingFields({ fields }: Table): boolean {
  if (!/theme|quot|excerpt|cod(?:er|ing)|(?:open|axial).?code/i.test(fields.join(" "))) return false;
  const names = fields.slice(0, 100).map(spacedWords);
  const has = (field: RegExp): boolean => names.some((name) => field.test(name));
  return has(/^(?:open|axial|initial|first order) cod(?:es?|ing)$/) || has(/\bcoder ?(?:2|b)\b/) ||
    (has(/^themes?$/) && has(/^(?:codes?|sub ?themes?)$/)) ||
    (has(/^(?:codes?|themes?)$/) && has(/^(?:example )?(?:quot(?:e|ation)s?|excerpts?)$/));
}
