import type { Child } from "hono/jsx";
import type { Leaderboard, Standing } from "../../core/model/harness/leaderboard.ts";
import type { Summary, TaskTally } from "../../core/model/harness/summary.ts";
import { offlinePage, type View } from "../web/parts.tsx";
import { plural } from "../wording.ts";
import { agentLabel, boardGapSentence, decimal, percent, range, voteSentence } from "./figures.ts";
import style from "./page.css" with { type: "text" };

export const LEADERBOARD_STYLE: string = style;

const TITLE = "Agent leaderboard";

export function leaderboardPage(board: Leaderboard): string {
  return offlinePage(
    TITLE,
    <>
      <h1>{TITLE}</h1>
      {leaderboardBody(board)}
    </>,
    { style },
  );
}

export function leaderboardBody(board: Leaderboard): View {
  const { standings, overall, overall: { k } } = board;
  const warnings = [boardGapSentence(board), ...board.warnings].filter((warning) => warning !== undefined);
  const vote = voteSentence(overall);
  const columns = columnsOf(overall);
  const rows = standings.map((standing) => [
    <th scope="row">{nameOf(standing)}</th>,
    ...Object.entries(columns).map(([title, cellOf]) => <td data-title={title}>{cellOf(standing.summary)}</td>),
  ]);
  const counts = [
    plural(standings.length, "agent"),
    plural(overall.tasks.length, "task"),
    plural(overall.total, "run"),
  ];
  return (
    <>
      <p class="soft">{counts.join(", ")}. Scored by reprojury.</p>
      {warnings.map((warning) => <p class="warning">{warning}</p>)}
      {table("Standings", "standings", ["Agent", ...Object.keys(columns)], rows)}
      {vote && <p>{vote}</p>}
      <h2>Passes by task</h2>
      {taskGrid(board)}
      <h2>How to read it</h2>
      <dl>
        <dt>95% interval</dt>
        <dd>Clustered by task, as repeats of one task say less than new tasks do. It needs two tasks or more.</dd>
        <dt>pass@{k} and pass^{k}</dt>
        <dd>The chance that at least one of {plural(k, "run")} of a task passes, and that all of them do.</dd>
        {vote &&
          [<dt>Majority</dt>, <dd>Tasks where more than half of the runs gave one answer, and it was right.</dd>]}
        <dt>Flaky</dt>
        <dd>Tasks that the agent both passed and failed.</dd>
        <dt>Names, tokens, cost and interventions</dt>
        <dd>As the agents reported them, in total. They are not verified.</dd>
      </dl>
    </>
  );
}

/** Each column's title, and its cell. */
function columnsOf({ k, vote }: Summary): Record<string, (summary: Summary) => Child> {
  return {
    "Pass rate": (
      { pass_rate, passed, total },
    ) => [<strong>{percent(pass_rate)}</strong>, <br />, <small>{passed} of {total}</small>],
    "95% interval": (summary) => [intervalBar(summary), <small>{range(summary.pass_rate_interval)}</small>],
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

function intervalBar({ pass_rate: rate, pass_rate_interval: interval }: Summary): View {
  const line = (low: number, high: number, kind?: string): View => (
    <line class={kind} x1={percent(low)} x2={percent(high)} y1="7" y2="7" />
  );
  return (
    <svg aria-hidden="true">
      {line(0, 1)}
      {interval && line(interval.low, interval.high, "interval")}
      <circle cx={percent(rate)} cy="7" r="5" />
    </svg>
  );
}

function taskGrid({ standings, overall }: Leaderboard): View {
  const tallies = standings.map(({ summary }) => new Map(summary.tasks.map((task) => [task.task_id, task])));
  const rows = overall.tasks.map(({ task_id, vote }) => [
    <th scope="row">{task_id}</th>,
    tallies.map((ofAgent) => taskCell(ofAgent.get(task_id))),
    vote && <td class={vote.majority}>{vote.majority}</td>,
  ]);
  return table("Passes by task", "grid", ["Task", ...standings.map(nameOf), ...overall.vote ? ["Majority"] : []], rows);
}

function taskCell(task: TaskTally | undefined): View {
  if (!task) return <td class="soft">not run</td>;
  return <td class={task.flaky ? "flaky" : task.passes > 0 ? "pass" : "fail"}>{task.passes} of {task.runs}</td>;
}

function nameOf(standing: Standing): Child {
  return [agentLabel(standing), standing.version !== "unknown" && [" ", <small>{standing.version}</small>]];
}

function table(name: string, kind: string, head: Child[], rows: Child[]): View {
  return (
    <div class="scroll" role="region" aria-label={name} tabindex={0}>
      <table class={kind}>
        <thead>
          <tr>{head.map((title) => <th scope="col">{title}</th>)}</tr>
        </thead>
        <tbody>{rows.map((row) => <tr>{row}</tr>)}</tbody>
      </table>
    </div>
  );
}
