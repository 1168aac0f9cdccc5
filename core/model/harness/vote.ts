import { sum, tally } from "../../statistics/descriptive.ts";
import type { Answer } from "./result.ts";

export interface Voter {
  agent: string;
  passed: boolean;
  /** Null for a run that gave no answer. It stays in the count. */
  answers: readonly Answer[] | null;
}

export type VoteOutcome = "pass" | "fail" | "undecided";

export interface Vote {
  /** Whether the answer that more than half gave is right. */
  majority: VoteOutcome;
  /** Whether the commonest answer is right, however few gave it. */
  plurality: VoteOutcome;
  /** The commonest answer's share of the vote. */
  support: number;
}

/** Shares are sums of fractions, and must not decide a tie by their rounding. */
const SLACK = 1e-9;

/** Python's `math.isclose`. */
export function isClose(a: number, b: number, { abs_tol, rel_tol }: { abs_tol: number; rel_tol: number }): boolean {
  return Math.abs(a - b) <= Math.max(abs_tol, rel_tol * Math.max(Math.abs(a), Math.abs(b)));
}

/**
 * Picks the commonest answer to one task, and then scores it. Each agent has the same weight, shared among its runs, so
 * that running one more often gains it nothing. The order of the runs changes nothing.
 */
export function voteOn(runs: readonly Voter[]): Vote {
  const runsOfAgent = tally(runs.map(({ agent }) => agent));
  const shareOf = (voters: readonly Voter[]): number =>
    sum(voters.map(({ agent }) => 1 / runsOfAgent.get(agent)! / runsOfAgent.size));
  const supports = runs.map((run) => shareOf(runs.filter((other) => agree(run, other))));
  const support = supports.reduce((most, share) => Math.max(most, share), 0);
  const leaders = runs.filter((_, index) => supports[index]! > support - SLACK);
  const isOneAnswer = leaders.every((leader) => leaders.every((other) => agree(leader, other)));
  // Numbers that agree with each other can still lie on both sides of the check's limit.
  const lead = shareOf(leaders.filter(({ passed }) => passed)) - shareOf(leaders.filter(({ passed }) => !passed));
  const plurality = !isOneAnswer || Math.abs(lead) < SLACK ? "undecided" : lead > 0 ? "pass" : "fail";
  return { majority: support > 0.5 + SLACK ? plurality : "undecided", plurality, support };
}

function agree({ answers: first }: Voter, { answers: second }: Voter): boolean {
  if (!first || first.length !== second?.length) return false;
  return first.every((answer, index) => {
    const other = second[index]!;
    if (typeof answer === "string" || typeof other === "string") return answer === other;
    return isClose(answer.value, other.value, answer);
  });
}
