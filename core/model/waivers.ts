import type { Finding } from "./finding.ts";
import type { Warning } from "../package/types.ts";
import type { Waiver } from "./plan.ts";
import type { ReportedVerdict } from "./report.ts";

interface Judged {
  verdicts: readonly ReportedVerdict[];
  findings: readonly Finding[];
  /** The ids of the criteria that the venue requires. */
  required: readonly string[];
}

/** Adds waivers to those that the verdicts have. A failure counts only as much as its problems that are not waived. */
export function applyWaivers({ verdicts, findings, required }: Judged, waivers: readonly Waiver[]): ReportedVerdict[] {
  return verdicts.map((verdict) => {
    const own = waivers.filter(({ criterion }) => criterion === verdict.criterion);
    const whole = own.find(({ problem }) => problem === undefined);
    if (whole) return { ...verdict, waiver: { reason: whole.reason, by: whole.by } };
    const finding = findings.find(({ criterion }) => criterion === verdict.criterion);
    const problems = finding?.lean === verdict.outcome ? finding.problems ?? [] : [];
    const granted = own.filter(({ problem }) => problems.some(({ id }) => id === problem));
    if (granted.length === 0) return verdict;
    const waived = {
      ...verdict.waived_problems,
      ...Object.fromEntries(granted.map(({ problem, reason, by }) => [problem, { reason, by }])),
    } as NonNullable<ReportedVerdict["waived_problems"]>;
    const failing = problems.filter(({ minor }) => !minor);
    const left = failing.filter(({ id }) => !waived[id]);
    const result = { ...verdict, waived_problems: waived };
    if (failing.length > 0 && left.length === 0) {
      const all = failing.map(({ id }) => waived[id]!);
      const reason = [...new Set(all.map(({ reason }) => reason))].join("; ");
      return { ...result, waiver: { reason, by: all.every(({ by }) => by === "user") ? "user" : "package" } };
    }
    const isUnblocked = failing.some(({ blocks }) => blocks) && !left.some(({ blocks }) => blocks);
    if (!isUnblocked || verdict.severity !== "blocker" || verdict.review) return result;
    return { ...result, severity: required.includes(verdict.criterion) ? "required" : "suggested" };
  });
}

/** A waiver that fits nothing is mistyped, or has outlived its problem. */
export function unusedWaivers(waivers: readonly Waiver[], findings: readonly Finding[]): Warning[] {
  const ids = new Set(findings.flatMap(({ problems = [] }) => problems.map(({ id }) => id)));
  const unused = waivers.flatMap(({ problem }) => problem !== undefined && !ids.has(problem) ? [problem] : []);
  const message = `These waivers fit no problem, and can go: ${unused.join(", ")}. --details gives each problem's id.`;
  return unused.length > 0 ? [{ code: "unused-waiver", message }] : [];
}
