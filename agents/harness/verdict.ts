/** What a run's artifacts earn. `run` and `rescore` share it. */
import { join } from "node:path";
import type { ArtifactRecord, RunResult } from "../../core/model/harness/result.ts";
import { readArtifact } from "./artifacts.ts";
import type { RunBundle } from "./bundle.ts";
import { type Judgement, scoreTask } from "./scoring.ts";
import type { ScriptCheck, Task } from "./task.ts";

/** As if the agent had ended well. */
export type Verdict = Pick<RunResult, "status" | "failure_taxonomy" | "error" | "checks" | "answers" | "artifacts"> & {
  credit: number;
};

export function verdictOn(
  task: Task,
  runFolder: string,
  { maxBytes, scripts, bundle }: { maxBytes: number; scripts?: Map<ScriptCheck, Judgement>; bundle?: RunBundle },
): Verdict {
  const artifacts: ArtifactRecord[] = [];
  const { failures, ...score } = scoreTask(task, (path) => {
    const artifact = readArtifact(join(runFolder, "artifacts"), path, maxBytes);
    if (artifact.state !== "present") return artifact;
    artifacts.push({ path, size_bytes: artifact.size, sha256: artifact.sha256 });
    bundle?.addArtifact(path, artifact.content);
    return artifact;
  }, scripts);
  // What another check has found wrong is wrong, whatever the one that could not start would say.
  const isUndecided = failures.length === 1 && failures[0] === "check_not_started";
  const unstarted = isUndecided ? score.checks.find(({ passed }) => !passed) : undefined;
  return {
    ...score,
    artifacts,
    status: unstarted ? "infrastructure_error" : failures.length > 0 ? "failed" : "passed",
    failure_taxonomy: failures,
    error: unstarted ? `${unstarted.name} ${unstarted.detail}` : null,
  };
}

/** Only a task of version 2 gives partial credit, and only to a run that ended well. */
export function scoreOf(
  { schema_version }: Task,
  status: RunResult["status"],
  credit: number,
): Pick<RunResult, "score"> {
  if (schema_version === 1n) return {};
  return { score: status === "passed" || status === "failed" ? Number(credit.toFixed(6)) : 0 };
}
