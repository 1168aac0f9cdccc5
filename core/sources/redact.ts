import { messageOf } from "../system/errors.ts";

const MASK = "[masked]";
const SECRET_PARAMETER =
  /([?&;](?:[\w.-]*(?:token|key|secret|password|signature|credential)|sig|jwt|auth|view_only|private_link)=)[^&#\s]+/gi;
const PRIVATE_LINK =
  /(figshare\.com\/s\/|datadryad\.org\/(?:stash\/)?share\/|data\.mendeley\.com\/[\w/]{1,40}\?a=)[\w/-]+/i;

/** An address without its login, and without the keys of private and signed links. */
export function withoutSecrets(address: string): string {
  return withoutLogin(address.trim())
    .replace(/^(?!doi:|info:|urn:|hdl:)[^/@\s][^/@\s:]*(?::[^/@\s]*@|@(?=[\w.-]+\/))/i, "")
    .replace(SECRET_PARAMETER, `$1${MASK}`)
    .replace(PRIVATE_LINK, `$1${MASK}`);
}

/** Ssh keeps its user's name, which is no secret. */
function withoutLogin(address: string): string {
  const end = address.lastIndexOf("@") + 1;
  // A password with a slash or a `#` in it makes the address malformed, and is a password all the same.
  const login = URL.canParse(address) ? /(?<=:\/\/)[^/?#]*@/ : /(?<=:\/\/).*|^[^/@\s:]*:[^/@\s]*@/s;
  const kept = (found: string): string => /^(?:git\+)?ssh:/i.test(address) ? found.replace(/:.*/s, "@") : "";
  return address.slice(0, end).replace(login, kept) + address.slice(end);
}

/** One line that is safe to print, from text that a server or git may have had a hand in. */
export function printable(text: string, secrets: readonly string[]): string {
  const masked = secrets.filter((secret) => secret.length > 3).reduce((rest, one) => rest.replaceAll(one, MASK), text);
  return masked.replace(SECRET_PARAMETER, `$1${MASK}`).replace(/[\p{Cc}\p{Cf}]+/gu, " ");
}

/** The innermost cause of a failed `fetch`, without the address, which may hold a key. */
export function fetchFailureOf(error: unknown): string {
  return messageOf((error as Error).cause ?? error)
    .replace(/^.* for (?:url \()?https?:\S*(?: \(\S*\))?: /, "")
    .replace(/^(?:client error \(\w+\): |tcp connect error: )+| \(os error \d+\)/g, "");
}
