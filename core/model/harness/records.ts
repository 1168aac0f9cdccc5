import type { Answer, RunResult, Status } from "./result.ts";

/** What statistics need of a result. */
export interface RunRecord {
  run_id: string | undefined;
  /** The run that this one was made in place of. */
  retry_of: string | undefined;
  task_id: string;
  domain: string | undefined;
  tags: string[];
  task_sha256: string | undefined;
  setup_sha256: string | undefined;
  command: string;
  status: Status;
  passed: boolean;
  /** Partial credit, which only a task of version 2 gives. */
  score: number | undefined;
  failures: string[];
  answers: Answer[] | null;
  seconds: number | undefined;
  name: string | undefined;
  version: string | undefined;
  /** With its provider, if the agent named one. */
  model: string | undefined;
  /** The command, with a mark of the variables that chose its model. */
  launch: string;
  tokens: number;
  inputTokens: number;
  outputTokens: number;
  /** Undefined if the agent reported none, which is not the same as free. */
  cost: number | undefined;
  interventions: number;
  confined: boolean;
}

export interface AgentRun extends RunRecord {
  /** Equal for the runs of one agent with one model. */
  agent: string;
  /** Set where only the way that it was started tells this agent from another. */
  startedAs: string | undefined;
  /** The task's id, with the start of its fingerprint if several versions of it were run. */
  task: string;
  /** It ended in an error, and another run has taken its place. */
  retried: boolean;
}

type ReadFields =
  & Pick<RunResult, "task_sha256" | "setup_sha256" | "model_variables_sha256" | "command" | "duration_seconds">
  & Pick<RunResult, "failure_taxonomy" | "answers" | "telemetry" | "run_id" | "retry_of" | "domain" | "tags" | "score">
  & { artifacts: { sha256: string }[]; sandbox: { gaps: string[] } };

/** ReproJudge's results, which have none of our added fields, can be read too. */
export function recordOf(
  result: Pick<RunResult, "task_id" | "status"> & { [Field in keyof ReadFields]?: ReadFields[Field] | null },
): RunRecord {
  const { task_id, status, telemetry } = result;
  const answers = result.answers === undefined ? result.artifacts?.map(({ sha256 }) => sha256) : result.answers;
  const command = result.command?.join(" ") ?? "";
  const variables = result.model_variables_sha256;
  const { model, provider, input_tokens: inputTokens = 0, output_tokens: outputTokens = 0 } = telemetry ?? {};
  return {
    run_id: result.run_id ?? undefined,
    retry_of: result.retry_of ?? undefined,
    task_id,
    domain: result.domain ?? undefined,
    tags: result.tags ?? [],
    task_sha256: result.task_sha256 ?? undefined,
    setup_sha256: result.setup_sha256 ?? undefined,
    command,
    launch: variables ? `${command} [model variables ${variables.slice(0, 8)}]` : command,
    status,
    passed: status === "passed",
    score: result.score ?? undefined,
    failures: result.failure_taxonomy ?? [],
    answers: status === "passed" || status === "failed" ? answers ?? null : null,
    seconds: result.duration_seconds ?? undefined,
    name: telemetry?.agent_name ?? undefined,
    version: telemetry?.agent_version ?? undefined,
    model: model && provider ? `${model} (${provider})` : model ?? provider ?? undefined,
    tokens: telemetry?.token_usage ?? inputTokens + outputTokens,
    inputTokens,
    outputTokens,
    cost: telemetry?.model_cost_usd,
    interventions: telemetry?.interventions?.length ?? 0,
    confined: result.sandbox?.gaps.length === 0,
  };
}

/**
 * Says which agent and task each run belongs to. An agent names itself and its model in its telemetry, which a run that
 * crashes never writes. Such a run goes to the agent that was started the same way, or crashing would raise a pass rate.
 */
export function attributeRuns(records: readonly RunRecord[]): AgentRun[] {
  const named = completed(records, ["name", "version"]);
  const identified = completed(named, ["model"]);
  const identityOf = ({ name, version, model }: RunRecord): string => JSON.stringify([name, version, model]);
  // An agent that reports no model may have been given another: two commands for one task are then two agents.
  const ambiguous = new Set(
    [...Map.groupBy(identified, (run) => identityOf(run) + run.task_id).values()]
      .filter((runs) => runs.some(({ launch, model }) => model === undefined && launch !== runs[0]!.launch))
      .map((runs) => identityOf(runs[0]!)),
  );
  const editions = new Map(
    [...Map.groupBy(records, ({ task_id }) => task_id)]
      .map(([id, runs]) => [id, new Set(runs.map(({ task_sha256 }) => task_sha256)).size]),
  );
  const isRetried = retriedAmong(records);
  const runs = identified.map((record) => {
    const { task_id, task_sha256 = "", name, launch } = record;
    const task = editions.get(task_id)! > 1 ? `${task_id}@${task_sha256.slice(0, 8)}` : task_id;
    const startedAs = name === undefined || ambiguous.has(identityOf(record)) ? launch : undefined;
    return { ...record, task, startedAs, retried: isRetried(record), agent: identityOf(record) + (startedAs ?? "") };
  });
  // An error may have come before the agent named itself, but the run that replaced it is the same agent's.
  const successors = new Map(runs.map((run) => [run.retry_of, run]));
  return runs.map((run) => {
    let last = run;
    for (let hops = 0; last.retried && hops < runs.length; hops++) last = successors.get(last.run_id)!;
    const { agent, name, version, model, startedAs } = last;
    return { ...run, agent, name, version, model, startedAs };
  });
}

/** Whether one of `records` was made in place of a run. */
export function retriedAmong(records: readonly RunRecord[]): (record: RunRecord) => boolean {
  const replaced = new Set(records.flatMap(({ retry_of }) => retry_of ?? []));
  return ({ run_id }) => run_id !== undefined && replaced.has(run_id);
}

/** Gives a run that lacks the first of `fields` those of the runs with its setup, or else its command, if they agree. */
function completed(records: readonly RunRecord[], fields: ("name" | "version" | "model")[]): RunRecord[] {
  const isKnown = (record: RunRecord): boolean => record[fields[0]!] !== undefined;
  const lookups = [(run: RunRecord) => run.setup_sha256 ?? run.launch, (run: RunRecord) => run.launch].map((keyOf) => {
    const agreed = [...Map.groupBy(records.filter(isKnown), keyOf)]
      .filter(([, runs]) => runs.every((run) => fields.every((field) => run[field] === runs[0]![field])));
    const byKey = new Map(agreed.map(([key, runs]) => [key, runs[0]!]));
    return (run: RunRecord): RunRecord | undefined => byKey.get(keyOf(run));
  });
  return records.map((record) => {
    const twin = isKnown(record) ? undefined : lookups.map((find) => find(record)).find(Boolean);
    if (!twin || (record.name !== undefined && record.name !== twin.name)) return record;
    return { ...record, ...Object.fromEntries(fields.map((field) => [field, twin[field]])) };
  });
}
