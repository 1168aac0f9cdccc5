import type { Leaderboard } from "../../core/model/harness/leaderboard.ts";
import type { Summary, TaskTally } from "../../core/model/harness/summary.ts";
import { markdownText } from "../escape.ts";
import { plural } from "../wording.ts";
import {
  agentLabel,
  boardErrorSentences,
  boardGapSentence,
  decimal,
  errorSentence,
  gapSentence,
  groupCell,
  groupsOf,
  PAIR_COLUMNS,
  pairRows,
  PAIRS_NOTE,
  percent,
  range,
  voteSentence,
} from "./figures.ts";

type Cell = string | number;

export function summaryMarkdown(summary: Summary): string {
  const { k, agreement, pass_rate_interval: interval, tasks } = summary;
  const repeated = agreement.raw !== null;
  const figures = [
    `Runs: ${summary.total}`,
    `Passed: ${summary.passed}`,
    `Failed: ${summary.failed}`,
    `Pass rate: ${percent(summary.pass_rate)}`,
    `Errors of the infrastructure: ${summary.errors}`,
    summary.mean_score !== null && `Mean score: ${percent(summary.mean_score)}`,
    `95% interval, clustered by task: ${interval ? range(interval) : "needs two tasks or more"}`,
    `Tasks: ${tasks.length}${repeated ? `, ${summary.flaky_tasks.length} flaky` : ""}`,
    summary.agents > 1 && `Agents: ${summary.agents}, taken together (\`leaderboard\` tells them apart)`,
    repeated &&
    `Agreement between repeats: ${percent(agreement.raw)} (Krippendorff's alpha ${
        decimal(agreement.krippendorff_alpha, 3)
      }, ` +
      `Fleiss' kappa ${decimal(agreement.fleiss_kappa, 3)}, Gwet's AC1 ${decimal(agreement.gwet_ac1, 3)})`,
    `Mean duration: ${decimal(summary.mean_duration_seconds ?? 0, 3)}s`,
    `Total duration: ${decimal(summary.total_duration_seconds, 3)}s`,
    `Tokens: ${summary.total_tokens}`,
    summary.input_tokens + summary.output_tokens > 0 &&
    `Tokens in and out: ${summary.input_tokens} and ${summary.output_tokens}`,
    `Model cost (USD): ${decimal(summary.total_model_cost_usd, 6)}`,
    summary.total_model_cost_usd > 0 && `Cost of a pass (USD): ${decimal(summary.cost_per_pass_usd, 6)}`,
    `Recorded interventions: ${summary.interventions}`,
  ];
  const byK = Object.keys(summary.pass_at_k)
    .map((size) => [size, percent(summary.pass_at_k[size]), percent(summary.pass_hat_k[size])]);
  const troubled = tasks.filter(({ passes, runs }) => passes < runs);
  const groups = groupsOf(summary).map(([name, figuresOf]) => {
    const { passed, failed, errors, pass_rate, pass_rate_interval, mean_score } = figuresOf(summary)!;
    return [
      name,
      passed,
      failed,
      errors,
      percent(pass_rate),
      range(pass_rate_interval),
      percent(mean_score ?? pass_rate),
    ];
  });
  return blocks(
    "# reprojury summary",
    figures.filter(Boolean).map((figure) => `- ${figure}`).join("\n"),
    markdownText(errorSentence(summary) ?? ""),
    table(["Tasks of", "Passed", "Failed", "Errors", "Pass rate", "95% interval", "Score"], groups),
    table(["Status", "Count"], Object.entries(summary.statuses)),
    table(["Failure class", "Count"], Object.entries(summary.failure_classes)),
    k > 1 && table(["k", "pass@k", "pass^k"], byK),
    table(
      ["Task with a failure", "Runs", "Passed", "Flaky", ...summary.vote ? ["Majority"] : []],
      troubled.map(taskRow),
    ),
    table(
      ["Task with an error", "Errors"],
      tasks.flatMap(({ task_id, errors }) => errors > 0 ? [[task_id, errors]] : []),
    ),
    voteSentence(summary),
    gapSentence(summary),
    ...summary.warnings.map(markdownText),
  );
}

export function leaderboardMarkdown(board: Leaderboard): string {
  const { standings, overall, warnings } = board;
  const { k, vote } = overall;
  const head = [
    ...["Agent", "Version", "Runs", "Passed", "Pass rate", "Mean s", "Tokens", "Cost USD", "Interventions"],
    ...["Tasks", "95% interval", `pass@${k}`, `pass^${k}`, "Flaky", ...vote ? ["Majority"] : []],
    ...["Errors", ...overall.mean_score === null ? [] : ["Score"]],
  ];
  const rows = standings.map(({ summary, ...standing }) => [
    agentLabel({ summary, ...standing }),
    standing.version,
    summary.total,
    summary.passed,
    percent(summary.pass_rate),
    decimal(summary.mean_duration_seconds, 3),
    summary.total_tokens,
    decimal(summary.total_model_cost_usd, 6),
    summary.interventions,
    summary.tasks.length,
    range(summary.pass_rate_interval),
    percent(summary.pass_at_k[k]),
    percent(summary.pass_hat_k[k]),
    summary.flaky_tasks.length,
    ...vote ? [percent(summary.vote?.pass_rate)] : [],
    summary.errors,
    ...overall.mean_score === null ? [] : [percent(summary.mean_score ?? summary.pass_rate)],
  ]);
  const pairs = table(PAIR_COLUMNS, pairRows(board), 2);
  const groups = groupsOf(overall).map((
    [name, figuresOf],
  ) => [name, ...standings.map(({ summary }) => groupCell(figuresOf(summary)))]);
  return blocks(
    table(head, rows, 2) ?? `${plural(0, "run")}.`,
    ...boardErrorSentences(board).map(markdownText),
    pairs && `Pair by pair. ${PAIRS_NOTE}\n\n${pairs}`,
    table(["Tasks of", ...standings.map((standing) => markdownText(agentLabel(standing)))], groups),
    standings.length > 1 && voteSentence(overall),
    markdownText(boardGapSentence(board) ?? ""),
    ...warnings.map(markdownText),
  );
}

function taskRow({ task_id, runs, passes, flaky, vote }: TaskTally): Cell[] {
  return [task_id, runs, passes, flaky ? "yes" : "no", ...vote ? [vote.majority] : []];
}

/** The first `textColumns` are aligned left, and the figures after them right. */
function table(head: string[], rows: Cell[][], textColumns = 1): string | undefined {
  if (rows.length === 0) return undefined;
  const line = (cells: Cell[]): string => `| ${cells.map((cell) => markdownText(`${cell}`)).join(" | ")} |`;
  const rule = `|${head.map((_, index) => index < textColumns ? "---" : "---:").join("|")}|`;
  return [`| ${head.join(" | ")} |`, rule, ...rows.map(line)].join("\n");
}

function blocks(...parts: (string | false | undefined)[]): string {
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
