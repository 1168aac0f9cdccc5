import { isLoginFile } from "../../core/sensitive/secrets.ts";
import { type ArtifactCriterion, type Conclusion, type Defect, fail, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { placeOfValue, type SensitiveFile } from "../facts/sensitive.ts";
import { isMadeForTests } from "../facts/test-keys.ts";
import { type Entry, isTest, type Tree } from "../facts/tree.ts";
import { counted, listOf } from "../facts/words.ts";

export const noSecrets: ArtifactCriterion = {
  id: "no-secrets",
  topic: "Data and Artifact Availability",
  subtopic: "Data Integrity & Privacy",
  scope: "artifact",
  question: "Is the package free of real credentials?",
  additional_information:
    "A published credential is compromised at once, and stays in the history after it is deleted.",
  input_needed:
    "All text in the package, with hidden files, logs, notebook outputs, documents and the strings in tables.",
  detection_strategy:
    "Match vendors' token formats, private keys, connection strings, files of logins, and values given to secret " +
    "names, flags and headers; excuse placeholders and keys made for tests.",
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
  harmful: true,
  detect,
  advise: () =>
    "Revoke the credential, read it from an environment variable instead, and remove it from the history before you publish.",
};

/** Binary files in which well-known clients keep a login. */
const CREDENTIAL_STORES = [".httr-oauth", ".rtweet_token*.rds", "token.pickle"];
/** More in one file of data were collected with the data, and are not the authors' own. */
const MAX_OWN_IN_DATA = 3;
/** A smaller file among the data may well be settings. */
const MAX_SETTINGS_BYTES = 16_384;
/** A file with more is a collection, which is removed whole. */
const MAX_LISTED_A_FILE = 50;
const NOT_SEARCHED = "Git history, pictures and compiled programs were not searched.";

type Found = Defect & { what: string; entry: Entry };

function detect({ tree, sensitive }: Facts): Conclusion {
  const all = sensitive.files.flatMap((file) => credentialsIn(file, tree));
  for (const entry of CREDENTIAL_STORES.flatMap((name) => tree.named(name)).filter(({ file }) => file.size > 100)) {
    if (!all.some((found) => found.entry === entry)) all.push(foundAt({ entry }, "saved login", false));
  }
  const problems = all.filter(({ minor }) => !minor).sort((a, b) => Number(b.certain) - Number(a.certain));
  const [first] = problems;
  const unread = sensitive.unsearched;
  if (!first) {
    const files = `${unread.length > 0 ? "" : "all "}${counted(sensitive.searched, "file")}`;
    const excused = all.length > 0
      ? ` The private keys in ${listOf(all.map(({ entry }) => entry.path), 2)} seem to be made for tests.`
      : "";
    return pass({
      headline: "no credentials found",
      reason: `Searched the text of ${files} for API keys, tokens, private keys and passwords, and found none${
        excused && " that opens anything"
      }.${excused} ${NOT_SEARCHED}`,
      doubts: [all.length > 0 && "whether its private keys serve only tests"],
      places: all.map(({ place }) => place!),
      unread,
    });
  }
  const files = listOf(problems.map(({ entry }) => entry.path));
  return fail({
    headline: first.message,
    reason: `Found ${counted(problems.length, "credential")} (${
      listOf(problems.map(({ what }) => what))
    }) in ${files}. ${NOT_SEARCHED}`,
    suggestion:
      `Revoke it now, since deleting it does not undo a leak. Then take it out of ${files} and of the git history, and read it from an environment variable.`,
    places: problems.map(({ place }) => place!),
    problems,
    unread,
  });
}

function credentialsIn({ entry, credentials }: SensitiveFile, tree: Tree): Found[] {
  const isSample = holdsSamples(entry);
  const isData = mayBeCollected(entry);
  const isCollected = isData && credentials.length > MAX_OWN_IN_DATA;
  const found = credentials.flatMap((credential): Found[] => {
    const { kind, certain, value } = credential;
    const hasFormat = !/^(?:key or token|password|\w+ in a connection string)$/.test(kind);
    // Web pages carry Google's keys, and others, for every visitor to see.
    const mayBePublic = kind === "Google API key" || (!hasFormat && !kind.includes("connection"));
    if ((mayBePublic || !hasFormat) && (isSample || isCollected)) return [];
    if (!certain && isData && entry.file.size > MAX_SETTINGS_BYTES) return [];
    if (entry.path.includes(".git/") && isJobToken(value)) return [];
    // Libraries print made-up keys of cloud accounts, but nobody's personal token.
    const mayBeMadeUp = isSample && !(entry.file.setAside === "vendored" && kind.endsWith("token") && !isTest(entry));
    const place = placeOfValue(tree, entry, value, credential);
    return kind === "private key" && (isSample || isMadeForTests(entry, tree))
      ? [{ ...foundAt(place, kind, false), minor: true }]
      : [foundAt(place, kind, certain && !mayBeMadeUp && !isCollected && !(isData && mayBePublic))];
  }).sort((a, b) => Number(b.certain) - Number(a.certain));
  const listed = found.slice(0, MAX_LISTED_A_FILE);
  if (found.length > listed.length) listed.at(-1)!.message += `, and the file has ${found.length - listed.length} more`;
  return listed;
}

/** Tests, libraries, and the pages of a manual that show examples. */
function holdsSamples(entry: Entry): boolean {
  const isExample = entry.role === "doc" && /(?:^|\/)(?:examples?|samples?)\//i.test(entry.folder);
  return isExample || isTest(entry) || entry.file.setAside === "vendored";
}

/** Data, web pages and recordings of traffic, which hold other people's keys. */
function mayBeCollected({ role, ending, path, file }: Entry): boolean {
  if (file.setAside === "log" || isLoginFile(path, file.size)) return false;
  return role === "data" || /^(?:html?|har)$/.test(ending) || (role === "other" && file.form === "binary");
}

/** CI services put a token in the checkout's settings, which ends with the job. */
function isJobToken(value: string): boolean {
  return value.startsWith(btoa("x-access-token:")) || /^(?:ghs_|glcbt-)/.test(value);
}

function foundAt(place: Defect["place"] & { entry: Entry }, what: string, certain: boolean): Found {
  const article = /^(?:[AEIOU]|npm)/.test(what) ? "an" : "a";
  const message = `holds ${certain ? "" : "what looks like "}${article} ${what}`;
  return {
    kind: "secret",
    subject: what,
    place: { ...place, note: message },
    message,
    fix: "Revoke it, take it out of this file and of the git history, and read it from an environment variable.",
    certain,
    blocks: true,
    what,
    entry: place.entry,
  };
}
