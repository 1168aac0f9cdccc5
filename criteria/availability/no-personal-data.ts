import { findEmails, findPersonalDetails } from "../../core/sensitive/personal.ts";
import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import type { Table } from "../facts/data/tables.ts";
import type { Facts } from "../facts/facts.ts";
import type { Place } from "../facts/tree.ts";
import { listOf, shorten, spacedWords } from "../facts/words.ts";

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
const WORKER_FIELD = /\b(?:worker ?id|mturk ?id|prolific ?p?id)\b/;
const IP_FIELD = /\bip(?: ?addr(?:ess)?)?$|^ipaddress$/;
const BIBLIOGRAPHIC = /^(?:doi|title|journal|venue|abstract|publication \w+)$/;
const CONSENT =
  /\b(?:consent(?:ed)?|agreed|permission)\b.{0,80}\b(?:nam(?:e|es|ed)|publish\w*|identif\w+|attribut\w+)\b|\blegal basis\b/i;

interface Exposure extends Place {
  what: string;
}

function detect({ data, tree, docs, study }: Facts): Conclusion {
  if (data.files.length === 0) return notApplicable("The package ships no data.");
  const exposures = [
    ...data.tables.flatMap(exposuresIn),
    ...data.files.slice(0, 400).flatMap((entry): Exposure[] => {
      const lines = tree.lines(entry);
      const addresses = new Set(findEmails(lines.join("\n")).map(({ start, end }) => `${start}:${end}`));
      const distinct = addresses.size < 3
        ? []
        : [...new Set(lines.flatMap((line) => findEmails(line).map(({ start, end }) => line.slice(start, end))))];
      if (
        distinct.length < 3 ||
        data.tables.some((table) =>
          table.entry === entry && table.fields.some((field) => BIBLIOGRAPHIC.test(spacedWords(field)))
        )
      ) return [];
      return [{
        entry,
        line: lines.findIndex((line) => line.includes(distinct[0]!)) + 1,
        private: true,
        what: "email addresses",
        note: `holds ${distinct.length} different email addresses`,
      }];
    }),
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
        settled: exposures.some(({ what }) => !what.startsWith("names") && what.includes("column")),
        places: exposures,
      });
  }
  const aboutPeople = data.tables.filter(({ fields }) => {
    const names = fields.map(spacedWords);
    if (names.some((name) => BIBLIOGRAPHIC.test(name))) return false;
    return names.some((name) => ABOUT_PEOPLE.test(name)) || names.filter((name) => DEMOGRAPHIC.test(name)).length >= 2;
  });
  const places = aboutPeople.slice(0, 3).map(({ entry, headerLine }) => ({ entry, line: headerLine }));
  if (aboutPeople.length === 0 && study.participants.length === 0) {
    const opaque = data.tables.some(({ fields, rows }) => fields.length === 0 && rows.length === 0);
    return notApplicable("No field of the shipped data, and nothing in the docs, suggests that they describe people.", {
      settled: !opaque && docs.find(MENTIONS_PEOPLE).length === 0,
      places: data.tables.slice(0, 3).map(({ entry, headerLine }) => ({ entry, line: headerLine })),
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

function exposuresIn({ entry, fields, rows, headerLine }: Table): Exposure[] {
  const names = fields.map(spacedWords);
  const listsPublications = names.some((name) => BIBLIOGRAPHIC.test(name));
  return names.flatMap((name, column) => {
    const values = [...new Set(rows.map(({ cells }) => cells[column] ?? ""))];
    const count = (test: (value: string) => boolean): number => values.filter(test).length;
    const holds = (kind: string): boolean =>
      count((value) => findPersonalDetails(value).some((detail) => detail.kind === kind)) >= 2;
    const what = /mail/.test(name) && !listsPublications && holds("email address")
      ? "email addresses"
      : IP_FIELD.test(name) && names.some((other) => ABOUT_PEOPLE.test(other)) && holds("IP address")
      ? "IP addresses"
      : WORKER_FIELD.test(name) && count((value) => /^(?:A[A-Z\d]{11,13}|[\da-f]{24})$/.test(value)) >= 2
      ? "crowd-worker IDs"
      : /phone|mobile/.test(name) && count((value) => /^\+?[\d ()-]{9,18}$/.test(value)) >= 2
      ? "phone numbers"
      : /\b(?:ssn|passport|social security)\b/.test(name) && count((value) => /\d{4}/.test(value)) >= 2
      ? "government IDs"
      : NAME_FIELD.test(name) && !listsPublications &&
          count((value) => /^\p{Lu}\p{Ll}+(?:[ -]\p{Lu}[\p{L}.]*){0,3}$/u.test(value)) >= 3
      ? "names"
      : undefined;
    return what
      ? [{
        entry,
        line: headerLine,
        private: true,
        what: `${what} in the column "${shorten(fields[column]!, 30)}"`,
        note: `has a column of ${what}`,
      }]
      : [];
  });
}
