import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { Session } from "../../../benchmarks/running/session.ts";
import { loadRun, previousRun } from "../../../benchmarks/running/stored-runs.ts";
import { sampleResult } from "../../support/bench.ts";
import { scratch } from "../../support/scratch.ts";

/** Runs three steps, and returns those that it had to do itself. */
async function attempt(storePath, { stopAt = Infinity, fresh = false, partial = false } = {}) {
  using session = new Session({ suite: "demo", storePath, fresh });
  const done = [];
  for (const step of [1, 2, 3]) {
    if (step === stopAt) return { done };
    assert.equal(await session.step({ step }, () => Promise.resolve(done.push(step) && step * 10)), step * 10);
  }
  return { done, run: session.finish("subject", [sampleResult({ partial })]) };
}

Deno.test("an interrupted run resumes, and the run after a whole one measures anew", async () => {
  using folder = scratch();
  const store = folder.path("store.db");
  assert.deepEqual((await attempt(store, { stopAt: 3 })).done, [1, 2]);
  const resumed = await attempt(store);
  assert.deepEqual([resumed.done, resumed.run.resumed_steps], [[3], 2]);
  assert.deepEqual((await attempt(store, { partial: true })).done, [1, 2, 3]);
  assert.deepEqual((await attempt(store, { partial: true })).done, []);
  assert.deepEqual((await attempt(store, { fresh: true })).done, [1, 2, 3]);
});

Deno.test("a folder's answer is never taken over, and a commit's is", async () => {
  using session = new Session({ suite: "demo", storePath: ":memory:" });
  for (const [origin, expected] of [["/a/folder", 2], [{ commit: "abc" }, 1]]) {
    let calls = 0;
    const step = () => session.packageStep({ origin, locate: () => "" }, {}, () => Promise.resolve(++calls));
    await step();
    assert.equal(await step(), expected);
  }
});

Deno.test("a run is stored as a bundle with its metrics beside it, and both are deleted together", async () => {
  using folder = scratch();
  const storePath = folder.path("store.db");
  const [first, second] = [(await attempt(storePath)).run, (await attempt(storePath)).run];
  using session = new Session({ suite: "demo", storePath });
  assert.deepEqual(loadRun(session.store, "last"), second);
  assert.equal(previousRun(session.store, second).id, first.run_id);
  assert.equal(previousRun(session.store, first), undefined);
  assert.match(second.code_digest, /^sha256:[0-9a-f]{64}$/);
  session.store.delete([session.store.find(first.run_id).digest]);
  using database = new DatabaseSync(storePath);
  assert.deepEqual(database.prepare("SELECT name, value, low FROM metrics ORDER BY name").all().map(Object.values), [
    ["micro", 0.8, 0.7],
    ["time", 2, null],
  ]);
});
