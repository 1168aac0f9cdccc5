import { compareText } from "../../system/hash.ts";
import { fleissKappa, gwetAc1, krippendorffAlpha, rawAgreement } from "../../statistics/agreement.ts";
import { mean, median, ratio, sum, tally } from "../../statistics/descriptive.ts";
import { clusteredRateInterval, clusteredStandardError, type Interval } from "../../statistics/intervals.ts";
import { passAtK, passHatK, type Trials } from "../../statistics/repeats.ts";
import { type AgentRun, attributeRuns, type RunRecord } from "./records.ts";
import { type Vote, voteOn } from "./vote.ts";

export interface SummaryOptions {
  /** For pass@k and pass^k. The default is the fewest runs that any task has. */
  k?: number;
  vote?: boolean;
}

export interface TaskTally extends Trials {
  task_id: string;
  /** One agent both passed and failed it. */
  flaky: boolean;
  vote?: Vote;
}

export interface VoteSummary {
  passed: number;
  failed: number;
  undecided: number;
  /** Of all tasks: an undecided one is not passed. */
  pass_rate: number | null;
  plurality_pass_rate: number | null;
}

/** What is undefined, such as an interval from one task, is null. */
export interface Summary {
  total: number;
  passed: number;
  failed: number;
  pass_rate: number | null;
  mean_duration_seconds: number | null;
  statuses: Record<string, number>;
  total_tokens: number;
  total_model_cost_usd: number;
  interventions: number;
  agents: number;
  pass_rate_interval: Interval | null;
  pass_rate_standard_error: number | null;
  /** The k of the headline figures, and a key of the next two. */
  k: number;
  pass_at_k: Record<string, number | null>;
  pass_hat_k: Record<string, number | null>;
  flaky_tasks: string[];
  /** Between one agent's runs of a task, on pass or fail. */
  agreement: Record<"raw" | "krippendorff_alpha" | "fleiss_kappa" | "gwet_ac1", number | null>;
  failure_classes: Record<string, number>;
  median_duration_seconds: number | null;
  total_duration_seconds: number;
  cost_per_pass_usd: number | null;
  /** Runs whose telemetry gave a cost. The others add nothing to the total. */
  runs_with_cost: number;
  /** Runs that had no sandbox, or one coarser than their grants. */
  runs_with_gaps: number;
  tasks: TaskTally[];
  vote?: VoteSummary;
  warnings: string[];
}

const USUAL_K = [1, 2, 3, 5, 10, 20, 50, 100];

export function summarize(records: readonly RunRecord[], options: SummaryOptions = {}): Summary {
  return summarizeRuns(attributeRuns(records), options);
}

