import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../core/system/errors.ts";
import { findBubblewrap } from "../../core/sandbox/bubblewrap.ts";
import type { Environment } from "../../core/sandbox/environment.ts";
import { grantOnly } from "../../core/sandbox/grants.ts";
import { openStore } from "../../core/store/store.ts";
import { prepareAgent } from "./agent.ts";
import { runTask } from "./run.ts";
import { STARTER_TASK, writeStarter } from "./starter.ts";
import { loadTask } from "./task.ts";

export interface DoctorOptions {
  strict: boolean;
  requireDocker: boolean;
  requireSandbox: boolean;
}

export interface DoctorFinding {
  name: string;
  required: boolean;
  /** What is wrong, and how to fix it. */
  problem?: string;
}

const DOCKER_TIMEOUT_MS = 10_000;

export async function examine(folder: string, caller: Environment, options: DoctorOptions): Promise<DoctorFinding[]> {
  const findings: DoctorFinding[] = [];
  const attempt = async (name: string, remedy: string, trial: () => unknown, required = true): Promise<void> => {
    try {
      await trial();
      findings.push({ name, required });
    } catch (error) {
      findings.push({ name, required, problem: `${messageOf(error)}. ${remedy}` });
    }
  };
  await attempt("cwd_writable", "Name another folder with --output.", () => accessSync(folder, constants.W_OK));
  const bubblewrap = await findBubblewrap(caller.PATH);
  const problem = "problem" in bubblewrap
    ? `${bubblewrap.problem}, so \`run\` and \`suite\` need --no-sandbox. ${bubblewrap.remedy}`
    : undefined;
  findings.push({ name: "bubblewrap", required: options.requireSandbox, problem });
  if (options.strict) {
    const useTemporaryFolder = (): void => Deno.removeSync(Deno.makeTempDirSync());
    await attempt("temp_directory_writable", "Set TMPDIR to a folder that you can write to.", useTemporaryFolder);
    await attempt(
      "child_process_boundary",
      "Try the same with `reprojury init`.",
      () => runStarter(caller, problem ? "off" : "on"),
    );
  }
  if (options.requireDocker) await attempt("docker_cli", "Install Docker and start its daemon.", askDocker);
  return findings;
}

async function runStarter(caller: Environment, sandbox: "on" | "off"): Promise<void> {
  const folder = Deno.makeTempDirSync({ prefix: "reprojury-doctor-" });
  try {
    writeStarter(folder);
    const task = loadTask(join(folder, STARTER_TASK));
    const storePath = join(folder, "store.db");
    using store = openStore(storePath);
    const command = ["deno", "run", "agent.ts"];
    const output = join(folder, "runs");
    const agent = await prepareAgent(
      { command, folder, output, storePath, grants: grantOnly({}), caller, sandbox, limits: {} },
      { tasks: [task], paths: [task.path] },
    );
    const { result } = (await runTask(task, agent, store))!;
    if (!result.passed) throw new Error(`The starter task ended as ${result.status} (${result.error ?? "no message"})`);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

async function askDocker(): Promise<void> {
  const signal = AbortSignal.timeout(DOCKER_TIMEOUT_MS);
  const { success } = await new Deno.Command("docker", { args: ["info"], stdin: "null", signal }).output();
  if (!success) throw new Error("`docker info` failed");
}
