import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { MAY_APPLY } from "../doubts.ts";
import type { Table } from "../facts/data/tables.ts";
import { UNFILLED } from "../facts/docs/passages.ts";
import type { Facts } from "../facts/facts.ts";
import { unreadAnswers, withinLimit } from "../facts/gaps.ts";
import { accountsIn } from "../facts/study/accounts.ts";
import {
  allTables,
  cellsOf,
  CODE_FIELD,
  codingFiles,
  columnsLike,
  headerOf,
  isOnCoding,
  titleOf,
} from "../facts/study/codes.ts";
import { codingSigns } from "../facts/study/packs.ts";
import type { Entry, Place, Tree } from "../facts/tree.ts";
import { spacedWords } from "../../core/package/names.ts";
import { countWords, listOf } from "../facts/words.ts";

export const codebook: ArtifactCriterion = {
  id: "codebook",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "artifact",
  question: "Are the qualitative codes or themes defined?",
  additional_information: "A code's name does not say where it applies, so another reader could not code the same way.",
  input_needed: "Codebooks, coding schemes, and tables or exports of codes and themes.",
  detection_strategy: "Find the list of codes, and see whether they have definitions beside them.",
  success_failure_conditions: {
    applies: "Not applicable when the package shows no qualitative coding.",
    pass:
      "At least 80% of the final codes or themes have a definition or a rule for applying them, in any readable document or export.",
    fail:
      "Labels or frequencies only; a diagram without definitions; quotations alone. Column descriptions belong to data-dictionary.",
  },
  sources: ["sigsoft-es", "sigsoft-osp"],
  rests_on: ["docs", "data"],
  detect,
  advise: ({ docs }) =>
    `Add a codebook that gives each code or theme a definition, and name the file in ${docs.readmeName}.`,
};

const BOOK_NAME =
  /\b(?:code ?books?|cod(?:e|ing) (?:schemes?|schema|frames?|guide\w*|manual|system|tree)|(?:annotation|label\w*) (?:guide\w*|instructions)|glossary|definitions|taxonomy)\b/;
