import { mask } from "../../core/sensitive/masking.ts";
import { describesPeople, listsPublications } from "../../core/sensitive/columns.ts";
import { isOfficeAddress } from "../../core/sensitive/personal.ts";
import { type ArtifactCriterion, type Conclusion, type Defect, fail, notApplicable, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { placeOfValue, type SensitiveFile } from "../facts/sensitive.ts";
import { type Entry, isTest, type Place, type Tree } from "../facts/tree.ts";
import { spacedWords } from "../../core/package/names.ts";
import { counted, listOf, shorten } from "../facts/words.ts";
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
  harmful: true,
  detect,
  advise: ({ docs }) =>
    `Remove names, emails, IP addresses and worker IDs from the data, or replace them with random IDs. If people agreed to be named, say so in ${docs.readmeName}.`,
};

const MENTIONS_PEOPLE =
  /\b(?:patients?|students?|developers?|reviewers?|raters?|annotat\w+|anonymi[sz]ed|tweets|clinical|teachers?|households?|individuals)\b/i;
const CONSENT =
  /\b(?:consent(?:ed)?|agreed|permission)\b.{0,80}\b(?:nam(?:e|es|ed)|publish\w*|identif\w+|attribut\w+)\b|\blegal basis\b/i;

/** Where authors and contributors give their own addresses. */
const CREDITS =
  /\b(?:read ?me|authors?|contributors?|maintainers?|credits|thanks|citation|licen[cs]e|copying|notice|change ?log|changes|news|mailmap|description|codemeta|zenodo|package|composer|metadata)\b/;
/** Developers sign these to be reached, however many they are. */
const SIGNED = /^(?:maintainers|(?:code)?owners)\b|\.(?:patch|diff)$/i;
const RECORDS_OF_PEOPLE =
  /\b(?:participants?|respondents?|responses?|interviews?|interviewees?|transcripts?|subjects|patients?|students?|roster|recipients|contacts|e ?mails?)\b/;
/** Different addresses that make a list of people: in data, and anywhere else. In a table of people, one does. */
const [ADDRESSES_IN_DATA, ADDRESSES_ELSEWHERE] = [3, 20];
const AUTHORS_OF_A_SCRIPT = 5;

type Exposure = Defect & { place: Place };

function detect({ data, tree, docs, study, sensitive }: Facts): Conclusion {
  const own = sensitive.files.filter(({ entry }) =>
    !/vendored|binary/.test(entry.file.setAside ?? "") && !isTest(entry)
  );
  const contacts = new Set(
    own.flatMap(({ entry, emails, contacts }) => [
      ...contacts,
      ...isWritten(entry) && emails.size <= contactsAtMost(entry) ? emails.keys() : [],
    ]).map((address) => address.toLowerCase()),
  );
  const sampled = data.tables.filter(({ fields }) => describesPeople(fields));
  const scanned = own.filter(({ entry, tables }) =>
    entry.role === "data" && tables.some((table) => table.describesPeople)
  );
  const aboutPeople = new Set([...sampled, ...scanned].map(({ entry }) => entry));
  const columns = own.flatMap((file) => identifyingColumns(file, contacts));
  const isExplained = new Set([
    ...columns.filter(({ subject }) => subject.startsWith("email")).map(({ place }) => place.entry),
    ...data.tables.filter(({ fields }) => listsPublications(fields)).map(({ entry }) => entry),
  ]);
  // Records may be kept one to a file.
  const folders = Map.groupBy(
    own.filter(({ entry }) => !isExplained.has(entry)),
    ({ entry }) => isWritten(entry) ? entry.path : `${entry.folder}/*.${entry.ending}`,
  );
  const exposures = [
    ...columns,
    ...[...folders.values()].flatMap((files) => looseEmails(files, contacts, aboutPeople, tree)),
  ]
    .sort((a, b) => Number(b.certain) - Number(a.certain));
  const unread = sensitive.unsearched.filter(({ path }) => !path.includes(".git/"));
  const [first] = exposures;
  if (first) {
    const [consent] = docs.find(CONSENT);
    const files = listOf(exposures.map(({ place }) => place.entry.path), 3);
    const places = exposures.map(({ place }) => place);
    const details = {
      headline: first.message,
      reason: `Direct identifiers (${listOf(exposures.map(({ subject }) => subject), 3)}) appear in ${files}.`,
      suggestion:
        `Delete those values from ${files}, or replace them with random IDs, and remove the files from the git history. If these people agreed to be named, say so in ${docs.readmeName}.`,
      unread,
    };
    return consent
      ? pass({
        ...details,
        doubts: ["whether the consent covers these identifiers"],
        reason: `${details.reason} ${consent.entry.path} speaks of consent.`,
        places: [consent, ...places],
        blocks: true,
      })
      : fail({ ...details, places, problems: exposures });
  }
  if (data.files.length === 0) return { ...notApplicable("The package ships no data."), unread };

  const places = [...sampled.map(headerRow), ...scanned.map(({ entry }) => ({ entry }))].slice(0, 3);
  const hasColumns = new Set(own.filter(({ tables }) => tables.length > 0).map(({ entry }) => entry));
  const opaque = data.tables.filter(({ entry, fields, rows }) =>
    fields.length + rows.length === 0 && !hasColumns.has(entry)
  );
  const unknownColumns = opaque.length > 0 &&
    `whether ${listOf(opaque.map(({ entry }) => entry.path), 2)} holds names, as its columns were not read`;
  if (places.length === 0 && study.participants.length === 0) {
    return {
      ...notApplicable("No field of the shipped data, and nothing in the docs, suggests that they describe people.", {
        places: data.tables.slice(0, 3).map(headerRow),
      }),
      doubts: [
        unknownColumns,
        docs.find(MENTIONS_PEOPLE).length > 0 && "whether the people in the docs are in the data",
      ],
      unread,
    };
  }
  return pass({
    doubts: [
      unknownColumns,
      places.length === 0 && "whether the participants' data are shipped",
      study.participants.length === 0 && "whether the data describe real people",
    ],
    headline: "describes people, with no direct identifier found",
    reason: "The data describe people, but no column holds names, phone numbers, addresses, IP addresses or IDs, and " +
      "no text holds their emails. Names in running text, git history and pictures were not searched.",
    places: [...places, ...study.participants.slice(0, 1)],
    unread,
  });
}

