import type { Child } from "hono/jsx";
import type { Leaderboard, Standing } from "../../core/model/harness/leaderboard.ts";
import type { Summary, TaskTally } from "../../core/model/harness/summary.ts";
import { offlinePage, type View } from "../web/parts.tsx";
import { plural } from "../wording.ts";
import {
  agentLabel,
  boardErrorSentences,
  boardGapSentence,
  decimal,
  groupCell,
  groupsOf,
  money,
  PAIR_COLUMNS,
  pairRows,
  PAIRS_NOTE,
  percent,
  range,
  voteSentence,
} from "./figures.ts";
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

/** Where an agent's runs are, or those of one task. A page by itself has no links. */
type RunsHref = (agent: string, task?: string) => string;

export function leaderboardBody(board: Leaderboard, runsHref?: RunsHref): View {
  const { standings, overall, overall: { k } } = board;
  const warnings = [boardGapSentence(board), ...board.warnings].filter((warning) => warning !== undefined);
  const vote = voteSentence(overall);
  const columns = columnsOf(overall);
  const rows = standings.map((standing) => [
    <th scope="row">{linked(nameOf(standing), runsHref?.(standing.key))}</th>,
    ...Object.entries(columns).map(([title, cellOf]) => <td data-title={title}>{cellOf(standing.summary)}</td>),
  ]);
  const pairs = pairRows(board).map((
    [first, ...cells],
  ) => [<th scope="row">{first}</th>, cells.map((cell) => <td>{cell}</td>)]);
  const groups = groupsOf(overall).map(([name, figuresOf]) => [
    <th scope="row">{name}</th>,
    standings.map(({ summary }) => <td>{groupCell(figuresOf(summary))}</td>),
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
      {boardErrorSentences(board).map((sentence) => <p class="soft">{sentence}</p>)}
      {vote && <p>{vote}</p>}
      {pairs.length > 0 &&
        [<h2>Pair by pair</h2>, <p class="soft">{PAIRS_NOTE}</p>, table("Pair by pair", "pairs", PAIR_COLUMNS, pairs)]}
      {groups.length > 0 &&
        [
          <h2>By domain and tag</h2>,
          table("By domain and tag", "grid", ["Tasks of", ...standings.map(nameOf)], groups),
        ]}
      <h2>Passes by task</h2>
      {taskGrid(board, runsHref)}
      <h2>How to read it</h2>
      <dl>
        <dt>95% interval</dt>
        <dd>Clustered by task, as repeats of one task say less than new tasks do. It needs two tasks or more.</dd>
        {k > 1 &&
          [
            <dt>pass@{k} and pass^{k}</dt>,
            <dd>The chance that at least one of {k} runs of a task passes, and that all of them do.</dd>,
          ]}
        {vote &&
          [<dt>Majority</dt>, <dd>Tasks where more than half of the runs gave one answer, and it was right.</dd>]}
        <dt>Errors</dt>
        <dd>
          Runs that a rate limit, a dead server or the like spoiled. They are left out of the rates, and rank as
          failures.
        </dd>
        {overall.mean_score !== null &&
          [<dt>Score</dt>, <dd>The share of the checks' weight that passed, on average.</dd>]}
        <dt>Flaky</dt>
        <dd>Tasks that the agent both passed and failed.</dd>
        <dt>Names, tokens, cost and interventions</dt>
        <dd>As the agents reported them, in total. They are not verified.</dd>
      </dl>
    </>
  );
}

/** Each column's title, and its cell. */
function columnsOf({ k, vote, mean_score, interventions }: Summary): Record<string, (summary: Summary) => Child> {
  return {
    "Pass rate": (
      { pass_rate, passed, failed },
    ) => [<strong>{percent(pass_rate)}</strong>, <br />, <small>{passed} of {passed + failed}</small>],
    "95% interval": (summary) => [intervalBar(summary), <small>{range(summary.pass_rate_interval)}</small>],
    Errors: ({ errors }) => errors > 0 ? <strong>{errors}</strong> : 0,
    ...mean_score !== null && { Score: ({ mean_score, pass_rate }: Summary) => percent(mean_score ?? pass_rate) },
    ...k > 1 && {
      [`pass@${k}`]: ({ pass_at_k }: Summary) => percent(pass_at_k[k]),
      [`pass^${k}`]: ({ pass_hat_k }: Summary) => percent(pass_hat_k[k]),
    },
    ...vote && { Majority: ({ vote }: Summary) => percent(vote?.pass_rate) },
    Flaky: ({ flaky_tasks }) => flaky_tasks.length,
    "Mean time": ({ mean_duration_seconds }) => `${decimal(mean_duration_seconds, 2)} s`,
    Tokens: ({ total_tokens }) => total_tokens.toLocaleString("en"),
    Cost: ({ runs_with_cost, total_model_cost_usd: cost }) => runs_with_cost > 0 ? money(cost) : "n/a",
    ...interventions > 0 && { Interventions: ({ interventions }: Summary) => interventions },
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
      {rate !== null && <circle cx={percent(rate)} cy="7" r="5" />}
    </svg>
  );
}

function taskGrid({ standings, overall }: Leaderboard, runsHref?: RunsHref): View {
  const tallies = standings.map(({ summary }) => new Map(summary.tasks.map((task) => [task.task_id, task])));
  const rows = overall.tasks.map(({ task_id, vote }) => [
    <th scope="row">{task_id}</th>,
    tallies.map((ofAgent, rank) => taskCell(ofAgent.get(task_id), runsHref?.(standings[rank]!.key, task_id))),
    vote && <td class={vote.majority}>{vote.majority}</td>,
  ]);
  return table("Passes by task", "grid", ["Task", ...standings.map(nameOf), ...overall.vote ? ["Majority"] : []], rows);
}

function taskCell(task: TaskTally | undefined, href?: string): View {
  if (!task) return <td class="soft">not run</td>;
  const { flaky, passes, runs, errors } = task;
  const text = [runs > 0 && `${passes} of ${runs}`, errors > 0 && plural(errors, "error")].filter(Boolean).join(", ");
  return <td class={flaky ? "flaky" : passes > 0 ? "pass" : runs > 0 ? "fail" : "soft"}>{linked(text, href)}</td>;
}

function linked(content: Child, href: string | undefined): Child {
  return href ? <a href={href}>{content}</a> : content;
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
