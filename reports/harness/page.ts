import type { Leaderboard, Standing } from "../../core/harness/leaderboard.ts";
import type { Summary, TaskTally } from "../../core/harness/summary.ts";
import { htmlText } from "../escape.ts";
import { staticPage } from "../static-page.ts";
import { plural } from "../wording.ts";
import { agentLabel, boardGapSentence, decimal, percent, range, voteSentence } from "./figures.ts";

export const LEADERBOARD_STYLE = `
:root { color-scheme: light dark; --ink: #1b2230; --soft: #566072; --rule: #dde1e8; --paper: #fff; --mark: #2458c5;
  --pass: #dcf2e3; --flaky: #fdf0c8; --fail: #fbdfdd; }
@media (prefers-color-scheme: dark) { :root { --ink: #e7eaf0; --soft: #a3adbd; --rule: #323946; --paper: #14181f;
  --mark: #86adff; --pass: #17402a; --flaky: #4b3d10; --fail: #52211f; } }
body { margin: 0; background: var(--paper); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 78rem; margin: auto; padding: 2rem 1rem; }
h1 { margin: 0; font-size: 1.7rem; } h2 { margin: 2.2rem 0 .4rem; font-size: 1.1rem; }
p, dl { max-width: 48rem; } small, dd, .soft, thead th { color: var(--soft); }
.warning { padding: .5rem .8rem; background: var(--flaky); border-radius: .3rem; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; } .standings { width: 100%; }
th, td { padding: .5rem .6rem; border-bottom: 1px solid var(--rule); text-align: right; white-space: nowrap; }
thead th { font-size: .85rem; vertical-align: bottom; }
tr > :first-child { text-align: left; white-space: normal; overflow-wrap: anywhere; min-width: 9rem; }
small { font-weight: 400; } dt { font-weight: 600; } dd { margin: 0 0 .5rem; }
svg { display: block; width: 10rem; height: 14px; overflow: visible; margin-left: auto; }
line { stroke: var(--rule); stroke-width: 2; } .interval { stroke: var(--mark); stroke-width: 6; opacity: .4; }
circle { fill: var(--mark); }
.grid td, .grid thead th + th { text-align: center; white-space: normal; overflow-wrap: anywhere; min-width: 6rem; }
.grid tbody th { font-weight: 400; }
.pass { background: var(--pass); } .flaky, .undecided { background: var(--flaky); } .fail { background: var(--fail); }
.grid tr > :first-child { position: sticky; left: 0; background: var(--paper); }
@media (max-width: 74rem) {
  .standings, .standings tbody { display: block; } .standings thead { display: none; }
  .standings tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(6.3rem, 1fr)); padding: .6rem 0;
    border-bottom: 1px solid var(--rule); }
  .standings th, .standings td { padding: .2rem 0; border: 0; text-align: left; }
  .standings th { grid-column: 1 / -1; } .standings td:nth-child(3) { grid-column: span 2; }
  .standings td::before { content: attr(data-title); display: block; font-size: .8rem; color: var(--soft); }
  svg { margin: .3rem 0; }
}
@media (max-width: 30rem) {
  .grid { font-size: .8rem; } .grid th, .grid td { padding: .4rem .2rem; }
  .grid td, .grid thead th + th { min-width: 4.8rem; } .grid tr > :first-child { min-width: 5rem; }
}
`;

export function leaderboardPage(board: Leaderboard): string {
  return staticPage("Agent leaderboard", LEADERBOARD_STYLE, leaderboardBody(board));
}

export function leaderboardBody(board: Leaderboard): string {
  const { standings, overall, overall: { k } } = board;
  const warnings = [boardGapSentence(board), ...board.warnings].filter((warning) => warning !== undefined);
  const vote = voteSentence(overall);
  const columns = columnsOf(overall);
  const rows = standings.map((standing) => standingRow(standing, columns));
  return `<p class="soft">${plural(standings.length, "agent")}, ${plural(overall.tasks.length, "task")},
${plural(overall.total, "run")}. Scored by reprojury.</p>
${warnings.map((warning) => `<p class="warning">${htmlText(warning)}</p>`).join("\n")}
${table("Standings", "standings", ["Agent", ...Object.keys(columns)], rows)}
${vote ? `<p>${vote}</p>` : ""}
<h2>Passes by task</h2>
${taskGrid(board)}
<h2>How to read it</h2>
<dl>
<dt>95% interval</dt>
<dd>Clustered by task, as repeats of one task say less than new tasks do. It needs two tasks or more.</dd>
<dt>pass@${k} and pass^${k}</dt>
<dd>The chance that at least one of ${plural(k, "run")} of a task passes, and that all of them do.</dd>
${vote ? "<dt>Majority</dt><dd>Tasks where more than half of the runs gave one answer, and it was right.</dd>" : ""}
<dt>Flaky</dt>
<dd>Tasks that the agent both passed and failed.</dd>
<dt>Names, tokens, cost and interventions</dt>
<dd>As the agents reported them, in total. They are not verified.</dd>
</dl>`;
}

