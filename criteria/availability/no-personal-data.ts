import { findEmails, findPersonalDetails } from "../../core/sensitive/personal.ts";
import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { lineFinder } from "../facts/code/source.ts";
import type { Table } from "../facts/data/tables.ts";
import type { Facts } from "../facts/facts.ts";
import type { Entry, Place, Tree } from "../facts/tree.ts";
import { listOf, shorten, spacedWords } from "../facts/words.ts";
import { headerRow } from "../readings.ts";

export const noPersonalData: ArtifactCriterion = {
  id: "no-personal-data",
  topic: "Data and Artifact Availability",
  subtopic: "Data Integrity & Privacy",
  scope: "artifact",
  question: "Are the shipped data free of direct personal identifiers?",
  additional_information:
    "Survey tools add emails and IP addresses to exports by default, and mined commits carry their authors' " +
    "emails.",
  input_needed: "The columns and values of shipped data, and statements of consent.",
  detection_strategy:
    "Decide whether the data describe people, then look for filled identifying columns and for identifiers in the " +
    "values.",
  success_failure_conditions: {
    applies: "Not applicable when no shipped data describe real people.",
    pass:
      "No participant's or data subject's name, email, phone, address, IP address or government or crowd-worker ID " +
      "appears, unless docs state consent or a legal basis. Pseudonyms, public account handles and authors' or " +
      "cited authors' details are fine.",
    fail: "Survey exports retaining emails or IP addresses; mined commit emails; a key that reverses pseudonyms.",
  },
  sources: ["acl", "sigsoft-es", "sigsoft-osp", "poldrack"],
  rests_on: ["text"],
  exhaustive: true,
  searches_waived_paths: true,
  detect,
  advise: ({ docs }) =>
    `Remove names, emails, IP addresses and worker IDs from the data, or replace them with random IDs. If people agreed to be named, say so in ${docs.readmeName}.`,
};

const ABOUT_PEOPLE =
  /^(?:gender|ethnicity|occupation)$|\b(?:participants?|respondents?|response ?id|worker ?id|prolific|reviewers?|committers?|developers?|author (?:name|email|id|login)|login|user ?name|e ?mail|raters?|interviewees?)\b/;
/** Any one of these may describe an animal, a rock or a country. */
const DEMOGRAPHIC = /^(?:age|race|education|educ|female|male|married|income)$/;
const MENTIONS_PEOPLE =
  /\b(?:patients?|students?|developers?|reviewers?|raters?|annotat\w+|anonymi[sz]ed|tweets|clinical|teachers?|households?|individuals)\b/i;
const NAME_FIELD =
  /^(?:(?:recipient |participant |respondent |student |patient |your )?(?:first|last|full|sur) ?name|(?:participant|respondent|student|patient|committer|author|developer|your) name)$/;
/** What a column holds, if its name and several of its values fit. A `weak` sign needs more, and settles nothing. */
const IDENTIFIERS: readonly { what: string; field: RegExp; fits(value: string): boolean; weak?: true }[] = [
  { what: "email addresses", field: /mail/, fits: holds("email address") },
  { what: "IP addresses", field: /\bip(?: ?addr(?:ess)?)?$/, fits: holds("IP address") },
  {
    what: "crowd-worker IDs",
    field: /\b(?:worker ?id|mturk ?id|prolific ?p?id)\b/,
    fits: (value) => /^(?:A[A-Z\d]{11,13}|[\da-f]{24})$/.test(value),
  },
  { what: "phone numbers", field: /phone|\bmobile/, fits: (value) => /^\+?[\d ()-]{9,18}$/.test(value) },
  { what: "government IDs", field: /\b(?:ssn|passport|social security)\b/, fits: (value) => /\d{4}/.test(value) },
  {
    what: "names",
    field: NAME_FIELD,
    fits: (value) => /^\p{Lu}\p{Ll}+(?:[ -]\p{Lu}[\p{L}.]*){0,3}$/u.test(value),
    weak: true,
  },
];
const BIBLIOGRAPHIC = /^(?:doi|title|journal|venue|abstract|publication \w+)$/;
const CONSENT =
  /\b(?:consent(?:ed)?|agreed|permission)\b.{0,80}\b(?:nam(?:e|es|ed)|publish\w*|identif\w+|attribut\w+)\b|\blegal basis\b/i;

