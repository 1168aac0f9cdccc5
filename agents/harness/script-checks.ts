import { join } from "node:path";
import { runBounded } from "../../core/sandbox/bounded-process.ts";
import { boundsWith, boundText } from "../../core/sandbox/bounds.ts";
import { refusalIn } from "../../core/sandbox/bubblewrap.ts";
import { Confinement, type ConfinementRequest } from "../../core/sandbox/confinement.ts";
import { grantOnly } from "../../core/sandbox/grants.ts";
import { orUndefined } from "../../core/sandbox/paths.ts";
import { messageOf } from "../../core/system/errors.ts";
import type { Judgement } from "./scoring.ts";
import type { ScriptCheck, TaskFile } from "./task.ts";

const MAX_OUTPUT_CHARACTERS = 1000;
/** The script lacks a library, or was saved with line ends that its shell cannot read. */
const CANNOT_START =
  /ModuleNotFoundError: |there is no package called|Module not found "|: Illegal option -\r|\r: not found/;

/** Runs a task's script checks, each in the task's folder with no network and nothing to write to. */
export class ScriptChecks {
  #confinements = new Map<ScriptCheck, Confinement>();

  constructor(private readonly request: Pick<ConfinementRequest, "caller" | "bubblewrap" | "secret">) {}

  async judge(file: TaskFile, runFolder: string, signal?: AbortSignal): Promise<Map<ScriptCheck, Judgement>> {
    const judgements = new Map<ScriptCheck, Judgement>();
    const checks = file.task.checks.filter((check) => check.type === "script");
    // The script can read the answers, and so could a link that the agent left for it.
    const obstacle = checks.length > 0 && obstacleIn(join(runFolder, "artifacts"), "");
    for (const check of checks) {
      judgements.set(
        check,
        obstacle
          ? { passed: false, detail: obstacle, failure: "artifact_path_violation" }
          : await this.#run(check, file, runFolder, signal).catch((error) => notStarted(messageOf(error))),
      );
    }
    return judgements;
  }

  async #run(
    check: ScriptCheck,
    { task, files }: TaskFile,
    runFolder: string,
    signal?: AbortSignal,
  ): Promise<Judgement> {
    let confinement = this.#confinements.get(check);
    if (!confinement) {
      const { folder } = files!;
      confinement = new Confinement({ ...this.request, command: check.command, folder, grants: grantOnly({}) });
      if (this.request.bubblewrap) confinement.withhold([]);
      this.#confinements.set(check, confinement);
    }
    const [artifacts, manifest] = [join(runFolder, "artifacts"), join(runFolder, "request.json")];
    const variables = {
      REPROJUDGE_TASK_ID: task.task_id,
      REPROJUDGE_TASK_MANIFEST: manifest,
      REPROJUDGE_OUTPUT_DIR: artifacts,
    };
    const bounds = boundsWith({ seconds: check.timeout_seconds });
    const launch = confinement.launch({ read: [artifacts, manifest], write: [], variables }, undefined, bounds);
    const outcome = await runBounded(launch, { timeoutSeconds: bounds.seconds, logBytes: 0, signal });
    const { exitCode, stdout, stderr } = outcome;
    const exceeded = outcome.timedOut ? "time" : outcome.exceeded;
    if (exceeded) return { passed: false, detail: `ended at its limit of ${boundText(exceeded, bounds)}` };
    const refusal = launch.contained && refusalIn(outcome);
    if (refusal) return notStarted(refusal);
    const output = `${stdout.tail}\n${stderr.tail}`.trim().slice(-MAX_OUTPUT_CHARACTERS).toWellFormed();
    const passed = exitCode === 0;
    const lacksSomething = !passed && ([126, 127].includes(exitCode) || CANNOT_START.test(stderr.tail));
    if (lacksSomething && stderr.tail && !stderr.tail.includes(artifacts)) {
      return notStarted(stderr.tail.trim().split("\n").filter((line) => line !== "Execution halted").at(-1)!);
    }
    const detail = `exit status ${exitCode}${output && `, output=${output}`}`;
    return { passed, detail, answer: passed ? "accepted" : "rejected" };
  }
}

function notStarted(why: string): Judgement {
  const detail = `could not start: ${why}`.slice(0, MAX_OUTPUT_CHARACTERS).toWellFormed();
  return { passed: false, detail, failure: "check_not_started" };
}

function obstacleIn(root: string, folder: string): string | undefined {
  const entries = orUndefined(() => [...Deno.readDirSync(join(root, folder))]);
  if (!entries) return `the output folder cannot be read at ${folder || "."}`.slice(0, MAX_OUTPUT_CHARACTERS);
  for (const { name, isDirectory, isFile } of entries) {
    const path = join(folder, name);
    if (!isDirectory && !isFile) return `${path.slice(-MAX_OUTPUT_CHARACTERS)} is a symlink or a special file`;
    const inner = isDirectory && obstacleIn(root, path);
    if (inner) return inner;
  }
}
