import { compareText } from "../../system/hash.ts";
import { attributeRuns, type RunRecord } from "./records.ts";
import { fewestRepeats, summarizeRuns, type Summary, type SummaryOptions } from "./summary.ts";

export interface Standing {
  agent: string;
  version: string;
  model: string | null;
  /** Set where nothing else tells the agent from another, as when it gave no name. */
  command: string | null;
  summary: Summary;
}

export interface Leaderboard {
  /** Best first, all with the same k. */
  standings: Standing[];
  /** All runs together. Its vote is the one across agents. */
  overall: Summary;
  warnings: string[];
}

const UNKNOWN = "unknown";

export function buildLeaderboard(records: readonly RunRecord[], options: SummaryOptions = {}): Leaderboard {
  const runs = attributeRuns(records);
  const shared = { ...options, k: options.k ?? fewestRepeats(runs) };
  const overall = summarizeRuns(runs, shared);
  const standings = [...Map.groupBy(runs, ({ agent }) => agent).values()].map((ofAgent): Standing => {
    const { name, version = UNKNOWN, model = null, startedAs: command = null } = ofAgent[0]!;
    return { agent: name ?? UNKNOWN, version, model, command, summary: summarizeRuns(ofAgent, shared) };
  }).sort((a, b) =>
    b.summary.pass_rate! - a.summary.pass_rate! || compareText(a.agent, b.agent) ||
    compareText(a.version, b.version) || compareText(a.model ?? "", b.model ?? "") ||
    compareText(a.command ?? "", b.command ?? "")
  );
  const warnings = [...overall.warnings];
  if (standings.some(({ summary }) => summary.tasks.length < overall.tasks.length)) {
    warnings.push("The agents did not all run the same tasks, so their pass rates cannot be compared.");
  }
  return { standings, overall, warnings };
}
