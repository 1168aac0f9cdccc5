import { type ArtifactCriterion, type Conclusion, type Defect, fail, notApplicable, pass } from "../detector.ts";
import { fieldGlossary } from "../facts/data/glossary.ts";
import type { Table } from "../facts/data/tables.ts";
import { OTHER_WORDING } from "../doubts.ts";
import type { DocSentence } from "../facts/docs/sentences.ts";
import type { Reading } from "../facts/text/sentences.ts";
import { phrases } from "../facts/text/word-lists.ts";
import type { Facts } from "../facts/facts.ts";
import type { Place } from "../facts/tree.ts";
import { counted, listOf, shorten, uniqueBy } from "../facts/words.ts";
import { headerRow } from "../readings.ts";

export const dataDictionary: ArtifactCriterion = {
  id: "data-dictionary",
  topic: "Documentation",
  subtopic: "Data",
  scope: "artifact",
  question: "Is the meaning of the data's fields explained?",
  additional_information:
    "A codebook gives each column or variable a meaning, with units and codes. A header row only gives it a name.",
  input_needed:
    "The fields of shipped tables and records; codebooks, README tables, schemas, help pages and embedded " +
    "variable labels.",
  detection_strategy:
    "Read the field names of each main dataset, and count those that a document, a codebook table or an embedded " +
    "label explains in words.",
  success_failure_conditions: {
    applies: "Not applicable when no tabular or record-structured data are shipped.",
    pass: "Every main dataset (those the docs name, otherwise all) has explanations for at least 80% of its fields: " +
      "codebook, README table, described schema, embedded variable labels or linked provider codebook. One entry " +
      "may cover a family of columns.",
    fail: "Header rows only; names and types without meanings; descriptions of files but not fields.",
  },
  sources: ["dcas", "ssde"],
  rests_on: ["docs", "data"],
  exhaustive: true,
  fixed_by: "CODEBOOK.md",
  detect,
  advise: ({ docs, data }) =>
    `In ${docs.readmeName}, add a table that gives each column of ${
      data.tables[0]?.entry.path ?? "the data"
    } a meaning and a unit.`,
};

const ENOUGH = 0.8;
/** A wider table is a matrix, whose columns one entry explains. */
const MAX_FIELDS_NAMED = 300;

