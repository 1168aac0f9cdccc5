import { findSecrets } from "../../core/sensitive/secrets.ts";
import { type ArtifactCriterion, type Conclusion, fail, pass } from "../detector.ts";
import { lineFinder } from "../facts/code/source.ts";
import type { Facts } from "../facts/facts.ts";
import type { Role } from "../facts/roles.ts";
import { type Entry, isTest, type Place } from "../facts/tree.ts";
import { counted, listOf } from "../facts/words.ts";

export const noSecrets: ArtifactCriterion = {
  id: "no-secrets",
  topic: "Data and Artifact Availability",
  subtopic: "Data Integrity & Privacy",
  scope: "artifact",
  question: "Is the package free of real credentials?",
  additional_information:
    "A published credential is compromised at once, and stays in the history after it is deleted.",
  input_needed: "All text in the package, with hidden files, logs and notebook outputs.",
  detection_strategy:
    "Match vendors' token formats, private keys, connection strings and generated-looking values assigned to " +
    "secret names; excuse placeholders.",
  success_failure_conditions: {
    applies: "Always.",
    pass:
      "No literal API key, token, private key or remote-service password appears, including in hidden files, logs " +
      "and notebook outputs. Placeholders, environment lookups, labelled test keys and default passwords for local " +
      "services are fine.",
    fail: "A realistic token, even commented out or said to be revoked; a filled-in environment file; a remote " +
      "connection string containing a password.",
  },
  sources: ["poldrack"],
  rests_on: ["text"],
  exhaustive: true,
  searches_waived_paths: true,
  detect,
  advise: () =>
    "Revoke the credential, read it from an environment variable instead, and remove it from the history before you publish.",
};

/** Bounds the time on huge packages. Code, settings and docs come before data and logs. */
const MOST_FILES = 4000;
const MOST_CHARACTERS = 30_000_000;
/** Binary files in which well-known clients keep a login. */
const CREDENTIAL_STORES = [".httr-oauth", ".rtweet_token*.rds", "token.pickle"];
const ORDER: readonly Role[] = ["settings", "code", "doc", "other", "aside", "data"];

function detect({ tree }: Facts): Conclusion {
  const isVendored = ({ file }: Entry): number => Number(file.setAside === "vendored");
  const readable = ORDER.flatMap((role) => tree.withRole(role))
    .filter(({ file }) => /^(?:text|notebook|workbook)$/.test(file.form)).sort((a, b) => isVendored(a) - isVendored(b));
  const found: (Place & { kind: string; certain: boolean })[] = [];
  let [searched, room] = [0, MOST_CHARACTERS];
  for (const entry of readable) {
    if (searched >= MOST_FILES || room <= 0) break;
    const text = tree.content(entry);
    searched++;
    room -= text.length;
    // In data and tests, only a vendor's own format tells a credential from a sample. Libraries ship sample keys too.
    const secrets = findSecrets(text).filter(({ certain, kind }) =>
      isVendored(entry) ? certain && kind.endsWith("token") : certain || (entry.role !== "data" && !isTest(entry))
    );
    const lineAt = secrets.length > 0 ? lineFinder(text) : undefined;
    for (const { kind, certain, start } of secrets.slice(0, 5)) {
      found.push({ entry, line: lineAt!(start), kind, certain, note: `holds ${withArticle(kind)}` });
    }
  }
  for (const entry of CREDENTIAL_STORES.flatMap((name) => tree.named(name)).filter(({ file }) => file.size > 100)) {
    found.push({ entry, kind: "saved login", certain: false });
  }
  const [first] = found.sort((a, b) => Number(b.certain) - Number(a.certain));
  if (!first) {
    const scope = searched < readable.length
      ? `${searched} of ${readable.length} text files, code and settings first`
      : `all ${counted(searched, "text file")}`;
    return pass({
      settled: true,
      headline: "no credentials found",
      reason: `Searched ${scope} for API keys, tokens, private keys and passwords, and found none.`,
      places: [],
    });
  }
  const files = listOf(found.map(({ entry }) => entry.path));
  return fail({
    settled: first.certain && first.entry.role !== "data" && !isTest(first.entry),
    blocks: true,
    headline: `holds ${first.certain ? "" : "what looks like "}${withArticle(first.kind)}`,
    reason: `Found ${counted(found.length, "credential")} (${listOf(found.map(({ kind }) => kind))}) in ${files}.`,
    suggestion:
      `Revoke it now, since deleting it does not undo a leak. Then take it out of ${files} and of the git history, and read it from an environment variable.`,
    places: found,
  });
}

function withArticle(kind: string): string {
  return `${/^[AEIOU]/.test(kind) ? "an" : "a"} ${kind}`;
}
