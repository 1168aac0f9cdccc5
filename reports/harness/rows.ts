import type { Leaderboard, Standing } from "../../core/model/harness/leaderboard.ts";
import { csvTable, jsonText } from "../escape.ts";

/** The first nine are ReproJudge's, in its order. */
const COLUMNS = {
  agent: ({ agent }) => agent,
  version: ({ version }) => version,
  runs: ({ summary }) => summary.total,
  passed: ({ summary }) => summary.passed,
  pass_rate: ({ summary }) => summary.pass_rate,
  mean_duration_seconds: ({ summary }) => summary.mean_duration_seconds,
  token_usage: ({ summary }) => summary.total_tokens,
  model_cost_usd: ({ summary }) => summary.total_model_cost_usd,
  interventions: ({ summary }) => summary.interventions,
  command: ({ command }) => command,
  tasks: ({ summary }) => summary.tasks.length,
  pass_rate_low: ({ summary }) => summary.pass_rate_interval?.low,
  pass_rate_high: ({ summary }) => summary.pass_rate_interval?.high,
  k: ({ summary }) => summary.k,
  pass_at_k: ({ summary }) => summary.pass_at_k[summary.k],
  pass_hat_k: ({ summary }) => summary.pass_hat_k[summary.k],
  flaky_tasks: ({ summary }) => summary.flaky_tasks.length,
  cost_per_pass_usd: ({ summary }) => summary.cost_per_pass_usd,
  runs_with_gaps: ({ summary }) => summary.runs_with_gaps,
  majority_pass_rate: ({ summary }) => summary.vote?.pass_rate,
  plurality_pass_rate: ({ summary }) => summary.vote?.plurality_pass_rate,
  model: ({ model }) => model,
  failed: ({ summary }) => summary.failed,
  errors: ({ summary }) => summary.errors,
  retried_errors: ({ summary }) => summary.retried_errors,
  pass_rate_errors_failed: ({ summary }) => summary.pass_rate_errors_failed,
  mean_score: ({ summary }) => summary.mean_score,
  input_tokens: ({ summary }) => summary.input_tokens,
  output_tokens: ({ summary }) => summary.output_tokens,
} satisfies Record<string, (standing: Standing) => string | number | null | undefined>;

/** An agent's row also has what a table has no room for. */
export function leaderboardJson(board: Leaderboard): string {
  return jsonText(
    rowsOf(board).map((row, rank) => {
      const standing = board.standings[rank];
      const { by_domain, by_tag } = standing?.summary ?? board.overall;
      const pairs = board.pairs.filter(({ first }) => first === standing)
        .map(({ first: _, second: { agent, version, model, command }, ...pairing }) => ({
          second: { agent, version, model, command },
          ...pairing,
        }));
      return { ...row, by_domain, by_tag, pairs };
    }),
  );
}

export function leaderboardCsv(board: Leaderboard): string {
  return csvTable([Object.keys(COLUMNS), ...rowsOf(board).map((row) => Object.values(row))]);
}

/** A vote across agents is a last row. Its name is empty, which no agent's can be. */
function rowsOf({ standings, overall }: Leaderboard): Record<string, string | number | null>[] {
  const panel = overall.vote && standings.length > 1
    ? [{ key: "", agent: "", version: "", model: null, command: null, summary: overall }]
    : [];
  return [...standings, ...panel].map((standing) =>
    Object.fromEntries(Object.entries(COLUMNS).map(([name, valueOf]) => [name, valueOf(standing) ?? null]))
  );
}
