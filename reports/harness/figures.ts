import type { Leaderboard, Standing } from "../../core/model/harness/leaderboard.ts";
import type { Summary } from "../../core/model/harness/summary.ts";
import type { Interval } from "../../core/statistics/intervals.ts";
import { plural } from "../wording.ts";

const UNDEFINED = "n/a";

export function percent(rate: number | null | undefined): string {
  return typeof rate === "number" ? `${(rate * 100).toFixed(1)}%` : UNDEFINED;
}

export function decimal(value: number | null, places: number): string {
  return value?.toFixed(places) ?? UNDEFINED;
}

export function range(interval: Interval | null): string {
  return interval ? `${percent(interval.low)} to ${percent(interval.high)}` : UNDEFINED;
}

export function agentLabel({ agent, model, command }: Standing): string {
  // Commands tend to differ at their ends.
  const start = command && command.length > 80
    ? `${command.slice(0, 25)}…${command.slice(-54)}`.toWellFormed()
    : command;
  return agent + (model ? ` with ${model}` : "") + (start ? ` (${start})` : "");
}

/** How a vote went, if there was one. */
export function voteSentence({ vote, tasks, agents }: Summary): string | undefined {
  return vote &&
    `Majority answer across ${agents > 1 ? plural(agents, "agent") : "runs"}: right in ${vote.passed} of ` +
      `${plural(tasks.length, "task")} (${percent(vote.pass_rate)}), wrong in ${vote.failed}, undecided in ` +
      `${vote.undecided}. The commonest answer is right in ${percent(vote.plurality_pass_rate)}.`;
}

export function gapSentence({ runs_with_gaps, total }: Summary): string | undefined {
  if (runs_with_gaps === 0) return undefined;
  return `${runs_with_gaps} of ${plural(total, "run")} had no sandbox, or one coarser than the grants.`;
}

/** Says whose runs they were: such an agent may have read the checks. */
export function boardGapSentence({ overall, standings }: Leaderboard): string | undefined {
  const sentence = gapSentence(overall);
  const agents = standings.filter(({ summary }) => summary.runs_with_gaps > 0).map(agentLabel);
  return sentence && `${sentence} They are runs of: ${[...new Set(agents)].join(", ")}.`;
}
