import { dirname } from "node:path";
import { prepareAgent } from "../../agents/harness/agent.ts";
import { loadRegistry } from "../../agents/harness/registry.ts";
import { runTask } from "../../agents/harness/run.ts";
import { recordOf } from "../../core/model/harness/records.ts";
import { findBubblewrap } from "../../core/sandbox/bubblewrap.ts";
import { grantOnly } from "../../core/sandbox/grants.ts";
import { openStore } from "../../core/store/store.ts";
import { scratch } from "./scratch.ts";

export const PATH = `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`;
/** The expected value of `TASK`. An agent that prints it has read a check. */
export const ANSWER = "hidden-answer-7431";
export const TASK = {
  task_id: "t",
  domain: "test",
  paper: "none",
  expected_artifacts: ["answer.json"],
  checks: [{ type: "json_equals", artifact: "answer.json", json_path: "value", expected: ANSWER }],
};
/** Passes whenever the agent exits 0. */
export const EMPTY_TASK = { ...TASK, expected_artifacts: [], checks: [] };

const bubblewrap = await findBubblewrap(PATH);
export const SANDBOX = "path" in bubblewrap ? "on" : "off";

/** A test that needs bubblewrap. Without it the test is skipped, or fails if REPROJURY_REQUIRE_SANDBOX=1. */
export function sandboxTest(name: string, test: () => unknown): void {
  if ("path" in bubblewrap) return Deno.test(name, async () => void await test());
  const ignore = Deno.env.get("REPROJURY_REQUIRE_SANDBOX") !== "1";
  Deno.test(`${ignore ? `SKIPPED, as ${bubblewrap.problem}: ` : ""}${name}`, { ignore }, () => {
    throw new Error(bubblewrap.problem);
  });
}

/** A home folder, a working folder `work` with the task `work/tasks/t.json`, and a store. */
export function bench(files: Record<string, string | Uint8Array> = {}, task: object = TASK) {
  const folder = scratch({ "work/tasks/t.json": JSON.stringify(task), "home/.profile": "", ...files });
  const storePath = folder.path("work/store.db");
  const store = openStore(storePath);
  const prepare = (command: string[], { grants = {}, caller = {}, tasks = "work/tasks", ...options } = {}) => {
    const registry = loadRegistry(folder.path(tasks));
    const agent = prepareAgent({
      command,
      folder: folder.path("work"),
      output: folder.path("work/runs"),
      storePath,
      grants: grantOnly(grants),
      caller: { PATH, HOME: folder.path("home"), ...caller },
      sandbox: SANDBOX,
      limits: {},
      ...options,
    }, registry);
    return agent.then((agent) => ({ agent, tasks: registry.tasks }));
  };
  const run = async (command: string[], options = {}) => {
    const { agent, tasks } = await prepare(command, options);
    const { result, folder } = await runTask(tasks[0], agent, store);
    const log = (name: string) => Deno.readTextFileSync(`${folder}/${name}.log`);
    return { ...result, result, folder, stdout: log("stdout"), stderr: log("stderr") };
  };
  return {
    ...folder,
    store,
    prepare,
    run,
    shell: (script: string, options = {}) => run(["sh", "-c", script], options),
    program(name: string, script: string) {
      folder.write(name, script);
      Deno.chmodSync(folder.path(name), 0o755);
      return folder.path(name);
    },
    [Symbol.dispose]() {
      store[Symbol.dispose]();
      folder[Symbol.dispose]();
    },
  };
}

/** One record for each character of `outcomes`: `+` passed, `!` crashed, and any other is that wrong answer. */
export function records(agent: string | undefined, task_id: string, outcomes: string, fields = {}) {
  return [...outcomes].map((outcome) =>
    recordOf({
      task_id,
      status: outcome === "+" ? "passed" : outcome === "!" ? "agent_error" : "failed",
      command: [`${agent}.py`],
      answers: [outcome],
      duration_seconds: 2,
      telemetry: outcome === "!"
        ? null
        : { agent_name: agent, model_cost_usd: 0.5, token_usage: 10, interventions: [] },
      ...fields,
    })
  );
}

export async function python(script: string, input: unknown) {
  const child = new Deno.Command("python3", { args: ["-W", "ignore", "-c", script], stdin: "piped", stdout: "piped" })
    .spawn();
  const output = child.output();
  await new Blob([JSON.stringify(input)]).stream().pipeTo(child.stdin);
  return JSON.parse(new TextDecoder().decode((await output).stdout));
}
