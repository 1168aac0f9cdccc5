/** Judges a table's columns by their names and values together. */
import { spacedWords } from "../package/names.ts";
import { findEmails, findPersonalDetails, isOfficeAddress } from "./personal.ts";

export interface IdentifyingColumn {
  field: string;
  /** "email addresses" */
  what: string;
  certain: boolean;
  /** Some of the values, so that they can be masked. */
  values: readonly string[];
}

const ABOUT_PEOPLE =
  /^(?:gender|ethnicity|occupation)$|\b(?:participants?|respondents?|response ?id|worker ?id|prolific|reviewers?|committers?|developers?|author (?:name|email|id|login)|login|user ?name|e ?mail|raters?|interviewees?)\b/;
/** Any one of these may describe an animal, a rock or a country. */
const DEMOGRAPHIC = /^(?:age|race|education|educ|female|male|married|income)$/;
/** What is recorded of a person, and turns a list of names into personal data. */
const TRAIT =
  /\b(?:age|sex|gender|female|race|ethnicity|educ|education|married|marital|income|salary|wage|occupation|religion|diagnosis|dob|birth ?(?:date|day|year)?|phone|e ?mail|gpa|grade)\b/;
/** Fields of places, firms and public figures. */
const PUBLIC_SUBJECT =
  /\b(?:median|mean|average|avg|population|per capita|fips|gdp|species|breed|ticker|party|constituency|congress|team|league|film|movie)\b/;
const BIBLIOGRAPHIC = /^(?:doi|title|journal|venue|abstract|publication \w+)$/;
const PERSON = "(?:recipient|participant|respondent|student|patient|subject|employee|customer|contact|person|your)";
const NAME_FIELD = new RegExp(
  `^(?:(?:${PERSON} ?)?(?:first|last|full|sur|given|family|real) ?name|(?:${PERSON}|committer|author|developer) ?name` +
    "|vorname|nachname|prénom|apellidos?)$",
);
const BARE_NAME_FIELD = new RegExp(`^(?:names?|nom|nombre|nome|naam|${PERSON}|interviewee)$`);
const NAME = /^\p{Lu}[\p{L}\ufffd'’]{1,30}(?:,? (?:\p{Ll}{2,3} ){0,2}\p{Lu}[\p{L}\ufffd.'’]{0,30}|-\p{L}{1,30}){0,4}$/u;
const NOT_A_NAME =
  /\b(?:County|City|District|Province|Region|Republic|Islands?|Lake|River|Park|North|South|East|West|New|United|University|School|College|Hospital|Bank|Inc|Ltd|Corp|Company|Group|Participant|Subject|Respondent|Student|Patient|Person|User|Anonymous|Redacted|Removed)\b/;

interface Identifier {
  what: string;
  field: RegExp;
  fits(value: string): boolean;
}

const IDENTIFIERS: readonly Identifier[] = [
  {
    what: "email addresses",
    field: /mail/,
    fits: (value) => findEmails(value).some(({ start, end }) => !isOfficeAddress(value.slice(start, end))),
  },
  {
    what: "IP addresses",
    field: /\bip(?: ?addr(?:ess)?)?$/,
    fits: (value) => findPersonalDetails(value).some(({ kind }) => kind === "IP address"),
  },
  {
    what: "crowd-worker IDs",
    field: /\b(?:worker ?id|mturk ?id|prolific ?p?id)\b/,
    fits: (value) => /^(?:A[A-Z\d]{11,13}|[\da-f]{24})$/.test(value),
  },
  {
    what: "phone numbers",
    field: /\b(?:tele|cell|home)?phone(?:s|no|nr|number)?\d?\b|\bmobile|^tel$/,
    fits: (value) =>
      /^\+?[\d ()-]{9,18}$/.test(value) && value.replace(/\D/g, "").length >= 7 && !/^\d{4}-\d\d-\d\d$/.test(value),
  },
  {
    what: "government IDs",
    field: /\b(?:ssn|passport|social security)\b/,
    fits: (value) => /^[\w -]*$/.test(value) && /\d{4}/.test(value),
  },
  {
    what: "home addresses",
    field: /^(?:(?:home|street|postal|mailing) ?)?address$|^street$/,
    fits: (value) => /^\d{1,5}\w? \p{Lu}\p{L}|^\p{Lu}[\p{L} .-]{4,40} \d{1,4}\b/u.test(value),
  },
  {
    what: "names",
    field: NAME_FIELD,
    fits: (value) => NAME.test(value) && /\p{Ll}/u.test(value) && !NOT_A_NAME.test(value),
  },
  {
    what: "names",
    field: BARE_NAME_FIELD,
    fits: (value) => value.includes(" ") && NAME.test(value) && !NOT_A_NAME.test(value),
  },
];
/** Filled cells after which a column has shown what it holds. */
const ENOUGH_CELLS = 2000;
const MAX_CELL_LENGTH = 300;

