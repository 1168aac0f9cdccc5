/** Scores stored artifacts against a task's present checks. The earlier results stay as they are, beside the new one. */
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { MAX_ARTIFACT_BYTES, type RunResult, type Status } from "../../core/model/harness/result.ts";
import { type Environment, grantedValues } from "../../core/sandbox/environment.ts";
import { orUndefined, traceLinks } from "../../core/sandbox/paths.ts";
import { withoutNulls } from "../../core/schema/json.ts";
import type { Store } from "../../core/store/store.ts";
import { InputError, messageOf } from "../../core/system/errors.ts";
import { requireBubblewrap } from "./agent.ts";
import { MAX_CONTENT_BYTES, readArtifact } from "./artifacts.ts";
import { RunBundle } from "./bundle.ts";
import type { Registry } from "./registry.ts";
import { loadResults, resultFile, type StoredRun } from "./results.ts";
import { TRANSCRIPT_FILE, writeAfresh } from "./run-folder.ts";
import { ScriptChecks } from "./script-checks.ts";
import type { TaskFile } from "./task.ts";
import { digestOf } from "./task-files.ts";
import { scoreOf, verdictOn } from "./verdict.ts";

export interface RescoreOptions {
  store: Store;
  caller: Environment;
  sandbox: "on" | "off";
  onRun?(before: Status, result: RunResult, folder: string): void;
}

export interface Rescoring {
  rescored: number;
  /** Of the rescored runs, those whose status is now another. */
  changed: number;
  /** Runs that these very checks had scored already. */
  current: number;
  warnings: string[];
  /** One for each run or task that could not be used. */
  problems: string[];
}

export async function rescore(root: string, registry: Registry, options: RescoreOptions): Promise<Rescoring> {
  const { runs, problems } = loadResults(root);
  if (runs.length === 0 && problems.length === 0) throw new InputError(`There is no result under ${root}.`);
  const tasks = new Map(registry.tasks.map((file) => [file.task.task_id, file]));
  const hasScripts = registry.tasks.some(({ task }) => task.checks.some(({ type }) => type === "script"));
  const bubblewrap = hasScripts && options.sandbox === "on" ? await requireBubblewrap(options.caller) : undefined;
  const scriptChecks = new ScriptChecks({ caller: options.caller, bubblewrap, secret: [] });
  const outcome = { rescored: 0, changed: 0, current: 0, problems: [...registry.problems, ...problems] };
  const warnings = new Set<string>();
  for (const run of runs) {
    const { task_id, status } = run.record;
    const file = tasks.get(task_id);
    try {
      const result = file && await rescoreRun(run, file, scriptChecks, options, warnings);
      if (!file) warnings.add(`${task_id} is not among the tasks, so its runs keep their scores`);
      else if (!result) outcome.current++;
      else {
        outcome.rescored++;
        if (result.status !== status) outcome.changed++;
        options.onRun?.(status, result, run.folder);
      }
    } catch (error) {
      outcome.problems.push(`${run.folder}: ${messageOf(error)}.`);
    }
  }
  return { ...outcome, warnings: [...warnings] };
}

/** Undefined if there is nothing new to record. */
async function rescoreRun(
  { folder: given, scoring, record }: StoredRun,
  file: TaskFile,
  scriptChecks: ScriptChecks,
  { store, caller }: RescoreOptions,
  warnings: Set<string>,
): Promise<RunResult | undefined> {
  const { task, files, sha256 } = file;
  const folder = traceLinks(given).real;
  const json = (name: string) => JSON.parse(Deno.readTextFileSync(join(folder, name)));
  // ReproJudge's results lack our fields, and have null for what the agent left out.
  const { bundle: earlierBundle, score: _score, tags: _tags, ...stored } = json(resultFile(scoring));
  const before: RunResult = { denials: [], command: [], checks: [], artifacts: [], ...stored };
  before.telemetry = before.telemetry ? { interventions: [], ...withoutNulls(before.telemetry) as object } : null;
  if ((before.inputs_sha256 ?? digestOf([])) !== digestOf(files?.inputs ?? [])) {
    throw new Error("the task's inputs have changed, so its artifacts answer another question. Run it again");
  }
  const artifacts = join(folder, "artifacts");
  const altered = before.artifacts.find(({ path, sha256 }) => {
    const now = readArtifact(artifacts, path, MAX_ARTIFACT_BYTES);
    return now.state !== "present" || now.sha256 !== sha256;
  });
  if (altered) throw new Error(`${altered.path} was changed or removed after the run`);

  const isScored = ["passed", "failed"].includes(before.status) || record.failures.includes("check_not_started");
  // A script may read what no fingerprint covers, such as a library, so it is always asked again.
  const scripts = isScored || sha256 !== before.task_sha256 ? await scriptChecks.judge(file, folder) : undefined;
  if (sha256 === before.task_sha256 && !scripts?.size) return undefined;
  const logs = ["request.json", "stdout.log", "stderr.log", TRANSCRIPT_FILE];
  const bundle = new RunBundle(grantedValues(caller, before.grants?.env ?? []), task, {});
  // The granted values are no longer known, so what they were masked in is taken from the store, or left out.
  const earlier = orUndefined(() => store.load(earlierBundle.digest));
  const isMaskable = (before.grants?.env.length ?? 0) === 0;
  const maxBytes = before.limits?.artifact_bytes ?? MAX_ARTIFACT_BYTES;
  const { credit, ...verdict } = verdictOn(task, folder, {
    maxBytes,
    scripts,
    bundle: isMaskable ? bundle : undefined,
  });
  for (const name of logs) {
    const log = isMaskable ? readArtifact(folder, name, MAX_CONTENT_BYTES) : undefined;
    bundle.addLog(name, earlier?.bytes(name) ?? (log?.state === "present" ? log.content : undefined));
  }
  for (const { name } of isMaskable ? [] : earlier?.entries ?? []) {
    if (name.startsWith("artifacts/")) bundle.addLog(name, earlier!.bytes(name));
  }
  const passes = ({ checks }: Pick<RunResult, "checks">): boolean[] => checks.map(({ passed }) => passed);
  const { status, error, failure_taxonomy } = isScored ? verdict : before;
  if (sha256 === before.task_sha256 && status === before.status && isDeepStrictEqual(passes(before), passes(verdict))) {
    return undefined;
  }
  if ((orUndefined(() => json("request.json").instructions) ?? task.instructions) !== task.instructions) {
    warnings.add(`the instructions of ${task.task_id} have changed since the agent read them`);
  }
  const result = bundle.withoutGrantedValues({
    ...before,
    ...verdict,
    status,
    passed: status === "passed",
    error,
    failure_taxonomy,
    ...scoreOf(task, status, credit),
    ...task.tags.length > 0 && { tags: task.tags },
    domain: task.domain,
    task_sha256: sha256,
    rescored: {
      at: new Date().toISOString(),
      previous_status: before.status,
      previous_task_sha256: before.task_sha256 ?? null,
    },
  });
  const { id, digest } = store.save(bundle.draft(result));
  result.bundle = { id, digest };
  writeAfresh(join(folder, ".result"), new TextEncoder().encode(`${JSON.stringify(result, null, 2)}\n`));
  Deno.renameSync(join(folder, ".result"), join(folder, resultFile(scoring + 1)));
  return result;
}
