/** What the formats of a reproduction's report say alike. */
import type { Claim, ComparedOutput, OutputStatus } from "../../core/model/outputs.ts";
import type { Diagnosis, Reproduction } from "../../core/model/reproduction.ts";
import { sizeText } from "../../core/system/words.ts";
import { duration, plural } from "../wording.ts";

const WHOSE = {
  package: "The package's fault",
  machine: "Not the package's fault: this machine lacks something",
  sandbox: "Not the package's fault: the sandbox's doing",
  unknown: "",
};

const GRAVEST_FIRST: OutputStatus[] = [
  "differs",
  "needs-a-look",
  "not-regenerated",
  "within-noise",
  "equivalent",
  "identical",
  "new",
];

export const NOT_FOUND_NOTE = "No output has them under a label that fits. That is no sign that they are wrong.";

export function gravestFirst(outputs: readonly ComparedOutput[]): ComparedOutput[] {
  return outputs.toSorted((a, b) => GRAVEST_FIRST.indexOf(a.status) - GRAVEST_FIRST.indexOf(b.status));
}

/** Of an outcome, or of a step's, an output's or a claim's status. */
export function toneOf(status: string): "green" | "red" | "yellow" | undefined {
  if (/^(?:reproduced|ok|identical|equivalent|within-noise|matches)$/.test(status)) return "green";
  return /^(?:stopped|differs|failed|timed-out)$/.test(status) ? "red" : status === "new" ? undefined : "yellow";
}

export function placeOf({ path, line, cell }: Pick<Diagnosis, "path" | "line" | "cell">): string {
  if (path === null) return "";
  return cell ? `${path}, cell ${cell}${line ? `, line ${line}` : ""}` : line ? `${path}:${line}` : path;
}

/** Whose doing a stop is, and what to do about it. */
export function adviceOf({ fault, fix }: Diagnosis): string {
  return [WHOSE[fault] && `${WHOSE[fault]}.`, fix && (fault === "package" ? `Fix: ${fix}` : fix)].filter(Boolean).join(
    " ",
  );
}

/** Whether a person should open it first. */
export function isOpen({ status }: ComparedOutput): boolean {
  return status === "differs" || status === "needs-a-look";
}

/** `near` are those that neither match nor surely differ, but have a counterpart. */
export function claimGroups(claims: readonly Claim[]): Record<"differing" | "near" | "matching" | "missing", Claim[]> {
  const having = (wanted: Claim["status"]): Claim[] => claims.filter(({ status }) => status === wanted);
  return {
    differing: having("differs"),
    near: having("not-found").filter(({ found }) => found !== null),
    matching: having("matches"),
    missing: having("not-found").filter(({ found }) => found === null),
  };
}

export function foundOf({ found, second_run }: Claim): string {
  return second_run ? `${found}, then ${second_run}` : found ?? "";
}

export function sourceOf({ path, where, proposed_by }: Claim): string {
  return [path, where, proposed_by && `proposed by ${proposed_by}`].filter(Boolean).join(", ");
}

export function factsOf(
  { package: { digest }, environment, sandbox, paper, started_at, seconds, version }: Reproduction,
): [name: string, value: string][] {
  const network = sandbox.allowed_hosts.length > 0
    ? `could reach only ${sandbox.allowed_hosts.join(", ")}`
    : "had no network";
  const count = Object.keys(environment.packages).length;
  return [
    [
      "Environment",
      `${environment.description ?? environment.route}${count > 0 ? ` (${plural(count, "package")})` : ""}`,
    ],
    [
      "Sandbox",
      `${sandbox.kind}. Each step ${network}, and had ${duration(sandbox.timeout_seconds)} and ${
        sizeText(sandbox.max_memory_bytes)
      } of memory.`,
    ],
    ...paper ? [["Paper", paper] as [string, string]] : [],
    [
      "Started",
      `${started_at.slice(0, 16).replace("T", " ")} UTC. It took ${duration(seconds)}, with reprojury ${version}.`,
    ],
    ["Package's digest", digest],
  ];
}
