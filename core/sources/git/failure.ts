import { BY_HAND, CHECK_ADDRESS, RetrievalFault, TRY_LATER } from "../fault.ts";
import type { RetrievalCause } from "../types.ts";
import type { GitOutcome } from "./command.ts";

const KINDS: [RegExp, RetrievalCause, string][] = [
  [/No space left|Disk quota|Read-only file system/, "this-machine", "Make room, or choose a folder with --cache DIR."],
  [/(?:error:|HTTP) 429/, "rate-limited", TRY_LATER],
  [/(?:error:|HTTP) 40[13]|Authentication failed|could not read Username/, "restricted", BY_HAND],
  [/Permission denied \(|Host key verification/, "restricted", "Make sure that ssh reaches that host without asking."],
  [/(?:error:|HTTP) 3\d\d|invalid path|dubious ownership/i, "unsupported", BY_HAND],
  [/(?:error:|HTTP) 404|not found|not exported|not appear to be a git|find remote ref/i, "not-found", CHECK_ADDRESS],
  [/not our ref|unadvertised object|Unable to find [a-f\d]+ under/, "not-found", CHECK_ADDRESS],
];

/** Git's failure as a cause. Whatever is not known is taken for a broken connection. */
export function faultOfGit({ failure = "", stderr }: GitOutcome): RetrievalFault {
  const lines = stderr.split(/[\r\n]+/);
  for (const [pattern, kind, next] of KINDS) {
    const line = lines.find((one) => pattern.test(one));
    if (line) return new RetrievalFault(kind, said(line), next);
  }
  return new RetrievalFault(
    "unreachable",
    said(lines.find((line) => /^ssh: |errno=/.test(line)) ?? failure),
    TRY_LATER,
  );
}

function said(line: string): string {
  return `git says "${line.replace(/^(?:fatal|error): |unable to access '.*?': |\.$/g, "").slice(0, 200)}".`;
}
