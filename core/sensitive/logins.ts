/** Passwords that are known by their position: in an address, a command, a call or a file of logins. */
import { QUOTE } from "./assignments.ts";
import {
  isLocalHost,
  isPlaceholder,
  looksChosen,
  looksGenerated,
  type Rule,
  type Secret,
  serviceNear,
} from "./credential.ts";
import { matchAt, valueSpan } from "./span.ts";

const VALUE = String.raw`(?<value>[^\s"'\x60\\]{4,200})`;
/** The rest of a command, which may go on over several lines. */
const ARGUMENTS = String.raw`(?:[^\n|]|(?<=\\\r?)\n){0,400}?`;
const STRING = String.raw`${QUOTE}[^\s"'\\]{1,200}${QUOTE}`;
const USER_AND_PASSWORD = String.raw`\w{0,10} ?=? ?\(\s{0,20}${STRING}, ?\s{0,20}${QUOTE}${VALUE}${QUOTE}`;

/** What follows a keyword. A `generated` value counts only if it looks so, as the call may take other things. */
const POSITIONS: readonly (readonly [keywords: string, pattern: string, needs?: "generated"])[] = [
  ["curl lftp", String.raw`${ARGUMENTS} (?:-[a-z]{0,4}u|--(?:proxy-)?user)[ =]?${QUOTE}?[^\s:,"']{1,100}[:,]${VALUE}`],
  ["curl", String.raw`${ARGUMENTS} (?:-u|--user)[ =]?${QUOTE}?(?<value>[\w.-]{16,200}):(?![^\s"'])`, "generated"],
  ["mysql mariadb", String.raw`${ARGUMENTS} -p${QUOTE}?${VALUE}`],
  ["sshpass", String.raw` -p ?${QUOTE}?${VALUE}`],
  ["login mongo", String.raw`(?:sh|dump|export)? (?=-|\S{1,100} -)${ARGUMENTS}(?<= )-p ${QUOTE}?${VALUE}`],
  ["redis-cli", String.raw`${ARGUMENTS} -a ${QUOTE}?${VALUE}`],
  ["login", String.raw`(?: --\w{1,12}){0,2}[ (]${QUOTE}?(?<value>[\w-]{20,200})`, "generated"],
  ["github connectusingoauth", String.raw`\(${QUOTE}(?<value>[\w.+/=-]{20,200})${QUOTE}`, "generated"],
  ["login auth credential sentinelapi", USER_AND_PASSWORD],
];
const NETRC_ENTRY = new RegExp(
  String
    .raw`\s{1,20}(?<host>[\w.-]{1,253})(?:\s|\\n){1,20}(?:(?:login|account)\s{1,20}[^\s\\]{1,100}(?:\s|\\n){1,20}){0,2}` +
    String.raw`password\s{1,20}"?${VALUE}`,
  "dy",
);
const ADDRESS_START = /^:\/\/(?:(?<user>[\w.%+@-]{0,64}):)?(?<value>.{3,200})$/;
const HOST = /@([\w.-]{1,253})/y;
const PGPASS_LINE = /^(?<host>[\w.*-]{1,253}):(?:\d{2,5}|\*):[^:\n]{1,100}:[^:\n]{1,100}:(?<value>[^\r\n]{1,200})$/dgm;

export const LOGIN_RULES: readonly (readonly [keyword: string, Rule])[] = [
  ...POSITIONS.flatMap(([keywords, pattern, needs]) => {
    const rule = positionRule(new RegExp(pattern, "dy"), needs !== undefined);
    return keywords.split(" ").map((keyword) => [keyword, rule] as const);
  }),
  ["machine", (text, _, end) => passwordForHost(matchAt(NETRC_ENTRY, text, end))],
];

function positionRule(pattern: RegExp, mustBeGenerated: boolean): Rule {
  return (text, _, end) => {
    const match = matchAt(pattern, text, end);
    if (!match) return undefined;
    const [value, span] = [match.groups!.value!, valueSpan(match)];
    const service = serviceNear(text, span);
    if (service === "local") return undefined;
    if (looksGenerated(value)) {
      return { kind: "key or token", certain: mustBeGenerated || service === "remote", ...span };
    }
    const isCall = /^\w{0,10} ?=? ?\(/.test(match[0]);
    // A call may take any two words, but what follows an email address is its password.
    const counts = looksChosen(value) || (service === "remote" && (!isCall || match[0].includes("@")));
    if (mustBeGenerated || isPlaceholder(value) || !counts) return undefined;
    return { kind: "password", certain: service === "remote" && looksChosen(value), ...span };
  };
}

function passwordForHost(match: RegExpExecArray | null): Secret | undefined {
  if (!match) return undefined;
  const { host, value } = match.groups as { host: string; value: string };
  if (isLocalHost(host) || (isPlaceholder(value) && !looksGenerated(value))) return undefined;
  return { kind: "password", certain: host !== "*", ...valueSpan(match) };
}

/** Lines of PostgreSQL's password file. */
export function pgpassPasswords(text: string): Secret[] {
  return [...text.matchAll(PGPASS_LINE)].flatMap((match) => passwordForHost(match) ?? []);
}

/** `scheme://user:password@host`, and `https://token@host`. */
export function addressPasswords(text: string): Secret[] {
  const secrets: Secret[] = [];
  for (let at = text.indexOf("://"); at >= 0; at = text.indexOf("://", at + 3)) {
    const authority = matchAt(/:\/\/[^\s/"'<>\\]{4,520}/y, text, at)?.[0] ?? "";
    const sign = authority.lastIndexOf("@");
    const match = sign < 0 ? null : ADDRESS_START.exec(authority.slice(0, sign));
    const host = match && matchAt(HOST, authority, sign)?.[1];
    if (!host || isLocalHost(host)) continue;
    const { user, value } = match.groups as { user?: string; value: string };
    // Sentry's addresses carry a key that is meant to be public.
    const counts = looksGenerated(value) ? !host.includes("sentry") : user !== undefined && !isPlaceholder(value);
    const kind = `${user === undefined ? "token" : "password"} in a connection string`;
    if (counts) secrets.push({ kind, certain: true, start: at + sign - value.length, end: at + sign });
  }
  return secrets;
}
