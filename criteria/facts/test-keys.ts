/** Tells a private key that was made for a test bed from one that opens a real machine or account. */
import { Buffer } from "node:buffer";
import { stemOf } from "./paths.ts";
import type { Entry, Tree } from "./tree.ts";
import { spacedWords } from "../../core/package/names.ts";

const TEST_BED =
  /\b(?:tests?|testing|test ?(?:bed|data|keys?)|examples?|samples?|demos?|dummy|mock|fake|insecure|snakeoil|vagrant|localhost|fixtures?|vectors?|kats?|bench(?:marks?)?|fuzz\w*|seeds?|poc)\b/;
/** Keys for SSH, mail and cloud accounts. */
const OPENS_AN_ACCOUNT = /OPENSSH PRIVATE|PGP PRIVATE|PuTTY|gserviceaccount/;
const ACCOUNT_KEY_NAME = /\b(?:id (?:rsa|dsa|ecdsa|ed25519)|ssh|deploy|aws|ec2)\b/;
const CERTIFICATE = /BEGIN CERTIFICATE-----([^-]{100,12000})/g;

export function isMadeForTests(entry: Entry, tree: Tree): boolean {
  const words = spacedWords(entry.path);
  if (TEST_BED.test(words)) return true;
  const text = tree.at(entry.path) === entry ? tree.content(entry) : "";
  if (OPENS_AN_ACCOUNT.test(text) || ACCOUNT_KEY_NAME.test(words)) return false;
  const stem = stemOf(entry.name);
  const beside = tree.withEnding("crt", "cer", "cert", "pem", "pub", "csr").filter((other) =>
    other !== entry && other.folder === entry.folder
  ).sort((a, b) => Number(stemOf(b.name) === stem) - Number(stemOf(a.name) === stem)).slice(0, 20);
  const all = [text, ...beside.map((other) => tree.content(other))].join("\n");
  // An authority that the world trusts puts the address of its own certificate into each that it signs.
  const certificates = [...all.matchAll(CERTIFICATE)].map(([, body]) =>
    Buffer.from(body!.replaceAll("\\n", ""), "base64")
  );
  return certificates.length > 0
    ? !certificates.some((bytes) => bytes.includes("http://"))
    : /PUBLIC KEY-----/.test(all);
}
