/** What `run` and `suite` do: confine an agent, run it on each task, and sum the results up. */
import { InputError } from "../../core/system/errors.ts";
import { summarize, type Summary } from "../../core/model/harness/summary.ts";
import { openStore } from "../../core/store/store.ts";
import { type Agent, type AgentOptions, prepareAgent } from "./agent.ts";
import type { Registry } from "./registry.ts";
import { runSuite, type SuiteOptions, type SuiteOutcome } from "./suite.ts";

export interface Measurement extends Omit<SuiteOutcome, "records"> {
  summary: Summary;
  /** Every run passed or, with a vote, every task's majority answer did. */
  passed: boolean;
}

export interface MeasureOptions extends Omit<SuiteOptions, "signal"> {
  vote?: boolean;
  /** Called once the agent is ready, before its first run. The signal that it returns interrupts the suite. */
  onReady(warnings: string[]): AbortSignal;
}

export async function measureAgent(
  registry: Registry,
  given: AgentOptions,
  options: MeasureOptions,
): Promise<Measurement> {
  if (registry.tasks.length === 0) throw new InputError(registry.problems.join("\n"));
  // Before the agent is prepared: only files that exist can be hidden from it.
  using store = openStore(given.storePath);
  const agent = await prepareAgent(given, registry);
  const signal = options.onReady([...registry.problems.map((problem) => `skipped ${problem}`), ...warningsOf(agent)]);
  const { records, problems, ...counts } = await runSuite(registry.tasks, agent, store, { ...options, signal });
  const summary = summarize(records, options);
  const passed = summary.vote ? summary.vote.passed === summary.tasks.length : summary.failed === 0;
  return { ...counts, summary, passed, problems: [...registry.problems, ...problems] };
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
