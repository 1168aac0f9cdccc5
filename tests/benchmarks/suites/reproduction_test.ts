import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { runTask } from "../../../agents/harness/run.ts";
import { STUDIES, writeShard } from "../../../benchmarks/suites/reproduction/shard.ts";
import { bench, sandboxTest } from "../../support/harness.ts";

/** The system's own Python, as a version manager's shim takes longer to start than a study takes to run. */
const PATH = "/usr/bin:/bin";

/** Runs a way of answering on all tasks in a folder, and gives the results. */
async function answer(folder, tasks: string, ...mode: string[]) {
  const prepared = await folder.prepare(["python3", "solve.py", ...mode], { tasks, caller: { PATH } });
  const results = [];
  for (const file of prepared.tasks) results.push(await runTask(file, prepared.agent, folder.store));
  return results.map(({ result, folder }) => ({ ...result, folder }));
}

sandboxTest("the reference fixes pass every task of the shard, and answers without a run pass none", async () => {
  using folder = bench();
  cpSync(STUDIES, folder.path("work/studies"), { recursive: true });
  cpSync(join(STUDIES, "../solve.py"), folder.path("work/solve.py"));
  const passes = (results) => results.filter(({ passed }) => passed).map(({ task_id }) => task_id);
  const [lacking, targets] = [[], []];
  for (const seed of ["a", "b"]) {
    await writeShard(seed, folder.path(seed));
    const solved = await answer(folder, seed, "reference", folder.path("work/studies"));
    assert.equal(solved.length, 22);
    assert.deepEqual(passes(solved), solved.map(({ task_id }) => task_id));
    lacking.push(passes(solved.filter(({ tags }) => tags.includes("cannot"))));
    assert.equal(lacking.at(-1).length, 6);
    for (const { folder } of solved) {
      assert.deepEqual(JSON.parse(Deno.readTextFileSync(join(folder, "request.json"))).tags, []);
    }
    const task = JSON.parse(Deno.readTextFileSync(folder.path(`${seed}/seed-germination/task.json`)));
    targets.push(task.checks.flatMap(({ target }) => target ?? []));

    const copied = await answer(folder, seed, "copy");
    assert.deepEqual(copied.filter(({ status, score }) => status !== "failed" || score > 0), []);
  }
  assert.notDeepEqual(lacking[0], lacking[1]);
  assert.notDeepEqual(targets[0], targets[1]);

  assert.deepEqual((await answer(folder, "a", "cannot")).filter(({ status }) => status !== "failed"), []);
  const { agent, tasks } = await folder.prepare(["true"], { tasks: "a" });
  for (const file of tasks) assert.equal((await runTask(file, agent, folder.store)).result.status, "failed");
});
