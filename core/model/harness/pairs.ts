/** Two agents on the same tasks. What makes a task hard for both cancels out, so this tells more than their own intervals. */
import { mean } from "../../statistics/descriptive.ts";
import { type Interval, pairedInterval } from "../../statistics/intervals.ts";
import { rounded, roundedInterval, type TaskTally } from "./summary.ts";

export interface Pairing {
  /** Those on which both have a scored run. */
  tasks: number;
  /** Tasks where the first passed more often, less often, and as often. */
  wins: number;
  losses: number;
  ties: number;
  /** The first's pass rate less the second's, averaged over the tasks. */
  difference: number | null;
  interval: Interval | null;
  /** The errors of each, on the tasks that both ran. */
  errors: [number, number];
  /** Whose lead the interval shows, also if all its own errors were failures and all the other's were passes. */
  better: "first" | "second" | null;
}

type Rate = (task: TaskTally) => number;

const atWorst: Rate = ({ passes, runs, errors }) => passes / (runs + errors);
const atBest: Rate = ({ passes, runs, errors }) => (passes + errors) / (runs + errors);

export function pairUp(first: readonly TaskTally[], second: readonly TaskTally[]): Pairing {
  const others = new Map(second.map((task) => [task.task_id, task]));
  const shared = first.flatMap((task) => others.has(task.task_id) ? [[task, others.get(task.task_id)!] as const] : []);
  const differences = shared.filter(([a, b]) => a.runs > 0 && b.runs > 0)
    .map(([a, b]) => a.passes / a.runs - b.passes / b.runs);
  const interval = pairedInterval(differences);
  const bounded = (ofFirst: Rate, ofSecond: Rate): Interval =>
    pairedInterval(shared.map(([a, b]) => ofFirst(a) - ofSecond(b)))!;
  const leads = interval && interval.low > 0 && bounded(atWorst, atBest).low > 0;
  const trails = interval && interval.high < 0 && bounded(atBest, atWorst).high < 0;
  const errorsOf = (side: 0 | 1): number => shared.reduce((total, pair) => total + pair[side].errors, 0);
  return {
    tasks: differences.length,
    wins: differences.filter((difference) => difference > 0).length,
    losses: differences.filter((difference) => difference < 0).length,
    ties: differences.filter((difference) => difference === 0).length,
    difference: rounded(mean(differences)),
    interval: roundedInterval(interval),
    errors: [errorsOf(0), errorsOf(1)],
    better: leads ? "first" : trails ? "second" : null,
  };
}
