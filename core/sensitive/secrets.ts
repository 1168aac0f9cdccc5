import { ASSIGNMENT_RULES } from "./assignments.ts";
import { looksGenerated, type Secret, type Setting } from "./credential.ts";
import { Keywords } from "./keywords.ts";
import { addressPasswords, LOGIN_RULES, pgpassPasswords } from "./logins.ts";
import { TOKEN_RULES } from "./tokens.ts";

const RULES = new Keywords([...TOKEN_RULES, ...LOGIN_RULES, ...ASSIGNMENT_RULES]);

/** Files in which programs, or people, keep logins. */
const LOGIN_FILE = new RegExp(
  "(?:^|/)(?:[._]?(?:netrc|pgpass|authinfo)|pgpass\\.conf|\\.?my\\.cnf|\\.pg_service\\.conf|\\.?odbc\\.ini|kaggle\\.json" +
    "|\\.\\w{2,12}apirc|\\.(?:pypirc|npmrc|s3cfg|boto|renviron|envrc|dockercfg|synapseconfig|databrickscfg|comet\\.config)" +
    "|rclone\\.conf|\\.docker/config\\.json|[\\w-]{0,40}\\.env(?:\\.(?:local|prod|production|dev))?" +
    "|(?:[\\w.-]{0,40}[._-])?(?:credentials?|creds|secrets?|tokens?|api[_-]?keys?|key|passwords?)" +
    "(?:\\.(?:txt|json|ya?ml|toml|ini|cfg|conf))?)$",
  "i",
);
/** Beyond this, a file of such a name is a list of words or a study's data. */
const MAX_LOGIN_FILE_BYTES = 16_384;

export function isLoginFile(path: string, size = 0): boolean {
  return size <= MAX_LOGIN_FILE_BYTES && LOGIN_FILE.test(path);
}

/**
 * Credentials in `text`, in order. Placeholders, lookups and passwords for local services are not credentials.
 * Each rule starts at a keyword and looks a bounded way, so the time is linear.
 */
export function findSecrets(text: string, setting: Setting = {}): Secret[] {
  const found: Secret[] = [];
  RULES.forEachIn(text, (rule, start, end) => {
    const secret = rule(text, start, end, setting);
    if (secret) found.push(secret);
  });
  if (text.includes("@")) found.push(...addressPasswords(text));
  if (setting.isLoginFile) found.push(...pgpassPasswords(text), ...loneKey(text));
  // Where rules agree on a value, the one that knows its vendor names it.
  const rank = ({ kind, certain }: Secret): number =>
    Number(!certain) + Number(/^(?:key or|password|token in)/.test(kind));
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (!last || secret.start >= last.end) secrets.push(secret);
    else {Object.assign(last, rank(secret) < rank(last) && secret, {
        start: last.start,
        end: Math.max(last.end, secret.end),
      });}
  }
  return secrets;
}

/** A file such as `token.txt`, which holds nothing else. */
function loneKey(text: string): Secret[] {
  const value = text.trim();
  const start = text.indexOf(value);
  const isKey = value.length <= 200 && !/=.|:.{0,200}:/.test(value) && looksGenerated(value);
  return isKey ? [{ kind: "key or token", certain: false, start, end: start + value.length }] : [];
}
