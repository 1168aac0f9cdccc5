import { BY_HAND, CHECK_ADDRESS, RetrievalFault } from "../fault.ts";
import { decoded, type Target } from "../target.ts";
import { parseIdentifier, parseIdentifierLink } from "./identifiers.ts";
import { parseRecordLink } from "./records.ts";
import { parseGitAddress, parseRepositoryLink, possibleRepositories } from "./repositories.ts";

const MAX_LENGTH = 4096;
/** A name without a password is a token if it is this long. Bitbucket puts plain account names there. */
const TOKEN_LENGTH = 20;
const BRACKETS: [open: string, close: string][] = [["(", ")"], ["[", "]"], ["<", ">"]];

export interface Parsed {
  target: Target;
  /** From `https://user:password@host`. The target is without it. */
  login?: { origin: string; user: string; password: string };
}

/** Reads what a user typed or a paper printed. Throws `RetrievalFault` if it is no address that we can follow. */
export function parseAddress(address: string): Parsed {
  if (address.length > MAX_LENGTH || /\p{Cc}/u.test(address.trim())) throw malformed();
  const text = withoutPunctuation(address).replace(/^doi: ?(?=https?:)/i, "");
  const bare = text.replace(/^git\+(?=\w+:\/\/)/i, "")
    .replace(/^(ssh:\/\/[^/:@]*):[^/]*@/i, "$1@")
    .replace(
      /^hf:\/\/((?:datasets\/|spaces\/)?[^/]+\/[^/@]+)(?:@([^/]+))?/,
      (_, repository, revision = "HEAD") => `https://huggingface.co/${repository}/tree/${revision}`,
    )
    .replace(/^((?:git|file):\/\/)[^/]*@/i, "$1");
  const direct = parseIdentifier(bare) ?? parseGitAddress(bare);
  if (direct) return { target: direct };
  const url = URL.parse(/^[a-z][a-z\d+.-]*:\/\//i.test(bare) ? bare : `https://${bare}`);
  if (!url) throw malformed();
  const { origin, username, password } = url;
  const target = parseLink(url);
  const secret = password !== "" || username.length >= TOKEN_LENGTH;
  return {
    target: target.kind === "link" && text.startsWith("git+")
      ? possibleRepositories(new URL(target.url)).pop()!
      : target,
    login: secret ? { origin, user: decoded(username), password: decoded(password) } : undefined,
  };
}

/** Reads a web address. What a server names goes through here alone, so it cannot lead to a local path or to ssh. */
export function parseLink(link: URL): Target {
  const url = webAddress(link);
  const sha256 = /^#sha256=([a-f\d]{64})$/i.exec(url.hash)?.[1]?.toLowerCase();
  const known = parseIdentifierLink(url) ?? parseRecordLink(url) ?? parseRepositoryLink(url);
  return known ?? { kind: "link", url: url.href, sha256 };
}

/** `link`, relative to `base`, without any login. Throws unless it is http or https. */
export function webAddress(link: string | URL, base?: URL): URL {
  const url = URL.parse(link, base);
  if (!url || url.href.length > 4 * MAX_LENGTH) throw malformed();
  if (!/^https?:$/.test(url.protocol)) {
    throw new RetrievalFault("unsupported", `it leads to a ${url.protocol} address, which is not followed.`, BY_HAND);
  }
  url.username = url.password = "";
  return url;
}

/** A sentence's full stop or closing bracket, which comes along when an address is copied. */
function withoutPunctuation(address: string): string {
  const text = address.trim().replace(/^</, "");
  const unopened = new Map(
    BRACKETS.map(([open, close]) => [close, text.split(close).length - text.split(open).length]),
  );
  let end = text.length;
  for (let last; (last = text[end - 1]); end--) {
    const surplus = unopened.get(last) ?? 0;
    if (surplus > 0) unopened.set(last, surplus - 1);
    else if (!".,;".includes(last)) break;
  }
  return text.slice(0, end);
}

function malformed(): RetrievalFault {
  return new RetrievalFault("unsupported", "it is not a well-formed address.", CHECK_ADDRESS);
}
