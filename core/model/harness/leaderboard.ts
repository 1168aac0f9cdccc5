import { compareText } from "../../system/hash.ts";
import { type Pairing, pairUp } from "./pairs.ts";
import { attributeRuns, type RunRecord } from "./records.ts";
import { fewestRepeats, summarizeRuns, type Summary, type SummaryOptions } from "./summary.ts";

export interface Standing {
  /** The `agent` of its runs. */
  key: string;
  agent: string;
  version: string;
  model: string | null;
  /** Set where nothing else tells the agent from another, as when it gave no name. */
  command: string | null;
  summary: Summary;
}

export interface Leaderboard {
  /** Best first, all with the same k. Errors rank as failures, or an agent would gain by calling hard tasks errors. */
  standings: Standing[];
  /** Each agent with each one below it. */
  pairs: (Pairing & { first: Standing; second: Standing })[];
  /** All runs together. Its vote is the one across agents. */
  overall: Summary;
  warnings: string[];
}

const UNKNOWN = "unknown";

export function buildLeaderboard(records: readonly RunRecord[], options: SummaryOptions = {}): Leaderboard {
  const runs = attributeRuns(records);
  const shared = { ...options, k: options.k ?? fewestRepeats(runs) };
  const overall = summarizeRuns(runs, shared);
  const standings = [...Map.groupBy(runs, ({ agent }) => agent).values()].filter((ofAgent) =>
    ofAgent.some(({ retried }) => !retried)
  ).map((ofAgent): Standing => {
    const { agent: key, name, version = UNKNOWN, model = null, startedAs: command = null } = ofAgent[0]!;
    return { key, agent: name ?? UNKNOWN, version, model, command, summary: summarizeRuns(ofAgent, shared) };
  }).sort((a, b) =>
    b.summary.pass_rate_errors_failed! - a.summary.pass_rate_errors_failed! || compareText(a.agent, b.agent) ||
    compareText(a.version, b.version) || compareText(a.model ?? "", b.model ?? "") ||
    compareText(a.command ?? "", b.command ?? "")
  );
  const warnings = [...overall.warnings];
  if (standings.some(({ summary }) => summary.tasks.length < overall.tasks.length)) {
    warnings.push(
      "The agents did not all run the same tasks, so compare them pair by pair, and not by their pass rates.",
    );
  }
  const pairs = standings.flatMap((first, rank) =>
    standings.slice(rank + 1).map((second) => ({ first, second, ...pairUp(first.summary.tasks, second.summary.tasks) }))
  ).filter(({ tasks, errors }) => tasks > 0 || errors.some(Boolean));
  return { standings, pairs, overall, warnings };
}
