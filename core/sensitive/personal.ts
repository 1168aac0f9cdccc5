import { wordSet } from "../package/names.ts";
import { matchAt, runBefore, type Span, valueSpan } from "./span.ts";

export type PersonalKind = "email address" | "IP address" | "phone number" | "government ID" | "crowd-worker ID";

export interface PersonalDetail extends Span {
  kind: PersonalKind;
}

/** Matched outwards from the `@`: trying every word as a local part would take quadratic time. */
const EMAIL_DOMAIN = /@(?:[a-z\d][a-z\d-]{0,62}\.){1,6}[a-z]{2,16}(?![\w-])/iy;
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
  for (let at = text.indexOf("@"); at >= 0; at = text.indexOf("@", at + 1)) {
    const domain = matchAt(EMAIL_DOMAIN, text, at)?.[0];
    if (!domain) continue;
    let start = at - runBefore(text, at, LOCAL_PART_CHARACTER, 64).length;
    // The `n` of an escaped line break is no part of an address, and would make a decorator look like one.
    if (text[start - 1] === "\\") start++;
    const end = at + domain.length;
    const address = text.slice(start, end);
    if (start < at && !NOT_A_PERSON.test(address) && !FILE_ENDING.test(address)) {
      emails.push({ kind: "email address", start, end });
    }
  }
  return emails;
}

/** Code has `a@b.shape`, and a binary file has anything. A pickle may add a letter to the end. */
const MAIL_DOMAIN =
  /@[a-z\d.-]{2,200}\.(?:[a-z]{2}|com|org|net|edu|gov|mil|int|info|biz|name|dev|app|xyz|tech|email)[qr]?$/;
/** The words of a mailbox that belongs to an office, a service or a list. */
const OFFICE = wordSet(`
  abuse accounts admin ads advertising alerts billing bot bugs business care careers ccpa compliance contact copyright
  corporate customer customercare customerservice data dataprivacy dataprotection datenschutz dmca dns domain domains
  dpo editor editorial enquiries ethics feedback gdpr hello help helpdesk hostmaster hr info inquiries irb jobs kontakt
  legal list mail marketing media news newsletter noc noreply notifications office officer opt optout orders partners
  postmaster press privacy privacyofficer privacypolicy reply request requests root sales secretariat security service
  services support team unsubscribe webmaster whois`);

export function isMailbox(address: string): boolean {
  return MAIL_DOMAIN.test(address.toLowerCase());
}

/** Whether an address reaches a firm or an office, and so names no person. */
export function isOfficeAddress(address: string): boolean {
  const [mailbox, domain] = address.toLowerCase().split("@") as [string, string];
  return /^(?:lists?|googlegroups)\./.test(domain) || domain.split(".").includes(mailbox) ||
    mailbox.split(/[._+-]/).some((word) => OFFICE.has(word));
}