interface Candidate {
  identifier: Identifier;
  filled: number;
  fitting: number;
  values: Set<string>;
}

export function describesPeople(fields: readonly string[]): boolean {
  const names = fields.map(spacedWords);
  return !listsPublications(fields) &&
    (names.some((name) => ABOUT_PEOPLE.test(name)) || names.filter((name) => DEMOGRAPHIC.test(name)).length >= 2);
}

/** A survey may have a `title` too, but it has no DOI and a paper has no age. */
export function listsPublications(fields: readonly string[]): boolean {
  const names = fields.map(spacedWords);
  return names.some((name) => BIBLIOGRAPHIC.test(name)) && !names.some((name) => DEMOGRAPHIC.test(name));
}

/** Takes the cells of one table. Only columns whose names could be an identifier's are looked at. */
export class Columns {
  #candidates = new Map<number, Candidate>();
  #open = 0;

  /** `labels` are those that a statistics package keeps beside its short names. */
  constructor(readonly fields: readonly string[], readonly labels: readonly string[] = []) {
    for (const [column, field] of fields.entries()) {
      // A table without a header has a row of data in its place.
      if (field.includes("@")) continue;
      const names = [field, labels[column] ?? ""].map((name) => spacedWords(name.slice(0, 200)));
      const identifier = IDENTIFIERS.find(({ field }) => names.some((name) => field.test(name)));
      if (identifier) this.#candidates.set(column, { identifier, filled: 0, fitting: 0, values: new Set() });
    }
    this.#open = this.#candidates.size;
  }

  /** Whether more cells could change the result. */
  get wantsMore(): boolean {
    return this.#open > 0;
  }

  add(column: number, cell: string): void {
    const candidate = this.#candidates.get(column);
    if (!candidate || candidate.filled >= ENOUGH_CELLS) return;
    const value = cell.slice(0, MAX_CELL_LENGTH).trim();
    if (/^(?:|NA|N\/A|NaN|null|None|\.|-)$/i.test(value)) return;
    if (++candidate.filled === ENOUGH_CELLS) this.#open--;
    if (!candidate.identifier.fits(value)) return;
    candidate.fitting++;
    candidate.values.add(value);
  }

  /** A study's own accounts are numbered, at one provider, and come several to a row or are called so. */
  get listsAccounts(): boolean {
    const columns = [...this.#candidates].filter(([, { identifier, values }]) =>
      identifier.what === "email addresses" && values.size > 0
    );
    const addresses = columns.flatMap(([, { values }]) => [...values]);
    return (columns.length > 1 || columns.some(([column]) => /account|bot|test/i.test(this.fields[column]!))) &&
      addresses.every((address) => /\d@/.test(address)) &&
      new Set(addresses.map((address) => address.split("@")[1])).size === 1;
  }

  identifying(): IdentifyingColumn[] {
    const filled = [...this.#candidates].filter(([, { values }]) => values.size > 0);
    if (filled.length === 0) return [];
    const names = this.fields.map(spacedWords);
    const isBibliography = listsPublications(this.fields);
    const isAboutPeople = describesPeople(this.fields);
    const isPublic = names.some((name) => PUBLIC_SUBJECT.test(name));
    const traits = names.filter((name) => TRAIT.test(name)).length;

    const judge = ({ identifier, values, fitting, filled }: Candidate): "certain" | "likely" | false => {
      const isMost = values.size >= 3 && fitting >= 0.6 * filled;
      switch (identifier.what) {
        case "email addresses":
          if (isBibliography || this.listsAccounts) return false;
          return values.size >= 2 && (fitting * 2 >= filled || traits > 1) ? "certain" : values.size >= 2 && "likely";
        case "IP addresses":
          return isAboutPeople && values.size >= 2 && "certain";
        case "home addresses":
          return isMost && traits >= 2 && !isPublic && "likely";
        case "names":
          if (isBibliography || !isMost) return false;
          if (traits >= 2 && !isPublic) return "certain";
          return (identifier.field === NAME_FIELD || (!isPublic && (traits > 0 || isAboutPeople))) && "likely";
        default:
          return values.size >= 2 && "certain";
      }
    };
    return filled.flatMap(([column, candidate]) => {
      const verdict = judge(candidate);
      const { identifier: { what }, values } = candidate;
      return verdict
        ? [{ field: this.fields[column]!, what, certain: verdict === "certain", values: [...values] }]
        : [];
    });
  }
}
