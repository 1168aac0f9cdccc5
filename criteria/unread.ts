/** What could not be read or reached is never a failure. */
import { roleOf } from "../core/package/names.ts";
import type { Paper } from "../core/paper/types.ts";
import type { Conclusion } from "./detector.ts";
import type { Facts } from "./facts/facts.ts";
import { listOf, wordSet } from "./facts/words.ts";

export interface Unretrieved {
  /** The addresses of the package, or of its parts, that could not be retrieved. */
  missing?: readonly string[];
  /** The paths of files that a record lists, and that were too large or restricted. */
  leftOut?: readonly string[];
}

const ARCHIVE = /\.(?:zip|tar|tgz|7z|rar|tar\.\w+)$/i;

/** These fail on something that is there, which no further part of the package could mend. */
const FAULTS_IN_SIGHT = wordSet("portable-paths no-secrets no-personal-data anonymity");

/** A file of data that could not be retrieved bears on these alone. Any other file, or an archive, may hold anything. */
const ON_DATA = wordSet(
  "data-available raw-data open-formats no-broken-references expected-outputs trained-models evidence-chain llm-raw-outputs",
);

/** These rest on the code's imports, calls and commands. */
const ON_CODE = wordSet(
  "dependency-list pinned-versions no-broken-references data-available random-seeds one-command-driver",
);

export function undecided(headline: string, reason: string, suggestion: string): Conclusion {
  return { lean: "undecided", settled: true, headline, reason, suggestion, places: [] };
}

export function allowingForOutlines(conclusion: Conclusion, id: string, { code }: Facts): Conclusion {
  const isInSight = conclusion.lean === "fail" && !conclusion.byAbsence;
  const isInDoubt = ON_CODE.has(id) && !isInSight && code.sources.some(({ outlined }) => outlined);
  return isInDoubt ? { ...conclusion, settled: false } : conclusion;
}

export function allowingForUnreadFiles(conclusion: Conclusion, { docs, tree }: Facts): Conclusion {
  if (conclusion.lean === "pass" || (conclusion.lean === "fail" && !conclusion.byAbsence)) return conclusion;
  const unread = docs.readmes.length === 0 ? [...docs.unreadable, ...tree.unopened] : [];
  if (unread.length === 0 || conclusion.lean !== "fail") {
    // What is missing may lie in the part that was not read.
    return conclusion.settled && (tree.unopened.length > 0 || (!docs.complete && conclusion.byAbsence))
      ? { ...conclusion, settled: false }
      : conclusion;
  }
  const names = listOf(unread.map(({ path }) => path));
  return {
    ...undecided(
      "could not be read, and the answer may be in it",
      `${names} could not be read, and nothing else answers the question.`,
      `Add a README.md in plain text, or save ${names} again in a form that opens.`,
    ),
    places: unread.map((entry) => ({ entry })),
  };
}

export function allowingForMissingParts(conclusion: Conclusion, id: string, unretrieved: Unretrieved): Conclusion {
  const bears = (path: string): boolean => ON_DATA.has(id) || roleOf(path) !== "data" || ARCHIVE.test(path);
  const missing = [...unretrieved.missing ?? [], ...unretrieved.leftOut?.filter(bears) ?? []];
  if (missing.length === 0 || conclusion.lean !== "fail" || FAULTS_IN_SIGHT.has(id)) return conclusion;
  return {
    ...conclusion,
    ...undecided(
      `${conclusion.headline}, unless the part that could not be retrieved has it`,
      `Could not retrieve ${listOf(missing)}, which may hold the answer. In the rest: ${conclusion.reason}`,
      "Check again once every part can be retrieved.",
    ),
    places: conclusion.places,
    blocks: false,
  };
}

export function allowingForUnreadPages(conclusion: Conclusion, { complete, files: [main] }: Paper): Conclusion {
  if (complete || conclusion.lean === "pass") return conclusion;
  if (conclusion.lean !== "fail" || !conclusion.byAbsence) return { ...conclusion, settled: false };
  return {
    ...undecided(
      `${conclusion.headline}, in the part that was read`,
      `Only part of ${main!.path} was read. ${conclusion.reason}`,
      "Give the whole paper as a PDF, without its appendices of data.",
    ),
    places: conclusion.places,
  };
}
