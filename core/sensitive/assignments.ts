/** Values given to a name that says what they are: in code, settings, flags, headers, addresses and prose. */
import {
  isPlaceholder,
  isStandIn,
  looksChosen,
  looksGenerated,
  type Rule,
  type Secret,
  serviceNear,
  type Setting,
} from "./credential.ts";
import { matchAt, runBefore } from "./span.ts";

/** As it stands in code, in a notebook's JSON, in HTML, or in a word processor's text. */
export const QUOTE = String.raw`(?:\\{0,3}["'\x60]|&quot;|&#(?:34|39|x27);|[“”‘’])`;
/** Highlighted code has tags between its words. */
const GAP = String.raw`(?:[ \t]|</?span[^<>]{0,80}>){0,24}`;
const UP_TO_VALUE = new RegExp(
  String.raw`(?<ending>[\w-]{0,16})(?![\w-])(?<closed>${QUOTE})?[\]*]{0,2}${GAP}` +
    String.raw`(?<sign>=>|<-|&lt;-|:=|: ?str ?=|[=:,(>]|is:? |(?<=[ \t]))\*{0,2}${GAP}(?:\[ ?|[rbu](?=["']))?` +
    String.raw`(?<quote>${QUOTE})?(?<scheme>(?:bearer|token|basic) )?(?=[^\s"'\\]{4})`,
  "iy",
);
const QUOTED_VALUE = /[^\s"'`\\<“”‘’]{4,2000}/y;
const BARE_VALUE = /[^\s"'`\\,;<>()[\]{}\0“”‘’]{4,2000}/y;
/** An escaped quote, the next parameter of an address, or the end of a sentence. */
const [ESCAPED_QUOTE, NEXT_PARAMETER] = [/&quot|&#\w/, /&\w{1,20}=|\.$/];
const END_OF_VALUE = /[ \t]{0,8}(?:[\r\n;#<"'`]|\\[n"]|$)|\.(?!\S)/y;

const PASSWORD_NAME = /(?:pass(?:word|wd|phrase)|pwd|(?:^|[_.-]|pg|ssh)pass)\d?$/;
const SERVICES = "wandb|kaggle|openai|anthropic|claude|gemini|google|azure|aws|github|gitlab|hf|hugging_?face|comet" +
  "|neptune|zenodo|osf|census|fred|cds|mapbox|maps|twitter|slack|bot|ncbi|entrez|scopus|elsevier|cohere|deepseek";
/** Names for what a service hands out. A cipher has keys and secrets too, and a tokenizer has tokens. */
const SERVICE_KEY_NAME = new RegExp(
  "(?:(?:api|app|access|auth|consumer|client|subscription|account|developer|refresh|bearer|private(?=.?token)" +
    `|(?<![a-z])(?:${SERVICES}|gh))[_. -]?(?:key|token|secret)s?|token_?secret|authorization)[_-]?\\d{0,2}$`,
);
const OTHER_KEY_NAME = /(?:token|secret[_-]?key|^secret|[_-]secret|^_?auth|^bearer)$/;
const NOT_A_CREDENTIAL = /page|next|prev|cursor|continuation|[cx]srf|public|shared|cancel|sync|resumption|verification/;
/** What makes a bare `key` a service's: `wandb.login(key=…)`, or the user or address beside it. */
const KEY_CONTEXT = /login|auth(?!or)|api\b|api[_(]|client\(|register_|user_?name|\bset_?key/i;

export const ASSIGNMENT_RULES: readonly (readonly [keyword: string, Rule])[] = [
  "pass",
  "pwd",
  "secret",
  "token",
  "key",
  "auth",
  "bearer",
].map((keyword) => [keyword, assigned]);

function assigned(text: string, nameStart: number, nameEnd: number, setting: Setting): Secret | undefined {
  const match = matchAt(UP_TO_VALUE, text, nameEnd);
  if (!match) return undefined;
  const { ending, closed, sign, quote, scheme } = match.groups as Record<string, string>;
  // A comma joins a name to its value only between strings: `setenv("API_KEY", "…")`.
  if ((sign === "," && !(closed && quote)) || (sign === "(" && !quote)) return undefined;
  const start = nameEnd + match[0].length;
  let value = matchAt(quote ? QUOTED_VALUE : BARE_VALUE, text, start)?.[0].split(ESCAPED_QUOTE, 1)[0] ?? "";
  if (!quote) value = value.split(NEXT_PARAMETER, 1)[0]!;
  const isPhrase = quote && /\s/.test(text[start + value.length] ?? "");
  if (isPhrase || value.length < (setting.isLoginFile ? 4 : 8)) return undefined;

  const prefix = runBefore(text, nameStart, /[\w.-]/, 40);
  const lead = text.slice(Math.max(0, nameStart - prefix.length - 120), nameStart - prefix.length);
  const ownName = (lead.endsWith("\\") ? prefix.slice(1) : prefix) + text.slice(nameStart, nameEnd) + ending;
  // Prose writes "API key" as two words.
  const name = ((prefix === "" ? /[a-z]{2,12} $/i.exec(lead)?.[0] ?? "" : "") + ownName).toLowerCase();
  const span = { start, end: start + value.length };

  if (PASSWORD_NAME.test(ownName.toLowerCase())) {
    const isFlag = ownName.startsWith("--");
    const isVariable = match[0].endsWith("=") && ownName === ownName.toUpperCase();
    const isWhole = quote || isFlag || isVariable ||
      (matchAt(END_OF_VALUE, text, span.end) && !/^[a-z_]{1,40}\./i.test(value));
    const isStated = isFlag || quote || sign !== "";
    if (!isWhole || !isStated || isPlaceholder(value) || /^[./~]/.test(value)) return undefined;
    const service = serviceNear(text, span);
    if (service === "local") return undefined;
    const counts = setting.isLoginFile
      ? service === "remote" || looksChosen(value)
      : looksGenerated(value) || (service === "remote" && looksChosen(value));
    const certain = service === "remote" && (setting.isLoginFile === true || isFlag);
    return counts ? { kind: "password", certain, ...span } : undefined;
  }

  const isBasicLogin = (/^basic/i.test(scheme ?? "") || /^_?auth$/.test(ownName)) &&
    /^[A-Za-z\d+/]{12,}={0,2}$/.test(value) && isLogin(value);
  if (!(isBasicLogin || looksGenerated(value)) || NOT_A_CREDENTIAL.test(ownName.toLowerCase())) return undefined;
  const isForService = isBasicLogin || SERVICE_KEY_NAME.test(name) ||
    (/^(?:.*\.|--|set_?)?(?:key|token|auth)$/i.test(ownName) &&
      (setting.isLoginFile || KEY_CONTEXT.test(lead + prefix)));
  // Links carry tokens that are meant to be shared, as in a badge or a publisher's free copy.
  if (/[?&]$|&amp;$/.test(lead)) {
    return /api_?key|access_token|client_secret/.test(name)
      ? { kind: "key or token", certain: false, ...span }
      : undefined;
  }
  if (isForService || /^set_?key$/.test(name)) {
    return { kind: "key or token", certain: serviceNear(text, span) !== "local", ...span };
  }
  const counts = value.length >= 20 &&
    (OTHER_KEY_NAME.test(ownName.toLowerCase()) || (setting.isLoginFile && /key$/.test(name)));
  return counts ? { kind: "key or token", certain: false, ...span } : undefined;
}

/** Whether Base64 holds `user:password`. */
function isLogin(encoded: string): boolean {
  const decoded = new TextDecoder().decode(
    Uint8Array.fromBase64(encoded, { lastChunkHandling: "stop-before-partial" }),
  );
  const password = /^[ -9;-~]{1,80}:([ -~]{4,})$/.exec(decoded)?.[1];
  return password !== undefined && !isPlaceholder(password) && !(password.length > 16 && isStandIn(password));
}