interface Exposure extends Place {
  what: string;
  certain: boolean;
}

function detect({ data, tree, docs, study }: Facts): Conclusion {
  if (data.files.length === 0) return notApplicable("The package ships no data.");
  const bibliographies = new Set(data.tables.filter(listsPublications).map(({ entry }) => entry));
  const exposures = [
    ...data.tables.flatMap(identifyingColumns),
    ...data.files.slice(0, 400).flatMap((entry) => bibliographies.has(entry) ? [] : emailsIn(entry, tree)),
  ];
  const [first] = exposures;
  if (first) {
    const [consent] = docs.find(CONSENT);
    const files = listOf(exposures.map(({ entry }) => entry.path), 3);
    const details = {
      headline: `holds ${first.what}`,
      reason: `Direct identifiers (${listOf(exposures.map(({ what }) => what), 3)}) appear in ${files}.`,
      suggestion:
        `Delete those values from ${files}, or replace them with random IDs, and remove the files from the git history. If these people agreed to be named, say so in ${docs.readmeName}.`,
      blocks: true,
    };
    return consent
      ? pass({
        ...details,
        settled: false,
        reason: `${details.reason} ${consent.entry.path} speaks of consent.`,
        places: [consent, ...exposures],
      })
      : fail({
        ...details,
        settled: exposures.some(({ certain }) => certain),
        places: exposures,
      });
  }
  const aboutPeople = data.tables.filter((table) => {
    const names = table.fields.map(spacedWords);
    return !listsPublications(table) &&
      (names.some((name) => ABOUT_PEOPLE.test(name)) || names.filter((name) => DEMOGRAPHIC.test(name)).length >= 2);
  });
  const places = aboutPeople.slice(0, 3).map(headerRow);
  if (aboutPeople.length === 0 && study.participants.length === 0) {
    const opaque = data.tables.some(({ fields, rows }) => fields.length === 0 && rows.length === 0);
    return notApplicable("No field of the shipped data, and nothing in the docs, suggests that they describe people.", {
      settled: !opaque && docs.find(MENTIONS_PEOPLE).length === 0,
      places: data.tables.slice(0, 3).map(headerRow),
    });
  }
  return pass({
    settled: aboutPeople.length > 0 && study.participants.length > 0,
    headline: "describes people, with no direct identifier found",
    reason:
      "The data describe people, but the rows read hold no names, emails, phone numbers, IP addresses or worker IDs.",
    places: [...places, ...study.participants.slice(0, 1)],
  });
}

function listsPublications({ fields }: Table): boolean {
  return fields.some((field) => BIBLIOGRAPHIC.test(spacedWords(field)));
}

function emailsIn(entry: Entry, tree: Tree): Exposure[] {
  const text = tree.content(entry);
  const spans = findEmails(text);
  const { size } = new Set(spans.map(({ start, end }) => text.slice(start, end)));
  if (size < 3) return [];
  const [line, note] = [lineFinder(text)(spans[0]!.start), `holds ${size} different email addresses`];
  return [{ entry, line, private: true, what: "email addresses", note, certain: false }];
}

function identifyingColumns(table: Table): Exposure[] {
  const names = table.fields.map(spacedWords);
  const ruledOut = [
    ...listsPublications(table) ? ["email addresses", "names"] : [],
    ...names.some((name) => ABOUT_PEOPLE.test(name)) ? [] : ["IP addresses"],
  ];
  const identifiers = IDENTIFIERS.filter(({ what }) => !ruledOut.includes(what));
  return names.flatMap((name, column) => {
    const { what, weak } = identifiers.find(({ field, fits, weak }) =>
      field.test(name) && new Set(
          table.rows.map(({ cells }) => cells[column] ?? "").filter(fits),
        ).size >= (weak ? 3 : 2)
    ) ?? {};
    if (!what) return [];
    return [{
      ...headerRow(table),
      private: true,
      what: `${what} in the column "${shorten(table.fields[column]!, 30)}"`,
      note: `has a column of ${what}`,
      certain: !weak,
    }];
  });
}

function holds(kind: string): (value: string) => boolean {
  return (value) => findPersonalDetails(value).some((detail) => detail.kind === kind);
}
