// Runs the reference suite: each task under tasks/ must pass, and each under faults/ must fail in the way it names.
import { join } from "node:path";
import { prepareAgent } from "../../../agents/harness/agent.ts";
import { loadRegistry } from "../../../agents/harness/registry.ts";
import { runTask } from "../../../agents/harness/run.ts";
import type { RunResult } from "../../../core/model/harness/result.ts";
import { grantOnly } from "../../../core/sandbox/grants.ts";
import { openStore } from "../../../core/store/store.ts";

export interface ReferenceCase {
  result: RunResult;
  expected: string;
  observed: string;
}

export async function runReferenceSuite(scratch: string, sandbox: "on" | "off"): Promise<ReferenceCase[]> {
  const folder = import.meta.dirname!;
  const registry = loadRegistry(folder);
  if (registry.problems.length > 0) throw new Error(registry.problems.join("\n"));
  const storePath = join(scratch, "store.db");
  using store = openStore(storePath);
  const agent = await prepareAgent({
    command: ["sh", "agent.sh"],
    folder,
    output: join(scratch, "runs"),
    storePath,
    grants: grantOnly({}),
    caller: Deno.env.toObject(),
    sandbox,
    limits: {},
  }, registry);
  const cases: ReferenceCase[] = [];
  for (const file of registry.tasks) {
    const { result } = (await runTask(file, agent, store))!;
    const { expected_status = "passed", expected_failures = [] } = file.task.metadata;
    const expected = [expected_status, expected_failures].flat().join(", ");
    cases.push({ result, expected, observed: [result.status, ...result.failure_taxonomy].join(", ") });
  }
  return cases;
}

if (import.meta.main) {
  const scratch = Deno.makeTempDirSync();
  const sandbox = Deno.args.includes("--no-sandbox") ? "off" : "on";
  const cases = await runReferenceSuite(scratch, sandbox).finally(() => Deno.remove(scratch, { recursive: true }));
  for (const { result, expected, observed } of cases) {
    console.log(`${result.task_id}: ${observed}${observed === expected ? "" : `; WRONG, expected ${expected}`}`);
    if (observed !== expected) Deno.exitCode = 1;
  }
}