/** Text that the authors wrote, where an address is theirs or a colleague's. Notebooks and SQL hold records too. */
function isWritten({ role, ending, path, name }: Entry): boolean {
  if (SIGNED.test(name)) return true;
  if (CREDITS.test(spacedWords(name)) && (role !== "data" || ending === "json" || ending === "txt")) return true;
  if (role === "code") return ending !== "ipynb" && ending !== "sql";
  return /^(?:doc|paper|settings)$/.test(role) && !RECORDS_OF_PEOPLE.test(spacedWords(path));
}

/** A script that lists more than its authors may list the participants, to exclude them or to give them pseudonyms. */
function contactsAtMost({ role }: Entry): number {
  return role === "code" ? AUTHORS_OF_A_SCRIPT : ADDRESSES_ELSEWHERE - 1;
}

function identifyingColumns({ entry, tables }: SensitiveFile, contacts: ReadonlySet<string>): Exposure[] {
  if (isWritten(entry)) return [];
  return tables.flatMap(({ line, identifiers }) =>
    identifiers.filter(({ values }) => !values.every((value) => contacts.has(value.toLowerCase())))
      .map(({ field, what, certain }) => {
        const place = { entry, ...entry.file.form === "text" ? { stored: { line } } : { line }, private: true };
        return exposure(place, `${what} in the column "${shorten(mask(field), 30)}"`, certain);
      })
  );
}

/** Addresses outside any column that is named for them, in files of one kind. */
function looseEmails(
  files: SensitiveFile[],
  contacts: ReadonlySet<string>,
  aboutPeople: ReadonlySet<Entry>,
  tree: Tree,
): Exposure[] {
  const found = files.map((file) => ({ file, addresses: addressesOfPeople(file, contacts, tree) }))
    .filter(({ addresses }) => addresses.length > 0);
  const { size } = new Set(found.flatMap(({ addresses }) => addresses));
  return found.filter(({ file }) => aboutPeople.has(file.entry) || size >= addressesNeeded(file.entry)).map(
    ({ file: { entry, emails }, addresses }) => {
      const place = { ...placeOfValue(tree, entry, addresses[0]!, emails.get(addresses[0]!)!), private: true };
      return exposure(
        place,
        "email addresses",
        false,
        counted(addresses.length, "email address", "different email addresses"),
      );
    },
  );
}

function addressesOfPeople(
  { entry, emails, tables }: SensitiveFile,
  contacts: ReadonlySet<string>,
  tree: Tree,
): string[] {
  const isExplained = tables.some(({ listsPublications, listsAccounts }) => listsPublications || listsAccounts);
  if (isExplained || SIGNED.test(entry.name) || (isWritten(entry) && CREDITS.test(spacedWords(entry.name)))) return [];
  const personal = [...emails.keys()].filter((address) => !isOfficeAddress(address));
  // Among the addresses of offices, the others are firms' too.
  if (personal.length * 2 <= emails.size) return [];
  return personal.filter((address) =>
    !contacts.has(address.toLowerCase()) && !(entry.file.form === "notebook" && isInCells(entry, address, tree))
  );
}

function addressesNeeded(entry: Entry): number {
  if (isWritten(entry)) return ADDRESSES_ELSEWHERE;
  const { role, path, ending, file: { form, setAside } } = entry;
  const isRecord = role === "data" || ending === "sql" || setAside === "log" || form === "notebook" ||
    form === "binary" ||
    RECORDS_OF_PEOPLE.test(spacedWords(path));
  return isRecord ? ADDRESSES_IN_DATA : ADDRESSES_ELSEWHERE;
}

function isInCells(entry: Entry, address: string, tree: Tree): boolean {
  const { lines = [], regions = [] } = tree.text(entry) ?? {};
  return regions.some(({ kind, startLine, endLine }) =>
    kind !== "output" && lines.slice(startLine - 1, endLine).some((line) => line.includes(address))
  );
}

function exposure(place: Place, subject: string, certain: boolean, held = subject): Exposure {
  const message = `holds ${held}`;
  const fix = "Delete these values, or replace them with random IDs, and remove the file from the git history.";
  return { kind: "personal-data", subject, place: { ...place, note: message }, message, fix, certain, blocks: true };
}