/** Each column's title, and its cell as HTML. */
type Columns = Record<string, (summary: Summary) => string | number>;

function columnsOf({ k, vote }: Summary): Columns {
  return {
    "Pass rate": ({ pass_rate, passed, total }) =>
      `<strong>${percent(pass_rate)}</strong><br><small>${passed} of ${total}</small>`,
    "95% interval": (summary) => `${intervalBar(summary)}<small>${range(summary.pass_rate_interval)}</small>`,
    [`pass@${k}`]: ({ pass_at_k }) => percent(pass_at_k[k]),
    [`pass^${k}`]: ({ pass_hat_k }) => percent(pass_hat_k[k]),
    ...vote && { Majority: ({ vote }: Summary) => percent(vote?.pass_rate) },
    Flaky: ({ flaky_tasks }) => flaky_tasks.length,
    "Mean time": ({ mean_duration_seconds }) => `${decimal(mean_duration_seconds, 2)} s`,
    Tokens: ({ total_tokens }) => total_tokens.toLocaleString("en"),
    Cost: ({ runs_with_cost, total_model_cost_usd: cost }) =>
      runs_with_cost > 0 ? `$${decimal(cost, cost > 0 && cost < 0.01 ? 4 : 2)}` : "n/a",
    Interventions: ({ interventions }) => interventions,
  };
}

function standingRow(standing: Standing, columns: Columns): string {
  const cells = Object.entries(columns)
    .map(([title, cellOf]) => `<td data-title="${title}">${cellOf(standing.summary)}</td>`);
  return `<th scope="row">${nameOf(standing)}</th>${cells.join("")}`;
}

function intervalBar({ pass_rate: rate, pass_rate_interval: interval }: Summary): string {
  const line = (low: number, high: number, kind = ""): string =>
    `<line class="${kind}" x1="${percent(low)}" x2="${percent(high)}" y1="7" y2="7"/>`;
  const span = interval ? line(interval.low, interval.high, "interval") : "";
  return `<svg aria-hidden="true">${line(0, 1)}${span}<circle cx="${percent(rate)}" cy="7" r="5"/></svg>`;
}

function taskGrid({ standings, overall }: Leaderboard): string {
  const tallies = standings.map(({ summary }) => new Map(summary.tasks.map((task) => [task.task_id, task])));
  const rows = overall.tasks.map(({ task_id, vote }) =>
    `<th scope="row">${htmlText(task_id)}</th>${tallies.map((ofAgent) => taskCell(ofAgent.get(task_id))).join("")}` +
    (vote ? `<td class="${vote.majority}">${vote.majority}</td>` : "")
  );
  return table("Passes by task", "grid", ["Task", ...standings.map(nameOf), ...overall.vote ? ["Majority"] : []], rows);
}

function taskCell(task: TaskTally | undefined): string {
  if (!task) return `<td class="soft">not run</td>`;
  return `<td class="${task.flaky ? "flaky" : task.passes > 0 ? "pass" : "fail"}">${task.passes} of ${task.runs}</td>`;
}

function nameOf(standing: Standing): string {
  const version = standing.version === "unknown" ? "" : ` <small>${htmlText(standing.version)}</small>`;
  return htmlText(agentLabel(standing)) + version;
}

/** `head` and `rows` are HTML. */
function table(name: string, kind: string, head: string[], rows: string[]): string {
  return `<div class="scroll" role="region" aria-label="${name}" tabindex="0"><table class="${kind}">
<thead><tr>${head.map((title) => `<th scope="col">${title}</th>`).join("")}</tr></thead>
<tbody>
${rows.map((row) => `<tr>${row}</tr>`).join("\n")}
</tbody></table></div>`;
}
