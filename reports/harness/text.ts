import type { Figures, Summary } from "../../core/model/harness/summary.ts";
import { terminalText } from "../escape.ts";
import { shortenStart, textWidth } from "../layout.ts";
import { duration, plural } from "../wording.ts";
import { errorSentence, groupsOf, money, percent, range, voteSentence } from "./figures.ts";

const MAX_GROUPS = 12;
const MAX_NAME_WIDTH = 24;

/** The short table that `run`, `suite` and `rescore` end with on a terminal. */
export function summaryText(summary: Summary): string {
  const { k, mean_score, total_tokens, runs_with_cost, flaky_tasks } = summary;
  const groups = groupsOf(summary);
  const row = (name: string, figures: Figures): string[] => [
    shortenStart(terminalText(name), MAX_NAME_WIDTH),
    `${figures.passed}`,
    `${figures.failed}`,
    `${figures.errors}`,
    percent(figures.pass_rate),
    range(figures.pass_rate_interval),
    ...mean_score === null ? [] : [percent(figures.mean_score)],
  ];
  const rows = [
    ["", "Passed", "Failed", "Errors", "Pass rate", "95% interval", ...mean_score === null ? [] : ["Score"]],
    row(plural(summary.tasks.length, "task"), summary),
    ...groups.slice(0, MAX_GROUPS).map(([name, figuresOf]) => row(`  ${name}`, figuresOf(summary)!)),
  ];
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((cells) => textWidth(cells[column]!))));
  const aligned = (cell: string, column: number): string => {
    const padding = " ".repeat(widths[column]! - textWidth(cell));
    return column === 0 ? cell + padding : padding + cell;
  };
  const totals = [
    k > 1 && `pass@${k} ${percent(summary.pass_at_k[k])}, pass^${k} ${percent(summary.pass_hat_k[k])}`,
    flaky_tasks.length > 0 && plural(flaky_tasks.length, "flaky task"),
    duration(summary.total_duration_seconds),
    total_tokens > 0 && `${total_tokens.toLocaleString("en")} tokens`,
    runs_with_cost > 0 && money(summary.total_model_cost_usd),
  ];
  const lines = [
    ...rows.map((cells) => cells.map(aligned).join("  ")),
    groups.length > MAX_GROUPS && `  and ${groups.length - MAX_GROUPS} more, which \`summarize\` gives`,
    `\n${totals.filter(Boolean).join(", ")}`,
    summary.agents > 1 && `These are ${summary.agents} agents taken together. \`leaderboard\` tells them apart.`,
    voteSentence(summary),
    errorSentence(summary),
    ...summary.warnings.map(terminalText),
  ];
  return `\n${lines.filter(Boolean).join("\n")}\n`;
}
