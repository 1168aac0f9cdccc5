import type { Evidence, Excerpt, Finding } from "../../core/model/finding.ts";
import type { Poll } from "../../core/model/jury.ts";
import type { Readings } from "../../core/model/reading.ts";
import type { ReportedBallot, ReportedVerdict } from "../../core/model/report.ts";
import type { Ballot } from "../../core/model/verdict.ts";
import { decide, decideWithReadings } from "../../core/model/voting.ts";
import { applyWaivers } from "../../core/model/waivers.ts";
import type { Plan } from "./planner/planning.ts";

/** One verdict for each criterion of the plan, in its order. Pure, so that a stored run can be replayed. */
export function deriveVerdicts(
  plan: Plan,
  findings: readonly Finding[],
  polls: readonly Poll[],
  readings?: Readings,
): ReportedVerdict[] {
  const verdicts = plan.criteria.map(({ id, at_deposit = false }): ReportedVerdict => {
    const finding = findingOn(id, findings);
    const poll = polls.find(({ criterion }) => criterion === id);
    const weight = plan.profile.required.includes(id) ? "required" : "suggested";
    const verdict = readings ? decideWithReadings(finding, poll, weight, readings) : decide(finding, poll, weight);
    const severity = finding.blocks && verdict.outcome === "fail" ? "blocker" : verdict.severity;
    return {
      ...verdict,
      severity,
      can_wait: at_deposit && severity === "suggested",
      ballots: verdict.ballots.map((ballot) => reportBallot(ballot, finding)),
    };
  });
  return applyWaivers({ verdicts, findings, required: plan.profile.required }, plan.waivers ?? []);
}

function findingOn(id: string, findings: readonly Finding[]): Finding {
  const finding = findings.find(({ criterion }) => criterion === id);
  if (!finding) throw new Error(`The rules gave no finding on ${id}`);
  return finding;
}

function reportBallot(ballot: Ballot, finding: Finding): ReportedBallot {
  const shown = [...finding.excerpts, ...ballot.found];
  return {
    ...ballot,
    found: ballot.found.map(withoutContext),
    cited: ballot.citations.flatMap((number) => shown[number - 1] ?? []).map(withoutContext),
  };
}

function withoutContext({ context: _context, ...evidence }: Excerpt): Evidence {
  return evidence;
}
