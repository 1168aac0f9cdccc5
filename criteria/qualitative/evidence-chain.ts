import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { MAY_APPLY, mayNotCover, UNWEIGHED_REASON } from "../doubts.ts";
import type { Table } from "../facts/data/tables.ts";
import type { Facts } from "../facts/facts.ts";
import { unreadAnswers, withinLimit } from "../facts/gaps.ts";
import { statementsOn } from "../facts/study/accounts.ts";
import {
  allTables,
  cellsOf,
  CODE_FIELD,
  codingFiles,
  columnsLike,
  headerOf,
  isOnCoding,
} from "../facts/study/codes.ts";
import { codingSigns } from "../facts/study/packs.ts";
import { anyOf, countWords } from "../facts/words.ts";

export const evidenceChain: ArtifactCriterion = {
  id: "evidence-chain",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "artifact",
  question: "Can each theme be traced to the material it came from?",
  additional_information: "A reader should be able to go from a theme back to what was said or observed.",
  input_needed: "Coded excerpts, and tables that join codes to participants or documents.",
  detection_strategy: "Look for records that hold both a code and the identifier of its source.",
  success_failure_conditions: {
    applies:
      "Not applicable when the package shows no qualitative coding, or docs explain why even excerpts are withheld.",
    pass:
      "Every top-level theme is linked to at least one excerpt or coded item carrying a source identifier. Full transcripts are not required.",
    fail: "Uncoded transcripts; counts per theme only; quotations with no source identifier.",
  },
  sources: ["sigsoft-es"],
  rests_on: ["docs", "data"],
  detect,
  advise: ({ docs }) =>
    `Add a table with each theme, an excerpt and the identifier of its source, or say in ${docs.readmeName} why even excerpts are withheld.`,
};

const SOURCE_FIELD =
  /\b(?:id|pid|part?i\w{0,3}ipants?|respondents?|interview(?:ee)?s?|sources?|documents?|papers?|articles?|stud(?:y|ies)|title|url|link|doi|file ?name|repo(?:sitory)?|issue|commit|post)\b/;
