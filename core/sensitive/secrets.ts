import { type Span, valueSpan } from "./span.ts";

export interface Secret extends Span {
  /** "GitHub token" */
  kind: string;
  /** True for a vendor's own token format; false for a value that only looks like a credential where it stands. */
  certain: boolean;
}

/** Formats that vendors document, so that a match is a credential wherever it stands. */
const TOKEN_FORMATS: readonly (readonly [kind: string, pattern: string])[] = [
  ["GitHub token", "gh[pousr]_[A-Za-z0-9]{36,80}|github_pat_\\w{50,120}"],
  ["GitLab token", "glpat-[\\w-]{20,60}"],
  ["AWS access key", "(?:AKIA|ASIA)[A-Z2-7]{16}"],
  ["Google API key", "AIza[\\w-]{35}"],
  ["Google client secret", "GOCSPX-[\\w-]{28}"],
  ["Anthropic API key", "sk-ant-[\\w-]{40,200}"],
  ["API key", "sk-(?:proj|svcacct|or-v1)-[\\w-]{40,220}|sk-[A-Za-z0-9]{32,64}|gsk_[A-Za-z0-9]{48,60}"],
  ["Hugging Face token", "hf_[A-Za-z]{34}"],
  [
    "Slack token",
    "xox[abprs]-\\d{8,14}-[A-Za-z0-9-]{16,80}|hooks\\.slack\\.com/services/T\\w{8,12}/B\\w{8,12}/\\w{24}",
  ],
  ["Stripe key", "[sr]k_live_[A-Za-z0-9]{20,120}"],
  ["SendGrid key", "SG\\.[\\w-]{22}\\.[\\w-]{43}"],
  ["package registry token", "npm_[A-Za-z0-9]{36}|pypi-AgE[\\w-]{50,250}"],
];
const TOKEN = new RegExp(`(?<![\\w+-])(?:${TOKEN_FORMATS.map(([, form]) => `(${form})`).join("|")})(?![\\w+])`, "g");
/** Most text holds no token, and looking for these starts is several times faster than the full pattern. */
const TOKEN_START = /gh[pousr]_|github_pat_|glpat-|A[KS]IA|AIza|GOCSPX|sk[-_]|hf_|xox|slack\.com|rk_|SG\.|npm_|pypi-/;
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\\n|\s){0,8}(?<value>(?:[\w+/=:,\\\s]|-(?!----)){60,8000})(?=-----|$)/dg;
const ADDRESS_WITH_PASSWORD = /:\/\/[\w.%+-]{1,64}:(?<value>[^\s:@/"'<>]{3,128})@(?<host>[\w.-]{1,253})/dg;
const ASSIGNMENT = new RegExp(
  "(?<name>passw(?:or)?d|pwd|secret(?:[_-]?(?:access[_-]?)?key)?|(?:api|access|consumer|private|subscription)[_-]?key" +
    "|token|authorization)s?\\d?\\\\?[\"']?\\]?[ \\t]{0,20}(?:=>|<-|:=|[=:])[ \\t]{0,20}(?:\\[ ?)?(?<quote>\\\\?[\"'])?" +
    "(?:(?:bearer|token|basic) )?(?<value>[^\\s\"'`\\\\,;]{6,300})",
  "dgi",
);
/** A key handed to a client, as in `set_key("…")`, or carried in an address. */
const HANDED_KEY =
  /(?:(?:set_?|api_?|access_?|auth_?|oauth_?)(?:key|token)|\bGithub|\bconnectUsingOAuth)\(\\?["'](?<value>[\w.+/=-]{20,200})\\?["']|[?&](?:api_?key|access_token|client_secret)=(?<query>[\w.-]{20,200})/dgi;
const PLACEHOLDER = new RegExp(
  "your|example|sample|dummy|fake|change.?me|placeholder|insert|replace|redact|masked|xxx|\\*\\*|\\.\\.\\.|todo|here$" +
    "|test|passw|secret|token|api.?key|123456|abcdef|000000|^[<[{($%@]|[<>{}]|\\$\\w|^(?:none|null|true|false)$",
  "i",
);
const LOCAL_HOST = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|[\w-]+|.*\.(?:local|internal|test|invalid)|.*example\.\w+)$/i;
const REMOTE_SERVICE = /smtp|imap|ftp|gmail|github|e-?mail|\b[a-z][\w-]{1,60}\.(?:com|org|net|edu|io|ac\.\w\w)\b/i;

/** Credentials in `text`. Placeholders, lookups and passwords for local services are not credentials. */
export function findSecrets(text: string): Secret[] {
  const secrets = [...vendorTokens(text), ...privateKeys(text), ...addressPasswords(text)];
  const guesses = [...assignedSecrets(text), ...handedKeys(text)];
  const taken = new Uint8Array(guesses.length > 0 ? text.length : 0);
  for (const { start, end } of secrets) taken.fill(1, start, end);
  for (const guess of guesses) {
    if (taken.subarray(guess.start, guess.end).includes(1)) continue;
    taken.fill(1, guess.start, guess.end);
    secrets.push(guess);
  }
  return secrets.sort((a, b) => a.start - b.start);
}

function* vendorTokens(text: string): Generator<Secret> {
  if (!TOKEN_START.test(text)) return;
  for (const match of text.matchAll(TOKEN)) {
    if (/example|xxxx|your|1234567|abcdefg/i.test(match[0]) || bitsPerCharacter(match[0]) < 3) continue;
    const [kind] = TOKEN_FORMATS[match.findIndex((group, index) => index > 0 && group !== undefined) - 1]!;
    yield { kind, certain: true, start: match.index, end: match.index + match[0].length };
  }
}

function* privateKeys(text: string): Generator<Secret> {
  if (!text.includes("PRIVATE KEY")) return;
  for (const match of text.matchAll(PRIVATE_KEY)) {
    if (bitsPerCharacter(match.groups!.value!) > 4.5) yield { kind: "private key", certain: true, ...valueSpan(match) };
  }
}

function* addressPasswords(text: string): Generator<Secret> {
  for (const match of text.matchAll(ADDRESS_WITH_PASSWORD)) {
    const { value, host } = match.groups as { value: string; host: string };
    if (PLACEHOLDER.test(value) || /^(?:pass|pwd|%s)$/i.test(value) || LOCAL_HOST.test(host)) continue;
    yield { kind: "password in a connection string", certain: true, ...valueSpan(match) };
  }
}

function* assignedSecrets(text: string): Generator<Secret> {
  for (const match of text.matchAll(ASSIGNMENT)) {
    const { name, value, quote } = match.groups as { name: string; value: string; quote?: string };
    const span = valueSpan(match);
    // Without quotes only a whole `.env` or YAML value is a literal; anything else is an expression.
    const isLiteral = quote ? /["'\\]/.test(text[span.end] ?? "") : /^[\r\n]?$/.test(text[span.end] ?? "");
    if (!isLiteral || PLACEHOLDER.test(value) || (!quote && /[()[\]]|^[a-z_]+\./i.test(value))) continue;
    const lead = text.slice(Math.max(0, match.index - 12), match.index);
    if (looksGenerated(value) && !/(?:page|next|cursor|csrf|publickey)_?$/i.test(lead)) {
      yield { kind: "key or token", certain: false, ...span };
    } else if (/^(?:passw|pwd)/i.test(name) && looksChosen(value)) {
      const around = text.slice(Math.max(0, match.index - 300), span.end + 300);
      if (/localhost|127\.0\.0\.1/.test(around) || !REMOTE_SERVICE.test(around)) continue;
      yield { kind: "password", certain: false, ...span };
    }
  }
}

function* handedKeys(text: string): Generator<Secret> {
  for (const match of text.matchAll(HANDED_KEY)) {
    const [start, end] = match.indices!.groups!.value ?? match.indices!.groups!.query!;
    const value = text.slice(start, end);
    if (looksGenerated(value) && !PLACEHOLDER.test(value)) yield { kind: "key or token", certain: false, start, end };
  }
}

/** Long, with letters and digits in no order: made by a machine, where a name or a path is made of words. */
function looksGenerated(value: string): boolean {
  if (value.length < 20 || !/^[\w+/=.~%!@#^&*()$-]+$/.test(value) || /\.[a-z]{2,5}$|^\.{0,2}\//.test(value)) {
    return false;
  }
  const switches = value.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0;
  return switches >= 3 && bitsPerCharacter(value) > 3.2;
}

function looksChosen(value: string): boolean {
  return value.length >= 8 && /[a-z]/i.test(value) && /[\d!@#$%^&*]/.test(value) && !/[/\\]/.test(value);
}

function bitsPerCharacter(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  let bits = 0;
  for (const count of counts.values()) bits -= (count / value.length) * Math.log2(count / value.length);
  return bits;
}
