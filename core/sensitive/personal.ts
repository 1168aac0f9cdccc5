import { type Span, valueSpan } from "./span.ts";

export type PersonalKind = "email address" | "IP address" | "phone number" | "government ID" | "crowd-worker ID";

export interface PersonalDetail extends Span {
  kind: PersonalKind;
}

/** Matched outwards from the `@`: trying every word as a local part would take quadratic time. */
const EMAIL_DOMAIN = /@(?:[a-z\d][a-z\d-]{0,62}\.){1,6}[a-z]{2,16}(?![\w-])/gi;
const LOCAL_PART_CHARACTER = /[\p{L}\d._%+-]/u;
const NOT_A_PERSON =
  /^(?:git|no-?reply|info|support|admin|user(?:name)?|name|e?mail|you|test|foo)@|[@.]example\.|@(?:domain|email|host|test)\./i;
const FILE_ENDING = /\.(?:png|jpe?g|gif|svg|pdf|txt|csv|json|js|py|md|data|html?|log|tex|x)$/i;
const OTHER_FORMS: readonly (readonly [PersonalKind, RegExp])[] = [
  [
    "IP address",
    /(?<![\w.=/-])(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?![\w-]|\.\d)/dg,
  ],
  [
    "phone number",
    /(?<![\w.+-])(?:\+\d{1,3}[ -]\(?\d{1,4}\)?[ -]\d{3,4}[ -]?\d{3,5}|\(\d{3}\) ?\d{3}-\d{4})(?![\w.-]\d)/dg,
  ],
  ["government ID", /(?<![\w.-])(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?![\w-]|\.\d)/dg],
  ["crowd-worker ID", /(?<![\w+/-])A(?=[A-Z]{0,12}\d)(?=\d{0,12}[A-Z])[1-3A-Z][A-Z\d]{11,12}(?![\w+/-])/dg],
];
/** Addresses that name no one: private, loopback and reserved ranges, and small numbers that are versions. */
const IMPERSONAL_IP =
  /^(?:\d\.|10\.|127\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|169\.254\.|2(?:2[4-9]|[3-5]\d)\.)|\.0$/;

/** Direct identifiers that can be told by their form. Names cannot, and are found by the column that holds them. */
export function findPersonalDetails(text: string): PersonalDetail[] {
  const details = findEmails(text);
  for (const [kind, pattern] of OTHER_FORMS) {
    for (const match of text.matchAll(pattern)) {
      if (kind !== "IP address" || !IMPERSONAL_IP.test(match[0])) details.push({ kind, ...valueSpan(match) });
    }
  }
  return details.sort((a, b) => a.start - b.start);
}

export function findEmails(text: string): PersonalDetail[] {
  const emails: PersonalDetail[] = [];
  for (const match of text.matchAll(EMAIL_DOMAIN)) {
    let start = match.index;
    while (start > 0 && match.index - start < 64 && LOCAL_PART_CHARACTER.test(text[start - 1]!)) start--;
    const end = match.index + match[0].length;
    const address = text.slice(start, end);
    // After a backslash, the `n` of an escaped line break would make a decorator look like an address.
    if (match.index - start < (text[start - 1] === "\\" ? 2 : 1)) continue;
    if (!NOT_A_PERSON.test(address) && !FILE_ENDING.test(address)) emails.push({ kind: "email address", start, end });
  }
  return emails;
}
