const MASK = "[masked]";
const SECRET_PARAMETER =
  /([?&;](?:[\w.-]*(?:token|key|secret|password|signature|credential)|sig|jwt|auth|view_only|private_link)=)[^&#\s]+/gi;

/** An address without its login, and without the keys of private and signed links. */
export function withoutSecrets(address: string): string {
  const text = address.trim();
  // A password with a slash or a `#` in it makes the address malformed, and is a password all the same.
  const login = URL.canParse(text) ? /(?<=:\/\/)[^/?#]*@/ : /(?<=:\/\/).*@|^[^/@\s]*:[^/@\s]*@/s;
  const ssh = /^(?:git\+)?ssh:/i.test(text);
  return text
    .replace(login, (found) => ssh ? found.replace(/:.*@/s, "@") : "")
    .replace(/^(?!doi:|info:|urn:|hdl:)[^/@\s]+(?::[^/@\s]*@|@(?=[\w.-]+\/))/i, "")
    .replace(SECRET_PARAMETER, `$1${MASK}`)
    .replace(/(figshare\.com\/s\/)\w+/i, `$1${MASK}`);
}

/** One line that is safe to print, from text that a server or git may have had a hand in. */
export function printable(text: string, secrets: readonly string[]): string {
  const masked = secrets.filter((secret) => secret.length > 3).reduce((rest, one) => rest.replaceAll(one, MASK), text);
  return masked.replace(SECRET_PARAMETER, `$1${MASK}`).replace(/[\p{Cc}\p{Cf}]+/gu, " ");
}