const LIST_NAME = /\b(?:codes|themes|categories)\b/;
const BOOK_HEADING = /\b(?:code ?book|codes|themes|categories|taxonomy|coding (?:scheme|frame|guide))\b/i;
const DEFINITION_FIELD = /\b(?:definitions?|descriptions?|meaning|explanation|memos?|criteria|when to (?:use|apply))\b/;
const VARIABLE_FIELD = /^(?:variables?|columns?|fields?|files?|folders?|questions?)\b/;
/** A short name, a separator and then a sentence: a list item, a line of JSON, or a row. */
const DEFINES = /^[\s"*#|•\d.-]{0,16}\p{L}[^:|–—]{1,60}?(?::| [–—|-] )(.+)/u;
const EXAMPLES = /quot|example|excerpt/i;
const ENOUGH = 0.8;
const FEWEST_CODES = 3;

interface CodeList {
  table: Table;
  codes: number;
  defined: number;
}

function detect(facts: Facts): Conclusion {
  const { tree, docs, study } = facts;
  const signs = codingSigns(facts);
  if (signs.length === 0) return notApplicable("The package shows no qualitative coding.", { doubts: [MAY_APPLY] });
  const { opened: files, unopened } = withinLimit(codingFiles(facts));
  const tables = allTables(facts);
  const lists = tables.flatMap((table) => codeListIn(table, titleOf(tree, table)) ?? [])
    .sort((a, b) => Number(isBook(b.table.entry)) - Number(isBook(a.table.entry)) || b.codes - a.codes);
  const whole = lists.find(({ codes, defined }) => defined >= codes * ENOUGH);
  if (whole) {
    const { table, codes, defined } = whole;
    return pass({
      doubts: [
        !(isBook(table.entry) && columnsLike(table, /^(?:codes?|themes?)\b/).length > 0 &&
          columnsLike(table, /definition/).length > 0) && "the table may not be the codebook",
        table.rows.length < table.rowCount && "only the first codes were counted",
      ],
      headline: "defines the codes",
      reason: `${table.entry.path} defines ${defined} of the ${codes} codes that were read.`,
      places: [firstDefinitions(table), ...signs.slice(0, 2)],
    });
  }
  const written: Place[] = [
    ...files.filter((entry) => isListOfCodes(entry) && !/^(?:csv|tsv|xlsx|ods)$/.test(entry.ending))
      .flatMap((entry) => definitionsIn(tree, entry)),
    ...definitionsUnderHeadings(facts),
  ];
  if (written[0]) {
    const { entry, note = "seems to give each code a definition" } = written[0];
    const reason = `${entry.path} ${note}.`;
    return pass({
      doubts: ["the lines may not define the final codes"],
      headline: "seems to define the codes",
      reason,
      places: [...written, ...signs],
    });
  }
  const unread = [
    ...unreadAnswers(tree, files.filter((entry) => isBook(entry) && entry.file.form === "document")),
    ...unopened,
  ];
  if (lists[0]) {
    const { table, codes, defined } = lists[0];
    return fail({
      doubts: ["the codes may be defined in another file"],
      problems: lists.map(({ table, codes, defined }) => ({
        kind: "undefined-codes",
        subject: "",
        place: headerOf(table),
        message: `defines only ${defined} of ${codes} codes`,
        fix: "Give each code a definition, or a rule for applying it.",
        certain: false,
      })),
      byAbsence: true,
      unread,
      headline: `defines only ${defined} of ${codes} codes`,
      reason: `Of the ${codes} codes that were read in ${table.entry.path}, ${codes - defined} have no definition.`,
      suggestion: `Give each code in ${table.entry.path} a definition, or a rule for applying it.`,
      places: [headerOf(table), ...signs.slice(0, 2)],
    });
  }
  const labelled = tables.filter((table) => isOnCoding(tree, table) || columnsLike(table, CODE_FIELD).length > 0);
  const searched = files.length > 0 ? `, and ${listOf(files.map(({ path }) => path), 3)},` : "";
  return fail({
    doubts: [
      !study.coding.some(({ certain }) => certain) && "the study may have no qualitative coding",
      (files.length + labelled.length > 0 || docs.all.length > 1 || tree.withRole("data").length > 0) &&
      "a document or a table may define them in a form that the rules do not know",
    ],
    byAbsence: true,
    unread,
    headline: "shows qualitative coding, but the codes are not defined",
    reason: `Searched the tables and documents${searched} for codes with definitions, and found none.`,
    places: [
      ...signs.slice(0, 2),
      ...labelled.slice(0, 2).map(headerOf),
      ...files.slice(0, 2).map((entry) => ({ entry })),
    ],
  });
}

/** Examples are what participants said, so a codebook that has them shows only its header. */
function firstDefinitions(table: Table): Place {
  const header = headerOf(table);
  const isPlain = isBook(table.entry) && !table.fields.some((field) => EXAMPLES.test(field));
  return isPlain && !header.private ? { ...header, endLine: table.rows[FEWEST_CODES - 1]?.line } : header;
}

function isBook({ name }: Entry): boolean {
  return BOOK_NAME.test(spacedWords(name));
}

function isListOfCodes(entry: Entry): boolean {
  return isBook(entry) || LIST_NAME.test(spacedWords(entry.name));
}

function codeListIn(table: Table, title: string): CodeList | undefined {
  const { fields, rows } = table;
  const isNamedBook = BOOK_NAME.test(title);
  const isList = isNamedBook || LIST_NAME.test(title);
  if (VARIABLE_FIELD.test(spacedWords(fields[0] ?? "")) && columnsLike(table, /^(?:codes?|themes?)$/).length === 0) {
    return;
  }
  // Tools export a code's definition as its comment.
  const meanings = [
    ...columnsLike(table, DEFINITION_FIELD),
    ...isNamedBook ? columnsLike(table, /\b(?:comments?|notes?)\b/) : [],
  ];
  const names = columnsLike(table, CODE_FIELD).filter((column) => !meanings.includes(column));
  if (names.length === 0 && isList) names.push(0);
  // In a table of coded items, the codes repeat and the description is the item's.
  const name = names.findLast((column) => {
    const given = cellsOf(table, column).filter(Boolean);
    return new Set(given).size >= Math.max(FEWEST_CODES, given.length * 0.7);
  });
  if (name === undefined) return;
  // Where the file is named as a codebook, a column of sentences defines, whatever its header.
  const columns = meanings.length > 0 || !isNamedBook
    ? meanings
    : fields.flatMap((field, column) => EXAMPLES.test(field) ? [] : [column]);
  const fewestWords = meanings.length > 0 ? 3 : 5;
  const coded = rows.filter(({ cells }) => cells[name]);
  const defined = coded.filter(({ cells }) => columns.some((column) => countWords(cells[column] ?? "") >= fewestWords));
  return (isList && meanings.length > 0) || defined.length >= coded.length * ENOUGH
    ? { table, codes: coded.length, defined: defined.length }
    : undefined;
}

function definitionsIn(tree: Tree, entry: Entry): Place[] {
  const lines = tree.lines(entry).map((line) => UNFILLED.test(line) ? "" : line.slice(0, 600));
  const defining = lines.flatMap((line, index) => isDefinition(line) ? [index + 1] : []);
  if (defining.length >= FEWEST_CODES) {
    const mayQuote = !isBook(entry) || lines.some((line) => EXAMPLES.test(line) || line.includes("“"));
    return [{
      entry,
      line: defining[0],
      private: mayQuote,
      note: `has ${defining.length} lines that read as definitions`,
    }];
  }
  const sentences = lines.filter((line) => countWords(line) >= 8 && !/^\W{0,4}["“]/.test(line));
  return isBook(entry) && entry.role === "doc" && sentences.length >= 5 ? [{ entry }] : [];
}

function definitionsUnderHeadings({ docs }: Facts): Place[] {
  return accountsIn(docs).flatMap(({ entry, passages }) => {
    const defining = passages.filter(({ kind, heading, text }) =>
      kind === "prose" && BOOK_HEADING.test(heading) && !/source|\.\w{2,4}\b/i.test(heading) && isDefinition(text)
    );
    return defining.length >= FEWEST_CODES ? [{ entry, line: defining[0]!.line, endLine: defining[2]!.endLine }] : [];
  });
}

function isDefinition(line: string): boolean {
  const meaning = DEFINES.exec(line)?.[1];
  const name = line.slice(0, line.length - (meaning?.length ?? 0));
  const isOfFileOrSpeaker = /\w\.[a-z]{1,4}\b|\/[^\w/]*$|\b[PIR]\d{1,3}\b|example|quote/i.test(name);
  const isQuotation = /^[\s*_]{0,4}["“]/.test(meaning ?? "") && !name.endsWith('":');
  return meaning !== undefined && !isOfFileOrSpeaker && !isQuotation && countWords(meaning) >= 5;
}
