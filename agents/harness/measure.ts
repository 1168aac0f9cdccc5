/** What `run` and `suite` do: confine an agent, run it on each task, and sum the results up. */
import { InputError } from "../../core/system/errors.ts";
import { summarize, type Summary } from "../../core/model/harness/summary.ts";
import { openStore } from "../../core/store/store.ts";
import { type Agent, type AgentOptions, prepareAgent } from "./agent.ts";
import { inputLeaks } from "./input-leaks.ts";
import { type Registry, selectTasks } from "./registry.ts";
import { runSuite, type SuiteOptions, type SuiteOutcome } from "./suite.ts";

export interface Measurement extends Omit<SuiteOutcome, "records"> {
  summary: Summary;
  /** Every run passed or, with a vote, every task's majority answer did. */
  passed: boolean;
}

export interface MeasureOptions extends Omit<SuiteOptions, "signal"> {
  vote?: boolean;
  /** Which tasks to run. The others stay hidden from the agent. */
  tags?: string[];
  ids?: string[];
  /** Called once the agent is ready, before its first run. The signal that it returns interrupts the suite. */
  onReady(warnings: string[]): AbortSignal;
}

export async function measureAgent(
  registry: Registry,
  given: AgentOptions,
  options: MeasureOptions,
): Promise<Measurement> {
  if (registry.tasks.length === 0) throw new InputError(registry.problems.join("\n"));
  const selected = selectTasks(registry.tasks, options.tags ?? [], options.ids ?? []);
  const leaks = await inputLeaks(selected, registry);
  const tasks = selected.filter((file) => !leaks.has(file));
  const skipped = [...registry.problems, ...leaks.values()];
  if (tasks.length === 0) throw new InputError(skipped.join("\n"));
  // Before the agent is prepared: only files that exist can be hidden from it.
  using store = openStore(given.storePath);
  const agent = await prepareAgent(given, registry);
  const signal = options.onReady([...skipped.map((problem) => `skipped ${problem}`), ...warningsOf(agent)]);
  const { records, problems, ...counts } = await runSuite(tasks, agent, store, { ...options, signal });
  const summary = summarize(records, options);
  const passed = summary.vote ? summary.vote.passed === summary.tasks.length : summary.passed === summary.total;
  return { ...counts, summary, passed, problems: [...skipped, ...problems] };
}

function warningsOf({ grants, caller, confinement, unsearched: [first, ...others] }: Agent): string[] {
  const unset = grants.env.filter((name) => !name.endsWith("*") && !(name in caller));
  const hidden = others.length > 0 ? `${first} and ${others.length} more` : first;
  return [
    ...unset.map((name) => `${name} is granted, but not set`),
    ...confinement.report.gaps,
    ...first
      ? [`${hidden} could not be searched for checks, and will be hidden. --allow-read shows a file that it names`]
      : [],
  ];
}