const OF_FIELDS = phrases("column*, field, fields, variable*, each row");
const MEANS =
  /^[`*"']{0,2} (?:\(|(?:column |field |variable )?(?:is|are|gives|holds|means|records|counts|contains|stands for|denotes|indicates|measures)\b)/;

interface Coverage {
  table: Table;
  unexplained: string[];
  share: number;
}

function detect(facts: Facts): Conclusion {
  const { data, docs, mentions } = facts;
  if (data.tables.length === 0) {
    return notApplicable("The package ships no tables or records.", {
      doubts: [data.files.length > 0 && "its data may hold records in a form that the rules do not read"],
      places: data.files.slice(0, 3).map((entry) => ({ entry })),
    });
  }
  const named = new Set(mentions.flatMap(({ files }) => files));
  const inputs = data.tables.filter(({ entry }) => entry.traits.data || !entry.traits.results);
  const candidates = [
    inputs.filter(({ entry }) => named.has(entry)),
    data.tables.filter(({ entry }) => named.has(entry)),
    inputs,
    data.tables,
  ].find((tables) => tables.length > 0)!;
  const glossary = fieldGlossary(facts);
  const meanings = facts.sentences.ask("field-meaning", readMeanings(facts, candidates));
  const described = new Map(
    meanings.places.flatMap((sentence) => namesIn(sentence.text).map((name) => [name, sentence])),
  );
  const explanationOf = (table: Table, field: string): Place | undefined =>
    glossary.explanationOf(table, field) ?? described.get(field.toLowerCase());
  const coverages = uniqueBy(candidates, ({ fields, entry }) => fields.join() || entry.folder).map(
    (table): Coverage => {
      const fields = table.fields.filter(Boolean);
      const unexplained = fields.filter((field) => !explanationOf(table, field));
      return {
        table,
        unexplained,
        share: fields.length > 0 ? 1 - unexplained.length / fields.length : glossary.describes(table) ? 1 : 0,
      };
    },
  );
  const lacking = coverages.filter(({ share }) => share < ENOUGH).sort((a, b) =>
    b.unexplained.length - a.unexplained.length
  );
  const explanations = coverages.flatMap(({ table }) =>
    table.fields.flatMap((field) => explanationOf(table, field) ?? []).slice(0, 1)
  );
  const headers = (all: Coverage[]): Place[] =>
    all.slice(0, 3).map(({ table, unexplained }) => ({
      ...headerRow(table),
      note: `${unexplained.length} of ${table.fields.filter(Boolean).length} fields unexplained`,
    }));
  const mean = coverages.reduce((sum, { share }) => sum + share, 0) / coverages.length;
  // With several datasets, the rules miss some explanations, so a near miss on the whole leans to a pass.
  if (lacking.length === 0 || (coverages.length > 1 && mean >= 0.7)) {
    return pass({
      doubts: ["the words beside a field's name may not explain it"],
      problems: lacking.map((coverage) => problemWith(coverage, docs.readmeName, { certain: false, minor: true })),
      headline: lacking[0]
        ? `is the least explained of ${counted(coverages.length, "dataset")}`
        : "has its fields explained",
      reason: `${coverages.length - lacking.length} of ${
        counted(coverages.length, "main dataset")
      } have at least 80% of their fields explained.`,
      suggestion: lacking[0] && suggestionFor(lacking[0], docs.readmeName),
      places: [...headers(lacking.length > 0 ? lacking : coverages).slice(0, 2), ...explanations.slice(0, 3)],
    });
  }
  const worst = lacking[0]!;
  const nearly = lacking.length < coverages.length
    ? ` The other ${counted(coverages.length - lacking.length, "dataset is", "datasets are")} explained.`
    : "";
  const hasHeaders = coverages.some(({ table }) =>
    table.headerLine !== undefined && /^(?:csv|tsv|xlsx)$/.test(table.entry.ending)
  );
  const mayBeSaid = meanings.yes.length + meanings.near.length > 0;
  const certain = mean < 0.2 && glossary.pointers.length === 0 && hasHeaders && !mayBeSaid;
  return fail({
    doubts: [
      mean >= 0.2 && "some fields are explained, and the rest may be under other names",
      glossary.pointers.length > 0 && "a codebook may explain more than can be matched by name",
      mean < 0.2 && mayBeSaid && OTHER_WORDING,
      !hasHeaders && "the fields' names may have been misread",
    ],
    problems: lacking.map((coverage) => problemWith(coverage, docs.readmeName, { certain })),
    byAbsence: true,
    headline: messageOn(worst),
    reason: `Searched ${docs.scope}, codebook tables and embedded labels. Under 80% of the fields are explained in ${
      listOf(lacking.map(({ table }) => table.entry.path), 3)
    }.${nearly}`,
    suggestion: suggestionFor(worst, docs.readmeName),
    places: [...headers(lacking), ...glossary.pointers.slice(0, 2), ...explanations.slice(0, 1)],
  });
}

function namesIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d_]+(?:\.[\p{L}\d_]+)*/gu) ?? [];
}

/** The glossary knows lists and tables. This reads sentences: "The column day gives the days since sowing". */
function readMeanings({ sentences }: Facts, tables: readonly Table[]): Reading<DocSentence>[] {
  const fields = new Set(tables.flatMap(({ fields }) => fields.map((field) => field.toLowerCase())));
  return sentences.all.filter(({ kind }) => kind === "prose").flatMap((sentence) => {
    const text = sentence.text.toLowerCase();
    const named = [...new Set(namesIn(text))].filter((name) => name.length > 1 && fields.has(name));
    const isDefined = named.some((name) => MEANS.test(text.slice(text.indexOf(name) + name.length)));
    if (named.length === 0 || (named.length === 1 && !isDefined)) return [];
    return [{ sentence, yes: isDefined && (named.length > 1 || OF_FIELDS.test(text)) }];
  });
}

function problemWith(coverage: Coverage, readme: string, weight: Pick<Defect, "certain" | "minor">): Defect {
  const [place, fix] = [headerRow(coverage.table), suggestionFor(coverage, readme, MAX_FIELDS_NAMED, "the file")];
  return { kind: "unexplained-fields", subject: "", place, message: messageOn(coverage), fix, ...weight };
}

function messageOn({ table, unexplained }: Coverage): string {
  const total = table.fields.filter(Boolean).length;
  return total === 0
    ? "has fields that nothing names or explains"
    : `has ${unexplained.length < total ? `${unexplained.length} of ` : ""}${
      counted(total, "field")
    } that nothing explains`;
}

function suggestionFor({ table, unexplained }: Coverage, readme: string, max = 30, file = table.entry.path): string {
  // A table may have a column for each year.
  const { numbers = [], words = [] } = Object.groupBy(
    unexplained,
    (field) => /^\d+$/.test(field) ? "numbers" : "words",
  );
  const names = (numbers[3] ? [...words, `${numbers[0]} to ${numbers.at(-1)}`] : unexplained).map((field) =>
    shorten(field)
  );
  const isAll = unexplained.length === 0 ||
    (unexplained.length > 8 && unexplained.length === table.fields.filter(Boolean).length);
  const fields = isAll ? "each field" : listOf(names, max);
  return `In ${readme} or a codebook beside ${file}, give the meaning and unit of ${fields}.`;
}
