import type { Answer, RunResult, Status } from "./result.ts";

/** What statistics need of a result. */
export interface RunRecord {
  task_id: string;
  task_sha256: string | undefined;
  setup_sha256: string | undefined;
  command: string;
  status: Status;
  passed: boolean;
  failures: string[];
  answers: Answer[] | null;
  seconds: number | undefined;
  name: string | undefined;
  version: string | undefined;
  tokens: number;
  /** Undefined if the agent reported none, which is not the same as free. */
  cost: number | undefined;
  interventions: number;
  confined: boolean;
}

export interface AgentRun extends RunRecord {
  /** Equal for the runs of one agent. */
  agent: string;
  /** The task's id, with the start of its fingerprint if several versions of it were run. */
  task: string;
}

/** ReproJudge's results, which have none of our added fields, can be read too. */
export function recordOf(result: Pick<RunResult, "task_id" | "status"> & Partial<RunResult>): RunRecord {
  const { task_id, task_sha256, setup_sha256, status, telemetry } = result;
  const answers = result.answers === undefined ? result.artifacts?.map(({ sha256 }) => sha256) : result.answers;
  return {
    task_id,
    task_sha256,
    setup_sha256,
    command: result.command?.join(" ") ?? "",
    status,
    passed: status === "passed",
    failures: result.failure_taxonomy ?? [],
    answers: status === "passed" || status === "failed" ? answers ?? null : null,
    seconds: result.duration_seconds ?? undefined,
    name: telemetry?.agent_name ?? undefined,
    version: telemetry?.agent_version ?? undefined,
    tokens: telemetry?.token_usage ?? 0,
    cost: telemetry?.model_cost_usd,
    interventions: telemetry?.interventions?.length ?? 0,
    confined: result.sandbox?.gaps.length === 0,
  };
}

/**
 * Says which agent and task each run belongs to. An agent names itself in its telemetry, which a run that crashes never
 * writes. Such a run goes to the agent that was started the same way, or crashing would raise an agent's pass rate.
 */
export function attributeRuns(records: readonly RunRecord[]): AgentRun[] {
  const named = records.filter(({ name }) => name !== undefined);
  const bySetup = soleAgents(named, ({ setup_sha256, command }) => setup_sha256 ?? command);
  const byCommand = soleAgents(named, ({ command }) => command);
  const editions = new Map(
    [...Map.groupBy(records, ({ task_id }) => task_id)]
      .map(([id, runs]) => [id, new Set(runs.map(({ task_sha256 }) => task_sha256)).size]),
  );
  return records.map((record) => {
    const { task_id, task_sha256 = "", setup_sha256, command } = record;
    const { name, version } = record.name !== undefined
      ? record
      : bySetup.get(setup_sha256 ?? command) ?? byCommand.get(command) ?? record;
    const task = editions.get(task_id)! > 1 ? `${task_id}@${task_sha256.slice(0, 8)}` : task_id;
    return { ...record, name, version, task, agent: JSON.stringify([name, version, name === undefined && command]) };
  });
}

/** For each key under which only one agent ran, a run of that agent. */
function soleAgents(named: readonly RunRecord[], keyOf: (record: RunRecord) => string): Map<string, RunRecord> {
  return new Map(
    [...Map.groupBy(named, keyOf)]
      .filter(([, runs]) => runs.every(({ name, version }) => name === runs[0]!.name && version === runs[0]!.version))
      .map(([key, runs]) => [key, runs[0]!]),
  );
}
