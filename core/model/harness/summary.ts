import { compareText } from "../../system/hash.ts";
import { fleissKappa, gwetAc1, krippendorffAlpha, rawAgreement } from "../../statistics/agreement.ts";
import { mean, median, ratio, sum, tally } from "../../statistics/descriptive.ts";
import { clusteredRateInterval, clusteredStandardError, type Interval } from "../../statistics/intervals.ts";
import { passAtK, passHatK, type Trials } from "../../statistics/repeats.ts";
import { isError } from "./errors.ts";
import { type AgentRun, attributeRuns, type RunRecord } from "./records.ts";
import { type Vote, voteOn } from "./vote.ts";

export interface SummaryOptions {
  /** For pass@k and pass^k. The default is the fewest runs that any task has. */
  k?: number;
  vote?: boolean;
}

/** Its `runs` are the scored ones. */
export interface TaskTally extends Trials {
  task_id: string;
  errors: number;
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
export interface Figures {
  /** Passed, failed and errors. */
  total: number;
  passed: number;
  failed: number;
  /** Of the infrastructure. No rate counts them, but `pass_rate_errors_failed`. */
  errors: number;
  pass_rate: number | null;
  pass_rate_errors_failed: number | null;
  pass_rate_interval: Interval | null;
  /** Null unless a task gives partial credit. The others count 1 or 0. */
  mean_score: number | null;
}

export interface Summary extends Figures {
  /** Errors that were made again. They are in no other figure. */
  retried_errors: number;
  retried_cost_usd: number;
  error_classes: Record<string, number>;
  mean_duration_seconds: number | null;
  statuses: Record<string, number>;
  total_tokens: number;
  input_tokens: number;
  output_tokens: number;
  total_model_cost_usd: number;
  interventions: number;
  agents: number;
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
  by_domain: Record<string, Figures>;
  by_tag: Record<string, Figures>;
  tasks: TaskTally[];
  vote?: VoteSummary;
  warnings: string[];
}

const USUAL_K = [1, 2, 3, 5, 10, 20, 50, 100];

export function summarize(records: readonly RunRecord[], options: SummaryOptions = {}): Summary {
  return summarizeRuns(attributeRuns(records), options);
}

export function summarizeRuns(all: readonly AgentRun[], options: SummaryOptions): Summary {
  const runs = all.filter(({ retried }) => !retried);
  const scored = runs.filter(isScored);
  const series = seriesOf(runs);
  const outcomes = series.filter(({ length }) => length > 1).map((repeats) => repeats.map(({ passed }) => `${passed}`));
  const k = options.k ?? fewestRepeats(runs);
  const byK = (estimate: typeof passAtK): Record<string, number | null> =>
    Object.fromEntries([...USUAL_K.filter((usual) => usual < k), k].map((size) => {
      const estimates = series.map((repeats) => estimate(trialsOf(repeats), size));
      return [size, estimates.every((value) => value !== null) ? rounded(mean(estimates)) : null];
    }));
  const tasks = grouped(runs, ({ task }) => [task]).map(([task_id, ofTask]): TaskTally => ({
    task_id,
    ...trialsOf(ofTask.filter(isScored)),
    errors: ofTask.filter((run) => !isScored(run)).length,
    flaky: seriesOf(ofTask).map(trialsOf).some(({ runs, passes }) => passes > 0 && passes < runs),
    ...options.vote && { vote: roundedVote(voteOn(ofTask.filter(isScored))) },
  }));
  const figures = figuresOf(runs);
  const figuresBy = (keysOf: (run: AgentRun) => string[]): Record<string, Figures> =>
    Object.fromEntries(grouped(runs, keysOf).map(([key, group]) => [key, figuresOf(group)]));
  const durations = scored.flatMap(({ seconds }) => seconds ?? []);
  const costs = runs.flatMap(({ cost }) => cost ?? []);
  const cost = sum(costs);
  return {
    ...figures,
    retried_errors: all.length - runs.length,
    retried_cost_usd: rounded(sum(all.map(({ retried, cost = 0 }) => retried ? cost : 0)), 8),
    error_classes: counted(runs.filter((run) => !isScored(run)).flatMap(({ failures }) => failures)),
    mean_duration_seconds: rounded(mean(durations)),
    statuses: counted(runs.map(({ status }) => status)),
    total_tokens: sum(runs.map(({ tokens }) => tokens)),
    input_tokens: sum(runs.map(({ inputTokens }) => inputTokens)),
    output_tokens: sum(runs.map(({ outputTokens }) => outputTokens)),
    total_model_cost_usd: rounded(cost, 8),
    interventions: sum(runs.map(({ interventions }) => interventions)),
    agents: new Set(runs.map(({ agent }) => agent)).size,
    pass_rate_standard_error: rounded(clusteredStandardError(passesByTask(scored))),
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
    failure_classes: counted(scored.flatMap(({ failures }) => failures)),
    median_duration_seconds: rounded(median(durations)),
    total_duration_seconds: rounded(sum(runs.map(({ seconds = 0 }) => seconds))),
    cost_per_pass_usd: costs.length > 0 ? rounded(ratio(cost, figures.passed), 8) : null,
    runs_with_cost: costs.length,
    runs_with_gaps: runs.filter(({ confined }) => !confined).length,
    by_domain: figuresBy(({ domain }) => domain === undefined ? [] : [domain]),
    by_tag: figuresBy(({ tags }) => tags),
    tasks,
    ...options.vote && { vote: voteSummary(tasks.map(({ vote }) => vote!)) },
    warnings: editedTaskWarnings(runs),
  };
}

function figuresOf(runs: readonly AgentRun[]): Figures {
  const scored = runs.filter(isScored);
  const { passes } = trialsOf(scored);
  const credits = scored.map(({ score, passed }) => score ?? Number(passed)).sort();
  return {
    total: runs.length,
    passed: passes,
    failed: scored.length - passes,
    errors: runs.length - scored.length,
    pass_rate: rounded(ratio(passes, scored.length)),
    pass_rate_errors_failed: rounded(ratio(passes, runs.length)),
    pass_rate_interval: roundedInterval(clusteredRateInterval(passesByTask(scored))),
    mean_score: scored.some(({ score }) => score !== undefined) ? rounded(mean(credits)) : null,
  };
}

function isScored({ status, retried }: AgentRun): boolean {
  return !retried && !isError(status);
}

function passesByTask(runs: readonly AgentRun[]): number[][] {
  return grouped(runs, ({ task }) => [task]).map(([, ofTask]) => ofTask.map(({ passed }) => Number(passed)));
}

/** In the order of the keys. */
function grouped(runs: readonly AgentRun[], keysOf: (run: AgentRun) => string[]): [string, AgentRun[]][] {
  const keyed = runs.flatMap((run) => [...new Set(keysOf(run))].map((key) => ({ key, run })));
  return [...Map.groupBy(keyed, ({ key }) => key)].sort(([a], [b]) => compareText(a, b))
    .map(([key, group]) => [key, group.map(({ run }) => run)]);
}

export function fewestRepeats(runs: readonly AgentRun[]): number {
  const series = seriesOf(runs);
  return series.reduce((fewest, { length }) => Math.min(fewest, length), series[0]?.length ?? 1);
}

/** One agent's scored runs of one task. Only those are repeats: two agents that differ do not make a task flaky. */
function seriesOf(runs: readonly AgentRun[]): AgentRun[][] {
  return [...Map.groupBy(runs.filter(isScored), ({ agent, task }) => `${task}\0${agent}`).values()];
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

export function roundedInterval(interval: Interval | null): Interval | null {
  return interval && { low: rounded(interval.low), high: rounded(interval.high) };
}

export function rounded<T extends number | null>(value: T, decimals = 6): T {
  return (value === null ? null : Number(value.toFixed(decimals))) as T;
}