const SOURCE_CELL = /^(?:https?:|[A-Z]{1,3}[ _-]?\d{1,3}\b)/;
const SOURCE_IN_TEXT = /\b(?:[PIRS]|ID|Participant|Interviewee|Respondent) ?\d{1,3}\b|^\| ?\d{1,3} {0,8}\|.{40}/;
const COUNT_FIELD = /^(?:n|counts?|frequency|percent\w*|share|definitions?|groundedness)$/;
const WITHHELD = anyOf(
  /\b(?:not|cannot|can't|unable to|never) (?:be )?(?:\w+ )?(?:includ|shar|releas|publish|provid|disclos|ma[dk]e|available)/,
  /\b(?:withheld|withhold|omitted)\b/,
);
const REASON = /privacy|anonym|protocol|consent|confidential|ethic|\bIRB\b|\bNDA\b|GDPR|sensitive|identif/i;
const EXCERPTS_FILE = /coded.?(?:segments|excerpts|quot)/i;
const FEWEST_ITEMS = 5;

function detect(facts: Facts): Conclusion {
  const { tree, docs, study } = facts;
  const signs = codingSigns(facts);
  if (signs.length === 0) return notApplicable("The package shows no qualitative coding.", { doubts: [MAY_APPLY] });
  const { opened: files, unopened } = withinLimit(codingFiles(facts));
  const all = allTables(facts).filter(({ rowCount }) => rowCount >= FEWEST_ITEMS);
  const isCoded = (table: Table): boolean =>
    isOnCoding(tree, table) || (table.entry.ending !== "json" && columnsLike(table, CODE_FIELD).length > 0);
  const items = all.filter(namesSources);
  const rank = (table: Table): number => 2 * Number(holdsCodedExcerpts(table)) + Number(isOnCoding(tree, table));
  const coded = items.filter(isCoded).sort((a, b) => rank(b) - rank(a));
  const quoting = files.filter((entry) =>
    tree.lines(entry).filter((line) => SOURCE_IN_TEXT.test(line.slice(0, 2000))).length >= FEWEST_ITEMS
  );
  // Only headers and names are shown, since the rows hold what people said.
  const traced = [...coded.map(headerOf), ...[...quoting, ...tree.withEnding("qdpx")].map((entry) => ({ entry }))];
  if (traced[0]) {
    return pass({
      doubts: [!coded.some(holdsCodedExcerpts) && mayNotCover("theme")],
      headline: "ties codes to their sources",
      reason: `${traced[0].entry.path} seems to hold codes beside the identifiers of their sources.`,
      places: [...traced.slice(0, 3), ...signs.slice(0, 2)],
    });
  }
  const withheld = statementsOn(docs, /responses|transcripts|quot(?:es|ations)|excerpts|interview data|raw data/i)
    .filter(({ sentence, passage }) => WITHHELD.test(sentence) && REASON.test(passage.text));
  if (withheld[0]) {
    return notApplicable("The docs explain why the material is withheld.", {
      doubts: [UNWEIGHED_REASON],
      places: withheld,
    });
  }
  // Where documents or programs were classified, each characteristic is a column of its own.
  const hasPeople = study.participants.length + study.interviews.length > 0;
  const likely = [
    ...all.filter((table) => isOnCoding(tree, table) && holdsText(table) && !isSummary(table)),
    ...hasPeople ? [] : items.filter(({ fields }) => fields.length >= 4),
  ];
  if (likely[0]) {
    return pass({
      doubts: ["the rows may lack their codes or their sources"],
      headline: "seems to hold the coded items",
      reason: `${likely[0].entry.path} has one row for each item. Check that its codes and its source are there.`,
      places: [...likely.slice(0, 3).map(headerOf), ...signs.slice(0, 2)],
    });
  }
  return fail({
    doubts: ["themes may be tied to sources in a form that the rules do not know"],
    byAbsence: true,
    unread: [...unreadAnswers(tree, files.filter(({ name }) => EXCERPTS_FILE.test(name))), ...unopened],
    headline: "shows qualitative coding, but no theme is tied to its sources",
    reason: "Searched the tables, and the files named for codes or quotations, for a code beside the identifier of " +
      "a participant or a document, and found none.",
    places: [
      ...signs.slice(0, 2),
      ...all.filter(isCoded).slice(0, 2).map(headerOf),
      ...files.slice(0, 2).map((entry) => ({ entry })),
    ],
  });
}

function namesSources(table: Table): boolean {
  const first = cellsOf(table, 0);
  const named = columnsLike(table, SOURCE_FIELD).filter((column) =>
    !/code|theme|question/i.test(table.fields[column]!)
  );
  // Beside counts, an ID is the code's own, and "participants" says how many.
  const others = named.filter((column) => !/^id$|#|number of|\bn\b|count/i.test(table.fields[column]!));
  if (isSummary(table)) return others.some((column) => cellsOf(table, column).some((cell) => /\D/.test(cell)));
  return named.length > 0 || table.fields.filter((field) => SOURCE_CELL.test(field)).length >= FEWEST_ITEMS ||
    first.filter((cell) => SOURCE_CELL.test(cell)).length * 2 > first.length;
}

function isSummary(table: Table): boolean {
  return table.fields.length <= 10 && columnsLike(table, COUNT_FIELD).length > 0;
}

function holdsText({ rows }: Table): boolean {
  return rows.filter(({ cells }) => cells.some((cell) => countWords(cell.slice(0, 300)) >= 12)).length * 2 >
    rows.length;
}

function holdsCodedExcerpts(table: Table): boolean {
  const has = (name: RegExp): boolean => columnsLike(table, name).length > 0;
  return has(/^(?:codes?|themes?)$/) && has(/\b(?:participant|respondent|interviewee|document|source)\b/) &&
    has(/\b(?:quot\w+|excerpts?|segments?|text)\b/) && table.rowCount >= 20;
}
