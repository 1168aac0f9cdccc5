import type { Leaderboard, Standing } from "../../core/model/harness/leaderboard.ts";
import type { Figures, Summary } from "../../core/model/harness/summary.ts";
import type { Interval } from "../../core/statistics/intervals.ts";
import { plural } from "../wording.ts";

const UNDEFINED = "n/a";

export function percent(rate: number | null | undefined): string {
  return typeof rate === "number" ? `${(rate * 100).toFixed(1)}%` : UNDEFINED;
}

export function decimal(value: number | null, places: number): string {
  return value?.toFixed(places) ?? UNDEFINED;
}

export function range(interval: Interval | null): string {
  return interval ? `${percent(interval.low)} to ${percent(interval.high)}` : UNDEFINED;
}

export function money(dollars: number): string {
  return `$${decimal(dollars, dollars > 0 && dollars < 0.01 ? 4 : 2)}`;
}

/** The domains and tags that set some runs apart from others, each with how to find its figures in a summary. */
export function groupsOf(overall: Summary): [name: string, figuresOf: (summary: Summary) => Figures | undefined][] {
  return (["domain", "tag"] as const).flatMap((kind) =>
    Object.entries(overall[`by_${kind}`]).filter(([, { total }]) => total < overall.total)
      .map(([name]): ReturnType<typeof groupsOf>[number] => [
        `${kind} ${name}`,
        (summary) => Object.hasOwn(summary[`by_${kind}`], name) ? summary[`by_${kind}`][name] : undefined,
      ])
  );
}

export function groupCell(figures: Figures | undefined): string {
  if (!figures) return "not run";
  const { pass_rate, passed, failed, errors } = figures;
  if (pass_rate === null) return plural(errors, "error");
  return `${percent(pass_rate)} (${passed} of ${passed + failed}${errors > 0 ? `, ${plural(errors, "error")}` : ""})`;
}

export function errorSentence(
  { errors, error_classes, retried_errors, pass_rate_errors_failed }: Summary,
): string | undefined {
  const classes = Object.entries(error_classes).map(([name, count]) => `${count} ${name.replaceAll("_", " ")}`);
  return [
    errors > 0 &&
    `The pass rate leaves out ${plural(errors, "error")} of the infrastructure${
        classes.length > 0 ? ` (${classes.join(", ")})` : ""
      }. ` +
      `With errors as failures it is ${percent(pass_rate_errors_failed)}.`,
    retried_errors > 0 && `Made again after an error: ${plural(retried_errors, "run")}.`,
  ].filter(Boolean).join(" ") || undefined;
}

export function boardErrorSentences({ standings, overall }: Leaderboard): string[] {
  return [
    ...overall.errors > 0 ? ["The order counts errors as failures."] : [],
    ...standings.flatMap((standing) => {
      const sentence = errorSentence(standing.summary);
      return sentence ? `${agentLabel(standing)}: ${sentence}` : [];
    }),
  ];
}

export const PAIR_COLUMNS = [
  "First",
  "Second",
  "Tasks",
  "Won",
  "Lost",
  "Difference",
  "95% interval",
  "Errors",
  "Better",
];

/** Of many agents, each is shown only against the best and the one above it. */
export function pairRows({ standings, pairs }: Leaderboard): (string | number)[][] {
  const points = (share: number | null): string =>
    share === null ? UNDEFINED : `${share > 0 ? "+" : ""}${(share * 100).toFixed(1)}`;
  const label = (standing: Standing): string =>
    agentLabel(standing) + (standing.version === "unknown" ? "" : ` ${standing.version}`);
  return pairs.filter(({ first, second }) =>
    standings.length <= 6 || first === standings[0] || standings.indexOf(second) === standings.indexOf(first) + 1
  ).map(({ first, second, tasks, wins, losses, difference, interval, errors, better }) => [
    label(first),
    label(second),
    tasks,
    wins,
    losses,
    points(difference),
    interval ? `${points(interval.low)} to ${points(interval.high)}` : UNDEFINED,
    errors.join(" and "),
    better ?? "unclear",
  ]);
}

export const PAIRS_NOTE =
  "On the tasks that both ran, in percentage points. One is better only if the interval leaves out zero, however the errors would have ended.";

export function agentLabel({ agent, model, command }: Standing): string {
  // Commands tend to differ at their ends.
  const start = command && command.length > 80
    ? `${command.slice(0, 25)}…${command.slice(-54)}`.toWellFormed()
    : command;
  return agent + (model ? ` with ${model}` : "") + (start ? ` (${start})` : "");
}

/** How a vote went, if there was one. */
export function voteSentence({ vote, tasks, agents }: Summary): string | undefined {
  return vote &&
    `Majority answer across ${agents > 1 ? plural(agents, "agent") : "runs"}: right in ${vote.passed} of ` +
      `${plural(tasks.length, "task")} (${percent(vote.pass_rate)}), wrong in ${vote.failed}, undecided in ` +
      `${vote.undecided}. The commonest answer is right in ${percent(vote.plurality_pass_rate)}.`;
}

export function gapSentence({ runs_with_gaps, total }: Summary): string | undefined {
  if (runs_with_gaps === 0) return undefined;
  return `${runs_with_gaps} of ${plural(total, "run")} had no sandbox, or one coarser than the grants.`;
}

/** Says whose runs they were: such an agent may have read the checks. */
export function boardGapSentence({ overall, standings }: Leaderboard): string | undefined {
  const sentence = gapSentence(overall);
  const agents = standings.filter(({ summary }) => summary.runs_with_gaps > 0).map(agentLabel);
  return sentence && `${sentence} They are runs of: ${[...new Set(agents)].join(", ")}.`;
}
