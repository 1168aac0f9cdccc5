/** What tells a credential from a placeholder, a name or the password of a local service. */
import { Buffer } from "node:buffer";
import type { Span } from "./span.ts";

export interface Secret extends Span {
  /** "GitHub token" */
  kind: string;
  /** False for a value that only looks like a credential where it stands. */
  certain: boolean;
}

/** What is known of the place where a text was found. */
export interface Setting {
  /** Strings of a binary file, which may touch their neighbours. */
  isBinary?: boolean;
  /** A file that exists to hold logins, such as `.netrc`. */
  isLoginFile?: boolean;
}

/** Looks at the text around a keyword, which stands from `start` to `end`. */
export type Rule = (text: string, start: number, end: number, setting: Setting) => Secret | undefined;

const STAND_IN = /example|xxxx|your|1234567|abcdefg|0000000|placeholder|redacted/i;
const PLACEHOLDER = new RegExp(
  "your|example|sample|dummy|fake|change.?(?:me|it)|placeholder|insert|replace|redact|masked|xxx|\\*\\*|\\.\\.\\.|…|todo" +
    "|here$|test|passw|token|api.?key|123456|abcdef|000000|^[<[{($%@-]|[<>{}]|&lt|\\$[A-Z_(]{2}|^(?:my|the|some|a)?.?secret\\d{0,4}$" +
    "|^(?:none|null|true|false|(?:my.?|db.?)?(?:pass|pwd?)\\d{0,4}|admin|root|guest|user|postgres|mysql|neo4j|anonymous|vagrant|ubuntu" +
    "|x-oauth-basic|foo|bar)$",
  "i",
);
const LOCAL_HOST = new RegExp(
  "^(?:(?:127|10|0)\\.[\\d.]+|(?:192\\.168|172\\.(?:1[6-9]|2\\d|3[01]))\\.[\\d.]+|[\\w-]+" +
    "|.*\\.(?:local|localhost|localdomain|internal|test|invalid|example)|(?:.*\\.)?example\\.\\w+)$",
  "i",
);
const THIS_MACHINE = /localhost|127\.0\.0\.1|0\.0\.0\.0/i;
const REMOTE_SERVICE =
  /smtp|imap|ftp|gmail|github|e-?mail|wrds|earthdata|copernicus|\b[a-z][\w-]{1,60}\.(?:com|org|net|edu|gov|io|ai|eu|de|ch|fr|nl|cn|ca|(?:ac|edu|co)\.\w\w)\b/i;
const NEARBY = 300;
/** In more, a word such as "your" turns up by chance. */
const TELLING_LENGTH = 100;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** A made-up value in the shape of a generated one. Shorter words turn up in real tokens by chance. */
export function isStandIn(token: string): boolean {
  const start = token.slice(0, TELLING_LENGTH);
  return STAND_IN.test(start) || bitsPerCharacter(start) < 3;
}

/** A word or a variable in the place of a password, or a well-known default. */
export function isPlaceholder(password: string): boolean {
  return PLACEHOLDER.test(password);
}

export function isLocalHost(host: string): boolean {
  return LOCAL_HOST.test(host);
}

/** Which kind of service the text around a span names, if any. */
export function serviceNear(text: string, { start, end }: Span): "local" | "remote" | undefined {
  const around = `${text.slice(Math.max(0, start - NEARBY), start)} ${text.slice(end, end + NEARBY)}`;
  return THIS_MACHINE.test(around) ? "local" : REMOTE_SERVICE.test(around) ? "remote" : undefined;
}

/** Long, with letters and digits in no order: made by a machine, where a name or a path is made of words. */
export function looksGenerated(value: string): boolean {
  if (value.length < 16 || !/^[\w+/=.:~%!@#^&*$|-]+$/.test(value) || /\.[a-z]{2,5}$|^[.~]{0,2}\/|:\/\//.test(value)) {
    return false;
  }
  // A JSON Web Token says in its second part whom it is for.
  const claims = /^eyJ[\w-]{8,400}\.(eyJ[\w-]{8,2000})\./.exec(value)?.[1];
  if (claims && STAND_IN.test(Buffer.from(claims, "base64url").toString())) return false;
  if (value.length > TELLING_LENGTH) return looksGenerated(value.slice(0, TELLING_LENGTH));
  if (isStandIn(value)) return false;
  if (UUID.test(value)) return true;
  const longest = value.split(/[_./:-]/).reduce((a, b) => b.length > a.length ? b : a);
  const digitSwitches = longest.match(/[a-z](?=\d)|\d(?=[a-z])/gi)?.length ?? 0;
  const caseSwitches = longest.match(/[a-z][A-Z]/g)?.length ?? 0;
  const isCamelCase = /^[a-z]*(?:[A-Z][a-z]+\d*)+$/.test(longest);
  return longest.length >= 10 && !isCamelCase &&
    (digitSwitches >= 3 || isScrambled(longest) ||
      (digitSwitches > 0 && digitSwitches + caseSwitches >= Math.max(4, longest.length / 6)));
}

/** One generated value in thirty has no digit. Capitals and small letters then alternate as in no run of words. */
function isScrambled(letters: string): boolean {
  const runs = letters.match(/[a-z]+|[A-Z]+/g) ?? [];
  const inWords = letters.match(/[A-Z]?[a-z]{4,}|[A-Z][a-z]{2,}/g)?.filter((word) => /[aeiou].|.[aeiou]/i.test(word));
  return letters.length >= 14 && runs.length >= letters.length / 3 &&
    (inWords?.join("").length ?? 0) <= letters.length / 2;
}

/** As people choose passwords when a service makes them. */
export function looksChosen(value: string): boolean {
  return value.length >= 8 && /[a-z]/i.test(value) && /[\d!@#$%^&*]/.test(value) && !/[/\\]/.test(value);
}

export function bitsPerCharacter(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  let bits = 0;
  for (const count of counts.values()) bits -= (count / value.length) * Math.log2(count / value.length);
  return bits;
}