export function summarizeRuns(runs: readonly AgentRun[], options: SummaryOptions): Summary {
  const byTask = [...Map.groupBy(runs, ({ task }) => task)].sort(([a], [b]) => compareText(a, b));
  const scores = byTask.map(([, ofTask]) => ofTask.map(({ passed }) => Number(passed)));
  const series = seriesOf(runs);
  const outcomes = series.filter(({ length }) => length > 1).map((repeats) => repeats.map(({ passed }) => `${passed}`));
  const k = options.k ?? fewestRepeats(runs);
  const byK = (estimate: typeof passAtK): Record<string, number | null> =>
    Object.fromEntries([...USUAL_K.filter((usual) => usual < k), k].map((size) => {
      const estimates = series.map((repeats) => estimate(trialsOf(repeats), size));
      return [size, estimates.every((value) => value !== null) ? rounded(mean(estimates)) : null];
    }));
  const tasks = byTask.map(([task_id, ofTask]): TaskTally => ({
    task_id,
    ...trialsOf(ofTask),
    flaky: seriesOf(ofTask).map(trialsOf).some(({ runs, passes }) => passes > 0 && passes < runs),
    ...options.vote && { vote: roundedVote(voteOn(ofTask)) },
  }));
  const { passes } = trialsOf(runs);
  const durations = runs.flatMap(({ seconds }) => seconds ?? []);
  const costs = runs.flatMap(({ cost }) => cost ?? []);
  const cost = sum(costs);
  const interval = clusteredRateInterval(scores);
  return {
    total: runs.length,
    passed: passes,
    failed: runs.length - passes,
    pass_rate: rounded(ratio(passes, runs.length)),
    mean_duration_seconds: rounded(mean(durations)),
    statuses: counted(runs.map(({ status }) => status)),
    total_tokens: sum(runs.map(({ tokens }) => tokens)),
    total_model_cost_usd: rounded(cost, 8),
    interventions: sum(runs.map(({ interventions }) => interventions)),
    agents: new Set(runs.map(({ agent }) => agent)).size,
    pass_rate_interval: interval && { low: rounded(interval.low), high: rounded(interval.high) },
    pass_rate_standard_error: rounded(clusteredStandardError(scores)),
    k,
    pass_at_k: byK(passAtK),
    pass_hat_k: byK(passHatK),
    flaky_tasks: tasks.filter(({ flaky }) => flaky).map(({ task_id }) => task_id),
    agreement: {
      raw: rounded(rawAgreement(outcomes)),
      krippendorff_alpha: rounded(krippendorffAlpha(outcomes)),
      fleiss_kappa: rounded(fleissKappa(outcomes)),
      gwet_ac1: rounded(gwetAc1(outcomes, 2)),
    },
    failure_classes: counted(runs.flatMap(({ failures }) => failures)),
    median_duration_seconds: rounded(median(durations)),
    total_duration_seconds: rounded(sum(durations)),
    cost_per_pass_usd: costs.length > 0 ? rounded(ratio(cost, passes), 8) : null,
    runs_with_cost: costs.length,
    runs_with_gaps: runs.filter(({ confined }) => !confined).length,
    tasks,
    ...options.vote && { vote: voteSummary(tasks.map(({ vote }) => vote!)) },
    warnings: editedTaskWarnings(runs),
  };
}

export function fewestRepeats(runs: readonly AgentRun[]): number {
  return seriesOf(runs).reduce((fewest, { length }) => Math.min(fewest, length), Math.max(1, runs.length));
}

/** One agent's runs of one task. Only those are repeats: two agents that differ do not make a task flaky. */
function seriesOf(runs: readonly AgentRun[]): AgentRun[][] {
  return [...Map.groupBy(runs, ({ agent, task }) => `${task}\0${agent}`).values()];
}

function trialsOf(runs: readonly AgentRun[]): Trials {
  return { runs: runs.length, passes: runs.filter(({ passed }) => passed).length };
}

function voteSummary(votes: readonly Vote[]): VoteSummary {
  const count = (outcome: string): number => votes.filter(({ majority }) => majority === outcome).length;
  return {
    passed: count("pass"),
    failed: count("fail"),
    undecided: count("undecided"),
    pass_rate: rounded(ratio(count("pass"), votes.length)),
    plurality_pass_rate: rounded(mean(votes.map(({ plurality }) => Number(plurality === "pass")))),
  };
}

function editedTaskWarnings(runs: readonly AgentRun[]): string[] {
  const edited = new Set(runs.filter(({ task, task_id }) => task !== task_id).map(({ task_id }) => task_id));
  return [...edited].sort(compareText).map((id) => `${id} was edited between runs, so each version counts as a task.`);
}

function counted(names: readonly string[]): Record<string, number> {
  return Object.fromEntries([...tally(names)].sort(([a], [b]) => compareText(a, b)));
}

function roundedVote(vote: Vote): Vote {
  return { ...vote, support: rounded(vote.support) };
}

function rounded<T extends number | null>(value: T, decimals = 6): T {
  return (value === null ? null : Number(value.toFixed(decimals))) as T;
}
